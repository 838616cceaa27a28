//! Photographs: printings that share their art, the kept index, and camera data.

use std::path::PathBuf;

use image::{ImageEncoder, RgbImage};

use super::*;
use crate::exchange::{encode_scan, upright};
use crate::model::Progress;
use crate::photo::staged::{Surroundings, invented, stage};

/// A file that shows these invented cards.
pub fn photograph(folder: &TempDir, numbers: &[u64]) -> PathBuf {
    let cards: Vec<_> = numbers.iter().copied().map(invented).collect();
    let path = folder.path().join(format!("page{}.jpg", numbers.len()));
    stage(&cards, Surroundings::Scanner, 700, 1).picture.save(&path).unwrap();
    path
}

/// Both Bears show card 0, though in files that differ, and the Fox card 1. The Owl has no picture.
pub fn pictured_woods() -> (TempDir, Library) {
    let (folder, library) = woods();
    let cards = library.catalogue(&"g".into()).unwrap();
    for (row, (number, name)) in cards.rows().zip([(0, "a.png"), (0, "b.jpg"), (1, "c.png")]) {
        let path = folder.path().join(name);
        invented(number).save(&path).unwrap();
        library.pictures().set_scan(cards.id(row), Face::Front, Some(&path)).unwrap();
    }
    (folder, library)
}

#[test]
fn printings_that_share_their_art_are_a_choice_which_the_set_settles() {
    let (folder, library) = pictured_woods();
    let cards = library.catalogue(&"g".into()).unwrap();
    let file = library.pictures().read_photo(&photograph(&folder, &[0, 1, 2])).unwrap();
    let found = library
        .pictures()
        .recogniser(&"g".into(), &Progress::default())
        .unwrap()
        .cards_in(&file.photo);
    let settled = |from: FromSet| -> Vec<_> {
        let label = |row| cards.reference(row).label();
        found
            .iter()
            .map(|card| card.settled(&cards, &from).map(label).unwrap_or_default())
            .collect()
    };
    assert_eq!(settled(FromSet::Any), ["", "Fox (A) 2", ""]);
    assert_eq!(settled(FromSet::Last("B".into())), ["", "Fox (A) 2", ""]);
    assert_eq!(settled(FromSet::Only("B".into())), ["Bear (B) 7", "", ""]);
    assert_eq!(found[0].certain.len(), 2);
}

#[test]
fn the_index_is_kept_and_only_new_pictures_are_read_for_it() {
    let (folder, library) = pictured_woods();
    // Reading any picture notices that the work has been cancelled.
    let cancelled = Progress::default();
    cancelled.cancel();
    assert!(library.pictures().recogniser(&"g".into(), &cancelled).is_err());
    let reopened = Library::open(library.path()).unwrap();
    assert!(reopened.pictures().recogniser(&"g".into(), &cancelled).is_ok());

    let file = library.pictures().read_photo(&photograph(&folder, &[2])).unwrap();
    let owl = library.catalogue(&"g".into()).map(|cards| cards.id(cards.named("Owl")[0])).unwrap();
    let found =
        reopened.pictures().recogniser(&"g".into(), &cancelled).unwrap().cards_in(&file.photo);
    let scans = [(owl, file.cut_out(&found[0].outline).unwrap().into())].into();
    library
        .collection()
        .add_photo_batch(&"g".into(), &PhotoBatch { scans, ..PhotoBatch::default() })
        .unwrap();
    let other = library.pictures().read_photo(&photograph(&folder, &[3, 2])).unwrap();
    let found = reopened
        .pictures()
        .recogniser(&"g".into(), &Progress::default())
        .unwrap()
        .cards_in(&other.photo);
    assert_eq!([&found[0].certain[..], &found[1].certain[..]], [&[][..], &[owl][..]]);
}

#[test]
fn a_stored_picture_keeps_no_camera_data_and_stays_upright() {
    let (folder, library) = woods();
    let id = library.catalogue(&"g".into()).map(|cards| cards.id(cards.named("Fox")[0])).unwrap();
    let stored = |bytes: &[u8]| {
        let path = folder.path().join("scan.jpg");
        std::fs::write(&path, bytes).unwrap();
        library.pictures().set_scan(id, Face::Front, Some(&path)).unwrap();
        library
            .pictures()
            .image(library.store.scan(id, Face::Front).unwrap().unwrap())
            .unwrap()
            .unwrap()
    };
    // Two tags: the maker is "Zqx", and the camera was held on its side.
    let exif = b"II*\0\x08\0\0\0\x02\0\x0f\x01\x02\0\x04\0\0\0Zqx\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    let picture = RgbImage::new(40, 30);
    let mut taken = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut taken);
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    encoder.encode_image(&picture).unwrap();
    let has_maker = |bytes: &[u8]| memchr::memmem::find(bytes, b"Zqx").is_some();
    assert!(has_maker(&taken) && !has_maker(&stored(&taken)));
    assert_eq!(upright(&stored(&taken)).unwrap().into_rgb8().dimensions(), (30, 40));
    let plain = encode_scan(&picture).unwrap();
    assert_eq!(stored(&plain), plain);
}
