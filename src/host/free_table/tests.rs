use super::*;
use crate::host::testing::through_json;
use crate::referee::Dealer;
use crate::table::CardDestination;
use crate::testing::built_in;

const NEAR: SeatId = SeatId::FIRST;

/// Two decks, with a screen for each. Gives the far seat too.
fn two_screens() -> (TableHost, SeatId) {
    let (cards, decks) = built_in("kanon", "");
    let dealer = Dealer::new(&decks[0], &cards, None, None).unwrap();
    let playtest = Playtest::new(TableDeck::new(&decks[0], &dealer, &cards), 1).unwrap();
    let mut host = TableHost::new(playtest, cards, ScreenUse::Separate);
    let join = TableIntent::Join { name: decks[1].name.clone(), lines: decks[1].lines.clone() };
    host.handle(through_json(&TableRequest { seat: NEAR, intent: join }));
    let far = host.playtest.table().seat_after(NEAR);
    (host, far)
}

fn act(host: &mut TableHost, seat: SeatId, action: TableAction) {
    host.handle(TableRequest { seat, intent: TableIntent::Act(action) });
}

#[test]
fn the_other_seat_cannot_tell_which_card_was_played_face_down() {
    let updates_after = |place: usize| {
        let (mut host, far) = two_screens();
        let hand = host.playtest.table()[NEAR].hand;
        // The far seat sees the first card, which then goes back among the others.
        let shown = host.view(NEAR).table[hand].pieces[0];
        act(&mut host, NEAR, TableAction::Move(vec![shown], CardDestination::Play(None)));
        act(&mut host, NEAR, TableAction::Move(vec![shown], CardDestination::Top(hand)));
        host.take_updates(far);
        let played = host.view(NEAR).table[hand].pieces[place];
        act(&mut host, NEAR, TableAction::Move(vec![played], CardDestination::FaceDown));
        (played == shown, host.take_updates(far))
    };
    let (is_shown_card, updates) = updates_after(6);
    assert!(is_shown_card && matches!(updates[..], [TableUpdate::Position { .. }]));
    assert_eq!(updates_after(2), (false, updates));
}

#[test]
fn an_unseen_card_is_moved_by_its_id_in_the_seats_own_view() {
    let (mut host, far) = two_screens();
    let deck = host.playtest.table()[far].deck;
    // The ids then no longer follow the order of the pile.
    let top = host.view(far).table.top(deck, 1);
    act(&mut host, far, TableAction::Move(top, CardDestination::Bottom(deck)));
    let true_top = host.playtest.table().top(deck, 1);
    let shown_top = host.view(far).table.top(deck, 1);
    assert_ne!(shown_top, true_top);
    act(&mut host, far, TableAction::Move(shown_top, CardDestination::Play(None)));
    assert_eq!(host.playtest.table()[ZoneId::PLAY].pieces, true_top);
}

#[test]
fn a_view_has_no_id_of_the_hosts_database_and_is_linked_again_by_its_references() {
    let (host, _) = two_screens();
    let mut table = through_json(&host.view(NEAR)).table;
    let held = table[table[NEAR].hand].pieces[0];
    assert_eq!(table[held].card.as_ref().unwrap().printing, None);
    table.link(&host.cards);
    let printing = table[held].card.as_ref().unwrap().printing;
    assert!(printing.is_some());
    assert_eq!(printing, host.playtest.table()[held].card.as_ref().unwrap().printing);
}

#[test]
fn a_search_is_ended_by_the_next_turn_and_nobody_takes_back_alone() {
    let (mut host, far) = two_screens();
    let deck = host.playtest.table()[NEAR].deck;
    act(&mut host, NEAR, TableAction::Look(deck, u32::MAX));
    assert_eq!([host.view(NEAR).search, host.view(far).search], [Some(deck), None]);
    act(&mut host, NEAR, TableAction::NextTurn);
    assert!(host.playtest.saved().actions().contains(&(NEAR, TableAction::Shuffle(deck))));
    host.handle(TableRequest { seat: far, intent: TableIntent::TakeBack });
    assert!(matches!(host.take_updates(far).last(), Some(TableUpdate::Refused(_))));
}
