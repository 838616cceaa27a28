//! Refereed games with the mouse: selecting, confirming, cancelling, and the boards.

use super::*;
use crate::gui::play::refereed::seat::{self, SeatScreen};
use crate::gui::play::{self, refereed};
use crate::host::{Intent, MatchHost};
use crate::library::Extras;
use crate::referee::{Player, Seat, Spot};
use crate::simulation::Simulations;

impl Person {
    fn at_the_table(&mut self, message: impl Into<seat::Message>) -> &mut Self {
        self.sends(Message::Play(play::Message::Refereed(refereed::Message::Seat(message.into()))))
    }

    fn host(&self) -> &MatchHost {
        self.window.screens.play.refereed().unwrap().parts().0.unwrap()
    }

    fn seat(&self) -> &SeatScreen {
        self.window.screens.play.refereed().unwrap().parts().1
    }

    fn moves_made(&self) -> usize {
        self.host().game().moves_made()
    }

    pub(super) fn greedy_move(&self) -> Option<Intent> {
        Some(self.host().advice(self.host().viewer(), Player::Greedy)?.into_request().intent)
    }

    /// Makes the greedy bot's move at every choice.
    pub(super) fn plays_to_the_end(&mut self) -> &mut Self {
        loop {
            match self.greedy_move() {
                _ if self.seat().is_paused() => self.clicks("Continue"),
                Some(intent) => self.at_the_table(intent),
                None => return self.sees("Play again"),
            };
        }
    }

    /// Makes the move whose label starts like this.
    fn makes(&mut self, label: &str) -> &mut Self {
        let offers = self.host().peek(Seat::A).offers;
        let offer = offers.iter().find(|offer| offer.label.to_string().starts_with(label));
        self.at_the_table(Intent::Move(offer.expect(label).notation.clone()))
    }

    fn sits_down(&mut self, deck: &str, seed: u64) -> &mut Self {
        let matchup =
            crate::library::Matchup { seed, ..crate::library::Matchup::against_goldfish(deck) };
        let match_setup = self.library().play().match_setup(&matchup, Some(Seat::A)).map(Box::new);
        self.sends(Message::Play(play::Message::Seated(match_setup)))
    }
}

/// On its second turn, with so many Cats on the field and this event in hand.
fn with_cats_and(cats: usize, event: &str) -> Person {
    let mut person = Person::new();
    let library = person.library();
    library.games().set_rules(&"kanon".into(), "rule size: count(deck) == 60").unwrap();
    let cards = library.catalogue(&"kanon".into()).unwrap();
    let cat = cards.rows().find(|&row| {
        cards.get(row, "suit") == "cat"
            && cards.get(row, "type") == "character"
            && cards.is_unofficial(row)
    });
    let list =
        crate::exchange::Source::pasted(&format!("30 {}\n30 {event}", cards.name(cat.unwrap())));
    let plan = |library: &Library| {
        library.imports().plan_deck(&"kanon".into(), &list, Some("Cats"), &Default::default())
    };
    library.imports().run(crate::library::Commit::Undoable, plan).unwrap();
    person.sits_down("Cats", 2).makes("Stack").makes("Done stacking");
    for _ in 1..cats {
        person.makes("Stack");
    }
    person.makes("Done stacking").makes("End turn");
    while person.host().peek(Seat::A).prompt.unwrap().key() == Some("kanon.ask-discard") {
        person.makes("Discard");
    }
    person.makes("Done stacking");
    person
}

#[test]
fn a_click_that_would_lose_the_game_only_warns() {
    let mut person = with_cats_and(1, "Long Night");
    let before = person.moves_made();
    person.clicks("Long Night").sees("This loses the game at once.");
    assert_eq!(person.clicks("Long Night").moves_made(), before);
    assert_eq!(person.clicks("Cancel").moves_made(), before);
    person.clicks("Long Night").clicks("Lose the game").sees("This loses the game at once.");
    // Even now, with only the payment left, it can be called off.
    assert_eq!(person.clicks("Cancel").moves_made(), before);
    person
        .clicks("Long Night")
        .clicks("Lose the game")
        .clicks("Lose the game")
        .sees("The goldfish wins!")
        .sees("How it went");
}

#[test]
fn a_harmful_card_has_no_default_target() {
    let mut person = with_cats_and(3, "Stolen Nap");
    person.makes("Play Stolen Nap");
    let view = person.host().peek(Seat::A);
    assert!(
        view.is_midway
            && view.offers.len() == 2
            && view.offers.iter().all(|offer| offer.gesture.0.is_some())
    );
    assert!(person.finds("Target The goldfish")[0].x < person.finds("Target you")[0].x);
}

#[test]
fn a_click_on_the_keeper_shoots_at_his_goal_and_the_sum_is_shown_first() {
    let mut person = Person::new();
    person
        .sends(Message::Request(WindowRequest::OpenGame("superstar-soccer".into())))
        .sits_down("Quarry Counter", 1);
    let goal = crate::games::soccer::Soccer::goal(Seat::B);
    let shot = loop {
        let offers = person.host().peek(Seat::A).offers;
        let mut shots = offers.into_iter().filter(|offer| offer.gesture.1 == Some(goal));
        match (shots.next(), person.greedy_move()) {
            _ if person.seat().is_paused() => person.clicks("Continue"),
            (Some(shot), _) => break shot,
            (None, notation) => person.at_the_table(notation.unwrap()),
        };
    };
    let Some(card @ Spot::Hand(_)) = shot.gesture.0 else { panic!("no card") };
    let before = person.moves_made();
    person.at_the_table(seat::Message::Click(card));
    let heading =
        person.finds("Goal").into_iter().max_by(|one, other| one.x.total_cmp(&other.x)).unwrap();
    let keeper = heading + iced::Vector::new(0.0, 85.0);
    person
        .uses_mouse(&[(keeper, mouse::Event::ButtonPressed(mouse::Button::Left))])
        .sees(&shot.label.to_string());
    assert!(
        shot.details[0].to_string().starts_with("Skill of ")
            && shot.details[1].to_string() == "Needs 4."
    );
    assert_eq!(person.moves_made(), before);
    assert!(person.clicks("Confirm").moves_made() > before);
}

#[test]
fn a_guided_game_explains_and_suggests_a_move() {
    let mut person = Person::new();
    person
        .clicks("Play")
        .clicks("Learn by playing")
        .sees("First game: 1 of 7")
        .sees("Suggested move");
    let before = person.moves_made();
    assert!(person.clicks("Confirm").moves_made() > before);
}

fn with_moths() -> Person {
    let mut person = Person::new();
    let pack = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/moth-and-lantern");
    let plan = |library: &Library| {
        library.imports().plan_game(
            &pack,
            &"moths".into(),
            &Default::default(),
            Extras::default(),
            &Default::default(),
        )
    };
    person.library().imports().run(crate::library::Commit::Undoable, plan).unwrap();
    person.sends(Message::Request(WindowRequest::OpenGame("moths".into())));
    person
}

#[test]
fn a_scripted_game_is_played_at_the_common_table() {
    let mut person = with_moths();
    person.sits_down("Night Swarm", 1).sees("Glow 12");
    let before = person.moves_made();
    assert_eq!(person.clicks("Dust Moth").sees("Play Dust Moth").moves_made(), before);
    assert!(person.clicks("Confirm").moves_made() > before);
    person.at_the_table(seat::Message::Rule(Some("M2".into())));
    person.sees("house rule").clicks("Take back");
    assert_eq!(person.moves_made(), before);
    person.plays_to_the_end().sees("You win!");
}

#[test]
fn a_referee_is_checked_removed_and_brought_back_by_undo() {
    let mut person = with_moths();
    person.clicks("Game").clicks("Referee").sees("The referee has scripts for 7 of 7 cards.");
    person.clicks("Check with random games").clicks("Remove");
    assert!(!person.library().games().get(&"moths".into()).unwrap().has_referee());
    assert!(person.undoes().library().games().get(&"moths".into()).unwrap().has_referee());
}

#[test]
fn a_replay_plays_itself_to_the_end() {
    let mut person = with_moths();
    let replay = person.sits_down("Night Swarm", 1).plays_to_the_end().host().game().replay();
    let moves = replay.moves.len();
    person.sends(Message::Request(WindowRequest::Watch(replay.into()))).sees(&format!("0/{moves}"));
    person
        .at_the_table(seat::Message::Tell(seat::Event::Autoplay(true)))
        .sees(&format!("{moves}/{moves}"));
}

#[test]
fn compare_turns_to_the_copy_that_tuning_saved() {
    use crate::gui::lab;
    let mut person = Person::new();
    let request = crate::simulation::TuneRequest {
        deck: "Cat Long Night".into(),
        against: crate::simulation::Against::Goldfish,
        swaps: 2,
        owned_only: false,
        locked: Vec::new(),
        budget: std::time::Duration::ZERO,
        rounds: Some(0),
        games: Some(2),
        seed: 1,
    };
    let proposal = Simulations::new(&person.library())
        .tune(&request, &crate::model::Progress::default())
        .unwrap();
    let finding = lab::LabResult::Proposal(request.deck, proposal, [].into());
    person.clicks("Lab").clicks("Tune");
    person.sends(Message::Lab(lab::Message::Progress(
        lab::LabTab::Tune,
        1,
        Some(Ok(finding.into())),
    )));
    person.sends(Message::Lab(lab::Message::SaveCopy)).clicks("Compare");
    person.clicks("Run").sees("Cat Long Night (tuned)");
}

fn starts_a_game(person: &mut Person, deck: &str, opponent: crate::referee::Player) {
    let matchup = crate::library::Matchup {
        against: Some("Wing Wishes".into()),
        players: [crate::referee::Player::Person, opponent],
        seed: 1,
        ..crate::library::Matchup::against_goldfish(deck)
    };
    person.sends(Message::Request(WindowRequest::Play(matchup)));
}

fn makes_a_move(person: &mut Person) {
    match person.greedy_move() {
        _ if person.seat().is_paused() => person.clicks("Continue"),
        intent => person.at_the_table(intent.unwrap()),
    };
}

#[test]
fn no_key_takes_the_cover_off_the_last_persons_hand() {
    let mut person = Person::new();
    starts_a_game(&mut person, "Clock Rows", crate::referee::Player::Person);
    if person.can_see("Show my cards") {
        person.clicks("Show my cards");
    }
    while !person.can_see("Show my cards") {
        makes_a_move(&mut person);
    }
    person.taps(Named::Backspace).sees("Show my cards").undoes().sees("Show my cards");
}

#[test]
fn a_deck_whose_name_is_a_number_leaves_the_logs_numbers_alone() {
    let mut person = Person::new();
    person.library().decks().copy(person.library().deck_id("Clock Rows"), "1").unwrap();
    starts_a_game(&mut person, "1", crate::referee::Player::Greedy);
    for _ in 0..6 {
        makes_a_move(&mut person);
    }
    let log = Vec::from_iter(
        person.seat().state.log.iter().map(|line| person.seat().addressed(&line.text)),
    )
    .join("\n");
    assert!(log.contains("Turn 1") && log.contains("You "), "{log}");
}

#[test]
fn a_games_scenes_run_in_the_window_and_open_at_the_table() {
    let mut person = Person::new();
    crate::library::tests::import_example(&person.library(), "rockpool");
    person.sends(Message::Request(WindowRequest::OpenGame("rockpool".into())));
    person.sends(Message::Show(Screen::Game)).clicks("Referee");
    let scenes = crate::script::scene::Scene::all_in(&person.window.context.cards.game.scenes);
    person
        .clicks(&format!("Run {} scenes", scenes.len()))
        .sees(&format!("Scenes: {} passed, 0 failed.", scenes.len()));

    let show = crate::gui::game::scenes::Message::Show(scenes[0].clone().into());
    person.sends(Message::Game(crate::gui::game::Message::Referee(
        crate::gui::game::referee::Message::Scenes(show),
    )));
    person.clicks("Open at the table").sees("Hint");
}
