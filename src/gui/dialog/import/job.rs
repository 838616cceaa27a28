//! What an import is of, and how it is to be read.

use std::path::{Path, PathBuf};

use super::super::typed_path;
use crate::exchange::catalogue::{is_index, title_of_link, title_of_path};
use crate::exchange::collection::TradeList;
use crate::exchange::{Hints, Notes, Source};
use crate::gui::request::{ImportKind, TheirList};
use crate::library::{Extras, GameFiles, ImportPlan, Library, Repeat};
use crate::model::{Game, GameId, OriginPlace, Progress, Result, fold, slug, web_link};

/// All that an import needs, so that it can go to another thread.
#[derive(Clone)]
pub struct ImportJob {
    pub kind: ImportKind,
    pub path: String,
    /// The path is a link that the game's own files gave, and that the user has not typed.
    pub is_stated_link: bool,
    /// What the link gave, so that other choices do not download it again.
    pub download: Option<GameFiles>,
    pub pasted: Option<String>,
    /// The game's or the deck's name; empty to take it from the file.
    pub name: String,
    pub hints: Hints,
    pub repeat: Repeat,
    pub extras: Extras,
}

impl ImportJob {
    /// What was said of one file's columns, sheets and cards means nothing for another.
    pub fn forget_choices(&mut self) {
        self.repeat = Repeat::Refuse;
        self.hints = Hints {
            columns: Vec::new(),
            part: None,
            picks: Vec::new(),
            pattern: None,
            ..self.hints.clone()
        };
        self.download = None;
        self.is_stated_link = false;
    }

    /// The id of the game that has the typed name, or else one made from that name or the file's.
    pub fn game_id(&self, games: &[Game]) -> GameId {
        let has_id = games.iter().find(|game| game.id == self.name.trim());
        if let Some(game) =
            has_id.or_else(|| games.iter().find(|game| game.name.is(&fold(&self.name))))
        {
            return game.id.clone();
        }
        let path = typed_path(&self.path);
        let path = path.parent().filter(|_| is_index(&path)).unwrap_or(&path);
        let title =
            web_link(&self.path).map_or_else(|| title_of_path(path), |link| title_of_link(&link));
        // Each game of a download that has several needs an id of its own.
        let part = self
            .hints
            .part
            .as_deref()
            .filter(|part| !part.contains('.'))
            .and_then(|part| part.rsplit('/').next());
        let typed = Some(self.name.as_str()).filter(|name| !name.trim().is_empty());
        slug(typed.or(part).unwrap_or(&title), "-").into()
    }

    /// The link that is yet to be downloaded, if the path is one.
    pub fn link_to_download(&self) -> Option<OriginPlace> {
        let link = web_link(&self.path)
            .filter(|_| self.kind == ImportKind::Game && self.download.is_none())?;
        Some(if self.is_stated_link {
            OriginPlace::StatedLink(link)
        } else {
            OriginPlace::TypedLink(link)
        })
    }

    /// A path of "-" would wait on standard input, which a window does not have.
    pub fn file(&self) -> PathBuf {
        Path::new(".").join(typed_path(&self.path))
    }

    pub fn source(&self, library: &Library) -> Result<Source> {
        match &self.pasted {
            Some(text) => Ok(Source::pasted(text)),
            None => library.read_source(&self.file()),
        }
    }

    pub fn their_list(
        &self,
        list: TradeList,
        library: &Library,
        game: &GameId,
    ) -> Result<Box<TheirList>> {
        /// Of each printing, as among the spares.
        const KEPT: u32 = 1;
        let mut notes = Notes::default();
        let theirs = library.collection().read_trade_list(
            game,
            &self.source(library)?,
            list,
            &self.hints,
            &mut notes,
        )?;
        let matches = library.collection().match_trade_list(game, list, &theirs, KEPT)?;
        Ok(Box::new(TheirList {
            list,
            matches,
            cards_listed: theirs.len(),
            problems: notes.grouped().concat(),
        }))
    }

    pub fn plan(
        &self,
        library: &Library,
        game: &GameId,
        progress: &Progress,
    ) -> Result<ImportPlan> {
        let path = self.file();
        let hints = &self.hints;
        let source = || self.source(library);
        let name = Some(self.name.trim()).filter(|name| !name.is_empty());
        match self.kind {
            ImportKind::Game => {
                let hints = Hints { name: name.map(Into::into), ..hints.clone() };
                library.imports().plan_game(
                    self.download.clone().unwrap_or(GameFiles::OnDisk(path)),
                    &self.game_id(&library.games().all()?),
                    &hints,
                    self.extras,
                    progress,
                )
            }
            ImportKind::Cards => library.imports().plan_cards(game, &source()?, hints),
            ImportKind::Collection => {
                library.imports().plan_collection(game, &source()?, hints, self.repeat)
            }
            ImportKind::Values => library.imports().plan_values(game, &source()?, hints),
            ImportKind::Deck => library.imports().plan_deck(game, &source()?, name, hints),
            _ => library.imports().plan_scans(game, &path, progress),
        }
    }
}
