//! A Tabletop Simulator save: its named cards and its decks. Nothing else on the table is taken.

use std::collections::{BTreeMap, HashMap};

use serde_json::Value;

use super::Imported;
use crate::exchange::{File, Folder, Hints, Notes, Source, json};
use crate::model::{
    Card, Face, Label, PictureLink, Problem, Result, SheetCell, bail, digest, msg, web_link,
};

/// A card's id is its sheet's key times this, and then its cell.
const CELLS_PER_KEY: u64 = 100;

pub fn is_save(source: &Source) -> bool {
    source.is_json() && memchr::memmem::find(&source.bytes, b"\"ObjectStates\"").is_some()
}

/// Where one side of a card is pictured.
#[derive(Clone, Copy)]
struct Side<'a> {
    /// A link, or a path on its author's computer.
    address: &'a str,
    /// None if the picture is of just this card.
    cell: Option<SheetCell>,
}

struct SaveReader<'a, 'b> {
    file: &'b str,
    into: &'b mut Imported,
    /// The position of each card, by its name and id.
    known: HashMap<(String, String), usize>,
    sides: Vec<(usize, Face, Side<'a>)>,
    /// How many cards have each shared back.
    backs: BTreeMap<&'a str, usize>,
    /// The cards so far, with and without names.
    seen: usize,
    nameless: usize,
}

pub fn read(
    source: &Source,
    folder: &Folder,
    into: &mut Imported,
    hints: &Hints,
    notes: &mut Notes,
) -> Result<()> {
    let save = json::parse(source, hints, notes)?;
    if let Some(name) =
        Some(text(&save["SaveName"])).filter(|name| !name.is_empty() && name != "None")
    {
        into.game.name = Label::new(name);
    }
    let mut reader = SaveReader {
        file: &source.name,
        into,
        known: HashMap::new(),
        sides: Vec::new(),
        backs: BTreeMap::new(),
        seen: 0,
        nameless: 0,
    };
    for object in save["ObjectStates"].as_array().into_iter().flatten() {
        reader.object(object, &Value::Null);
    }
    let SaveReader { sides, backs, nameless, .. } = reader;
    if into.cards.is_empty() {
        bail!("import.no-named-cards", n = nameless);
    } else if nameless > 0 {
        notes.problems.push(Problem::new(
            &source.name,
            None,
            msg!("import.nameless-cards", n = nameless),
        ));
    }
    if let Some((address, _)) = backs.into_iter().max_by_key(|(_, cards)| *cards) {
        into.back = file_at(address, folder).cloned();
        into.back_link = link_to(Side { address, cell: None });
    }
    add_pictures(sides, folder, into);
    Ok(())
}

/// Without the tags by which the simulator colours and stresses words.
fn text(value: &Value) -> String {
    let is_tag = |tag: &str| {
        ["b", "i", "u", "s", "sub", "sup", "-"].contains(&tag.trim_start_matches('/'))
            || [6, 8].contains(&tag.len()) && tag.bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    let mut pieces = value.as_str().unwrap_or_default().split('[');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once(']').filter(|(tag, _)| is_tag(tag)) {
            Some((_, rest)) => plain += rest,
            None => plain += &format!("[{piece}"),
        }
    }
    plain.trim().into()
}

impl<'a> SaveReader<'a, '_> {
    /// Gives the position of the card, if the object is one. `around` are the sheets of the deck
    /// that it is in. The JSON parser bounds how deep these calls go.
    fn object(&mut self, object: &'a Value, around: &'a Value) -> Option<usize> {
        for state in object["States"].as_object().into_iter().flat_map(|states| states.values()) {
            self.object(state, around);
        }
        let kind = object["Name"].as_str().unwrap_or_default();
        if ["Card", "CardCustom"].contains(&kind) {
            return self.card(object, around);
        }
        let contents = object["ContainedObjects"].as_array().into_iter().flatten();
        let cards: Vec<_> =
            contents.filter_map(|inner| self.object(inner, &object["CustomDeck"])).collect();
        if ["Deck", "DeckCustom"].contains(&kind) && !cards.is_empty() {
            self.add_deck(&text(&object["Nickname"]), &cards);
        }
        None
    }

    fn card(&mut self, object: &'a Value, around: &'a Value) -> Option<usize> {
        self.seen += 1;
        let name = text(&object["Nickname"]).lines().next().unwrap_or_default().trim().to_owned();
        if name.is_empty() {
            self.nameless += 1;
            return None;
        }
        let id = object["CardID"].as_u64().unwrap_or_default();
        let key = (id / CELLS_PER_KEY).to_string();
        // Within a deck a card's own copy of its sheet may be out of date.
        let sheet = around.get(&key).unwrap_or(&object["CustomDeck"][&key]);
        let front = sheet["FaceURL"].as_str().filter(|address| !address.is_empty());
        // The keys of sheets differ from deck to deck.
        let source_id = match front {
            Some(address) => format!("{}-{}", &digest(address.as_bytes())[..8], id % CELLS_PER_KEY),
            None => id.to_string(),
        };
        if let Some(&at) = self.known.get(&(name.clone(), source_id.clone())) {
            return Some(at);
        }

        self.into.require_room().ok()?;
        let at = self.into.cards.len();
        self.known.insert((name.clone(), source_id.clone()), at);
        let mut card = Card { name, source_id, ..Card::default() };
        let description = text(&object["Description"]);
        if !description.is_empty()
            && let Some(field) = self.into.field("Text")
        {
            card.set_field(&field, &description);
        }
        self.into.add_card(self.file, self.seen, card);
        self.add_sides(at, sheet, (id % CELLS_PER_KEY) as u32);
        Some(at)
    }

    fn add_sides(&mut self, card: usize, sheet: &'a Value, index: u32) {
        let count = |key: &str, usual| {
            sheet[key].as_u64().and_then(|count| count.try_into().ok()).unwrap_or(usual)
        };
        let columns = count("NumWidth", 10);
        let rows = count("NumHeight", 7);
        let cell = SheetCell::new(index, columns, rows);
        let is_whole = columns == 1 && rows == 1;
        if cell.is_none() && !is_whole {
            return;
        }
        let side = |key: &str| {
            Some(Side { address: sheet[key].as_str()?, cell: cell.filter(|_| !is_whole) })
        };
        self.sides.extend(side("FaceURL").map(|front| (card, Face::Front, front)));
        match side("BackURL") {
            Some(back) if sheet["UniqueBack"] == true => self.sides.push((card, Face::Back, back)),
            Some(back) => *self.backs.entry(back.address).or_default() += 1,
            None => {}
        }
    }

    fn add_deck(&mut self, name: &str, cards: &[usize]) {
        let number = self.into.decks.len() + 1;
        let mut title = name.lines().next().map_or_else(|| format!("Deck {number}"), str::to_owned);
        if self.into.decks.iter().any(|deck| deck.name == title) {
            title = format!("{title} ({number})");
        }
        let mut copies = BTreeMap::<usize, u32>::new();
        for &at in cards {
            *copies.entry(at).or_default() += 1;
        }
        let mut list = format!("// {title}\n\n");
        for (at, copies) in copies {
            let Card { name, source_id, .. } = &self.into.cards[at];
            list += &format!("{copies}\t{name} {{{source_id}}}\n");
        }
        self.into.decks.push(Source { name: title, bytes: list.into_bytes() });
    }
}

fn link_to(Side { address, cell }: Side) -> Option<PictureLink> {
    // The simulator may put `{Unique}` or the like before an address, and Steam has moved what it hosts.
    let address = address.rsplit('}').next().unwrap_or_default();
    let address = address.replace(
        "http://cloud-3.steamusercontent.com/",
        "https://steamusercontent-a.akamaihd.net/",
    );
    Some(PictureLink { cell, ..PictureLink::from(web_link(&address)?) })
}

/// The picture of that name in the download, if it has one.
fn file_at<'f>(address: &str, folder: &'f Folder) -> Option<&'f File> {
    let path = percent_encoding::percent_decode_str(address.split('?').next()?).decode_utf8_lossy();
    folder.find(&path).filter(|file| file.is_picture())
}

fn add_pictures(sides: Vec<(usize, Face, Side)>, folder: &Folder, into: &mut Imported) {
    let mut by_address = BTreeMap::<_, Vec<_>>::new();
    for (card, face, side) in sides {
        by_address.entry(side.address).or_default().push((card, face, side));
    }
    for (address, sides) in by_address {
        into.links.extend(
            sides.iter().filter_map(|&(card, face, side)| Some((card, face, link_to(side)?))),
        );
        let Some(file) = file_at(address, folder) else { continue };
        let mut faces =
            file.cut_into(sides.iter().filter_map(|side| side.2.cell).collect()).into_iter();
        for (card, face, side) in sides {
            let picture = if side.cell.is_some() { faces.next() } else { Some(file.clone()) };
            into.scans.extend(picture.map(|picture| (card, face, picture)));
        }
    }
}
