//! What holds after any actions at all.

use proptest::prelude::*;

use super::*;
use crate::testing::quick;

/// An action that is often allowed, made from dice.
fn any_action(table: &Table, seat: SeatId, cards: &Catalogue, dice: &mut Dice) -> TableAction {
    let zone = ZoneId(dice.below(table.zones.len()));
    let mut any = |zone: ZoneId| dice.pick(&table[zone].pieces).copied().unwrap_or(PieceId(999));
    let host = any(ZoneId::PLAY);
    let in_play = vec![any(ZoneId::PLAY)];
    let mut pieces = vec![any(zone), any(zone), any(ZoneId::PLAY)];
    let held = any(table[seat].hand);
    let other = any(table[seat].deck);
    pieces.truncate(1 + dice.below(3));
    let to = ZoneId(dice.below(table.zones.len()));
    let count = dice.below(5) as u32;
    let at = Position { x: dice.below(1200) as i16 - 100, y: dice.below(1000) as i16 };
    let spots = [
        CardDestination::Top(to),
        CardDestination::Bottom(to),
        CardDestination::PlaceOf(other),
        CardDestination::PlaceOf(host),
        CardDestination::Play(None),
        CardDestination::Play(Some(at)),
        CardDestination::FaceDown,
        CardDestination::Discards,
    ];
    let actions = [
        TableAction::Mulligan(vec![held]),
        TableAction::NextTurn,
        TableAction::Phase(count as usize),
        TableAction::Turn(in_play.clone()),
        TableAction::Flip(in_play.clone()),
        TableAction::Reverse(in_play.clone()),
        TableAction::StraightenAll,
        TableAction::Attach { pieces: pieces.clone(), host },
        TableAction::Attach { pieces: in_play.clone(), host },
        TableAction::Count { pieces: in_play.clone(), name: "wounds".into(), by: count as i32 - 1 },
        TableAction::Note(in_play, "note".into()),
        TableAction::Token(CardIdentity::named("Wolf", cards)),
        TableAction::Copy(pieces.clone()),
        TableAction::Draw(zone, count),
        TableAction::DrawUpTo(zone, count),
        TableAction::Mill(zone, count),
        TableAction::Look(zone, count),
        TableAction::Shuffle(zone),
        TableAction::DiscardAtRandom(count),
        TableAction::Roll(count),
        TableAction::Toss,
        TableAction::Tally { tally: count as usize, by: -1 },
    ];
    match dice.below(40) {
        0 => TableAction::DealAgain,
        1 | 2 if table.seats.len() < 3 => TableAction::Sit(table_deck(LIST, cards).into()),
        3..20 => TableAction::Move(pieces, spots[dice.below(spots.len())]),
        _ => actions[dice.below(actions.len())].clone(),
    }
}

/// A table after some actions, with every state that it has been in.
fn played(seed: u64) -> (Playtest, Vec<Table>) {
    let mut dice = Dice::new(seed);
    let cards = woods(&[TableEdit::Redraw(Redraw::ALL[dice.below(5)].1)]);
    let mut playtest = Playtest::new(table_deck(LIST, &cards), seed).unwrap();
    let mut states = vec![playtest.table().clone()];
    for _ in 0..60 {
        let seat = SeatId(dice.below(playtest.table().seats.len()));
        match playtest.act(seat, any_action(playtest.table(), seat, &cards, &mut dice)) {
            Ok(()) => states.push(playtest.table().clone()),
            Err(_) => {
                assert_eq!(Some(playtest.table()), states.last(), "a refused action left a trace");
            }
        }
    }
    assert!(states.len() > 10, "too few actions were allowed to show anything");
    (playtest, states)
}

/// The names of a seat's real cards, wherever they are.
fn all_cards(table: &Table, seat: SeatId) -> Vec<String> {
    let placed = table.zones.iter().flat_map(|zone| &zone.pieces).map(|&piece| &table[piece]);
    let own = placed.filter(|piece| piece.owner == seat && !piece.is_token);
    let mut names: Vec<_> =
        own.map(|piece| piece.card.as_ref().unwrap().name.to_string()).collect();
    names.sort();
    names
}

proptest! {
    #![proptest_config(quick(150))]

    #[test]
    fn no_card_is_lost_or_doubled(seed: u64) {
        let (_, states) = played(seed);
        let deck = all_cards(&states[0], FIRST);
        prop_assert_eq!(deck.len(), 20);
        for table in &states {
            let placed: Vec<_> = table.zones.iter().flat_map(|zone| &zone.pieces).collect();
            prop_assert_eq!(placed.len(), placed.iter().collect::<std::collections::BTreeSet<_>>().len());
            for seat in table.seats() {
                prop_assert_eq!(&all_cards(table, seat), &deck);
            }
            for host in table.pieces.iter().filter_map(|piece| piece.state.host) {
                prop_assert_eq!((table.zone_of(host), table[host].state.host), (Some(ZoneId::PLAY), None));
            }
        }
    }

    #[test]
    fn taking_back_redoing_and_resuming_restore_the_state_exactly(seed: u64) {
        let (mut playtest, states) = played(seed);
        let log: Vec<_> = playtest.log(FIRST).cloned().collect();
        for earlier in states.iter().rev().skip(1) {
            playtest.take_back().unwrap();
            prop_assert_eq!(playtest.table(), earlier);
        }
        prop_assert!(playtest.take_back().is_err());
        let stored = serde_json::to_string(playtest.saved()).unwrap();
        let mut resumed = Playtest::resume(serde_json::from_str(&stored).unwrap()).unwrap();
        for later in &states[1..] {
            resumed.redo().unwrap();
            prop_assert_eq!(resumed.table(), later);
        }
        prop_assert_eq!(resumed.log(FIRST).cloned().collect::<Vec<_>>(), log);
    }

    /// A card is in a seat's view only if it has lain open to that seat, or been looked at, since it
    /// was last shuffled or taken into a hand. This keeps its own account of that.
    #[test]
    fn a_view_holds_only_what_its_seat_has_had_the_chance_to_see(seed: u64) {
        let (playtest, states) = played(seed);
        let mut shown = std::collections::BTreeSet::new();
        for (step, (table, (actor, action))) in states.iter().zip(playtest.saved().actions()).enumerate() {
            for (zone, contents) in table.zones.iter().enumerate() {
                let is_shuffled = *action == TableAction::Shuffle(ZoneId(zone)) || *action == TableAction::DealAgain;
                for (&piece, depth) in contents.pieces.iter().rev().zip(0..) {
                    for seat in (0..3).map(SeatId) { let is_open = match (ZoneId(zone), contents.seen_by) {
                            (ZoneId::PLAY, _) => {
let is_laid = step == 0 || states[step - 1].zone_of(piece) != Some(ZoneId::PLAY) || *action == TableAction::DealAgain;
let layer = if matches!(action, TableAction::Sit(_) | TableAction::DealAgain) { table[piece].owner } else { *actor };
!table[piece].state.face_down || is_laid && layer == seat
},
                            (_, SeenBy::Owner) => contents.seat == Some(seat),
                            (_, seen_by) => seen_by == SeenBy::Everyone,
                        };
                        let is_looked_at = matches!(action, TableAction::Look(pile, count) if pile.0 == zone && depth < *count && *actor == seat);
                        let has_entered = step == 0 || states[step - 1].zone_of(piece) != Some(ZoneId(zone));
if is_shuffled || contents.kind == ZoneKind::Hand && has_entered {
                            shown.remove(&(piece, seat.0));
                        }
                        if is_open || is_looked_at {
                            shown.insert((piece, seat.0));
                        }
                    }
                }
            }
            for seat in table.seats() {
                let view = table.view(seat);
                prop_assert_eq!(view.seed, 0);
                for &piece in view.zones.iter().flat_map(|zone| &zone.pieces) {
                    prop_assert!(view[piece].card.is_none() || shown.contains(&(piece, seat.0)), "{action:?}");
                }
            }
        }
    }

    #[test]
    fn the_far_seat_is_shown_and_told_the_same_whatever_the_hidden_cards_are(seed: u64) {
        let cards = woods(&[]);
        let [one, other] = ["Deck:; 9 Wolf; 3 Ward", "Deck:; 2 Owl; 10 Cave"].map(|list| {
            let mut playtest = Playtest::new(table_deck(list, &cards), seed).unwrap();
            playtest.act(FIRST, TableAction::Sit(table_deck(LIST, &cards).into())).unwrap();
            for typed in ["mulligan", "turn", "look 3", "move deck 2 deck bottom", "move hand 1 table down", "search", "move deck 4 hand", "shuffle"] {
                playtest.act(FIRST, playtest.table().read(typed, FIRST, &cards).unwrap()).unwrap();
            }
            (playtest.table().view(SeatId(1)), playtest.log(SeatId(1)).cloned().collect::<Vec<_>>())
        });
        prop_assert_eq!(one, other);
    }
}
