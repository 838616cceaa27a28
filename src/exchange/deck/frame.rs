//! What stands round the cards of a text list: its title, its notes and its totals.

use super::headings::heading;
use super::{Builder, line, section_named};
use crate::model::{Game, fold, msg};

/// The comments with which these lines start.
fn comments<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let comments = lines.iter().map_while(|line| line.strip_prefix("//"));
    comments.map(|text| text.strip_prefix(' ').unwrap_or(text)).collect()
}

/// Reads the title and notes at the top, and gives the number of lines that they take.
pub fn read_title(lines: &[&str], builder: &mut Builder) -> usize {
    let start = lines.iter().take_while(|line| line.is_empty()).count();
    let titled = match lines[start..] {
        [about, name, ..] if about.eq_ignore_ascii_case("about") => {
            name.strip_prefix("Name ").map(|name| (name, 2))
        }
        // Card Game Simulator's.
        [first, ..] if first.starts_with("### ") => {
            first.split_once(" Deck: ").map(|(_, name)| (name, 1))
        }
        _ => None,
    };
    if let Some((name, length)) = titled {
        builder.deck.name = name.trim().into();
        return start + length;
    }
    let is_heading = |comment: &str| section_named(heading(comment).0, builder.cards).is_some();
    let stands_apart =
        |end: usize| lines.get(end).is_none_or(|next| next.is_empty() || next.starts_with('#'));
    let top = comments(&lines[start..]);
    let mut end = start + top.len();
    let Some((title, mut notes)) =
        top.split_first().filter(|(title, _)| stands_apart(end) || !is_heading(title))
    else {
        return start;
    };
    // Cockatrice leaves a blank line on each side of its notes.
    let below = comments(lines.get(end + 1..).unwrap_or_default());
    let is_card = |comment: &&str| line::read(comment, builder.cards).known;
    if notes.is_empty()
        && lines.get(end) == Some(&"")
        && lines.get(end + 1 + below.len()) == Some(&"")
        && below.first().is_some_and(|first| !is_heading(first) && !is_card(first))
    {
        notes = &below;
        end += 1 + below.len();
    }
    builder.deck.name = title.trim().into();
    builder.deck.notes = notes.join("\n");
    end
}

fn is_counted(text: &str) -> bool {
    text.starts_with(char::is_numeric) && text.contains(char::is_whitespace)
}

/// If a list starts as OCTGN writes one, with a bare heading and `x` after each count, its last such card.
fn last_octgn_card(lines: &[&str], first_card: usize, game: &Game) -> Option<usize> {
    let has_times = |text: &&str| {
        is_counted(text) && text.trim_start_matches(char::is_numeric).starts_with("x ")
    };
    game.section(lines[first_card.checked_sub(1)?])?;
    let last = lines.iter().rposition(has_times)?;
    lines[..last].iter().filter(|text| is_counted(text)).all(has_times).then_some(last)
}

/// OCTGN ends a list with a blank line, the game's name and the notes. Reads those, and gives the
/// number of lines before them. `body` is where the cards start.
pub fn read_closing_notes(lines: &[&str], body: usize, builder: &mut Builder) -> usize {
    let cards = builder.cards;
    let game = &builder.cards.game;
    let Some(first_card) = (body..lines.len()).find(|&at| is_counted(lines[at])) else {
        return lines.len();
    };
    let is_card = |text: &&str| line::read(text, cards).known;
    let is_stray = |at: &usize| {
        let text = lines[*at];
        let is_heading =
            text.starts_with(['/', '#']) || section_named(heading(text).0, cards).is_some();
        !text.is_empty() && !is_counted(text) && !is_heading && !is_total(text) && !is_card(&text)
    };
    let names_game =
        |at: &usize| game.name.is(&fold(lines[*at])) || fold(lines[*at]) == game.id.as_str();
    let last_card = last_octgn_card(lines, first_card, game);
    let by_name = (first_card..lines.len()).filter(names_game).find(is_stray);
    // The game may go by another name there.
    let by_form =
        || (last_card? + 1..lines.len()).find(is_stray).filter(|&at| lines[at - 1].is_empty());
    let Some(start) = by_name.or_else(by_form) else { return lines.len() };
    let names_cards = lines[start..].iter().any(is_card);
    if names_cards && (by_name.is_none() || last_card.is_none()) {
        return lines.len();
    } else if names_cards || by_name.is_none() {
        builder.report(start + 1, msg!("import.taken-as-notes"));
    }
    let notes = lines[start + usize::from(by_name.is_some())..].join("\n");
    builder.deck.notes = format!("{}\n{notes}", builder.deck.notes).trim().into();
    start
}

/// `Total Cards: 5`, `45 cards (min 45)`, `合計40枚`, and what else deck sites add up below a list.
pub fn is_total(text: &str) -> bool {
    const TOTALS: [&str; 15] = [
        "total",
        "totalcards",
        "totalcard",
        "cardstotal",
        "cardsintotal",
        "cards",
        "card",
        "cardcount",
        "decksize",
        "influencespent",
        "agendapoints",
        "合計",
        "合計枚",
        "計枚",
        "枚",
    ];
    let before_remark = text
        .split_once(" (")
        .filter(|(before, _)| before.contains(char::is_numeric))
        .map_or(text, |(before, _)| before);
    let words: String = fold(before_remark).chars().filter(|c| c.is_alphabetic()).collect();
    // A count and a tab start a card, whatever it is called.
    let is_a_card = text.split_once('\t').is_some_and(|(count, _)| count.parse::<u32>().is_ok());
    !is_a_card && text.contains(char::is_numeric) && TOTALS.contains(&words.as_str())
}
