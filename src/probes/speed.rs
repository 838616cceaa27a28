//! The work that must keep up with typing, ready to be timed. Each function does its setting up,
//! and gives back the work itself.

use std::path::Path;

use crate::host::{MatchHost, MatchOptions};
use crate::lab::{Odds, Want};
use crate::library::{Library, Matchup};
use crate::model::GameId;
use crate::query::Search;
use crate::query::{Facet, Reach};
use crate::referee::{Dealer, Player, Setup};
use crate::simulation::Simulations;

fn open(database: &Path) -> Library {
    Library::open(database).expect("a database")
}

/// One keystroke's search over the game `bench`, with the counts of the filter that is open.
pub fn search(database: &Path, query: &'static str) -> impl Fn() -> usize + use<> {
    let library = open(database);
    let (cards, owned) = library.cards_and_copies(&"bench".into()).expect("a game called bench");
    let facet = *Facet::all(&cards).first().expect("a field to filter by");
    move || {
        let search = Search {
            cards: &cards,
            owned: &owned,
            hide_practice: false,
            reach: Reach::NamesAndText,
        };
        let mut rows = search.printings(query).expect("a query");
        search.one_for_each_card(&mut rows);
        rows.len() + search.tallies(facet, query).len()
    }
}

/// Checking a deck against its game's rules.
pub fn check(database: &Path, deck: &str) -> impl Fn() -> usize + use<> {
    let library = open(database);
    let deck = library.decks().named(deck).expect("a deck");
    move || library.decks().check(&deck, None).expect("rules").faults.len()
}

/// Exact odds of some wants by turn five, with the mulligan.
pub fn odds(database: &Path, deck: &str, wants: [&'static str; 3]) -> impl Fn() -> f64 + use<> {
    let library = open(database);
    let deck = library.decks().named(deck).expect("a deck");
    let cards = library.catalogue(&deck.game).expect("a game");
    move || {
        let dealer = Dealer::new(&deck, &cards, None, None).expect("cards");
        let wants = wants.map(|want| Want::parse(want, &cards).expect("a want"));
        Odds::new(&dealer, &dealer, &cards, &wants, true)
            .expect("three wants")
            .exact_by_turn(5)
            .expect("an exact answer")
    }
}

/// The `search` bot's next move, in one mirror game after another.
pub fn bot_move(database: &Path, deck: &str) -> impl FnMut() + use<> {
    let library = open(database);
    let players = [Player::Search; 2];
    let mut matchup =
        Matchup { against: Some(deck.into()), players, seed: 0, ..Matchup::against_goldfish(deck) };
    let mut next_game = move || {
        matchup.seed += 1;
        let game =
            crate::games::start(library.play().match_setup(&matchup, None).expect("a legal deck"));
        MatchHost::new(
            game.expect("a game"),
            MatchOptions { stops_always: [true; 2], ..Default::default() },
        )
    };
    let mut host = next_game();
    move || match host.waiting_bot() {
        Some(bot) => host.handle(bot.into_request()),
        None => host = next_game(),
    }
}

fn pairs_of_decks(database: &Path, game: &str) -> Vec<Setup> {
    let library = open(database);
    let decks = library.decks().all(Some(&GameId::from(game))).expect("a game");
    let pairs = decks.iter().flat_map(|one| decks.iter().map(move |other| (one, other)));
    let matchups = pairs.map(|(one, other)| Matchup {
        against: Some(other.name.clone()),
        ..Matchup::against_goldfish(&one.name)
    });
    matchups
        .map(|matchup| Simulations::new(&library).batch(&matchup).expect("legal decks").setup)
        .collect()
}

/// What each kind of play is worth, over every pair of a game's decks.
pub fn worth_of_plays(database: &Path, game: &str, games: usize) -> Vec<(String, f64)> {
    crate::games::worth_of_plays(&pairs_of_decks(database, game), games).expect("playable decks")
}

/// How matches go between every two of a game's decks, under `search` or else `greedy`.
pub fn balance(database: &Path, game: &str, searches: bool, matches: u64) -> Vec<String> {
    let mut setups = pairs_of_decks(database, game);
    setups.retain(|setup| setup.decks[0].name < setup.decks[1].name);
    let bot = if searches { Player::Search } else { Player::Greedy };
    crate::games::balance(&setups, bot, matches).expect("playable decks")
}
