//! Where a game's files are, which is remembered so that it can be updated.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use url::Url;

use super::{Extras, GameDownload};
use crate::download::Access;
use crate::exchange::Hints;
use crate::library::Games;
use crate::model::{GameId, GameOrigin, OriginPlace, Progress, Result, error};

#[derive(Debug, Clone)]
pub enum GameFiles {
    OnDisk(PathBuf),
    Downloaded(Arc<GameDownload>),
}

impl<P: AsRef<Path> + ?Sized> From<&P> for GameFiles {
    fn from(path: &P) -> Self {
        Self::OnDisk(path.as_ref().into())
    }
}

impl GameFiles {
    /// Downloads them, if the place is a link.
    pub fn at(place: OriginPlace, access: &Access, progress: &Progress) -> Result<Self> {
        Ok(match place {
            OriginPlace::Path(path) => Self::OnDisk(path.into()),
            link => Self::Downloaded(GameDownload::fetch(link, access, progress)?.into()),
        })
    }

    pub fn path(&self) -> &Path {
        match self {
            Self::OnDisk(path) => path,
            Self::Downloaded(download) => &download.path,
        }
    }

    /// Where an update would come from. `stated` is the link that the files themselves give.
    pub(super) fn place(&self, stated: Option<Url>) -> Option<OriginPlace> {
        match (self, stated) {
            (Self::Downloaded(download), _) => Some(download.place.clone()),
            (Self::OnDisk(_), Some(link)) => Some(OriginPlace::StatedLink(link)),
            // Standard input cannot be read again.
            (Self::OnDisk(path), None) => {
                Some(OriginPlace::Path(path.canonicalize().ok()?.to_str()?.into()))
            }
        }
    }
}

impl Hints {
    /// What the user said when the game was imported.
    pub fn of_origin(origin: &GameOrigin) -> Self {
        let GameOrigin { encoding, columns, part, pattern, .. } = origin.clone();
        Self { encoding, columns, part, pattern, ..Self::default() }
    }
}

impl Extras {
    pub fn of_origin(origin: &GameOrigin) -> Self {
        Self { preset: false, decks: origin.with_decks }
    }
}

impl Games<'_> {
    pub fn origin(&self, id: &GameId) -> Result<Option<GameOrigin>> {
        self.library.store.origin(id)
    }

    pub fn require_origin(&self, id: &GameId) -> Result<GameOrigin> {
        let game = self.get(id)?;
        self.origin(id)?.ok_or_else(|| error!("import.no-origin", name = &game.name))
    }
}
