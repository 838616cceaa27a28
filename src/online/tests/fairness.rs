//! A host that does not keep to its promise.

use super::{KANON, Party, computers, key_of};
use crate::model::Dice;
use crate::online::fairness::{GUEST, Proof};
use crate::online::protocol::Secret;
use crate::online::{FromHost, OnlineCommand, ToHost};

/// What the guest finds in a short game, if its messages are changed in this way.
fn fault_of(tamper: impl FnMut(&mut FromHost) + 'static) -> Option<String> {
    let [host, guest] = computers();
    let mut party = Party::hosting(&host.1, KANON, None);
    party.tamper = Box::new(tamper);
    party.seats(&guest.1, KANON);
    party.plays(20, &mut Dice::new(1));
    party.sends(0, ToHost::Concede);
    party.fault()
}

fn fault_of_proof(change: fn(&mut Proof)) -> Option<String> {
    fault_of(move |message| {
        if let FromHost::Over { proof: Some(proof), .. } = message {
            change(proof);
        }
    })
}

#[test]
fn an_honest_host_is_verified() {
    assert_eq!(fault_of_proof(|_| {}), None);
}

#[test]
fn a_host_that_chooses_its_shuffle_or_its_deck_afterwards_is_caught() {
    let changes: [fn(&mut Proof); 3] = [
        |proof| proof.deal.secret = Secret::fresh(),
        |proof| proof.deal.nonce = Secret::fresh(),
        |proof| proof.deal.terms = proof.deal.terms.replacen(KANON, "Another", 1),
    ];
    for change in changes {
        assert_eq!(fault_of_proof(change).as_deref(), Some("online.other-commitment"));
    }
}

#[test]
fn a_host_that_deals_other_cards_than_the_shuffle_gives_is_caught() {
    let fault = fault_of(|message| {
        if let FromHost::Position(position) = message {
            for card in &mut position.cards {
                card.set_field("text", "A worse card.");
            }
        }
    });
    assert_eq!(fault.as_deref(), Some("online.other-position"));
}

#[test]
fn a_host_that_changes_the_guests_move_is_caught() {
    let [host, guest] = computers();
    let mut party = Party::dealt(&host.1, &guest.1, KANON);
    while party.position(1).view.offers.len() < 2 {
        party.plays(1, &mut Dice::new(party.position(0).number));
    }
    let position = party.position(1).number;
    party.guests[0]
        .session
        .command(OnlineCommand::Send(Box::new(ToHost::Move { position, offer: 0 })))
        .unwrap();
    party.host.receive(party.guests[0].connection, ToHost::Move { position, offer: 1 });
    party.deliver().unwrap();
    party.plays(10, &mut Dice::new(1));
    party.sends(0, ToHost::Concede);

    assert_eq!(party.fault().as_deref(), Some("online.other-move"));
}

#[test]
fn a_record_that_is_not_the_game_is_caught() {
    assert_eq!(
        fault_of_proof(|proof| proof.moves[0] = "win".into()).as_deref(),
        Some("online.other-move")
    );
    assert_eq!(
        fault_of_proof(|proof| proof.conceded = Some(GUEST)).as_deref(),
        Some("online.never-conceded")
    );
    assert_eq!(fault_of_proof(|proof| proof.conceded = None).as_deref(), Some("online.other-log"));
}

#[test]
fn a_host_cannot_deal_again_after_seeing_the_shuffle() {
    let [host, guest] = computers();
    let mut party = Party::dealt(&host.1, &guest.1, KANON);
    party.tamper = Box::new(|message| {
        if let FromHost::Room(room) = message
            && let Some(commitment) = &mut room.commitment
        {
            commitment.round += 1;
        }
    });
    assert_eq!(key_of(party.restarts(0)).as_deref(), Some("online.other-commitment"));
}
