//! What needs the other players' agreement.

use super::{KANON, Party, computers};
use crate::host::TableIntent;
use crate::model::Dice;
use crate::online::{Proposal, ToHost};
use crate::referee::Spot;
use crate::table::TableAction;

impl Party<'_> {
    fn question(&self) -> Option<&str> {
        self.room(0).question.as_ref()?.text.key()
    }

    fn answers(&mut self, person: usize, agrees: bool) {
        let question = self.room(person).question.as_ref().unwrap().number;
        self.sends(person, ToHost::Answer { question, agrees });
    }

    fn acts(&mut self, person: usize, action: TableAction) {
        let position = self.screens[person].table.as_ref().unwrap().number;
        self.sends(person, ToHost::AtTable { position, intent: TableIntent::Act(action) });
    }

    /// How many cards that person has been told the names of.
    fn known_at_table(&self, person: usize) -> usize {
        self.screens[person].table.as_ref().unwrap().view.table.references().count()
    }
}

#[test]
fn a_move_is_taken_back_only_if_the_other_agrees() {
    let [host, guest] = computers();
    let mut party = Party::dealt(&host.1, &guest.1, KANON);
    let mut dice = Dice::new(1);
    while party.position(1).own_moves < 4 || party.position(1).view.offers.len() < 2 {
        party.plays(1, &mut dice);
    }
    let before = party.position(1).own_moves;
    party.plays(1, &mut dice);

    party.sends(1, ToHost::Propose(Proposal::TakeBack));
    party.answers(1, true);
    assert!(party.question().unwrap().starts_with("online.ask-take-back"));
    party.answers(0, false);
    assert!(party.position(1).own_moves > before);

    party.sends(1, ToHost::Propose(Proposal::TakeBack));
    party.answers(0, true);
    assert_eq!(party.position(1).own_moves, before);

    party.plays(10, &mut dice);
    party.sends(1, ToHost::Concede);
    assert_eq!(party.fault(), None);
}

#[test]
fn a_card_that_is_stacked_face_down_reveals_nothing_but_a_draw_does() {
    let [host, guest] = computers();
    let mut party = Party::dealt(&host.1, &guest.1, KANON);
    let mut dice = Dice::new(1);
    let question = |party: &mut Party| {
        party.sends(1, ToHost::Propose(Proposal::TakeBack));
        let question = party.question().unwrap().to_owned();
        party.answers(1, false);
        question
    };
    let stacks = |party: &Party| {
        let mut offers = party.position(1).view.offers.iter();
        offers
            .position(|offer| matches!(offer.gesture, (Some(Spot::Hand(_)), Some(Spot::Field(..)))))
    };
    while stacks(&party).is_none() {
        party.plays(1, &mut dice);
    }
    party.sends(
        1,
        ToHost::Move { position: party.position(1).number, offer: stacks(&party).unwrap() },
    );
    assert_eq!(question(&mut party), "online.ask-take-back");

    assert!((0..40).any(|_| {
        party.plays(1, &mut dice);
        question(&mut party) == "online.ask-take-back-seen"
    }));
}

#[test]
fn hints_are_off_until_both_agree() {
    let [host, guest] = computers();
    let mut party = Party::dealt(&host.1, &guest.1, KANON);
    party.sends(1, ToHost::Hint { position: party.position(1).number });
    assert_eq!((party.question(), party.room(1).has_hints), (Some("online.ask-hints"), false));

    party.answers(0, true);
    party.restarts(0).unwrap();
    assert!(party.room(1).has_hints);
}

#[test]
fn at_a_free_table_anothers_hidden_cards_are_seen_only_with_their_consent() {
    let [host, second, third, watcher] = computers();
    let mut party = Party::hosting(&host.1, KANON, Some(3));
    party.seats(&second.1, KANON);
    party.seats(&third.1, KANON);
    party.joins(&watcher.1, party.invitations.spectators.clone()).unwrap();
    let known = [1, 2, 3].map(|person| party.known_at_table(person));
    let view = &party.screens[0].table.as_ref().unwrap().view;
    let look = TableAction::Look(view.table[view.seat].deck, 3);

    party.acts(1, look.clone());
    assert_eq!(party.question(), Some("online.ask-to-see"));
    party.answers(2, true);
    party.answers(0, false);
    assert_eq!([1, 2, 3].map(|person| party.known_at_table(person)), known);

    party.acts(1, look);
    party.answers(0, true);
    party.restarts(0).unwrap();
    assert!(party.known_at_table(1) > known[0]);
    assert_eq!([2, 3].map(|person| party.known_at_table(person)), known[1..]);
}

#[test]
fn a_hand_is_laid_out_for_whoever_may_see_it_until_they_close_it() {
    let [host, guest] = computers();
    let mut party = Party::hosting(&host.1, KANON, Some(2));
    party.seats(&guest.1, KANON);
    let known = |party: &Party| [0, 1].map(|person| party.known_at_table(person));
    let before = known(&party);
    let view = &party.screens[0].table.as_ref().unwrap().view;
    let hand = view.table[view.seat].hand;

    party.acts(1, TableAction::Look(hand, u32::MAX));
    party.answers(0, true);
    let shown = party.screens[1].table.clone().unwrap();
    assert!(shown.view.search == Some(hand) && known(&party)[1] > before[1]);

    party.sends(1, ToHost::AtTable { position: shown.number, intent: TableIntent::EndSearch });
    assert_eq!(known(&party), before);
}

#[test]
fn a_take_back_at_a_free_table_says_whether_it_undoes_a_revealed_card() {
    let [host, guest] = computers();
    let mut party = Party::hosting(&host.1, KANON, Some(2));
    party.seats(&guest.1, KANON);
    let view = &party.screens[1].table.as_ref().unwrap().view;
    let cards = host.1.catalogue(&"kanon".into()).unwrap();
    let [token, draw] =
        ["token Snowman", "draw"].map(|typed| view.table.read(typed, view.seat, &cards).unwrap());

    for (action, question) in [(token, "online.ask-undo"), (draw, "online.ask-undo-revealed")] {
        let before = party.screens[1].table.clone().unwrap().view;
        party.acts(1, action);
        party.sends(1, ToHost::Propose(Proposal::TakeBack));
        assert_eq!(party.question(), Some(question));
        party.answers(0, true);
        assert_eq!(party.screens[1].table.as_ref().unwrap().view.table, before.table);
    }
}
