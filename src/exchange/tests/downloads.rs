use super::{import, import_text, names, pictures, problems};
use crate::exchange::catalogue::Imported;
use crate::exchange::{Hints, Notes};
use crate::model::limits;
use crate::testing::{folder_of, red_picture, zip_of};

const CARDS: &[u8] = b"Name\tSet\tImageFile\nAsh Wolf\tOne\tw1\nno tabs\n";

fn refusal(zip: &[u8]) -> String {
    import(&[("game.zip", zip)]).0.unwrap_err().to_string()
}

/// Rewrites the size that each entry declares, in the archive's list of them.
fn declaring(size: u32, mut zip: Vec<u8>) -> Vec<u8> {
    for at in memchr::memmem::find_iter(&zip.clone(), b"PK\x01\x02") {
        zip[at + 24..at + 28].copy_from_slice(&size.to_le_bytes());
    }
    zip
}

#[test]
fn a_game_is_found_at_any_depth_of_an_archive_and_reported_by_its_own_paths() {
    let picture = red_picture(9);
    let zip = zip_of(&[
        ("ash-wolves-master/a/b/c/d/e/wolf-plugin/include/plugininfo.txt", b""),
        ("ash-wolves-master/a/b/c/d/e/wolf-plugin/include/sets/carddata.txt", CARDS),
        ("ash-wolves-master/art/w1.png", &picture),
        ("ash-wolves-master/Pack.dek", b""),
        ("ash-wolves-master/more.o8c", b""),
        ("__MACOSX/plugininfo.txt", b""),
    ]);
    for name in ["game.zip", "game.o8g", "game"] {
        let (read, notes) = import(&[(name, &zip)]);
        let read = read.unwrap();
        assert_eq!(
            (names(&read), read.game.name.get(), read.loose_decks.len()),
            (vec!["Ash Wolf"], "Wolf", 1)
        );
        assert_eq!(read.scans[0].2.read_picture().unwrap(), picture);
        let said = problems(&notes);
        assert!(
            said.len() == 2
                && said[0].starts_with("sets/carddata.txt, line 3")
                && said[1].contains("more.o8c"),
            "{said:?}"
        );
    }
}

#[test]
fn of_several_games_one_is_read_and_another_can_be_chosen() {
    let folder = folder_of(&[
        ("plugins/owls/sets/carddata.txt", b"Name\tSet\tImageFile\nOwl\tOne\tw1\n"),
        ("plugins/owls/w1.png", b""),
        ("wolves/carddata.txt", CARDS),
    ]);
    let read = |part: Option<&str>| {
        let hints = Hints { part: part.map(Into::into), ..Hints::default() };
        let mut notes = Notes::default();
        (
            Imported::read(&folder.path().join("game"), None, &hints, &mut notes).unwrap(),
            notes.parts,
        )
    };
    let (wolves, parts) = read(None);
    assert_eq!(
        (names(&wolves), wolves.scans.len(), parts),
        (vec!["Ash Wolf"], 0, vec!["wolves".into(), "plugins/owls".into()])
    );
    assert_eq!(pictures(&read(Some("plugins/owls")).0), ["0 Front w1.png"]);
}

#[test]
fn a_table_and_a_pack_come_in_a_folder_or_an_archive_with_their_pictures() {
    let (read, _) = import_text(&[
        ("list/cards.csv", "name,image\nOwl,art/owl.png\nBat,\n"),
        ("list/art/owl.png", ""),
        ("Bat.jpg", ""),
        ("site.json", r#"{"name": "My site"}"#),
    ]);
    assert_eq!(pictures(&read), ["0 Front list/art/owl.png", "1 Front Bat.jpg"]);
    let definition = b"format = 2\nid = 'w'\nname = { en = 'W' }\n[[sections]]\nid = 'deck'\nname = { en = 'Deck' }";
    let zip = zip_of(&[
        ("w/game.toml", definition),
        ("w/cards/a.csv", b"name,image\nOwl,owl.png"),
        ("w/cards/owl.png", b""),
        ("w/back.png", b""),
    ]);
    let pack = import(&[("w.zip", &zip)]).0.unwrap();
    assert_eq!(
        (pack.is_pack, pictures(&pack), pack.back.is_some()),
        (true, vec!["0 Front cards/owl.png".into()], true)
    );
}

#[test]
fn entries_that_lead_outside_are_reported_and_never_read() {
    let outside =
        ["../w1.png", "/w1.png", "C:\\w1.png", "a\\..\\..\\w1.png"].map(|name| (name, &b""[..]));
    let (read, notes) =
        import(&[("game.zip", &zip_of(&[&outside[..], &[("carddata.txt", CARDS)]].concat()))]);
    assert_eq!((read.unwrap().scans.len(), notes.grouped()[0].len()), (0, 4));
}

#[test]
fn an_archive_beyond_the_limits_or_that_lies_about_them_is_refused() {
    let one = zip_of(&[("carddata.txt", CARDS)]);
    assert!(refusal(&declaring(200 << 20, one.clone())).contains("limit of 128 MB"));
    assert!(refusal(&declaring(300 << 20, one.clone())).contains("limit of 256 MB"));
    assert!(refusal(&zip_of(&[("game.o8g", b"")])).contains("an archive, “game.o8g”"));
    assert!(
        refusal(&zip_of(&[("a/set.xml", &b"<".repeat(limits::XML_TAGS + 1))])).contains("tags")
    );
    assert!(refusal(&declaring(5, one.clone())).contains("carddata.txt"));
    assert!(refusal(&one[..one.len() / 2]).contains("not a zip archive that can be read"));
    let three = zip_of(&[("a.png", b""), ("b.png", b""), ("carddata.txt", CARDS)]);
    assert!(refusal(&declaring(u32::MAX - 1, three)).contains("limit of 8 GB"));

    let mut many = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let stored =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for at in 0..=limits::ARCHIVE_ENTRIES {
        many.start_file(at.to_string(), stored).unwrap();
    }
    assert!(refusal(many.finish().unwrap().get_ref()).contains("limit of 100000 files"));
}
