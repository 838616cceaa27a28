//! Verified backups, kept in a folder beside the database and thinned by age.
//!
//! They share one copy of each picture. Beside each lies the list of those that it needs.

mod draft;
mod thinning;

use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Path, PathBuf};

pub(super) use draft::{PACKED, TemporaryDatabase, with_backup};
use jiff::{SignedDuration, Timestamp};
use rusqlite::Connection;
use thinning::{NEWEST_KEPT, survivors};

use super::pool::{PictureFolder, delete_files, write_in_folder};
use super::{Store, with_suffix};
use crate::model::{Error, Result};

pub(super) const STAMP: &str = "%Y%m%dT%H%M%S%.3f%z";
/// This much of a digest names a picture in a list. Two that share it are merely both kept.
const LISTED: usize = 16;
/// So many old backups are repacked at a time, so that none of the automatic ones takes long.
const REPACKED: usize = 3;

/// Why a backup was taken. Only routine ones are thinned.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    Routine,
    Restore,
    Upgrade,
    /// It was the newest when an earlier version found the database missing.
    Loss,
}

impl Occasion {
    const ENDINGS: [(Self, &str); 5] = [
        (Self::Restore, ".before-restore.sqlite"),
        (Self::Upgrade, ".before-upgrade.sqlite"),
        (Self::Loss, ".before-loss.sqlite"),
        (Self::Routine, ".sqlite"),
        (Self::Routine, ".sqlite.zst"),
    ];

    fn ending(self) -> &'static str {
        Self::ENDINGS
            .iter()
            .find(|(occasion, _)| *occasion == self)
            .map_or("", |(_, ending)| ending)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Backup {
    pub path: PathBuf,
    pub taken_at: Timestamp,
    pub occasion: Occasion,
}

impl Backup {
    fn at(path: PathBuf) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        let (occasion, taken_at) = Occasion::ENDINGS.iter().find_map(|(occasion, ending)| {
            Some((*occasion, Timestamp::strptime(STAMP, name.strip_suffix(ending)?).ok()?))
        })?;
        Some(Self { path, taken_at, occasion })
    }

    fn list_name(&self) -> String {
        format!("{}.needs", self.taken_at.strftime(STAMP))
    }

    fn list_path(&self) -> PathBuf {
        self.path.with_file_name(self.list_name())
    }
}

#[derive(Debug, Clone)]
pub struct Backups {
    database: PathBuf,
    folder: PathBuf,
}

impl Backups {
    pub fn of(database: &Path) -> Self {
        Self { database: database.to_owned(), folder: with_suffix(database, ".backups") }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Newest first.
    pub fn list(&self) -> Vec<Backup> {
        let files = self.folder.read_dir().into_iter().flatten().flatten();
        let mut backups: Vec<_> = files.filter_map(|entry| Backup::at(entry.path())).collect();
        backups.sort_by_key(|backup| std::cmp::Reverse(backup.taken_at));
        backups
    }

    pub fn newest_good(&self) -> Option<Backup> {
        self.list().into_iter().find(|backup| with_backup(&backup.path, |_| Ok(())).is_ok())
    }

    /// Whether the database has changed since the newest backup, and that is at least `age` old.
    pub fn is_due(&self, age: SignedDuration) -> bool {
        let Some(newest) = self.list().into_iter().next() else { return true };
        let changed = |path: PathBuf| {
            let file = path.metadata().ok().filter(|file| file.len() > 0)?;
            Timestamp::try_from(file.modified().ok()?).ok()
        };
        let changed =
            changed(self.database.clone()).max(changed(with_suffix(&self.database, "-wal")));
        Timestamp::now().duration_since(newest.taken_at) >= age
            && changed.is_some_and(|changed| changed > newest.taken_at)
    }

    /// Takes a routine backup, and frees what nothing needs any more.
    pub fn take(&self, store: &Store) -> Result<PathBuf> {
        let locked = self.lock()?;
        store.check_before_writing()?;
        // Neither is worth failing a backup for, and both are tried again with the next.
        store.drop_unneeded_pictures().and_then(|_| store.shrink()).ok();
        let path = locked.write(store, Occasion::Routine)?;
        locked.thin(REPACKED);
        Ok(path)
    }

    /// Frees all that can be. With `forget`, one fresh backup takes the place of the routine ones.
    pub fn tidy(&self, store: &Store, forget: bool) -> Result<()> {
        let locked = self.lock()?;
        store.check_before_writing()?;
        store.drop_unneeded_pictures()?;
        store.delete_stray_pictures()?;
        store.shrink()?;
        if forget {
            let fresh = locked.write(store, Occasion::Routine)?;
            for old in locked.routine().iter().filter(|backup| backup.path != fresh) {
                std::fs::remove_file(&old.path).map_err(|cause| Error::io(&old.path, &cause))?;
            }
        }
        locked.thin(usize::MAX);
        Ok(())
    }

    /// The bytes that the database, its pictures and its backups take up.
    pub fn bytes_used(&self) -> u64 {
        let pictures = PictureFolder::of(&self.database);
        let parts = [self.database.as_path(), pictures.folder(), &self.folder];
        let files = parts.iter().flat_map(walkdir::WalkDir::new).flatten();
        files
            .filter_map(|entry| entry.metadata().ok().filter(|file| file.is_file()))
            .map(|file| file.len())
            .sum()
    }

    /// Waits until no other process is working on the backups. Any draft is then one that was cut short.
    pub(super) fn lock(&self) -> Result<Locked> {
        let lock = || {
            std::fs::create_dir_all(&self.folder)?;
            let file = File::create(self.folder.join(".lock"))?;
            file.lock().map(|()| file)
        };
        let _lock = lock().map_err(|cause| Error::io(&self.folder, &cause))?;
        let pictures = PictureFolder::of_backups(&self.folder);
        delete_files(&self.folder, |name| !name.starts_with(".draft"));
        Ok(Locked { backups: self.clone(), pictures, _lock })
    }
}

pub(super) struct Locked {
    backups: Backups,
    pictures: PictureFolder,
    _lock: File,
}

impl Locked {
    pub fn draft(&self, db: &Connection, name: &str) -> Result<TemporaryDatabase> {
        TemporaryDatabase::of(db, self.backups.folder.join(format!(".draft-{name}")))
    }

    pub fn write(&self, store: &Store, occasion: Occasion) -> Result<PathBuf> {
        let taken_at = Timestamp::now();
        let name = format!("{}{}", taken_at.strftime(STAMP), occasion.ending());
        let backup = Backup { path: self.backups.folder.join(name), taken_at, occasion };
        let written = self.write_as(&backup, &store.db, &store.pictures);
        if written.is_err() {
            self.drop_unlisted();
        }
        written.map(|()| backup.path)
    }

    fn write_as(&self, backup: &Backup, db: &Connection, pictures: &PictureFolder) -> Result<()> {
        let draft = self.draft(db, "backup")?;
        let copy = draft.open(self.pictures.clone())?;
        copy.transact(|tx| tx.move_pictures_out())?;
        copy.shrink()?;
        let digests = copy.digests()?;

        drop(copy);
        // Reading them all every hour would be slow, but a restore is about to delete the originals.
        let is_kept = |digest: &str| match backup.occasion {
            Occasion::Restore => self.pictures.has_sound(digest),
            _ => self.pictures.size_of(digest).is_some_and(|size| {
                pictures.size_of(digest).is_none_or(|original| original == size)
            }),
        };
        for digest in digests.iter().filter(|digest| !is_kept(digest)) {
            if let Some(bytes) = pictures.read(digest) {
                self.pictures.put(digest, &bytes)?;
            }
        }
        self.pictures.sync()?;
        let list: Vec<_> = digests.iter().filter_map(|digest| digest.get(..LISTED)).collect();
        write_in_folder(&backup.list_path(), list.join("\n").as_bytes())?;
        draft.finish(&backup.path)
    }

    fn routine(&self) -> Vec<Backup> {
        let mut backups = self.backups.list();
        backups.retain(|backup| backup.occasion == Occasion::Routine);
        backups
    }

    /// Whatever fails here leaves the backups as they were, only larger.
    fn thin(&self, most_repacked: usize) {
        let backups = self.routine();
        let times: Vec<_> = backups.iter().map(|backup| backup.taken_at).collect();
        for (backup, keep) in backups.iter().zip(survivors(&times, Timestamp::now())) {
            if !keep {
                std::fs::remove_file(&backup.path).ok();
            }
        }
        // Format 1 kept the pictures inside each backup, and so has no list.
        let mut repacked = 0;
        for (rank, backup) in self.routine().iter().enumerate() {
            let packs = rank >= NEWEST_KEPT && !draft::is_packed(&backup.path);
            if repacked < most_repacked && (packs || !backup.list_path().exists()) {
                repacked += usize::from(self.repack(backup, packs).is_ok());
            }
        }
        self.drop_unlisted();
    }

    fn repack(&self, old: &Backup, packs: bool) -> Result<()> {
        let new =
            Backup { path: with_suffix(&old.path, if packs { PACKED } else { "" }), ..old.clone() };
        with_backup(&old.path, |db| self.write_as(&new, db, &self.pictures))?;
        if packs {
            std::fs::remove_file(&old.path).map_err(|cause| Error::io(&old.path, &cause))?;
        }
        Ok(())
    }

    /// What a backup needs from the pool, by its list or else by its own rows; none if that cannot be told.
    fn needs(backup: &Backup) -> Option<Vec<String>> {
        if let Ok(list) = std::fs::read_to_string(backup.list_path()) {
            return Some(list.lines().map(str::to_owned).collect());
        }
        let db =
            Connection::open_with_flags(&backup.path, rusqlite::OpenFlags::SQLITE_OPEN_READ_ONLY)
                .ok()?;
        let mut outside =
            db.prepare("SELECT substr(digest, 1, ?1) FROM image WHERE length(bytes) = 0").ok()?;
        outside.query_map([LISTED as i64], |row| row.get(0)).ok()?.collect::<Result<_, _>>().ok()
    }

    /// Deletes the pictures and lists that no backup has a use for.
    fn drop_unlisted(&self) {
        let backups = self.backups.list();
        let lists: BTreeSet<_> = backups.iter().map(Backup::list_name).collect();
        delete_files(&self.backups.folder, |name| {
            !name.ends_with(".needs") || lists.contains(name)
        });
        if let Some(needs) = backups.iter().map(Self::needs).collect::<Option<Vec<_>>>() {
            let needed: BTreeSet<_> = needs.into_iter().flatten().collect();
            self.pictures
                .keep_only(|name| name.get(..LISTED).is_some_and(|start| needed.contains(start)));
        }
    }
}
