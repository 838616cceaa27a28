//! A list of cards as one web page, which needs no other file and runs no script.

use base64::Engine;
use quick_xml::escape::escape;

use super::PrintedDeck;
use crate::exchange::picture::{decode_picture, encode_for_page};
use crate::model::{Catalogue, DeckLine, Face, ImageId, Lang, Portrait, Result, Row, Text};

/// The longer side of a picture, in pixels.
const PICTURE: u32 = 420;

pub struct PageCard {
    pub quantity: u32,
    pub row: Option<Row>,
    /// What an unknown card is called.
    pub name: String,
}

pub struct PageGroup {
    pub heading: Option<String>,
    pub entries: Vec<PageCard>,
}

type Images<'a> = &'a dyn Fn(ImageId) -> Result<Option<Vec<u8>>>;

fn element(tag: &str, text: impl ToString) -> String {
    let text = text.to_string();
    if text.is_empty() { text } else { format!("<{tag}>{}</{tag}>", escape(text)) }
}

fn item(entry: &PageCard, cards: &Catalogue, image: Images) -> Result<String> {
    let card =
        entry.row.map_or_else(|| Portrait::unknown(&entry.name), |row| Portrait::of(cards, row));
    let scan =
        entry.row.and_then(|row| cards.scan(row, Face::Front)).map(image).transpose()?.flatten();
    // A scan that cannot be decoded gives way to the card's words.
    let scan =
        scan.and_then(|bytes| encode_for_page(decode_picture(&bytes, PICTURE, PICTURE).ok()?).ok());
    let face = match scan {
        Some(jpeg) => format!(
            r#"<img alt="{}" title="{}" src="data:image/jpeg;base64,{}">"#,
            escape(&card.title),
            escape(&card.text),
            base64::prelude::BASE64_STANDARD.encode(jpeg)
        ),
        None => {
            let facts = element("small", card.trait_line()) + &element("small", card.value_line());
            format!(r#"<div class="face">{facts}{}</div>"#, escape(&card.text))
        }
    };
    let remarks = [Some(card.footer), card.caveat];
    let remarks: String =
        remarks.into_iter().flatten().map(|remark| element("small", remark)).collect();
    Ok(format!("<li>{face}<b>{}×</b> {}{remarks}</li>\n", entry.quantity, escape(&card.title)))
}

/// `about` is the paragraphs under the title.
pub fn page(
    title: &str,
    about: &[String],
    groups: &[PageGroup],
    cards: &Catalogue,
    image: Images,
) -> Result<String> {
    let mut page = format!(
        "<!DOCTYPE html>\n<html lang=\"{}\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n{}\n<style>\n{}</style>\n</head>\n<body>\n{}\n",
        Lang::current().tag(),
        element("title", title),
        include_str!("page.css"),
        element("h1", title),
    );
    page.extend(about.iter().map(|paragraph| element("p", paragraph) + "\n"));
    for PageGroup { heading, entries } in groups {
        page.extend(heading.iter().map(|heading| element("h2", heading)));
        page += "\n<ul>\n";
        for entry in entries {
            page += &item(entry, cards, image)?;
        }
        page += "</ul>\n";
    }
    Ok(page + "</body>\n</html>\n")
}

pub fn deck_page(subject: PrintedDeck, verdict: &Text) -> Result<(String, Vec<Text>)> {
    let PrintedDeck { deck, cards, image } = subject;
    let entry = |line: &DeckLine| PageCard {
        quantity: line.quantity,
        row: line.row(cards),
        name: line.card.label(),
    };
    let group = |id| PageGroup {
        heading: Some(subject.heading(id)),
        entries: deck.section(id).map(entry).collect(),
    };
    let groups: Vec<_> = deck
        .section_ids(&cards.game)
        .into_iter()
        .filter(|id| deck.size(id) > 0)
        .map(group)
        .collect();
    let about = [subject.summary(verdict), deck.notes.clone()];
    let page = page(&deck.name, &about, &groups, cards, image)?;
    Ok((page, subject.left_out(true).into_iter().collect()))
}
