//! Reading an invitation, and whom it lets in.

use super::{KANON, Party, computers, key_of, loopback};
use crate::online::protocol::{PROTOCOL, Secret, require_protocol};
use crate::online::{Invitation, Role, ToHost};

fn invitation() -> Invitation {
    Invitation { address: loopback(), secret: Secret::fresh(), role: Role::Player }
}

#[test]
fn an_invitation_is_read_as_chats_and_mail_deliver_it() {
    let invitation = invitation();
    let text = invitation.to_string();
    let (start, end) = text.split_at(40);
    for delivered in [
        format!("Try Shoebox: it is good. {text} and see you at eight"),
        format!("> {start}\r\n> {end}\r\n"),
        format!("`{text}`."),
        format!("「{}」です", text.to_uppercase()),
    ] {
        assert!(Invitation::find(&delivered).is_ok_and(|found| found == invitation), "{delivered}");
    }
}

#[test]
fn a_damaged_invitation_is_refused() {
    let text = invitation().to_string();
    let mistyped =
        format!("{}{}{}", &text[..30], if &text[30..31] == "a" { "b" } else { "a" }, &text[31..]);
    for damaged in [&text[..text.len() - 9], &mistyped] {
        assert_eq!(key_of(Invitation::find(damaged)).as_deref(), Some("online.damaged-invitation"));
    }
    assert_eq!(key_of(Invitation::find("4 Bear")).as_deref(), Some("online.not-an-invitation"));
}

#[test]
fn another_version_is_told_which_side_must_update() {
    let refusal = |theirs| key_of(require_protocol(theirs, "Ann".into()));
    assert_eq!(refusal(PROTOCOL + 1).as_deref(), Some("online.you-must-update"));
    assert_eq!(refusal(PROTOCOL - 1).as_deref(), Some("online.they-must-update"));
}

#[test]
fn a_seat_lets_in_one_person_and_no_stranger() {
    let [host, guest, other] = computers();
    let mut party = Party::dealt(&host.1, &guest.1, KANON);
    let seat = party.invitations.seats[0].clone();
    let spectators = party.invitations.spectators.clone();

    for (shown, refusal) in [
        (seat, "online.seat-taken"),
        (invitation(), "online.stranger"),
        (Invitation { role: Role::Spectator, ..invitation() }, "online.stranger"),
        (Invitation { role: Role::Player, ..spectators.clone() }, "online.only-watching"),
    ] {
        assert_eq!(key_of(party.joins(&other.1, shown)).as_deref(), Some(refusal));
    }

    party.joins(&other.1, spectators).unwrap();
    party.sends(2, ToHost::Concede);
    assert_eq!(party.last_refusal(2).as_deref(), Some("online.only-watching"));
    assert!(
        party.position(2).view.offers.is_empty() && party.position(2).view.board.hand.is_empty()
    );
}
