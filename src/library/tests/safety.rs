//! Backups, restoring, and the space that pictures take.

use super::*;
use crate::export::Exports;
use crate::model::GameId;

fn files(folder: &Path) -> Vec<std::path::PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    paths
        .filter(|path| {
            path.is_file() && !path.file_name().unwrap().to_string_lossy().starts_with('.')
        })
        .collect()
}

fn files_in(folder: &Path, below: &str) -> usize {
    files(&folder.join(below)).len()
}

/// The pictures of the database, and those of its backups.
fn pictures(folder: &TempDir) -> [usize; 2] {
    ["db.pictures", "db.backups/pictures"].map(|pool| files_in(folder.path(), pool))
}

fn scan_of(library: &Library, game: &GameId, name: &str) -> Option<Vec<u8>> {
    let cards = library.catalogue(game).unwrap();
    library.pictures().image(cards.scan(cards.named(name)[0], Face::Front)?).unwrap()
}

/// Gives the picture's bytes.
fn scan(library: &Library, folder: &TempDir, typed: &str, shade: u8) -> Option<Vec<u8>> {
    let path = picture(folder.path(), shade);
    library.pictures().set_scan(library.printing(typed), Face::Front, Some(&path)).unwrap();
    std::fs::read(path).ok()
}

/// Moves every backup so many hours into the past.
fn age(library: &Library, hours: i64) {
    const STAMP: &str = "%Y%m%dT%H%M%S%.3f%z";
    for backup in Backups::of(library.path()).list() {
        let [old, new] = [0, hours].map(|hours| {
            (backup.taken_at - jiff::SignedDuration::from_hours(hours)).strftime(STAMP).to_string()
        });
        for file in [backup.path.with_file_name(format!("{old}.needs")), backup.path] {
            std::fs::rename(&file, file.to_string_lossy().replace(&old, &new)).unwrap();
        }
    }
}

#[test]
fn a_damaged_foreign_read_only_or_newer_file_is_left_untouched_and_can_be_restored() {
    type Harm = fn(&mut Vec<u8>);
    let harms: [(&str, Harm); 5] = [
        ("is empty", Vec::clear),
        ("damaged", |bytes| bytes[4096..].iter_mut().step_by(7).for_each(|byte| *byte = 0xff)),
        ("not a Shoebox database", |bytes| bytes[68..72].fill(0)),
        ("newer Shoebox", |bytes| bytes[63] = 99),
        ("read-only", |_| {}),
    ];
    for (says, harm) in harms {
        let (folder, library) = fresh();
        library.own("Hourglass", 2).unwrap();
        let backup = library.upkeep().back_up().unwrap();
        let path = folder.path().join("db");
        drop(library);
        let mut bytes = std::fs::read(&path).unwrap();
        harm(&mut bytes);
        std::fs::write(&path, &bytes).unwrap();
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(says == "read-only");
        std::fs::set_permissions(&path, permissions).unwrap();

        let error =
            Library::open(&path).and_then(|library| library.own("Hourglass", 1)).unwrap_err();
        assert!(error.kind().calls_for_restore() && error.to_string().contains(says), "{error}");
        assert_eq!(
            (Health::of(&path).newest_good.unwrap().path, std::fs::read(&path).unwrap() == bytes),
            (backup.clone(), true)
        );
        crate::library::restore(&path, &backup).unwrap();
        assert_eq!(Library::open(&path).unwrap().held()[0].1, 2);
    }
}

#[test]
fn a_restore_is_seen_by_others_and_keeps_what_it_replaced() {
    let (folder, library) = fresh();
    let backup = folder.path().join("copy");
    Exports::new(&library).save_copy(&Destination::new(&backup)).unwrap();
    library.own("Hourglass", 2).and(crate::library::restore(library.path(), &backup)).unwrap();
    assert!(library.held().is_empty());
    assert_eq!(
        Library::open(&Health::of(library.path()).newest_good.unwrap().path).unwrap().held().len(),
        1
    );
}

#[test]
fn an_export_never_overwrites_the_database_or_a_backup() {
    let (folder, library) = fresh();
    for path in [
        folder.path().join("db"),
        folder.path().join(".").join("db-wal"),
        library.upkeep().back_up().unwrap(),
    ] {
        assert!(
            Exports::new(&library)
                .write_file(&Destination { path: path.clone(), is_forced: true }, "txt", b"x")
                .is_err()
                && Exports::new(&library).save_copy(&Destination::new(&path)).is_err()
        );
    }
}

#[test]
fn a_picture_is_stored_once_and_once_more_for_all_the_backups() {
    let (folder, library) = woods();
    let fox = scan(&library, &folder, "Fox", 1);
    scan(&library, &folder, "Owl", 1);
    let first = library.upkeep().back_up().unwrap();
    scan(&library, &folder, "Fox", 2);
    for _ in 0..8 {
        age(&library, 2);
        library.upkeep().back_up().unwrap();
    }
    let backups = Backups::of(library.path()).list();
    assert_eq!((pictures(&folder), backups.len()), ([2, 2], 9));
    let size = |backup: &Backup| backup.path.metadata().unwrap().len();
    assert!(!first.exists() && size(&backups[8]) * 4 < size(&backups[0]));

    std::fs::remove_dir_all(folder.path().join("db.pictures")).unwrap();
    crate::library::restore(library.path(), &backups[8].path).unwrap();
    assert_eq!((scan_of(&library, &"g".into(), "Fox"), pictures(&folder)), (fox, [1, 2]));
}

#[test]
fn a_backup_to_a_file_restores_everything_by_itself() {
    let (folder, library) = woods();
    let fox = scan(&library, &folder, "Fox", 1);
    let owl = scan(&library, &folder, "Fox", 2);
    let (elsewhere, other) = fresh();
    let file = elsewhere.path().join("copy");
    Exports::new(&library).save_copy(&Destination::new(&file)).unwrap();
    drop((library, folder));
    crate::library::restore(other.path(), &file).unwrap();
    assert_eq!((scan_of(&other, &"g".into(), "Fox"), pictures(&elsewhere)[0]), (owl, 2));
    other.undo_or_redo(Direction::Undo).unwrap();
    assert_eq!(scan_of(&other, &"g".into(), "Fox"), fox);
}

#[test]
fn space_returns_once_neither_undo_nor_a_backup_needs_a_picture() {
    let (folder, library) = woods();
    scan(&library, &folder, "Owl", 1);
    scan(&library, &folder, "Fox", 2);
    library
        .upkeep()
        .back_up()
        .and(library.undo_or_redo(Direction::Undo))
        .and(library.upkeep().back_up())
        .unwrap();
    assert_eq!(pictures(&folder), [2, 2], "redo needs it");
    library.games().delete(&"g".into()).and(library.upkeep().back_up()).unwrap();
    assert_eq!(pictures(&folder), [1, 2], "only a backup needs it");
    for _ in 0..6 {
        library.upkeep().back_up().unwrap();
    }
    assert_eq!(pictures(&folder), [1, 1], "undo needs the other");
    assert!(library.upkeep().tidy(true).unwrap() > 0);
    assert_eq!(pictures(&folder), [0, 0]);
}

#[test]
fn a_damaged_picture_is_read_from_the_backups_or_else_reported() {
    let (folder, library) = woods();
    let fox = scan(&library, &folder, "Fox", 1);
    library.upkeep().back_up().unwrap();
    let damage = |pool: &str| {
        std::fs::write(&files(&folder.path().join(pool))[0], "x").unwrap();
    };
    damage("db.pictures");
    assert_eq!(
        (scan_of(&library, &"g".into(), "Fox"), Health::of(library.path()).trouble),
        (fox, None)
    );
    damage("db.backups/pictures");
    assert!(
        Health::of(library.path()).trouble.unwrap().to_string().contains("1 picture is missing")
    );
}

#[test]
fn a_large_picture_gets_a_thumbnail_that_is_kept() {
    let (folder, library) = woods();
    let path = folder.path().join("large.png");
    let mut dice = crate::model::Dice::new(1);
    image::GrayImage::from_fn(400, 840, |_, _| image::Luma([dice.seed() as u8]))
        .save(&path)
        .unwrap();
    library.pictures().set_scan(library.printing("Fox"), Face::Front, Some(&path)).unwrap();
    let cards = library.catalogue(&"g".into()).unwrap();
    let size = || {
        library
            .pictures()
            .thumbnail(cards.scan(cards.named("Fox")[0], Face::Front).unwrap(), THUMBNAIL)
            .unwrap()
            .unwrap()
            .dimensions()
    };
    assert_eq!(size(), (200, 420));
    std::fs::remove_file(&files(&folder.path().join("db.pictures"))[0]).unwrap();
    assert_eq!(size(), (200, 420));
}

#[test]
fn copies_from_before_an_upgrade_a_restore_or_a_loss_are_never_thinned() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("db");
    std::fs::write(&path, WITH_SCANS).unwrap();
    let library = Library::open(&path).unwrap();
    let owl = scan_of(&library, &"wolves".into(), "Owl");
    crate::library::restore(&path, &library.upkeep().back_up().unwrap())
        .and(library.upkeep().back_up())
        .unwrap();
    // As an earlier version named it, on finding the database missing.
    let newest = Backups::of(&path).list().remove(0).path;
    std::fs::rename(&newest, newest.with_extension("before-loss.sqlite")).unwrap();
    for _ in 0..7 {
        library.upkeep().back_up().unwrap();
    }
    library.upkeep().tidy(true).unwrap();
    let kept = Backups::of(&path).list();
    let occasions: Vec<_> = kept.iter().map(|backup| backup.occasion).collect();
    assert_eq!(
        occasions,
        [Occasion::Routine, Occasion::Loss, Occasion::Restore, Occasion::Upgrade]
    );
    crate::library::restore(&path, &kept[3].path).unwrap();
    assert!(owl.is_some() && scan_of(&library, &"wolves".into(), "Owl") == owl);
}

#[test]
fn backups_of_format_one_come_to_share_their_pictures_and_still_restore() {
    let (folder, library) = fresh();
    let old = folder.path().join("db.backups/20200101T000000.000+0000.sqlite");
    std::fs::write(&old, WITH_SCANS).unwrap();
    library.upkeep().back_up().unwrap();
    assert_eq!(pictures(&folder), [0, 5]);
    // As the last release marked such a backup.
    let mut marked = std::fs::read(&old).unwrap();
    marked[71] += 1;
    std::fs::write(&old, marked).unwrap();

    crate::library::restore(library.path(), &old).unwrap();
    assert!(scan_of(&library, &"wolves".into(), "Owl").is_some());
}

#[test]
fn what_an_interrupted_backup_left_goes_with_the_next() {
    let (folder, library) = fresh();
    library.upkeep().back_up().unwrap();
    let drafts = ["db.backups/.draft-backup", "db.backups/.draftAb3xYz", ".copy.draft"]
        .map(|name| folder.path().join(name));
    for draft in &drafts {
        std::fs::write(draft, "half").unwrap();
    }
    library
        .upkeep()
        .back_up()
        .and(Exports::new(&library).save_copy(&Destination::new(folder.path().join("copy"))))
        .unwrap();
    assert!(!drafts.iter().any(|draft| draft.exists()));
}

#[test]
fn the_database_itself_is_never_read_as_a_file() {
    let (folder, library) = fresh();
    std::fs::hard_link(library.path(), folder.path().join("same.csv")).unwrap();
    let names = ["db", "db-shm", "same.csv"].into_iter().take(if cfg!(unix) { 3 } else { 2 });
    for path in names.map(|name| folder.path().join(name)) {
        let errors = [
            library.read_source(&path).err(),
            library
                .imports()
                .plan_game(
                    &path,
                    &"g".into(),
                    &Hints::default(),
                    Extras::default(),
                    &Default::default(),
                )
                .err(),
            library.pictures().set_scan(library.id("61"), Face::Front, Some(&path)).err(),
            crate::library::restore(library.path(), &path).err(),
        ];
        assert!(errors.into_iter().all(|error| error.unwrap().to_string().contains("in use")));
    }
}

#[test]
fn a_restore_mends_the_backups_copy_of_a_picture_before_it_deletes_the_original() {
    let (folder, library) = woods();
    let bare = folder.path().join("bare");
    Exports::new(&library).save_copy(&Destination::new(&bare)).unwrap();
    let fox = scan(&library, &folder, "Fox", 1);
    library.upkeep().back_up().unwrap();
    let copy = &files(&folder.path().join("db.backups/pictures"))[0];
    std::fs::write(copy, vec![0; fox.as_ref().unwrap().len()]).unwrap();
    crate::library::restore(library.path(), &bare).unwrap();
    crate::library::restore(library.path(), &Backups::of(library.path()).list()[0].path).unwrap();
    assert_eq!(scan_of(&library, &"g".into(), "Fox"), fox);
}

#[test]
fn a_copy_that_lacks_pictures_says_so() {
    let (folder, library) = woods();
    scan(&library, &folder, "Fox", 1);
    std::fs::remove_dir_all(folder.path().join("db.pictures")).unwrap();
    let copy = folder.path().join("copy");
    assert!(Exports::new(&library).save_copy(&Destination::new(&copy)).unwrap().is_some());
    assert!(
        crate::library::restore(library.path(), &copy)
            .unwrap()
            .to_string()
            .contains("1 picture is missing")
    );
}

#[cfg(unix)]
#[test]
fn pictures_lie_beside_the_database_and_not_beside_a_link_to_it() {
    let (folder, _library) = woods();
    std::os::unix::fs::symlink(folder.path().join("db"), folder.path().join("link")).unwrap();
    scan(&Library::open(&folder.path().join("link")).unwrap(), &folder, "Fox", 1);
    assert_eq!(pictures(&folder)[0], 1);
}
