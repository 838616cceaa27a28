//! A deck as a web page, with its pictures inside it.

use base64::Engine;
use quick_xml::escape::escape;

use super::html::{document, element};
use super::{Carried, Curve, PrintedDeck, PrintedLineup};
use crate::exchange::picture::{decode_picture, encode_for_page};
use crate::model::{DeckLine, Face, Result, Text};

/// The longer side of a picture, in pixels.
const PICTURE: u32 = 420;

fn item(line: &DeckLine, subject: PrintedDeck) -> Result<String> {
    let card = subject.portrait(line);
    let scan = subject.scan(line, Face::Front).map(subject.image).transpose()?.flatten();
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
    Ok(format!("<li>{face}<b>{}×</b> {}{remarks}</li>\n", line.quantity, escape(&card.title)))
}

fn curve(curve: &Curve) -> String {
    let mut bars = String::new();
    for (label, copies) in &curve.bars {
        let height = curve.share(*copies) * 4.0;
        bars += &format!(
            r#"<div>{copies}<i style="height:{height:.2}rem"></i>{}</div>"#,
            element("small", label)
        );
    }
    format!(
        "<figure><div class=\"curve\">{bars}</div>{}</figure>\n",
        element("figcaption", &curve.name)
    )
}

fn lineup(lineup: &PrintedLineup) -> String {
    let mut places = String::new();
    for place in &lineup.places {
        let [left, top, width, height] = place.area.map(|share| share * 100.0);
        let names: String = place.cards.iter().map(|name| element("span", name)).collect();
        places += &format!(
            r#"<div style="left:{left:.1}%;top:{top:.1}%;width:{width:.1}%;height:{height:.1}%">{}{names}</div>"#,
            element("small", &place.name)
        );
    }
    format!("{}\n<div class=\"pitch\">{places}</div>\n", element("h2", &lineup.heading))
}

pub fn deck_page(subject: PrintedDeck) -> Result<(String, Vec<Text>)> {
    let deck = subject.deck;
    let about =
        element("h1", &deck.name) + &element("p", subject.summary()) + &element("p", &deck.notes);
    let mut body = format!(
        "<header><div>{about}</div>\n{}</header>\n",
        subject.curve.map(curve).unwrap_or_default()
    );
    for section in subject.sections() {
        body += &format!("{}\n<div class=\"groups\">\n", element("h2", section.heading));
        for (heading, stack) in section.groups {
            body += &format!("<section>{}<ul>\n", element("h3", heading.unwrap_or_default()));
            for line in &stack.lines {
                body += &item(line, subject)?;
            }
            body += "</ul></section>\n";
        }
        body += "</div>\n";
    }
    body.extend(subject.lineup.map(lineup));
    let carried = Carried { notes: true, groups: true, lineup: true };
    Ok((
        document(&deck.name, include_str!("page.css"), &body),
        Vec::from_iter(subject.left_out(carried)),
    ))
}
