//! `shoebox solo`: the free table, by typed commands.

use super::hand::DealFlags;
use super::json::play::SoloJson;
use super::lab::seed_line;
use super::reply::{Reply, note};
use super::terminal::Terminal;
use crate::host::{
    DrawQuestion, ScreenUse, TableHost, TableIntent, TableRequest, TableSeatView, TableUpdate,
};
use crate::input::BasicRules;
use crate::lab::GoodHand;
use crate::library::{FrontEnd, Library};
use crate::model::{Catalogue, Deck, Result, Text, bail, error, plain_digits, tr};
use crate::table::{Playtest, SeatId, Table, TableAction, TableDeck, ZoneId};

#[derive(clap::Args)]
pub struct SoloCommand {
    #[command(flatten)]
    deal: DealFlags,
    #[arg(long, value_name = "DECK", help = tr!("cli.second-deck"))]
    against: Option<String>,
    #[arg(long, requires = "against", help = tr!("playtest.hide-hands"))]
    hidden: bool,
    #[arg(long, conflicts_with_all = ["against", "seed", "seat", "size", "section"], help = tr!("cli.resume-table"))]
    resume: bool,
}

/// The cards of a zone that a seat can name, with their numbers.
fn listed(view: &Table, zone: ZoneId, seat: SeatId) -> Option<String> {
    let numbered = view.numbered(zone);
    let describe = |(&piece, number): (_, usize)| {
        let piece: &crate::table::Piece = &view[piece];
        let card_state = &piece.state;
        let name = piece.card.as_ref().map(|card| card.name.get());
        let host = numbered.iter().position(|&other| Some(other) == card_state.host);
        let marks = [
            (piece.owner != seat).then(|| view[piece.owner].name.clone()),
            piece.is_token.then(|| tr!("playtest.token")),
            card_state.turned.then(|| tr!("playtest.is-turned")),
            card_state.face_down.then(|| tr!("play.face-down")),
            card_state.reversed.then(|| tr!("playtest.other-face")),
            host.map(|at| tr!("playtest.on", number = at + 1)),
            (!card_state.note.is_empty()).then(|| card_state.note.clone()),
        ];
        let counters = card_state
            .counters
            .iter()
            .map(|(name, count)| format!("{count} {name}").trim_end().to_owned());
        let marks: Vec<_> = marks.into_iter().flatten().chain(counters).collect();
        let marks =
            if marks.is_empty() { String::new() } else { format!(" [{}]", marks.join("; ")) };
        Some(format!("{number} {}{marks}", name.or((zone == ZoneId::PLAY).then_some("?"))?))
    };
    let named: Vec<_> = numbered.iter().zip(1..).filter_map(describe).collect();
    (!named.is_empty()).then(|| format!("{}: {}", view.word_for(zone, seat), Text::list(named)))
}

pub fn picture(view: &Table, seat: SeatId) -> Vec<String> {
    let zones = || [ZoneId::PLAY].into_iter().chain(view.zones(seat));
    let mut lines: Vec<_> = zones().filter_map(|zone| listed(view, zone, seat)).collect();
    for side in view.seats() {
        let is_unlisted =
            |&zone: &ZoneId| side != seat || !view.is_open(zone, seat) && zone != view[seat].deck;
        let piles =
            view.zones(side).filter(is_unlisted).filter(|&zone| !view[zone].pieces.is_empty());
        let piles =
            piles.map(|zone| format!("{} {}", view.word_for(zone, side), view[zone].pieces.len()));
        let figures: Vec<_> = piles
            .chain(view.tallies(side).map(|(_, tally)| format!("{} {}", tally.name, tally.value)))
            .collect();
        if !figures.is_empty() {
            lines.push(format!("{}: {}", view[side].name, Text::list(figures)));
        }
    }
    lines
}

/// `odds 3 lesson`.
fn read_odds(typed: &str, cards: &Catalogue) -> DrawQuestion {
    let counted = typed
        .split_once(' ')
        .and_then(|(count, words)| Some((BasicRules::number(count).ok()??, words)));
    let (draws, words) = counted.unwrap_or((1, typed));
    let query = GoodHand::query_for(words, cards);
    DrawQuestion { query, draws: draws as usize, pile: None, or_another_pile: false }
}

/// What to say once the host has done what was typed.
enum Acknowledgement {
    Nothing,
    LastLine,
    Odds { draws: usize },
}

/// The terminal's end of the table.
struct SoloTable<'a> {
    host: TableHost,
    cards: &'a Catalogue,
    terminal: Terminal,
    view: Option<TableSeatView>,
    log: Vec<Text>,
}

impl SoloTable<'_> {
    /// Takes in the host's updates. Fails if it has refused the last request.
    fn follow_host(&mut self) -> Result<()> {
        for update in self.host.take_updates(self.host.viewer()) {
            match update {
                TableUpdate::Position { log, view } => {
                    log.apply_to(&mut self.log);
                    self.view = Some(*view);
                }
                TableUpdate::HandOver { name, .. } => {
                    self.terminal.hand_over(name.into())?;
                    self.send(TableIntent::Reveal)?;
                }
                TableUpdate::Refused(reason) => return Err(reason.into()),
            }
        }
        Ok(())
    }

    fn send(&mut self, intent: TableIntent) -> Result<()> {
        self.host.handle(TableRequest { seat: self.host.viewer(), intent });
        self.follow_host()
    }

    /// Gives what there is to say about it.
    fn run_command(&mut self, typed: &str, view: &TableSeatView) -> Result<Vec<String>> {
        let (intent, acknowledgement) = match typed.split_once(' ').unwrap_or((typed, "")) {
            ("", _) => return Ok(Vec::new()),
            ("help" | "?", _) => return Ok(vec![tr!("cli.solo-commands")]),
            ("log", _) => return Ok(self.log.iter().map(Text::to_string).collect()),
            ("odds", rest) => {
                let question = read_odds(rest.trim(), self.cards);
                let draws = question.draws;
                (TableIntent::AskOdds(Some(question)), Acknowledgement::Odds { draws })
            }
            ("side", _) => (TableIntent::SwitchSides, Acknowledgement::Nothing),
            ("back", _) => (TableIntent::TakeBack, Acknowledgement::Nothing),
            ("redo", _) => (TableIntent::Redo, Acknowledgement::Nothing),
            _ => {
                let action = view.table.read(typed, view.seat, self.cards)?;
                (TableIntent::Act(action), Acknowledgement::LastLine)
            }
        };
        self.send(intent)?;
        let said = match acknowledgement {
            Acknowledgement::Nothing => None,
            Acknowledgement::LastLine => self.log.last().map(Text::to_string),
            Acknowledgement::Odds { draws } => {
                let odds = self.view.as_ref().and_then(|view| view.odds);
                odds.map(|odds| {
                    tr!("playtest.chance", chance = Text::percent(odds.chance), n = draws)
                })
            }
        };
        Ok(Vec::from_iter(said))
    }

    /// Shows the table and reads a command, or none to leave.
    fn ask(&self, TableSeatView { seat, table, .. }: &TableSeatView) -> Result<Option<String>> {
        self.terminal.say(picture(table, *seat))?;
        let deck = table[table[*seat].deck].pieces.len();
        let question = tr!("cli.solo-help", turn = table.turn(), deck = deck);
        let Some(typed) = self.terminal.ask_verbatim(question)? else { return Ok(None) };
        let is_own_words = ["note ", "token "].iter().any(|command| typed.starts_with(command));
        let typed = if is_own_words { typed.trim().to_owned() } else { plain_digits(&typed) };
        Ok(Some(typed).filter(|typed| typed != "quit" && typed != "q"))
    }
}

impl SoloCommand {
    fn set_up(
        &self,
        library: &Library,
        deck: &Deck,
        cards: &Catalogue,
        seed: u64,
    ) -> Result<Playtest> {
        let dealer = self.deal.dealer(library)?;
        let mut playtest = Playtest::new(TableDeck::new(deck, &dealer, cards), seed)?;
        if let Some(other) =
            self.against.as_deref().map(|name| library.decks().named(name)).transpose()?
        {
            if other.game != deck.game {
                bail!("table.two-games", one = &deck.name, other = other.name);
            }
            playtest.act(
                SeatId::FIRST,
                TableAction::Sit(TableDeck::opposite(&other, dealer.seat, cards)?.into()),
            )?;
            playtest.hide_hands(self.hidden);
        }
        Ok(playtest)
    }

    pub fn run(self, library: &Library, terminal: Terminal) -> Result<Reply> {
        let deck = library.decks().named(&self.deal.deck)?;
        let cards = library.catalogue(&deck.game)?;
        let playtest = if self.resume {
            library
                .play()
                .saved_table(FrontEnd::Terminal, deck.id)?
                .ok_or_else(|| error!("table.nothing-saved"))?
        } else {
            self.set_up(library, &deck, &cards, self.deal.seed.get())?
        };
        let mut host = TableHost::new(playtest, cards.clone(), ScreenUse::Shared);
        // A table at which nothing is done does not replace the saved one.
        host.take_save();
        let seed = host.seed();
        note(seed_line(seed));
        let mut solo = SoloTable { host, cards: &cards, terminal, view: None, log: Vec::new() };
        solo.follow_host()?;
        while let Some(view) = solo.view.clone()
            && let Some(typed) = solo.ask(&view)?
        {
            let said =
                solo.run_command(&typed, &view).unwrap_or_else(|error| vec![error.to_string()]);
            if let Some(table) = solo.host.take_save()
                && let Some(remark) =
                    library.play().save_table(FrontEnd::Terminal, deck.id, table)?
            {
                note(remark);
            }
            terminal.say(said)?;
        }
        let log = solo.log.iter().map(Text::to_string).collect();
        Ok(Reply::verbatim(SoloJson { seed, log }, String::new()))
    }
}
