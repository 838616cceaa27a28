//! The engine, on the example game and on scripts that misbehave.

mod features;
mod harry_potter;
mod mistakes;
mod scenes;

use std::path::Path;
use std::sync::Arc;

pub use harry_potter::two_harry_potter_decks;

use super::{Move, ScriptedGame};
use crate::bot::Strategy;
use crate::exchange::catalogue::Imported;
use crate::exchange::{Hints, Notes};
use crate::games;
use crate::host::{MatchHost, MatchSetup, testing};
use crate::lab::{Batch, BatchReport, CheckFindings, RefereeCheck};
use crate::model::{Catalogue, Dice, Progress, Result, Text};
use crate::referee::{Log, Opponent, Options, Player, Referee, Replay, Seat, Setup, Status, View};
use crate::script::scene::{Scene, SceneFailure, SceneResults};
use crate::script::signatures::{ANNOTATED, SIGNATURES};
use crate::testing::{deck, examples, legal};
use std::collections::BTreeSet;

const LIST: &str = "5 Dust Moth;4 Hawk Moth;3 Luna Moth;2 Glass Shade;2 Gust;2 Rummage;2 Snuff";

/// An example game, with pieces of its script changed.
fn example_with(id: &str, changes: &[(&str, &str)]) -> Arc<Catalogue> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples").join(id);
    let mut pack = Imported::read(&path, None, &Hints::default(), &mut Notes::default()).unwrap();
    let script = Arc::make_mut(&mut pack.game.scripts).get_mut("rules.lua").unwrap();
    for (old, new) in changes {
        assert!(script.contains(old), "{old}");
        *script = script.replacen(old, new, 1);
    }
    Catalogue::of_cards(pack.game.into(), &pack.cards).into()
}

fn moths(old: &str, new: &str) -> Arc<Catalogue> {
    example_with("moth-and-lantern", &[(old, new)])
}

pub fn rockpool() -> Arc<Catalogue> {
    example_with("rockpool", &[])
}

fn lines_of(findings: &CheckFindings) -> Vec<String> {
    findings.errors.iter().map(|found| found.error.to_string()).collect()
}

fn require_to_pass(scenes: &[Scene], cards: &Catalogue) {
    let failed = SceneResults::of(scenes, cards).unwrap().failed;
    let told = |failure: &SceneFailure| {
        format!(
            "# {}\n{}\n{}",
            failure.scene.title,
            failure.error,
            Text::list(failure.story.clone())
        )
    };
    assert!(
        failed.is_empty(),
        "{} failed:\n{}",
        failed.len(),
        failed.iter().map(told).collect::<Vec<_>>().join("\n")
    );
}

fn setup(cards: &Arc<Catalogue>) -> Setup {
    let deck = legal(&deck(LIST, cards), cards);
    Setup::new(&deck, Opponent::Deck(&deck), Options::default()).unwrap()
}

fn simulated(cards: &Arc<Catalogue>, bots: [Player; 2], games: u64) -> Result<BatchReport> {
    Batch { setup: setup(cards), bots, games, seed: 1 }.run(&Progress::default())
}

fn played(cards: &Arc<Catalogue>) -> MatchHost {
    let match_setup =
        MatchSetup { setup: setup(cards), players: [Player::Greedy; 2], first: None, seed: 3 };
    let mut host = testing::host(match_setup);
    host.run_bots();
    host
}

/// What stops a game in which Snuff does this.
fn failure_of(body: &str) -> String {
    let cards = moths("they(discards(1))", &format!("function(you, this) {body} end"));
    simulated(&cards, [Player::Greedy; 2], 4).unwrap_err().to_string()
}

fn findings(old: &str, new: &str) -> String {
    lines_of(&RefereeCheck::run(&moths(old, new), 10, 1, &Progress::default()).unwrap()).join("\n")
}

#[test]
fn the_guide_shows_the_whole_example_and_the_types_cover_the_whole_api() {
    let page = include_str!("../../../docs/scripting.md");
    assert_eq!(examples(page, "lua").join("\n"), moths("", "").game.scripts["rules.lua"]);
    for name in SIGNATURES.keys() {
        assert!(
            page.contains(&format!("`{name}(")) || page.contains(&format!("`{name}{{")),
            "{name}"
        );
    }
    let of_lua =
        "assert error ipairs pairs print select tonumber tostring type math string table PLAY";
    let mut globals = crate::script::interpreter::survey(&moths("", "")).unwrap().globals;
    globals.retain(|name| !name.contains('.') && of_lua.split(' ').all(|known| known != name));
    assert_eq!(Vec::from_iter(globals), Vec::from_iter(SIGNATURES.keys().copied()));

    // A declaration that is given an unknown part lists those that it knows.
    for (class, call) in [
        ("GameParts", "game({ x = 1 })"),
        ("ActionParts", "action({ x = 1 })"),
        ("QuestionParts", "question({ x = 1 })"),
        ("GridParts", "game({ grid = { x = 1 } })"),
        ("LessonParts", "game({ lesson = { x = 1 } })"),
        ("SceneParts", "game({ scenes = { x = 1 } })"),
    ] {
        let error = crate::script::validate(&moths("local play", &format!("{call} local play")))
            .unwrap_err()
            .to_string();
        let known: BTreeSet<_> = error.rsplit(": ").next().unwrap().split(", ").collect();
        let lines =
            ANNOTATED.lines().skip_while(|line| *line != format!("---@class {class}")).skip(1);
        let fields =
            lines.map_while(|line| line.strip_prefix("---@field ")?.split([' ', '?']).next());
        assert_eq!(known, fields.filter(|field| *field != "[integer]").collect(), "{class}");
    }
}

#[test]
fn the_example_passes_its_check_and_its_bots_rank_as_they_should() {
    let cards = moths("", "");
    let found = RefereeCheck::run(&cards, 40, 1, &Progress::default()).unwrap();
    assert_eq!((found.errors, found.unused, found.coverage.scripted.len()), (vec![], vec![], 7));
    let score = simulated(&cards, [Player::Greedy, Player::Random], 200).unwrap().score;
    assert!(score.low > 0.5, "{score:?}");
}

#[test]
fn a_seed_gives_the_same_games_on_any_number_of_threads() {
    let cards = moths("", "");
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        BatchReport {
            seconds: 0.0,
            ..pool.install(|| simulated(&cards, [Player::Greedy, Player::Random], 100).unwrap())
        }
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn a_replay_verifies_after_the_scripts_have_changed() {
    let written = played(&moths("", "")).game().replay().to_json();
    let other = played(&moths("\"Oil\", 2", "\"Oil\", 3"));
    let replay = Replay::read(&written).unwrap();
    assert_ne!(other.game().replay().moves, replay.moves);
    assert!(
        matches!(games::verify(&replay).unwrap().status(), Status::Over(end) if end.winner.is_some())
    );
}

#[test]
fn an_error_names_its_file_line_and_card_and_ends_only_that_game() {
    let line = moths("", "").game.scripts["rules.lua"]
        .lines()
        .position(|line| line.contains("Snuff"))
        .unwrap()
        + 1;
    for (body, cause) in [
        ("return this.nothing + 1", "arithmetic on a nil value"),
        ("shuffle(this)", "needs a zone"),
        ("move(you, 'hand')", "needs a card"),
        ("while true do end", "ran for too long"),
        ("local s = 'x' while true do s = s .. s end", "32 MB"),
        ("local function f() return 1 + f() end f()", ""),
        ("run(this.does, you, this)", "ran for too long"),
        ("seen = 1", "scripts keep no state"),
        ("this.cost = 0", "scripts keep no state"),
        ("math.max = nil", "scripts keep no state"),
        ("effect(draws(1))", "only while the scripts load"),
        ("choose(you, which_moth, {1}) choose(you, which_moth, {1})", "ask only once"),
        ("add(you, 'Oil', 1) offer(end_turn)", "must change nothing"),
        ("return 0.5", "whole number"),
        ("local top = cards(you.deck) shuffle(you.deck) move(top, 'hand')", "shuffled away"),
        ("local t = {} for i = 50, 0, -1 do t[1 << i] = 1 end table.insert(t, 1, 0)", "too long"),
    ] {
        let failure = failure_of(body);
        let is_placed = failure.starts_with(&format!("rules.lua, line {line}: "))
            && failure.ends_with("(card: Snuff)");
        assert!(is_placed && failure.contains(cause), "{body}: {failure}");
    }
    let stopped = played(&moths("draw(you)", "error('no dusk')"));
    assert!(stopped.game().replay().log[0].text.to_string().contains("no dusk"));
    let wordy =
        "local t = {} for i = 1, 9999 do t[i] = 'x' end while true do say('M1', '{1}', t) end";
    assert_eq!(played(&moths("draw(you)", wordy)).game().replay().log.len(), 1);
    assert!(
        matches!(played(&moths("", "")).game().status(), Status::Over(end) if end.winner.is_some())
    );
}

#[test]
fn a_hook_that_calls_itself_or_a_rating_that_fails_ends_the_game() {
    let endless = moths("shade = 1", "shade = function(you) return total('shade', you) end");
    assert!(
        simulated(&endless, [Player::Greedy; 2], 8)
            .unwrap_err()
            .to_string()
            .contains("Glass Shade")
    );
    let meddling = moths("return card.cost", "draw(card.owner)");
    assert!(
        simulated(&meddling, [Player::Search; 2], 1)
            .unwrap_err()
            .to_string()
            .contains("may only look")
    );
}

#[test]
fn scripts_reach_nothing_outside_and_nothing_that_varies() {
    let absent = "io os require load loadfile dofile debug package pcall xpcall coroutine next rawset setmetatable \
        getmetatable collectgarbage _G math.random string.rep string.match string.format string.dump ('').gsub";
    let mut checks: String = absent
        .split_whitespace()
        .map(|name| format!("assert({name} == nil, [[{name}]]) "))
        .collect();
    checks += "local keys = '' for key in pairs({ c = 1, a = 1, 7, b = 1 }) do keys = keys .. key end \
        assert(keys == '1abc' and tostring({}) == 'table') local play";
    crate::script::validate(&moths("local play", &checks)).unwrap();
    for (broken, said) in [
        ("\u{1b}Lua", "rules.lua"),
        ("while true do end", "too long"),
        ("card('Gust', {})", "already has"),
    ] {
        let error = crate::script::validate(&moths("local play", &format!("{broken} local play")))
            .unwrap_err();
        assert!(error.to_string().contains(said), "{error}");
    }
}

#[test]
fn the_check_finds_leaks_and_endless_games() {
    let peeking = "if size(you.foe.hand, 'trick') > 0 then offer(end_turn, cards(you.hand)[1]) end offer(end_turn)";
    assert!(findings("offer(end_turn)", peeking).contains("cards that its player has not seen"));
    let telling = "caption = function(you) return '{1}', size(you.hand, 'moth') end, read = read";
    assert!(findings("read = read", telling).contains("caption depends on"));
    let idle =
        moths("effect(\"M1\", dusk, \"M2\", menu)", "effect(function() offer(end_turn) end)");
    assert!(
        simulated(&idle, [Player::Random; 2], 1).unwrap_err().to_string().contains("had not ended")
    );
}

#[test]
fn a_deck_with_an_unscripted_card_is_refused_by_name() {
    let refused =
        simulated(&moths("card(\"Snuff\"", "card(\"Sniff\""), [Player::Random; 2], 1).unwrap_err();
    assert!(refused.to_string().contains("no script for: Snuff."), "{refused}");
}

#[test]
fn a_view_and_so_a_rating_is_the_same_whatever_the_hidden_cards() {
    let cards = moths(
        "return card.cost",
        "return size(card.owner.foe.hand, 'moth') + top(card.owner.deck, 1)[1].cost",
    );
    let prepared = ScriptedGame::prepare(&setup(&cards)).unwrap();
    let mut game = ScriptedGame::start(&prepared, None, 1, &mut Log::silent());
    let mut dice = Dice::new(1);
    let mut peeks = 0;
    while let Status::ToMove(mover) = game.status() {
        let mut legal = Vec::<Move>::new();
        game.legal(&mut legal);
        for seat in Seat::BOTH {
            let mut other = game.clone();
            other.redeal(seat, &mut dice);
            assert_eq!(View::of(&other, seat), View::of(&game, seat));
            peeks += usize::from(
                seat == mover
                    && legal.iter().any(|&choice| other.rate(choice) != game.rate(choice)),
            );
        }
        game.apply(*dice.pick(&legal).unwrap(), &mut Log::silent());
    }
    assert!(peeks > 0, "the rating never looked at a hidden card");
}

/// The guide's second example, in place of the first one's Bite.
fn with_ambushes() -> Arc<Catalogue> {
    let ambush = examples(include_str!("../../../docs/scripting.md"), "lua title=ambush").join("");
    let menu = "local function menu(you)";
    moths(menu, &format!("{ambush}\n{menu} offer_ambushes(you)"))
}

#[test]
fn a_failure_in_a_world_that_a_bot_only_imagines_ends_no_game() {
    // The script counts on a face-down card being a Moth, but a bot may imagine a Trick there.
    let report = simulated(&with_ambushes(), [Player::Search, Player::Greedy], 1).unwrap();
    assert_eq!(report.games, 1);
    let found = RefereeCheck::run(&with_ambushes(), 10, 1, &Progress::default()).unwrap();
    assert_eq!(found.errors, []);
}

#[test]
fn a_script_that_compares_long_strings_for_ever_is_stopped() {
    let body = r#"local long = "\0" for _ = 1, 23 do long = long .. long end
        local other = long .. "a" while long < other do end"#;
    let cards = moths("local play", &format!("do {body} end local play"));
    assert!(
        crate::script::validate(&cards)
            .unwrap_err()
            .to_string()
            .contains(&crate::model::tr!("script.loops"))
    );
}
