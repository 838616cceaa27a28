//! Messages that no honest Shoebox sends.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{KANON, Party, computers, key_of};
use crate::host::TableIntent;
use crate::model::Dice;
use crate::online::client::Client;
use crate::online::wire::{LONGEST_TO_HOST, decode};
use crate::online::{FromHost, PictureOf, ToHost};
use crate::referee::CardIndex;
use crate::table::TableAction;

#[test]
fn chat_is_one_line_of_plain_text() {
    let [host, guest] = computers();
    let mut party = Party::dealt(&host.1, &guest.1, KANON);
    party.sends(1, ToHost::Chat("{ $name }\n\u{1b}[2J\u{202e}<b>".into()));
    party.sends(1, ToHost::Chat("x".repeat(100_000)));

    assert_eq!(party.screens[0].chat[0], "Guest 1: { $name }[2J<b>");
    assert!(party.screens[0].chat[1].len() < 500);
}

#[test]
fn a_frame_that_unpacks_to_too_much_is_refused() {
    let frame = crate::online::wire::encode(&ToHost::Chat("x".repeat(LONGEST_TO_HOST)));
    assert!(frame.len() < 1_000);
    assert_eq!(
        key_of(decode::<ToHost>(&frame, LONGEST_TO_HOST)).as_deref(),
        Some("online.nonsense")
    );
}

#[test]
fn a_guest_cannot_move_for_the_host_or_name_what_it_was_not_shown() {
    let [host, guest] = computers();
    let mut party = Party::dealt(&host.1, &guest.1, KANON);
    while party.position(0).view.offers.is_empty() {
        party.plays(1, &mut Dice::new(party.position(1).number));
    }
    let before = party.position(0).clone();
    let connection = party.guests[0].connection;
    for (position, offer) in
        [(before.number, 0), (party.position(1).number, 0), (u64::MAX, usize::MAX)]
    {
        party.host.receive(connection, ToHost::Move { position, offer });
    }
    party.host.receive(connection, ToHost::Picture(PictureOf::Card(CardIndex(u16::MAX))));
    party.deliver().unwrap();

    assert_eq!(party.screens[1].refusals.len(), 3);
    assert_eq!(party.position(0), &before);
}

fn numbers_in(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Number(_) => vec![value],
        Value::Array(items) => items.iter_mut().flat_map(numbers_in).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(numbers_in).collect(),
        _ => Vec::new(),
    }
}

/// The message with each of its numbers in turn made far too large, wherever it can still be read.
fn with_wild_numbers<T: Serialize + DeserializeOwned>(message: &T) -> Vec<T> {
    let mut json = serde_json::to_value(message).unwrap();
    let changes = (0..numbers_in(&mut json).len()).flat_map(|at| [(at, 60_000), (at, u64::MAX)]);
    changes
        .filter_map(|(at, wild)| {
            let mut changed = json.clone();
            *numbers_in(&mut changed).swap_remove(at) = wild.into();
            serde_json::from_value(changed).ok()
        })
        .collect()
}

#[test]
fn no_index_in_an_action_at_a_free_table_can_stop_the_host() {
    let [host, guest] = computers();
    let mut party = Party::hosting(&host.1, KANON, Some(2));
    party.seats(&guest.1, KANON);
    let cards = host.1.catalogue(&"kanon".into()).unwrap();
    let lines = [
        "move hand 1 table",
        "move hand 1 table down",
        "mulligan 1",
        "tap 1",
        "flip 1",
        "reverse 1",
        "point 1 2",
        "control 1",
        "attach hand 1 1",
        "count 1 hurt 2",
        "note 1 mine",
        "copy table 1",
        "draw 2",
        "fill 9",
        "mill 2",
        "look 2",
        "shuffle",
        "random 1",
        "roll 6",
    ];
    for line in lines {
        let shown = party.screens[1].table.clone().unwrap();
        let action = shown.view.table.read(line, shown.view.seat, &cards).unwrap();
        for action in [vec![action.clone()], with_wild_numbers::<TableAction>(&action)].concat() {
            let position = party.screens[1].table.as_ref().unwrap().number;
            party.sends(1, ToHost::AtTable { position, intent: TableIntent::Act(action) });
            assert!(
                party.screens[1].table.as_ref().unwrap().view.table.has_all_of(&shown.view.table),
                "{line}"
            );
        }
    }
    assert!(party.screens[1].refusals.len() > lines.len() / 2);
    party.restarts(0).unwrap();
}

/// What a guest is sent on joining a game that is under way: its start, and each version of its
/// position with a wild number that the guest's checks let through.
pub fn wild_positions(deck: &str, table: Option<usize>) -> (FromHost, Vec<FromHost>) {
    let [host, guest] = computers();
    crate::library::tests::import_example(&host.1, "rockpool");
    let mut party = Party::hosting(&host.1, deck, table);
    party.seats(&guest.1, deck);
    party.plays(if table.is_some() { 0 } else { 36 }, &mut Dice::new(1));

    let (sender, sent) = std::sync::mpsc::channel();
    party.tamper = Box::new(move |message| sender.send(message.clone()).unwrap());
    party.restarts(1).unwrap();
    let mut sent = sent.try_iter();
    let start =
        sent.find(|message| matches!(message, FromHost::Match(_) | FromHost::Table(_))).unwrap();
    let mut positions = with_wild_numbers(&sent.next().unwrap());
    positions.retain(|position| Client::default().receive(position.clone()).is_ok());
    (start, positions)
}
