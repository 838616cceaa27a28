//! A deck sheet: the list in two columns under its title, with the notes.

use image::RgbaImage;

use super::marks::{Ink, PageArea, PageMark};
use super::pdf::{Document, Page, Paper};
use super::typeface::{Fonts, Typeface};
use super::{Carried, Printed, PrintedDeck, PrintedFile};
use crate::model::{Result, tr};

const MARGIN: f32 = 16.0;
const COLUMN: f32 = 86.0;

enum SheetLine {
    Section(String),
    Group(String),
    Card { copies: u32, name: String },
    Notes(String),
}

fn lines(subject: PrintedDeck) -> Vec<SheetLine> {
    let mut lines = Vec::new();
    for section in subject.sections() {
        lines.push(SheetLine::Section(section.heading));
        for (heading, stack) in section.groups {
            lines.extend(heading.map(SheetLine::Group));
            for line in &stack.lines {
                let card = subject.portrait(line);
                let name = if line.card.names_a_printing() {
                    format!("{} ({})", card.title, card.footer)
                } else {
                    card.title
                };
                lines.push(SheetLine::Card { copies: line.quantity, name });
            }
        }
    }
    if !subject.deck.notes.is_empty() {
        lines.push(SheetLine::Section(tr!("deck.notes")));
        lines.push(SheetLine::Notes(subject.deck.notes.clone()));
    }
    lines
}

fn lay_out(subject: PrintedDeck, paper: Paper, font: &Typeface) -> Document {
    let (width, height) = paper.size();
    let mut pages = vec![Page::default()];
    let mut top = MARGIN;
    for (text, size) in [(subject.deck.name.clone(), 7.0), (subject.summary(), 3.6)] {
        for text in font.wrap(&text, size, width - 2.0 * MARGIN) {
            top += size * 1.4;
            pages[0].marks.push(PageMark::black_text(MARGIN, top, size, text));
        }
    }
    let rule = PageArea { x: MARGIN, y: top + 3.0, width: width - 2.0 * MARGIN, height: 0.3 };
    pages[0].marks.push(rule.filled(Ink::BLACK));

    let mut column = 0_usize;
    let mut y = top + 5.0;
    for line in lines(subject) {
        // A heading needs room for its first card too.
        let (text, size, space_above, room_below) = match &line {
            SheetLine::Section(text) => (text, 4.6, 3.5, 20.0),
            SheetLine::Group(text) => (text, 3.7, 2.0, 12.0),
            SheetLine::Card { name: text, .. } | SheetLine::Notes(text) => (text, 3.4, 0.0, 6.0),
        };
        let indent = if matches!(line, SheetLine::Card { .. }) { 8.0 } else { 0.0 };
        y += space_above;
        for (at, text) in font.wrap(text, size, COLUMN - indent).into_iter().enumerate() {
            if y > height - MARGIN - room_below {
                column += 1;
                y = if column == 1 { top + 8.0 } else { MARGIN };
                pages.resize_with(column / 2 + 1, Page::default);
            }
            let x = MARGIN + (column % 2) as f32 * (COLUMN + 6.0);
            let marks = &mut pages[column / 2].marks;
            y += size * 1.55;
            match line {
                SheetLine::Card { copies, .. } if at == 0 => {
                    let count = copies.to_string();
                    marks.push(PageMark::black_text(
                        x + 5.5 - font.width(&count, size),
                        y,
                        size,
                        count,
                    ));
                }
                SheetLine::Group(_) => {
                    let underline = PageArea { x, y: y + 1.2, width: COLUMN, height: 0.15 };
                    marks.push(underline.filled(Ink::BLACK.towards(Ink::WHITE, 0.6)));
                }
                _ => {}
            }
            marks.push(PageMark::black_text(x + indent, y, size, text));
        }
    }
    Document { paper, pages, scans: Vec::new() }
}

pub fn deck_sheet(subject: PrintedDeck, paper: Paper) -> Result<Printed> {
    let file = Fonts::of_system();
    let font = file.typeface()?;
    let pdf = lay_out(subject, paper, &font).into_pdf(&font)?;
    let carried = Carried { notes: true, groups: true, ..Carried::CARDS };
    Ok(Printed { files: vec![PrintedFile::chosen(pdf)], remarks: subject.remarks(carried, &font) })
}

pub fn first_page_of_sheet(subject: PrintedDeck, paper: Paper) -> Result<RgbaImage> {
    let file = Fonts::of_system();
    let font = file.typeface()?;
    Ok(lay_out(subject, paper, &font).first_page(&font))
}
