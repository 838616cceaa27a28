//! Generated photographs of invented cards.

use image::imageops::{rotate90, rotate180};
use proptest::prelude::*;

use super::staged::{Staged, Surroundings, invented, stage};
use super::*;

fn index(numbers: impl Iterator<Item = u64>) -> Index {
    Index::new(numbers.map(|number| Signature::of(&invented(number))).collect())
}

fn page(numbers: std::ops::Range<u64>, setting: Surroundings, seed: u64) -> (Photo, Vec<Outline>) {
    let Staged { picture, outlines } =
        stage(&numbers.map(invented).collect::<Vec<_>>(), setting, 900, seed);
    (Photo::new(picture), outlines)
}

/// The sighting of each card that was laid out, which must be all there are.
#[track_caller]
fn paired(found: &[Sighting], outlines: &[Outline], within: f32) -> Vec<Sighting> {
    assert_eq!(found.len(), outlines.len());
    let nearest =
        |laid: &Outline| found.iter().find(|card| laid.distance(&card.outline) < within).cloned();
    outlines.iter().map(|laid| nearest(laid).expect("a card was missed")).collect()
}

#[test]
fn cards_are_cut_out_of_a_binder_a_table_and_a_scan_with_no_pictures_to_go_by() {
    for (setting, seed) in
        [(Surroundings::Binder, 1), (Surroundings::Table, 2), (Surroundings::Scanner, 3)]
    {
        let (photo, outlines) = page(0..9, setting, seed);
        let found = photo.cards(&Index::default());
        let cards = paired(&found, &outlines, 0.1);
        assert!(cards.iter().all(|card| card.pictures.is_empty() && card.certain == 0));
        assert!(setting == Surroundings::Table || cards == found, "they are not in reading order");
    }
}

#[test]
fn cards_are_recognised_at_any_angle_and_stood_the_right_way_up() {
    let known = index(0..24);
    let (photo, outlines) = page(5..14, Surroundings::Table, 4);
    let cards = paired(&photo.cards(&known), &outlines, 0.06);
    assert!(cards.iter().filter(|card| card.certain == 1).count() >= 8);
    for ((card, laid), number) in cards.iter().zip(outlines).zip(5..) {
        assert_eq!(card.pictures[0], number);
        assert!((card.outline.0[0] - laid.0[0]).length() < 0.1 * laid.size());
    }
}

#[test]
fn a_card_that_is_not_known_is_never_taken_for_one_with_the_same_frame() {
    let (photo, outlines) = page(0..4, Surroundings::Scanner, 5);
    // With one picture there is no runner-up to compare with.
    for known in [index(9..17), index(12..13)] {
        assert!(paired(&photo.cards(&known), &outlines, 0.1).iter().all(|card| card.certain == 0));
    }
}

#[test]
fn a_card_that_is_not_known_is_never_taken_for_one_with_a_like_picture() {
    for (card, look_alike) in [(233, 98), (24, 56)] {
        let photo = Photo::new(invented(card));
        let known = index(look_alike..=look_alike);
        assert_eq!(known.identify(&photo, photo.whole()).certain, 0);
    }
}

#[test]
fn a_landscape_card_is_cut_out_lying_and_a_scan_of_one_card_is_that_card() {
    let lying = rotate90(&invented(7));
    let known = Index::new(vec![Signature::of(&invented(1)), Signature::of(&lying)]);
    let photo = Photo::new(rotate180(&lying));
    let [card] = &photo.cards(&known)[..] else { panic!("not one card") };
    assert_eq!((card.pictures[0], card.certain), (1, 1));
    let cut = Signature::of(&photo.cut_out(&card.outline).unwrap());
    let whole = Signature::of(&lying);
    let unknown = Photo::new(invented(3));
    assert_eq!(unknown.cards(&Index::default())[0].outline, unknown.whole());
    assert!(cut.is_landscape && cut.gist().likeness(&whole.gist()) > 0.9);
}

#[test]
fn an_empty_page_and_a_picture_of_no_size_have_no_cards() {
    let known = index(0..2);
    for (setting, seed) in [(Surroundings::Binder, 1), (Surroundings::Table, 6)] {
        assert_eq!(page(0..0, setting, seed).0.cards(&known), []);
    }
    for (width, height) in [(1, 1), (2, 3), (3_000, 1), (1, 3_000)] {
        let noise = RgbImage::from_fn(width, height, |x, y| Rgb([((x + y) * 97) as u8; 3]));
        assert_eq!(Signature::of(&noise).to_bytes().len(), Signature::BYTES);
        assert_eq!(Photo::new(noise).cards(&known), []);
    }
}

proptest! {
    #![proptest_config(crate::testing::quick(12))]

    #[test]
    fn any_four_corners_are_cut_out_or_refused(corners in prop::array::uniform4((-20.0_f32..280.0, -20.0_f32..380.0))) {
        let photo = Photo::new(invented(0));
let mut outline = Outline(corners.map(|(x, y)| Point::new(x, y)));
        if outline.area() < 0.0 {
            outline.0.reverse();
        }
        prop_assert_eq!(photo.cut_out(&outline).is_some(), outline.is_convex());
        prop_assert_eq!(index(1..2).identify(&photo, outline).certain, 0);
    }
}
