//! What only the window as a whole can do.

use crate::library::{CardList, Matchup};
use crate::model::GameId;
use crate::model::{Face, PrintingId};
use crate::referee::Replay;

#[derive(Debug, Clone)]
pub enum WindowRequest {
    Import(ImportKind),
    Export(Export),
    /// Show the form in which the game gets its rules.
    SetUpGame,
    /// Switch to this game, and stay on the screen.
    OpenGame(GameId),
    OpenDeck(String),
    /// Find the cards in a photograph, or in a folder of them.
    Photos(std::path::PathBuf),
    /// Open the card editor, with a name filled in.
    NewCard(String),
    Deal(String),
    /// Show the table that has just been set.
    SitDown,
    Play(Matchup),
    Simulate(String),
    Watch(Box<Replay>),
    Restore(std::path::PathBuf),
    CloseDialog,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ImportKind {
    Game,
    Cards,
    Collection,
    Deck,
    Scans,
    Photos,
    Scan(PrintingId, Face),
    Replay,
    Backup,
    Scripts,
}

#[derive(Debug, Clone)]
pub enum Export {
    Deck(String),
    Collection,
    Catalogue { template: bool },
    List(CardList),
    Pack(crate::export::PackDecks),
    Replay(Box<Replay>),
    Backup,
}
