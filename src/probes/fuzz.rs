//! Each parser that we wrote, fed any bytes. None may panic, hang or lose a line.

use std::sync::LazyLock;

use crate::exchange::catalogue::pack::BuiltIn;
use crate::exchange::{Hints, Notes, Source, catalogue, collection, deck};
use crate::games::require_ruleset;
use crate::model::{Card, Catalogue, Deck};
use crate::query::{Query, search};
use crate::rules::Rulebook;

/// Each built-in game, with one of its decks.
static GAMES: LazyLock<Vec<(Catalogue, Deck)>> = LazyLock::new(|| {
    let load = |pack: BuiltIn| {
        let pack = pack.read(&mut Notes::default()).ok()?;
        let cards = Catalogue::of_cards(pack.game.into(), &pack.cards);
        let deck =
            deck::read(pack.decks.first()?, &cards, &Hints::default(), &mut Notes::default())
                .ok()?;
        Some((cards, deck))
    };
    BuiltIn::all().filter_map(load).collect()
});

/// Feeds `bytes` to the parser named `query`, `rules`, `effect`, `deck`, `table` or `lackey`.
pub fn feed(parser: &str, bytes: &[u8]) {
    let (cards, sample) = &GAMES[bytes.len() % GAMES.len()];
    let (text, source) =
        (String::from_utf8_lossy(bytes), Source { name: String::new(), bytes: bytes.into() });
    let (hints, notes) = (&Hints::default(), &mut Notes::default());
    let outcome = match parser {
        "query" => Query::parse(&text, cards).map(|query| drop(search(cards, &query, &[]))),
        "rules" => Rulebook::parse(&text, cards)
            .map(|book| book.formats().iter().for_each(|format| drop(format.check(sample, cards)))),
        "effect" => {
            let mut card = Card::default();
            card.set_field("effect", &text);
            require_ruleset(&cards.game).and_then(|ruleset| ruleset.check_effect(&card, cards))
        }
        "deck" => deck::read(&source, cards, hints, notes).map(|read| {
            let again =
                deck::read(&Source::pasted(&deck::write_text(&read, cards)), cards, hints, notes);
            assert_eq!(
                again.map_or(0, |deck| deck.copies()),
                read.copies(),
                "copies were lost in a round trip"
            );
        }),
        "table" => catalogue::read_cards(&source, &cards.game, hints, notes)
            .and(collection::read(&source, cards, hints, notes))
            .map(drop),
        "lackey" => source
            .text(hints, None, notes)
            .map(|text| drop(catalogue::lackey_lines(&source, &text, notes))),
        other => panic!("there is no parser called {other}"),
    };
    // Showing an error slices the input at its spot.
    outcome.err().map(|error| error.to_string());
}
