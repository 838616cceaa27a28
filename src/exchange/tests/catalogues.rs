use std::io::Write;

use crate::exchange::catalogue::{Imported, write_cards};
use crate::exchange::{Hints, Notes, file_name};
use crate::model::{FieldKind, Result};

/// Imports the folder, or its one file, that these paths and contents make.
fn import(files: &[(&str, &[u8])]) -> (Result<Imported>, Notes) {
    let (folder, mut notes) = (tempfile::tempdir().unwrap(), Notes::default());
    for (path, bytes) in files {
        let path = folder.path().join("game").join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    let root = folder.path().join("game").join(if files.len() == 1 { files[0].0 } else { "" });
    (Imported::read(&root, None, &Hints::default(), &mut notes), notes)
}

#[test]
fn a_lackey_plugin_gives_sections_types_and_images_and_never_leaves_its_folder() {
    let (read, notes) = import(&[
        ("plugininfo.txt", b"free & text <deckzone><label>Deck</label></deckzone><deckzone><label>Missions</label></deckzone>"),
        ("setlist.txt", b"2\ncarddata.txt\n../../outside.txt\n"),
        ("../outside.txt", b"Name\tSet\nLeak\tx\n"),
        ("sets/carddata.txt", "Name\tSet\tImageFile\tType\tCost\n\"Lucky\" Jo\tone\tjo\tHero\t3\nCafÃ©\tone\t../../../../outside\tMis\nsion\t1\nno tabs here\nHunt\tone\th\tMission\t2\n".as_bytes()),
        ("sets/setimages/one/jo.jpg", b""),
        ("../outside.jpg", b""),
    ]);
    let Imported { game, cards, scans, .. } = read.unwrap();
    assert_eq!(
        cards.iter().map(|card| &card.name).collect::<Vec<_>>(),
        ["\"Lucky\" Jo", "Café", "Hunt"]
    );
    assert_eq!(
        (game.field("cost").unwrap().kind, game.sections[1].admits.as_str(), scans.len()),
        (FieldKind::Number, "type=\"Mission\"", 1)
    );
    assert_eq!(
        notes.problems.iter().map(|problem| problem.line).collect::<Vec<_>>(),
        [None, Some(3), Some(5)]
    );
}

#[test]
fn an_octgn_folder_keeps_its_ids() {
    let (read, _) = import(&[
        ("definition.xml", br#"<game name="Wolves" id="g-1"><scripts><script src="run.py"/></scripts><deck><section name="Pack"/></deck></game>"#),
        ("Sets/One/set.xml", br#"<set name="One"><cards><card name="Ash Wolf" id="c-1"><property name="Text"><b>Howls.</b></property><alternate name="Awake"/></card></cards></set>"#),
    ]);
    let Imported { game, cards, .. } = read.unwrap();
    assert_eq!((game.octgn_id.as_deref(), game.sections[0].id.as_str()), (Some("g-1"), "pack"));
    assert_eq!(
        ["set", "text", "aliases"].map(|field| cards[0].get(field)),
        ["One", "Howls.", "Awake"]
    );
}

#[test]
fn cockatrice_versions_three_and_four_give_the_same_printings() {
    let database = |properties: &str| {
        format!(
            r#"<cockatrice_carddatabase><cards><card><name>Ash Wolf</name>{properties}<set num="12">ABC</set><set>DEF</set></card></cards></cockatrice_carddatabase>"#
        )
    };
    let [three, four] = ["<cmc>2.0</cmc>", "<prop><cmc>2</cmc></prop>"].map(|properties| {
        import(&[("cards.xml", database(properties).as_bytes())]).0.unwrap().cards
    });
    assert_eq!((three.len(), three[0].get("cmc"), three[0].number.as_str()), (2, "2", "12"));
    assert_eq!(three, four);
}

fn workbook(rows: &str) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let relation = |kind, target| {
        format!(
            r#"<Relationships><Relationship Id="r1" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    for (name, text) in [
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml")),
        ("xl/workbook.xml", r#"<workbook xmlns:r="r"><sheets><sheet name="Cards" sheetId="1" r:id="r1"/></sheets></workbook>"#.into()),
        ("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/sheet1.xml")),
        ("xl/worksheets/sheet1.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_workbook_is_a_table_and_a_far_cell_costs_nothing() {
    let text = |place, text| format!(r#"<c r="{place}" t="inlineStr"><is><t>{text}</t></is></c>"#);
    let rows = format!(
        r#"<row r="2">{}{}</row><row r="900000">{}<c r="C900000"><v>3</v></c></row>"#,
        text("B2", "Name"),
        text("C2", "Cost"),
        text("B900000", "Ash Wolf")
    );
    let cards = import(&[("cards.xlsx", &workbook(&rows))]).0.unwrap().cards;
    assert_eq!((cards[0].name.as_str(), cards[0].get("cost")), ("Ash Wolf", "3"));
    assert!(
        import(&[("wide.xlsx", &workbook(&format!("<row r=\"1\">{}</row>", text("XFD1", "x"))))])
            .0
            .unwrap_err()
            .to_string()
            .contains("200 columns")
    );
}

#[test]
fn a_catalogue_survives_export() {
    let cards = super::cards();
    let read = import(&[(
        "cards.csv",
        write_cards(&cards, &cards.rows().collect::<Vec<_>>(), None).as_bytes(),
    )])
    .0
    .unwrap();
    assert_eq!(read.cards, cards.rows().map(|row| cards.card(row)).collect::<Vec<_>>());
}

#[test]
fn an_oversized_picture_is_refused_from_its_header() {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(8, 8).write_to(&mut bytes, image::ImageFormat::Jpeg).unwrap();
    let mut bytes = bytes.into_inner();
    let frame = bytes.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    bytes[frame + 5..frame + 9].copy_from_slice(&[0x30, 0, 0x30, 0]);
    assert!(
        crate::exchange::decode_picture(&bytes, 9, 9)
            .unwrap_err()
            .to_string()
            .contains("64 million pixels")
    );
}

#[test]
fn a_users_text_makes_one_harmless_file_name() {
    assert_eq!(
        ["../../a/b", "CON", "..", "奇跡: 1?"].map(file_name),
        ["_.._a_b", "_CON", "_", "奇跡_ 1_"]
    );
}

#[test]
fn the_documented_pack_and_deck_read() {
    let page = include_str!("../../../docs/formats.md");
    let (pack, _) = import(&[
        ("game.toml", crate::testing::examples(page, "toml")[0].as_bytes()),
        ("cards/all.csv", b"name,type\nAsh Wolf,Beast\n"),
    ]);
    assert_eq!(pack.unwrap().cards[0].get("power"), "?");
    let (deck, notes) = crate::testing::read_deck(
        &crate::exchange::Source::pasted(&crate::testing::examples(page, "deck")[0]),
        &crate::testing::built_in("kanon", "").0,
    );
    assert_eq!(
        (deck.name.as_str(), deck.size("deck"), deck.size("spare"), notes.problems.len()),
        ("Title", 5, 1, 0)
    );
}

#[test]
fn pictures_that_a_table_names_but_its_folder_lacks_are_reported() {
    let (read, notes) = import(&[("cards.csv", b"name,image\nWolf,\nRat,rat.png\nCat,cat.png\n")]);
    assert_eq!(read.unwrap().cards.len(), 3);
    assert!(notes.problems[0].to_string().contains("line 3: 2 pictures are not in"));
}
