//! What only the store can bring about or see.

use super::pool::PictureFolder;
use super::*;
use crate::model::Game;

const FORMAT_ONE: &[u8] = include_bytes!("../../tests/fixtures/format-1-scans.sqlite");

/// Makes SQLite answer as it does when the disk is full, once the file is so many pages larger.
fn fill_disk_after(store: &Store, pages: i64) {
    let size: i64 = store.value("PRAGMA page_count", []).unwrap().unwrap();
    store
        .db
        .query_row(&format!("PRAGMA max_page_count = {}", size + pages), [], |_| Ok(()))
        .unwrap();
}

fn picture_files(store: &Store) -> usize {
    store.pictures.folder().read_dir().map_or(0, Iterator::count)
}

#[test]
fn a_full_disk_changes_nothing_and_leaves_no_picture_behind() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(&folder.path().join("db")).unwrap();
    fill_disk_after(&store, 2);
    let full = store.change(|tx| {
        tx.add_image(b"a picture")?;
        tx.save_definition(&Game { rules: "#".repeat(1 << 20), ..Game::blank("g", "G") }, None)?;
        Ok("fill".into())
    });
    assert!(full.unwrap_err().to_string().contains("disk is full"));
    assert_eq!((store.games().unwrap().len(), picture_files(&store)), (0, 0));
    store.examine().unwrap();
}

#[test]
fn a_migration_that_runs_out_of_room_at_any_point_leaves_format_one_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("db");
    std::fs::write(&path, FORMAT_ONE).unwrap();
    let attempt = |pages| {
        let store = Store::connect(&path, PictureFolder::of(&path)).unwrap();
        fill_disk_after(&store, pages);
        let Err(error) = store.migrate() else { return true };
        assert!(error.to_string().contains("disk is full"), "{error}");
        drop(store);
        assert!(std::fs::read(&path).unwrap() == FORMAT_ONE);
        false
    };
    // No room for the pictures either, at first.
    std::fs::write(folder.path().join("db.pictures"), "").unwrap();
    assert!(Store::connect(&path, PictureFolder::of(&path)).unwrap().migrate().is_err());
    std::fs::remove_file(folder.path().join("db.pictures")).unwrap();

    assert!((0..100).position(attempt).unwrap() > 5);
    let store = Store::open(&path).unwrap();
    store.examine().and(store.examine_pictures()).unwrap();
    assert_eq!(picture_files(&store), 5);
}

#[test]
fn commits_are_flushed_through_the_drives_cache() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(&folder.path().join("db")).unwrap();
    // A copy is made with syncing turned off.
    store.copy_to(&folder.path().join("copy"), |picture| picture).unwrap();
    let setting = |name| store.value::<i64>(&format!("PRAGMA {name}"), []).unwrap();
    assert_eq!(
        ["synchronous", "fullfsync", "checkpoint_fullfsync"].map(setting),
        [2, 1, 1].map(Some)
    );
}
