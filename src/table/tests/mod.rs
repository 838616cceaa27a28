mod chance;
mod properties;

use super::*;
use crate::input::Start;
use crate::input::TableEdit;
use crate::model::{Game, Section};
use crate::referee::Dealer;
use crate::testing::{catalogue_of, deck};

const FIRST: SeatId = SeatId::FIRST;
const CARDS: &str = "name,type,rarity\nWolf,Beast,C\nOwl,Beast,C\nFox,Beast,U\nWard,Spell,C\nCave,Land,R\nChief,Hero,R\n";
const LIST: &str =
    "Deck:; 6 Wolf; 3 Owl; 3 Ward; Lair:; 4 Cave; 1 Fox; Leader:; 1 Chief; Side:; 2 Fox";

/// A game with a hand of four, a second pile, a card that starts in play, a sideboard and gold.
fn woods(edits: &[TableEdit]) -> Catalogue {
    let mut game = Game {
        sections: ["Deck", "Lair", "Leader", "Side"].map(Section::named).into(),
        ..Game::blank("woods", "Woods")
    };
    game.opening.hand = 4;
    let usual = [
        TableEdit::Start("leader".into(), Start::Play),
        TableEdit::FaceDown("lair".into(), "2".into()),
        TableEdit::Zone("Lair Discard".into(), SeenBy::Everyone),
        TableEdit::Counter("Gold".into(), "25".into()),
        TableEdit::Phases("Dawn, Dusk".into()),
    ];
    let discards = TableEdit::Zone("Discard".into(), SeenBy::Everyone);
    for edit in [&[discards], &usual[..], edits].concat() {
        edit.apply(&mut game).unwrap();
    }
    catalogue_of(&game, CARDS)
}

fn table_deck(list: &str, cards: &Catalogue) -> TableDeck {
    let deck = deck(list, cards);
    TableDeck::new(&deck, &Dealer::new(&deck, cards, None, None).unwrap(), cards)
}

struct Trial {
    playtest: Playtest,
    cards: Catalogue,
}

impl Trial {
    fn new(edits: &[TableEdit]) -> Self {
        let cards = woods(edits);
        Self { playtest: Playtest::new(table_deck(LIST, &cards), 1).unwrap(), cards }
    }

    fn tries(&mut self, typed: &str) -> crate::model::Result<()> {
        let action = self.playtest.table().read(typed, FIRST, &self.cards)?;
        self.playtest.act(FIRST, action)
    }

    /// Commands have `;` between them.
    #[track_caller]
    fn does(&mut self, typed: &str) -> &mut Self {
        for command in typed.split(';') {
            self.tries(command).unwrap();
        }
        self
    }

    fn pieces(&self, zone: &str) -> Vec<Piece> {
        let table = self.playtest.table();
        table
            .numbered(table.read_zone(zone, FIRST).unwrap())
            .into_iter()
            .map(|piece| table[piece].clone())
            .collect()
    }

    fn names(&self, zone: &str) -> Vec<String> {
        self.pieces(zone).into_iter().map(|piece| piece.card.unwrap().name.to_string()).collect()
    }

    fn sizes<const N: usize>(&self, zones: [&str; N]) -> [usize; N] {
        zones.map(|zone| self.pieces(zone).len())
    }

    fn last_line(&self, seat: SeatId) -> String {
        self.playtest.log(seat).next_back().unwrap().to_string()
    }
}

#[test]
fn each_section_starts_where_the_game_says() {
    let trial = Trial::new(&[]);
    assert_eq!(trial.sizes(["hand", "deck", "lair", "table", "side"]), [4, 8, 3, 3, 2]);
    let face_up: Vec<_> =
        trial.pieces("table").into_iter().filter(|piece| !piece.state.face_down).collect();
    assert_eq!(face_up.len(), 1);
    assert_eq!(face_up[0].card.as_ref().unwrap().name.get(), "Chief");
}

#[test]
fn a_seed_deals_the_hand_that_it_deals_anywhere() {
    let trial = Trial::new(&[]);
    let dealer = Dealer::new(&deck(LIST, &trial.cards), &trial.cards, None, None).unwrap();
    let (hand, _) = dealer.deal(&mut Dice::new(1));
    assert_eq!(
        trial.names("hand"),
        hand.iter().map(|&card| dealer.card(card).name.clone()).collect::<Vec<_>>()
    );
}

#[test]
fn a_turn_straightens_and_draws_as_the_game_says() {
    let turn = "move hand 1,2,3 discards; tap 1; turn";
    let after = |edits: &[TableEdit]| {
        let mut trial = Trial::new(edits);
        (trial.does(turn).sizes(["hand"]), trial.pieces("table")[0].state.turned)
    };
    assert_eq!(after(&[]), ([2], false));
    assert_eq!(after(&[TableEdit::Refill(true), TableEdit::Straighten(false)]), ([4], true));
    assert_eq!(Trial::new(&[]).does("phase; phase").playtest.table().turn(), 1);
}

#[test]
fn a_card_goes_to_its_own_piles_discards() {
    let mut trial = Trial::new(&[]);
    assert_eq!(
        trial.does("mill 2 lair; mill; random 2").sizes(["lair-discard", "discards", "hand"]),
        [2, 3, 2]
    );
}

#[test]
fn the_top_of_a_pile_is_looked_at_reordered_and_drawn() {
    let mut trial = Trial::new(&[]);
    let before = trial.names("deck");
    trial.does("look 3; move deck 3 deck 1; move deck 2 deck bottom; draw 2; fill 7");
    assert_eq!(trial.names("hand")[4..], [2, 1, 3].map(|at| before[at].clone()));
    assert_eq!(trial.names("deck").last(), before.first());
}

#[test]
fn what_a_card_gains_in_play_it_loses_on_leaving_and_a_token_ceases() {
    let mut trial = Trial::new(&[]);
    trial.does("token Elk; count 4 wounds 3; count 4 wounds -1; note 4 Holds the ford; copy table 4; attach table 5 4");
    let elk = trial.pieces("table")[3].state.clone();
    let copy = trial.pieces("table")[4].state.clone();
    assert_eq!(
        (elk.counters["wounds"], elk.note.as_str(), copy.host.is_some()),
        (2, "Holds the ford", true)
    );
    trial.does("move table 4 hand");
    assert_eq!(
        (trial.sizes(["hand", "table"]), trial.pieces("table")[3].state.host),
        ([4, 4], None)
    );

    trial.does("tap 1; count 1 +2; move table 1 aside");
    assert_eq!(trial.pieces("aside")[0].state, CardState::default());
}

#[test]
fn each_kind_of_mulligan_leaves_its_own_hand_and_says_when_it_is_refused() {
    let with = |redraw| Trial::new(&[TableEdit::Redraw(redraw)]);
    let refusal = |trial: &mut Trial, typed| trial.tries(typed).unwrap_err().to_string();
    assert!(refusal(&mut with(Redraw::None), "mulligan").contains("no mulligans"));
    assert!(
        refusal(with(Redraw::Free).does("mulligan; mulligan; draw"), "mulligan")
            .contains("has been kept")
    );
    assert_eq!(with(Redraw::OneFewer).does("mulligan; mulligan").sizes(["hand", "deck"]), [2, 10]);

    let mut bottom = with(Redraw::Bottom);
    assert!(
        refusal(bottom.does("mulligan; mulligan; move hand 1 deck bottom; discard hand 1"), "turn")
            .contains("Choose 1 card")
    );
    assert_eq!(bottom.does("move hand 1 deck bottom; turn").sizes(["hand"]), [2]);

    let mut replace = with(Redraw::Replace);
    let kept = replace.names("hand")[2..].to_vec();
    assert!(refusal(&mut replace, "mulligan").contains("Choose the cards"));
    assert_eq!(replace.does("mulligan 1,2").names("hand")[..2], kept);
    assert!(refusal(&mut replace, "mulligan 1").contains("only 1 mulligan"));

    assert!(
        refusal(&mut Trial::new(&[TableEdit::Condition("0 type:beast".into())]), "mulligan")
            .contains("at most 0")
    );
}

#[test]
fn the_log_names_a_card_only_to_those_who_saw_it() {
    let mut trial = Trial::new(&[]);
    trial.playtest.act(FIRST, TableAction::Sit(table_deck(LIST, &trial.cards).into())).unwrap();
    let far = trial.playtest.table().seat_after(FIRST);
    let drawn = trial.names("deck").remove(0);
    trial.does("draw");
    assert!(trial.last_line(FIRST).ends_with(&format!("Drew {drawn}")));
    assert!(trial.last_line(far).ends_with("Drew 1 card"));
    assert!(trial.does("move hand 5 table down").last_line(far).ends_with("Laid 1 card face down"));
    assert!(trial.does("add gol -3").last_line(far).ends_with("Gold -3, now 22"));
}

#[test]
fn a_saved_table_of_the_first_format_still_plays_out_the_same() {
    let saved = serde_json::from_str(include_str!("../../../tests/fixtures/table-1.json")).unwrap();
    let trial = Trial { playtest: Playtest::resume(saved).unwrap(), cards: woods(&[]) };
    let log: Vec<_> = trial.playtest.log(FIRST).map(|line| line.to_string()).collect();
    assert_eq!(
        log,
        include_str!("../../../tests/fixtures/table-1.log").lines().collect::<Vec<_>>()
    );
}

#[test]
fn cards_in_play_keep_their_numbers_and_the_first_seat_goes_first() {
    let mut trial = Trial::new(&[]);
    let last = trial.names("hand").remove(3);
    assert_eq!(
        trial.does("move hand 4 table; move hand 1 table; move table 4 table").names("table")[3],
        last
    );

    let (cards, decks) = crate::testing::built_in("kanon", "");
    let second = TableDeck::new(
        &decks[0],
        &Dealer::new(&decks[0], &cards, Some("second"), None).unwrap(),
        &cards,
    );
    let mut playtest = Playtest::new(second, 1).unwrap();
    playtest
        .act(FIRST, TableAction::Sit(TableDeck::opposite(&decks[1], 1, &cards).unwrap().into()))
        .unwrap();
    playtest.act(FIRST, TableAction::NextTurn).unwrap();
    let table = playtest.table();
    assert_eq!(
        table.seats().map(|seat| table[table[seat].hand].pieces.len()).collect::<Vec<_>>(),
        [7, 9]
    );
}

#[test]
fn an_arrow_lasts_until_it_is_pointed_again_or_its_target_leaves() {
    let mut trial = Trial::new(&[]);
    let arrows = |trial: &Trial| {
        trial.pieces("table").iter().filter(|piece| piece.state.points_at.is_some()).count()
    };
    assert_eq!(arrows(trial.does("point 1,2 3")), 2);
    assert_eq!(arrows(trial.does("point 1 3")), 1);
    assert_eq!(arrows(trial.does("discard table 3")), 0);
}

#[test]
fn a_card_straightens_on_its_controllers_turn_and_goes_to_its_owners_pile() {
    let mut trial = Trial::new(&[]);
    trial.playtest.act(FIRST, TableAction::Sit(table_deck(LIST, &trial.cards).into())).unwrap();
    let table = trial.playtest.table();
    let theirs = *table[ZoneId::PLAY].pieces.iter().find(|&&id| table[id].owner != FIRST).unwrap();
    let owner = table[theirs].owner;
    let number = table.numbered(ZoneId::PLAY).iter().position(|&id| id == theirs).unwrap() + 1;

    trial.does(&format!("tap {number};untap"));
    assert!(trial.playtest.table()[theirs].state.turned);
    trial.does(&format!("control {number};untap"));
    assert!(!trial.playtest.table()[theirs].state.turned);
    let table = trial.does(&format!("move table {number} hand")).playtest.table();
    assert_eq!(table.zone_of(theirs), Some(table[owner].hand));
}
