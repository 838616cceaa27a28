//! Whole games as a network would carry them: through JSON alone, to screens whose library lacks the game.

use super::*;
use crate::gui::context::Context;
use crate::gui::play::free::seat::command::TableCommand;
use crate::gui::play::free::seat::{self as table_seat, TableSeatScreen};
use crate::gui::play::refereed::seat::{self, SeatScreen};
use crate::host::testing::{remote_host, through_json};
use crate::host::{Intent, Request, ScreenUse, TableHost, TableIntent, TableRequest, TableUpdate};
use crate::model::GameId;
use crate::referee::{Dealer, Opponent, Options, Player, Seat, Setup, Status};
use crate::table::{Playtest, SeatId, TableDeck};
use crate::testing::{built_in, legal};

/// Laying out every position would take minutes.
const DRAWN_EVERY: usize = 15;

fn guest() -> Person {
    let person = Person::with(crate::library::tests::without_built_in_games());
    assert_eq!(person.window.context.games.len(), 1);
    person
}

fn shows<M>(view: iced::Element<'_, M>, text: &str) -> bool {
    Simulator::with_size(iced::Settings::default(), ROOM, view).find(text).is_ok()
}

fn assert_draws_its_hand(screen: &SeatScreen, context: &Context) {
    let view = screen.state.view.as_ref().unwrap();
    let held = view.board.hand.first().and_then(|card| screen.state.row(card.preview?));
    let name = held.map_or("Leave".into(), |row| screen.state.cards.title(row).to_string());
    assert!(shows(screen.view(context), &name), "{name}");
}

fn plays_through_json(setup: Setup) {
    let guest = guest();
    let context = &guest.window.context;
    let mut host = remote_host(setup, 1, false);
    let mut screens = Seat::BOTH.map(|_| SeatScreen::new(through_json(&host.info())));
    assert!(screens[0].state.info.game.scripts.is_empty());
    for step in 0.. {
        for seat in Seat::BOTH {
            for update in host.take_updates(seat) {
                screens[seat].apply(through_json(&update));
                assert_eq!(screens[seat].state.refusal, None);
            }
        }
        if step % DRAWN_EVERY == 0 {
            assert_draws_its_hand(&screens[step % 2], context);
        }
        let Status::ToMove(mover) = host.game().status() else { break };
        let paused = Seat::BOTH.into_iter().find(|&seat| screens[seat].is_paused());
        let seat = paused.unwrap_or(mover);
        let message = match paused {
            Some(_) => Intent::Continue.into(),
            None => {
                let advised = host.advice(seat, Player::Greedy).unwrap().choose();
                let offer = screens[seat].offers().iter().find(|offer| offer.notation == advised);
                Intent::Move(offer.unwrap().notation.clone()).into()
            }
        };
        let Some(seat::Event::Wants(intent)) = screens[seat].update(message) else {
            panic!("no request")
        };
        host.handle(through_json(&Request { seat, intent }));
    }
    let log = host.game().replay().log;
    for screen in &screens {
        assert!(
            screen.state.log.iter().map(|line| &line.text).eq(log.iter().map(|entry| &entry.text))
        );
        assert!(shows(screen.view(context), "Play again"));
    }
}

fn two_decks_of(game: &GameId) -> Setup {
    let (cards, decks) = built_in(game, "");
    let [one, other] = [0, 1].map(|at| legal(&decks[at], &cards));
    Setup::new(&one, Opponent::Deck(&other), Options::default()).unwrap()
}

#[test]
fn a_game_of_kanon() {
    plays_through_json(two_decks_of(&"kanon".into()));
}

#[test]
fn a_soccer_match() {
    plays_through_json(two_decks_of(&"superstar-soccer".into()));
}

#[test]
fn a_game_of_harry_potter() {
    plays_through_json(crate::script::tests::two_harry_potter_decks());
}

#[test]
fn a_free_table_until_a_deck_runs_out() {
    let guest = guest();
    let context = &guest.window.context;
    let (cards, decks) = built_in("kanon", "");
    let dealer = Dealer::new(&decks[0], &cards, None, None).unwrap();
    let playtest = Playtest::new(TableDeck::new(&decks[0], &dealer, &cards), 1).unwrap();
    let mut host = TableHost::new(playtest, cards, ScreenUse::Separate);
    let join = TableIntent::Join { name: decks[1].name.clone(), lines: decks[1].lines.clone() };
    host.handle(through_json(&TableRequest { seat: SeatId::FIRST, intent: join }));

    let seats = Seat::BOTH.map(SeatId::from);
    let mut screens: [Option<TableSeatScreen>; 2] = [None, None];
    let mut table = None;
    let mut follow = |host: &mut TableHost, screens: &mut [Option<TableSeatScreen>; 2]| {
        for (seat, screen) in seats.into_iter().zip(screens) {
            for update in host.take_updates(seat) {
                let TableUpdate::Position { log, view } = through_json(&update) else {
                    panic!("{update:?}")
                };
                if seat == SeatId::FIRST {
                    table = Some(view.table.clone());
                }
                match screen {
                    Some(screen) => screen.show(log, *view, context),
                    None => *screen = Some(TableSeatScreen::new(log, *view, context)),
                }
            }
        }
        table.clone().unwrap()
    };
    let mut seen = follow(&mut host, &mut screens);
    while !seen[seen[SeatId::FIRST].deck].pieces.is_empty() {
        let at = seen.active().index();
        for command in [TableCommand::Mill, TableCommand::TopFaceDown, TableCommand::NextTurn] {
            if command != TableCommand::NextTurn && seen[seen[seats[at]].deck].pieces.is_empty() {
                continue;
            }
            let action =
                screens[at].as_mut().unwrap().update(table_seat::Message::Do(command), context);
            let Some(table_seat::Event::Wants(intents)) = action.event else {
                panic!("no request")
            };
            for intent in intents {
                host.handle(through_json(&TableRequest { seat: seats[at], intent }));
            }
            seen = follow(&mut host, &mut screens);
        }
    }
    let held = seen[seen[SeatId::FIRST].hand].pieces[0];
    let name = seen[held].card.as_ref().unwrap().name.to_string();
    assert!(seen.turn() > 10 && shows(screens[0].as_ref().unwrap().view(context), &name));
}
