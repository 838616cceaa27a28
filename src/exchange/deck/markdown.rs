//! Decks in Markdown, as we write them.

use super::{Builder, groups, sections};
use crate::model::{Catalogue, Deck, Grouping, fold, msg};

const MARKUP: &str = r"\`*_[]<>#|!&~";

fn literal(text: &str) -> String {
    text.chars().flat_map(|c| MARKUP.contains(c).then_some('\\').into_iter().chain([c])).collect()
}

fn plain(text: &str) -> String {
    let mut letters = text.trim().chars().peekable();
    let next = || match letters.next()? {
        '\\' => letters.next_if(|&c| MARKUP.contains(c)).or(Some('\\')),
        c => Some(c),
    };
    std::iter::from_fn(next).collect()
}

/// Reads the title and notes, and gives the rest as a text list with its lines where they were.
/// `None` if the text is not a title, then headings, with bulleted cards under them.
pub fn as_list(text: &str, builder: &mut Builder) -> Option<String> {
    let (top, _) = text.split_once("\n## ").filter(|(_, rest)| rest.contains("\n- "))?;
    let (title, notes) = top.trim_start().strip_prefix("# ")?.split_once('\n')?;
    let game = &builder.cards.game;
    let (first, rest) = notes.trim_start().split_once('\n').unwrap_or((notes.trim_start(), ""));
    let names_game = game.name.is(&fold(&plain(unmarked(first.trim_end()))));
    let rest = plain(rest);
    let notes = plain(notes);
    // Somebody else's Markdown may have cards above its first heading.
    if !names_game && notes.lines().any(|line| super::line::read(line.trim(), builder.cards).known)
    {
        return None;
    }
    builder.deck.name = plain(title);
    builder.deck.notes = if names_game { rest.trim() } else { &notes }.into();

    let mut list = "\n".repeat(top.matches('\n').count());
    for line in text[top.len()..].lines() {
        let heading = line
            .strip_prefix("## ")
            .map(|heading| heading.rsplit_once(" (").map_or(heading, |(name, _)| name));
        list += &match heading.map(plain) {
            Some(name) => game
                .section(&name)
                .map_or_else(|| format!("{name}:"), |section| format!("#section {}", section.id)),
            None if line.starts_with("### ") => String::new(),
            None => plain(unmarked(line)),
        };
        list.push('\n');
    }
    Some(list)
}

/// Without the remark that a deck has unofficial cards, which the first release put on each of them.
fn unmarked(line: &str) -> &str {
    line.strip_suffix(")*").and_then(|line| line.rsplit_once(" *(")).map_or(line, |(rest, _)| rest)
}

pub fn write(deck: &Deck, cards: &Catalogue, grouping: Option<&Grouping>) -> String {
    let caveat = if deck.has_unofficial_cards(cards) {
        format!(" *({})*", msg!("deck.unofficial"))
    } else {
        String::new()
    };
    let mut text =
        format!("# {}\n\n{}{caveat}\n", literal(&deck.name), literal(cards.game.name.get()));
    if !deck.notes.is_empty() {
        text += &format!("\n{}\n", literal(&deck.notes));
    }
    for (id, ..) in sections(deck, cards) {
        text += &format!(
            "\n## {} ({})\n",
            literal(&cards.game.section_name(id).to_string()),
            deck.size(id)
        );
        for (heading, stack) in groups(id, deck, cards, grouping) {
            if let Some(heading) = heading {
                text += &format!("\n### {}\n", literal(&heading));
            }
            text.push('\n');
            for line in &stack.lines {
                text += &format!("- {}\n", literal(&super::spelling::spelling(line, cards)));
            }
        }
    }
    text
}
