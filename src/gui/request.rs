//! What only the window as a whole can do.

use super::fetching::PictureOrder;
use crate::exchange::collection::TradeList;
use crate::library::{CardList, GivenCopies, Matchup, TradeMatches};
use crate::model::{DeckId, Face, GameId, PrintingId, Problem};
use crate::referee::Replay;

#[derive(Debug, Clone)]
pub enum WindowRequest {
    Import(ImportKind),
    /// Import the game again from where it came, after a preview.
    UpdateGame,
    FetchPictures(PictureOrder),
    /// Show what was guessed about the game that has just been imported, and perhaps fetch its pictures.
    ReviewGame {
        knows_hand: bool,
        fetch: Option<PictureOrder>,
    },
    Export(Export),
    /// Show the form in which the game gets its rules.
    SetUpGame,
    /// Switch to this game, and stay on the screen.
    OpenGame(GameId),
    OpenDeck(String),
    /// Find the cards in a photograph, or in a folder of them.
    Photos(std::path::PathBuf),
    /// Open the card editor, with a name or a number filled in.
    NewCard(String),
    EditCard(PrintingId),
    /// Begin a trade in which these copies are given.
    Sell(Vec<GivenCopies>),
    /// Show what the user and the owner of this list have for each other.
    Trade(Box<TheirList>),
    Deal(String),
    /// Show the table that has just been set.
    SitDown,
    Play(Matchup),
    /// Play on from a position that has been set up.
    PlayFrom(Box<crate::host::MatchSetup>),
    /// The open game's scripts have just been loaded from this path.
    WatchScripts(std::path::PathBuf),
    /// Ask how a friend is to be invited.
    Invite,
    /// Ask whether to accept the invitation in this text, which may be empty.
    Join(String),
    /// Listen or connect for a stored game.
    OpenOnline(crate::library::MatchId),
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
    Values,
    TheirList(TradeList),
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
    Deck { id: DeckId, name: String },
    Collection,
    PhonePage { keep: u32 },
    Catalogue { template: bool },
    List(CardList),
    Pack(crate::export::PackDecks),
    Replay(Box<Replay>),
    Backup,
}

/// Another person's spares or wants, as they were read.
#[derive(Debug, Clone)]
pub struct TheirList {
    pub list: TradeList,
    pub matches: TradeMatches,
    pub cards_listed: usize,
    pub problems: Vec<Problem>,
}
