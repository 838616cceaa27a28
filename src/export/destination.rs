//! Where a file is to be written, and what it must not replace.

use std::path::{Path, PathBuf};

use super::Exports;
use crate::exchange::endings;
use crate::files::write_atomically;
use crate::library::Occupant;
use crate::model::{Error, ErrorKind, Result, Text, error, msg};

#[derive(Debug, Clone, PartialEq)]
pub struct Destination {
    pub path: PathBuf,
    /// The user has said to replace even a database or a read-only file.
    pub is_forced: bool,
}

impl Destination {
    #[cfg(test)]
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), is_forced: false }
    }

    pub(super) fn with_path(&self, path: PathBuf) -> Self {
        Self { path, is_forced: self.is_forced }
    }

    /// Fails with this reason, unless the user has forced the writing.
    pub(super) fn require_force(&self, why: Text) -> Result<()> {
        if self.is_forced {
            return Ok(());
        }
        Err(Error::from(why)
            .of_kind(ErrorKind::Protected)
            .in_file(&self.path.display().to_string()))
    }
}

fn is_read_only(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().readonly())
}

impl Exports<'_> {
    /// Writes one verified, self-contained file, and tells if it could not hold every picture.
    pub fn save_copy(&self, to: &Destination) -> Result<Option<Text>> {
        let occupant = self.require_replaceable(to)?;
        endings::require_fitting(&to.path, "sqlite")?;
        let lost = self.library.upkeep().lost_pictures();
        if let Some(lost) = &lost
            && let Occupant::CopyOfThisLibrary = occupant
        {
            to.require_force(msg!("export.over-fuller-copy", lost = lost.clone()))?;
        }
        self.library.upkeep().copy_to(&to.path)?;
        Ok(lost)
    }

    /// Writes a file whole. `ending` is the usual one of its format.
    pub fn write_file(&self, to: &Destination, ending: &str, bytes: &[u8]) -> Result<()> {
        self.require_writable(to, ending)?;
        // Without a byte-order mark, Excel reads a CSV file in the system's legacy encoding.
        if endings::promised(&to.path) == Some("csv") && !bytes.is_ascii() {
            write_atomically(&to.path, &["\u{feff}".as_bytes(), bytes].concat())
        } else {
            write_atomically(&to.path, bytes)
        }
    }

    /// Fails where [`Self::write_file`] would refuse.
    pub fn require_writable(&self, to: &Destination, ending: &str) -> Result<()> {
        if self.require_replaceable(to)? == Occupant::CopyOfThisLibrary {
            to.require_force(msg!("export.over-copy"))?;
        }
        endings::require_fitting(&to.path, ending)
    }

    /// Refuses what not even a backup may replace, and otherwise says what is there.
    pub(super) fn require_replaceable(&self, to: &Destination) -> Result<Occupant> {
        if self.library.upkeep().is_own_file(&to.path) {
            return Err(error!("export.over-database").in_file(&to.path.display().to_string()));
        }
        if is_read_only(&to.path) {
            to.require_force(msg!("export.over-read-only"))?;
        }
        let occupant = self.library.upkeep().occupant_of(&to.path);
        match occupant {
            Occupant::Database => to.require_force(msg!("export.over-other-database"))?,
            Occupant::CopyOfAnotherLibrary => to.require_force(msg!("export.over-other-copy"))?,
            Occupant::CopyOfThisLibrary | Occupant::Other => {}
        }
        Ok(occupant)
    }
}
