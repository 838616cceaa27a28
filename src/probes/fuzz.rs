//! Each parser that we wrote, fed any bytes. None may panic, hang or lose a line.

use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

use crate::exchange::catalogue::listed::{self, FileList};
use crate::exchange::catalogue::pack::BuiltIn;
use crate::exchange::{Hints, Notes, Source, catalogue, collection, deck, path_within};
use crate::games::require_ruleset;
use crate::model::{Card, Catalogue, Deck, Game, Result, web_link};
use crate::query::{Query, Reach, search};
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

/// Feeds `bytes` to the parser named `query`, `rules`, `effect`, `deck`, `table`, `json` or
/// `archive`. For `download` they are files, each after a line that starts with `>>` and names it.
/// `online` is an invitation, or a message from another computer.
/// `list` is what a link leads to. `scans` is a pattern, and then the name of a picture on each line.
pub fn feed(parser: &str, bytes: &[u8]) {
    let (cards, sample) = &GAMES[bytes.len() % GAMES.len()];
    let text = String::from_utf8_lossy(bytes);
    let source = Source { name: String::new(), bytes: bytes.into() };
    let hints = &Hints::default();
    let notes = &mut Notes::default();
    let outcome = match parser {
        "query" => Query::searched(&text, cards)
            .map(|query| drop(search(cards, &query, &[], Reach::NamesAndText))),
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
        "json" => import(|folder| write(&folder.join("cards.json"), bytes)),
        "archive" => import(|folder| write(&folder.join("game.zip"), bytes)),
        "list" => {
            let base = web_link("http://example.invalid/game/updatelist.txt").expect("a link");
            let source =
                Source { name: ["cgs.json", "version.txt"][bytes.len() % 2].into(), ..source };
            listed::real_start(&source, &base);
            let list = FileList::of(&source);
            for (list, file) in list.iter().flat_map(|list| {
                list.files(&base).into_iter().take(3).map(move |file| (list, file))
            }) {
                list.further(&file, &source);
                let is_within = |path: PathBuf| {
                    path.components().all(|part| matches!(part, Component::Normal(_)))
                };
                assert!(path_within(&file.path).is_none_or(is_within), "a path leads outside");
            }
            Ok(())
        }
        "scans" => {
            let mut lines = text.lines();
            let pattern = lines.next().filter(|pattern| pattern.contains('{')).map(str::to_owned);
            let names = lines.map(|name| (format!("{name}.png"), ""));
            import_with(&Hints { pattern, ..Hints::default() }, |folder| write_all(folder, names))
        }
        "download" => {
            let files = text.split(">>").filter_map(|file| file.split_once('\n'));
            import(|folder| {
                write_all(folder, files.map(|(name, contents)| (name.to_owned(), contents)))
            })
        }
        "online" => {
            crate::online::fuzz(bytes);
            Ok(())
        }
        other => panic!("there is no parser called {other}"),
    };
    // Showing an error slices the input at its spot.
    outcome.err().map(|error| error.to_string());
}

/// A name that the file system refuses is simply a file that is not there.
fn write(path: &Path, bytes: &[u8]) -> PathBuf {
    path.parent().map(std::fs::create_dir_all);
    std::fs::write(path, bytes).ok();
    path.to_owned()
}

fn write_all<'a>(folder: &Path, files: impl Iterator<Item = (String, &'a str)>) -> PathBuf {
    for (name, contents) in files {
        if let Some(path) = path_within(&name) {
            write(&folder.join(path), contents.as_bytes());
        }
    }
    folder.to_owned()
}

/// Imports what `fill` puts in a folder. A game that is read must also survive being stored.
fn import(fill: impl FnOnce(&Path) -> PathBuf) -> Result<()> {
    import_with(&Hints::default(), fill)
}

fn import_with(hints: &Hints, fill: impl FnOnce(&Path) -> PathBuf) -> Result<()> {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let read = catalogue::Imported::read(&fill(folder.path()), None, hints, &mut Notes::default())?;
    let stored = serde_json::to_string(&read.game).expect("a game is plain data");
    serde_json::from_str::<Game>(&stored).expect("a stored game opens");
    Rulebook::of(&Catalogue::of_cards(read.game.into(), &read.cards)).map(drop)
}
