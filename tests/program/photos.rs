//! `shoebox photo`.

use image::{Rgb, RgbImage};
use serde_json::json;

use crate::User;

/// Coloured squares in a black border.
fn card(number: u32) -> RgbImage {
    RgbImage::from_fn(126, 176, |x, y| {
        let square =
            (x / 9 * 31 + y / 9 * 1_009 + number * 7_919).pow(2).wrapping_mul(2_654_435_761);
        let [red, green, blue, _] = square.to_be_bytes();
        Rgb(if (9..117).contains(&x) && (9..167).contains(&y) {
            [red, green, blue]
        } else {
            [0; 3]
        })
    })
}

/// The game `g`, and `page.png` with two Wolves and a card that the game does not have.
fn with_a_page() -> User {
    let user = User::new();
    user.write("cards.csv", "name,set,number\nWolf,A,1\nBear,A,2\n");
    user.exits(0, "game import cards.csv --id g");
    for (number, name) in [(1, "Wolf"), (2, "Bear")] {
        card(number).save(user.path("scan.png")).unwrap();
        user.exits(0, &format!("card scan g {name} scan.png"));
    }
    let mut page = RgbImage::from_pixel(560, 300, Rgb([230; 3]));
    for (number, left) in [(1, 40), (3, 210), (1, 380)] {
        image::imageops::overlay(&mut page, &card(number), left, 60);
    }
    page.save(user.path("page.png")).unwrap();
    user
}

#[test]
fn cards_are_cut_matched_and_added_once() {
    let user = with_a_page();
    let cut = &user.json("photo cut page.png -o out")[0]["cards"];
    assert_eq!(cut.as_array().unwrap().len(), 3);
    assert!((cut[1]["corners"][0][0].as_i64().unwrap() - 210).abs() <= 2, "{cut}");
    let (width, height) =
        image::image_dimensions(user.path(cut[0]["file"].as_str().unwrap())).unwrap();
    assert!(width.abs_diff(126) <= 3 && height.abs_diff(176) <= 3);

    let matched = &user.json("photo match g page.png")[0]["cards"];
    assert_eq!([0, 1, 2].map(|at| matched[at]["sure"].clone()), [true, false, true]);
    assert_eq!(matched[2]["candidates"][0], json!({ "name": "Wolf", "set": "A", "number": "1" }));

    let owned = || crate::total(&user.json("collection list g"));
    let plan = user.json("photo add g page.png --dry-run");
    assert_eq!((&plan["copies"], &plan["doubtful"], owned()), (&json!(2), &json!(1), 0));
    assert_eq!(user.json("photo add g page.png page.png --location Attic")["copies"], 2);
    assert_eq!(user.json("collection list g")[0]["location"], "Attic");
    assert_eq!(user.json("photo add g page.png")["copies"], 0);
    user.exits(0, "undo");
    user.exits(0, "photo add g page.png");
    user.exits(0, "photo add g page.png --again");
    assert_eq!(owned(), 4);
    user.exits(0, "photo deck g page.png --name Laid");
    assert_eq!(crate::total(&user.json("deck show Laid")["sections"]["deck"]), 2);
}

#[test]
fn a_bad_photograph_is_explained_and_the_rest_go_on() {
    let user = with_a_page();
    user.write("phone.heic", b"\0\0\0\x18ftypheic\0\0\0\0");
    user.write("torn.png", &std::fs::read(user.path("page.png")).unwrap()[..200]);
    RgbImage::new(90, 60).save(user.path("blank.png")).unwrap();
    assert!(user.refusal("photo match g phone.heic").contains("HEIC"));
    assert!(user.refusal("photo match g page.png --set Z").contains("The sets are: A."));
    let added = user.json("photo add g phone.heic torn.png blank.png absent.png page.png");
    assert_eq!((added["problems"].as_array().unwrap().len(), &added["copies"]), (4, &json!(2)));
    assert!(added["problems"][2]["message"].as_str().unwrap().starts_with("No card was found"));
}

#[test]
fn a_photograph_is_known_again_after_tagging_and_refused_when_cut_short() {
    let user = with_a_page();
    image::open(user.path("page.png")).unwrap().save(user.path("page.jpg")).unwrap();
    let jpeg = user.read("page.jpg");
    assert_eq!(user.json("photo add g page.jpg")["copies"], 2);
    user.write("rated.jpg", [&jpeg[..2], b"\xff\xe1\x00\x0aRating=5", &jpeg[2..]].concat());
    assert_eq!(user.json("photo add g rated.jpg")["copies"], 0);
    user.write("cut.jpg", &jpeg[..jpeg.len() * 2 / 3]);
    for line in ["photo add g cut.jpg", "card scan g Wolf cut.jpg"] {
        assert!(user.refusal(line).contains("stops before its end"));
    }
}
