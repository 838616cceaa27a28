mod catalogues;
mod collections;
mod decks;
mod downloads;
mod exports;
mod json;
mod lackey;
mod lists;
mod octgn;
mod pictures;
mod scans;
mod simulators;
mod tables;
mod workbooks;

use super::catalogue::Imported;
use super::{Hints, Notes};
use crate::model::{Catalogue, Deck, Result};
use crate::testing::folder_of;

/// Imports the folder, or its one file, that these paths and contents make.
fn import(files: &[(&str, &[u8])]) -> (Result<Imported>, Notes) {
    let folder = folder_of(files);
    let mut notes = Notes::default();
    let root = folder.path().join("game").join(if files.len() == 1 { files[0].0 } else { "" });
    (Imported::read(&root, None, &Hints::default(), &mut notes), notes)
}

#[track_caller]
fn import_text(files: &[(&str, &str)]) -> (Imported, Notes) {
    let (read, notes) =
        import(&files.iter().map(|(name, text)| (*name, text.as_bytes())).collect::<Vec<_>>());
    (read.unwrap(), notes)
}

fn problems(notes: &Notes) -> Vec<String> {
    notes.problems.iter().map(ToString::to_string).collect()
}

fn names(read: &Imported) -> Vec<&str> {
    read.cards.iter().map(|card| card.name.as_str()).collect()
}

/// Each picture's card and file.
fn pictures(read: &Imported) -> Vec<String> {
    read.scans.iter().map(|(at, face, file)| format!("{at} {face:?} {}", file.name)).collect()
}

fn catalogue_from(read: &Imported) -> Catalogue {
    Catalogue::of_cards(read.game.clone().into(), &read.cards)
}

fn spelt(deck: &Deck) -> String {
    deck.lines
        .iter()
        .map(|line| format!("{}:{} {}", line.section, line.quantity, line.card.label()))
        .collect::<Vec<_>>()
        .join("; ")
}

/// Invented cards with the kinds of name that real games have.
fn cards() -> Catalogue {
    let table = "name,set,number,type,source_id
Ash Wolf,ABC,12,character,w1
Ash Wolf,DEF,007,character,w2
Salt Ward,ABC,13,event,s1
Gold Ring,ABC,741z,event,g1
7 Crows,ABC,1,character,c1
Cub (2),ABC,2,character,c2
Ward [K],ABC,3,event,c3
Gate 9 3/4,ABC,4,event,c4
\"\"\"Lucky\"\" Jo\",ABC,5,character,c5
Who Goes There?,ABC,6,event,c6
Séance Bell,ABC,8,event,c7
Jo's Cap,ABC,9,event,c8
ドラゴン,ABC,10,character,c9
Ebb,ABC,11,event,d1
Sage // Ebb,ABC,14,event,d2
'=SUM(A1),ABC,15,event,d3
Tom & <Jerry>,ABC,16,event,d4
Crows,GHI,1,character,d5
2 Crows,GHI,2,character,d6
";
    let mut game = crate::testing::catalogue("Deck Team Side", table).game.as_ref().clone();
    game.octgn_id = Some("00000000-0000-4000-8000-000000000001".into());
    crate::testing::catalogue_of(&game, table)
}

fn encoded(text: &str, encoding: &str) -> super::Source {
    let bytes = match encoding {
        "utf-8-bom" => format!("\u{feff}{text}").into_bytes(),
        "utf-16" => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        label => encoding_rs::Encoding::for_label(label.as_bytes()).unwrap().encode(text).0.into(),
    };
    super::Source { name: "file".into(), bytes }
}
