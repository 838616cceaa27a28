//! The rules of play as people read them: a Markdown page, in which a table row is a rule.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::model::{RuleSource, Text};

#[derive(Debug, Clone, PartialEq)]
pub enum Block {
    Heading(String),
    Paragraph(String),
    /// A row of three cells, the second of which says where the rule comes from.
    Rule {
        id: String,
        mark: RuleSource,
        text: String,
    },
    /// Any other row of a table.
    Row(Vec<String>),
}

impl Block {
    fn of_row(cells: Vec<String>) -> Self {
        let marked = |word: &str| {
            let marks = [RuleSource::Published, RuleSource::Reported, RuleSource::House];
            marks.into_iter().find(|&mark| Text::from(mark).to_string() == word)
        };
        match &cells[..] {
            [id, word, text] if let Some(mark) = marked(word) => {
                Self::Rule { id: id.clone(), mark, text: text.clone() }
            }
            _ => Self::Row(cells),
        }
    }
}

/// The blocks of a page in the reader's language, as plain text, without the headings of its tables.
pub fn blocks(page: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut cells = Vec::new();
    let mut text = String::new();
    for event in Parser::new_ext(page, Options::ENABLE_TABLES) {
        match event {
            Event::Text(words) | Event::Code(words) | Event::InlineHtml(words) => text += &words,
            Event::SoftBreak | Event::HardBreak => text.push(' '),
            Event::End(TagEnd::Heading(_)) => {
                blocks.push(Block::Heading(std::mem::take(&mut text)));
            }
            Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::CodeBlock)
            | Event::Start(Tag::List(_))
                if !text.is_empty() =>
            {
                blocks.push(Block::Paragraph(std::mem::take(&mut text)));
            }
            Event::End(TagEnd::TableCell) => cells.push(std::mem::take(&mut text)),
            Event::End(TagEnd::TableHead) => cells.clear(),
            Event::End(TagEnd::TableRow) => blocks.push(Block::of_row(std::mem::take(&mut cells))),
            _ => {}
        }
    }
    blocks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_row_is_dropped_whatever_it_holds() {
        let page = "# Play\n\n|Id|Source|Rule|\n|-|-|-|\n|A1|house rule|2 \\* 3 \\| `x`|\n|A2|a rumour|Two|\n\n- One";
        assert_eq!(
            blocks(page),
            [
                Block::Heading("Play".into()),
                Block::Rule { id: "A1".into(), mark: RuleSource::House, text: "2 * 3 | x".into() },
                Block::Row(vec!["A2".into(), "a rumour".into(), "Two".into()]),
                Block::Paragraph("One".into()),
            ]
        );
    }
}
