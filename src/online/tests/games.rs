//! Whole games, and what each side has afterwards.

use super::{KANON, Party, SOCCER, computers};
use crate::library::Library;
use crate::library::tests::import_example;
use crate::model::Dice;
use crate::online::{OnlineCommand, Proposal, Stage, ToHost};
use crate::referee::Seat;

/// Now and then a request is repeated, or a side is killed.
fn plays_through_troubles(host: &Library, guest: &Library, deck: &str) {
    let mut party = Party::dealt(host, guest, deck);
    let mut dice = Dice::new(1);
    while let Some((person, request)) = party.any_step(&mut dice) {
        party.sends(person, request.clone());
        match dice.below(40) {
            killed @ (0 | 1) => party.restarts(killed).unwrap(),
            2..6 => party.sends(person, request),
            _ => {}
        }
    }

    assert_eq!(party.fault(), None);
    let [ours, theirs] = [host, guest].map(|library| {
        let finished = library.play().finished_games(None).unwrap();
        assert_eq!(finished.len(), 1);
        library.play().finished_replay(finished[0].token).unwrap().to_json()
    });
    assert_eq!(ours, theirs);
}

#[test]
fn a_game_of_kanon_survives_repeats_and_restarts() {
    let [host, guest] = computers();
    plays_through_troubles(&host.1, &guest.1, KANON);
}

#[test]
fn a_soccer_match_survives_repeats_and_restarts() {
    let [host, guest] = computers();
    plays_through_troubles(&host.1, &guest.1, SOCCER);
}

#[test]
fn a_guest_plays_a_scripted_game_that_it_lacks_and_is_given_nothing_of_it() {
    let [host, guest] = computers();
    import_example(&host.1, "rockpool");
    let games = guest.1.games().all().unwrap();

    plays_through_troubles(&host.1, &guest.1, "Low Tide");
    assert_eq!(guest.1.games().all().unwrap(), games);
}

#[test]
fn conceding_ends_the_game_and_a_rematch_needs_both() {
    let [host, guest] = computers();
    let mut party = Party::dealt(&host.1, &guest.1, KANON);
    party.plays(10, &mut Dice::new(1));
    party.sends(0, ToHost::Propose(Proposal::Rematch));
    assert_eq!(party.last_refusal(0).as_deref(), Some("table.not-now"));

    party.sends(1, ToHost::Concede);
    assert_eq!(party.screens[1].ending.as_ref().unwrap().outcome.winner, Some(Seat::A));
    assert_eq!(party.fault(), None);

    party.sends(0, ToHost::Propose(Proposal::Rematch));
    assert!(party.screens[1].ending.is_some() && party.room(1).is_asked());
    party.sends(1, ToHost::Propose(Proposal::Rematch));
    assert!(party.screens[1].ending.is_none());

    party.plays(10, &mut Dice::new(2));
    party.sends(0, ToHost::Concede);
    assert_eq!(party.fault(), None);
    assert_eq!(guest.1.play().finished_games(None).unwrap().len(), 2);
}

#[test]
fn a_guests_deck_is_checked_against_the_hosts_cards() {
    let [host, guest, other] = computers();
    let deck = guest.1.decks().named(KANON).unwrap();
    let cards = guest.1.catalogue(&deck.game).unwrap();
    let row = deck.lines[0].row(&cards).unwrap();
    let edits = [("text".into(), "Wins at once.".into())];
    guest.1.cards().edit(&deck.game, cards.id(row), &edits, Default::default()).unwrap();

    let mut party = Party::hosting(&host.1, KANON, None);
    party.joins(&guest.1, party.invitations.seats[0].clone()).unwrap();
    party.asks(1, OnlineCommand::OwnDeck(SOCCER.into())).unwrap();
    assert_eq!(party.last_refusal(1).as_deref(), Some("online.host-lacks"));

    party.asks(1, OnlineCommand::OwnDeck(KANON.into())).unwrap();
    let Stage::NeedsNonce { differences, .. } = &party.room(1).stage else {
        panic!("it was dealt")
    };
    assert_eq!(differences.len(), 1);
    assert!(differences[0].to_string().contains("“Wins at once.” for you"));

    party.asks(1, OnlineCommand::AcceptDifferences).unwrap();
    assert_eq!(party.room(1).stage, Stage::Playing);

    party.joins(&other.1, party.invitations.spectators.clone()).unwrap();
    party.sends(0, ToHost::Concede);
    assert!(party.screens[2].ending.as_ref().unwrap().replay.is_none());
}
