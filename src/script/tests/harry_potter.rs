//! The Harry Potter referee: its scenes, and the decks that come with it.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use crate::exchange::catalogue::scripts::{read_scenes, read_scripts};
use crate::exchange::catalogue::{Preset, read_cards};
use crate::exchange::{Hints, Notes, Source};
use crate::games;
use crate::host::{MatchHost, MatchSetup, RefereedGame};
use crate::lab::{Batch, Coverage, RefereeCheck};
use crate::model::{Catalogue, Game, Progress, Section};
use crate::referee::guide::{self, Block};
use crate::referee::{Opponent, Options, Player, Replay, Seat, Setup};
use crate::script::scene::Scene;
use crate::testing::{legal, read_deck};

fn path(within: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(within)
}

fn preset() -> Preset {
    Preset::all().into_iter().find(|preset| preset.id == "harry-potter").unwrap()
}

/// The scripts are read from their folder, so that trying a change needs no rebuild.
fn real_cards() -> Arc<Catalogue> {
    let facts = std::fs::read_to_string(path("tests/harry-potter/facts.csv")).unwrap();
    let sections = ["deck", "starting"].map(Section::named).into();
    let game = Game { sections, ..Game::blank("hp", "Harry Potter") };
    let mut read =
        read_cards(&Source::pasted(&facts), &game, &Hints::default(), &mut Notes::default())
            .unwrap();
    preset().apply_referee(&mut read.game).unwrap();
    read.game.scripts = read_scripts(&path("data/presets/harry-potter")).unwrap().into();
    Catalogue::of_cards(read.game.into(), &read.cards).into()
}

fn written() -> Vec<Scene> {
    Scene::all_in(&read_scenes(&path("tests/harry-potter")).unwrap())
}

#[test]
fn scenes_end_as_the_cards_and_rules_say() {
    let mut scenes = written();
    let wanted = std::env::var("SCENE").unwrap_or_default();
    scenes.retain(|scene| wanted.split('|').any(|start| scene.title.starts_with(start)));
    super::require_to_pass(&scenes, &real_cards());
}

#[test]
fn every_official_card_has_a_script_and_a_scene_and_so_does_every_rule() {
    let cards = real_cards();
    let scenes = written();
    let coverage = Coverage::of(&cards).unwrap();
    assert_eq!((coverage.scripted.len(), coverage.unscripted.len()), (475, 0));
    let subjects: BTreeSet<_> =
        scenes.iter().map(|scene| scene.title.split(": ").next().unwrap()).collect();
    let rules =
        guide::blocks(&cards.game.scripts["guide.md"]).into_iter().filter_map(
            |block| match block {
                Block::Rule { id, .. } => Some(id),
                _ => None,
            },
        );
    let mut untested: Vec<_> =
        rules.chain(cards.rows().map(|row| cards.name(row).into())).collect();
    assert_eq!(untested.len(), 475 + 41);
    // A scene cannot show these, which have tests of their own below.
    untested.retain(|subject| {
        !subjects.contains(subject.as_str())
            && !["H1", "H2", "H4", "H41"].contains(&subject.as_str())
    });
    assert_eq!(untested, [""; 0]);
}

#[test]
fn h1_h2_h3_a_deck_is_sixty_cards_with_four_of_a_name_and_a_witch_or_wizard() {
    let cards = real_cards();
    let faults =
        |list: &str| crate::testing::faults(&crate::testing::deck(list, &cards), &cards, None);
    assert_eq!(faults("Deck:;56 Charms;4 Accio;Starting:;1 Dean Thomas"), [""; 0]);
    assert_eq!(faults("Deck:;59 Charms"), ["size", "starting"]);
    assert_eq!(faults("Deck:;55 Charms;5 Accio;Starting:;1 Dean Thomas"), ["copies"]);
    assert_eq!(faults("Deck:;60 Charms;Starting:;1 Peeves"), ["starting-type"]);
    assert_eq!(faults("Deck:;58 Charms;2 Philosopher's Stone;Starting:;1 Dean Thomas"), ["stone"]);
}

pub fn two_harry_potter_decks() -> Setup {
    let cards = real_cards();
    let [one, other] = [0, 1].map(|at| legal(&read_deck(&preset().decks()[at], &cards).0, &cards));
    Setup::new(&one, Opponent::Deck(&other), Options::default()).unwrap()
}

fn against_the_goldfish(seed: u64) -> RefereedGame {
    let cards = real_cards();
    let deck = legal(&read_deck(&preset().decks()[1], &cards).0, &cards);
    let setup = Setup::new(&deck, Opponent::Goldfish, Options::default()).unwrap();
    games::start(MatchSetup { setup, players: [Player::Person, Player::Greedy], first: None, seed })
        .unwrap()
}

#[test]
fn h4_h5_each_side_starts_with_its_character_and_seven_cards_and_a_coin_picks_the_first() {
    let hands = |seed| {
        let host = against_the_goldfish(seed);
        assert!(
            host.peek(Seat::A)
                .picture
                .iter()
                .filter(|line| line.to_string() == "In play: Hermione Granger")
                .count()
                == 2
        );
        Seat::BOTH
            .map(|seat| host.peek(seat).board.hand.iter().map(|card| card.copies).sum::<usize>())
    };
    // Whoever goes first has drawn for the turn.
    assert_eq!(BTreeSet::from_iter((0..6).map(hands)), [[7, 8], [8, 7]].into());
}

#[test]
fn h41_the_goldfish_takes_no_action_and_its_game_verifies() {
    let mut host = MatchHost::new(against_the_goldfish(1), Default::default());
    host.play_to_the_end();

    let replay = Replay::read(&host.game().replay().to_json()).unwrap();
    let says =
        |words: &str| replay.log.iter().any(|entry| entry.text.to_string().starts_with(words));
    assert!(
        says("The goldfish starts a turn")
            && !says("The goldfish plays")
            && says("Creature Rush wins")
    );
    assert_eq!(games::verify(&replay).unwrap().status(), host.game().status());
}

#[test]
fn the_four_starter_decks_are_legal_and_greedy_beats_random_with_each() {
    let cards = real_cards();
    let decks = preset().decks();
    assert_eq!(decks.len(), 4);
    for source in &decks {
        let deck = legal(&read_deck(source, &cards).0, &cards);
        let setup = Setup::new(&deck, Opponent::Deck(&deck), Options::default()).unwrap();
        let batch = Batch { setup, bots: [Player::Greedy, Player::Random], games: 20, seed: 1 };
        assert!(batch.run(&Progress::default()).unwrap().score.value > 0.7, "{}", source.name);
    }
}

#[test]
fn random_games_over_every_card_are_sound_and_an_unknown_value_is_not_guessed() {
    let findings = RefereeCheck::run(&real_cards(), 90, 1, &Progress::default()).unwrap();
    assert_eq!(super::lines_of(&findings), [""; 0]);
    assert!(
        findings.refused[0].to_string().contains("Wild Boar (damage, health)"),
        "{:?}",
        findings.refused
    );
}

#[test]
fn all_that_the_scripts_say_is_translated() {
    let scripts = &real_cards().game.scripts;
    let manifest = crate::script::interpreter::manifest(scripts).unwrap();
    let labels = manifest.actions.iter().map(|action| action.label.as_str());
    let prompts = manifest.questions.iter().map(|question| question.prompt.as_str());
    let quoted = scripts
        .iter()
        .filter(|(name, _)| name.starts_with(char::is_numeric))
        .flat_map(|(_, source)| source.split('"').skip(1).step_by(2));
    let sentences = quoted.filter(|text| text.ends_with('.') && !text.contains('\n'));
    let untranslated: Vec<_> = labels
        .chain(prompts)
        .chain(sentences)
        // A long text is written in parts, and translated whole.
        .filter(|text| !manifest.japanese.keys().any(|known| known.ends_with(text)))
        .collect();
    assert_eq!(untranslated, [""; 0]);
}

#[test]
fn the_guided_game_soon_meets_every_point() {
    let cards = real_cards();
    let ruleset = games::ruleset(&cards.game).unwrap();
    let lesson = ruleset.description().lesson.clone().unwrap();
    let decks: Vec<_> = preset().decks().iter().map(|source| read_deck(source, &cards).0).collect();
    let [own, other] = lesson
        .decks
        .map(|name| legal(decks.iter().find(|deck| deck.name == name).unwrap(), &cards));
    let match_setup = MatchSetup {
        setup: Setup::new(&own, Opponent::Deck(&other), Options::default()).unwrap(),
        players: [Player::Person, Player::Greedy],
        first: Some(Seat::A),
        seed: lesson.seed,
    };
    assert!(crate::host::testing::follow_lesson(match_setup).unwrap().0.len() <= 15);
}
