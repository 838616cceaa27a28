//! The headings of sections in a text list.

use crate::model::plain_digits;

/// Other programs' sections, which are kept apart even in a game that lacks them.
pub(super) const FOREIGN: [&str; 6] =
    ["sideboard", "commander", "companion", "maybeboard", "considering", "tokens"];

/// A heading without its decoration, and whether it gave a count: `Characters (42)`, `Trainer: 2`, `【イベント】9枚`.
pub(super) fn heading(text: &str) -> (&str, bool) {
    let decoration = |c: char| c.is_whitespace() || !c.is_alphanumeric();
    let name = text.trim_matches(decoration);
    let name = name.strip_suffix('枚').or_else(|| name.strip_suffix(" cards")).unwrap_or(name);
    let bare = name.trim_matches(|c: char| decoration(c) || c.is_numeric());
    let has_count = name.ends_with(char::is_numeric)
        && (plain_digits(text).ends_with([')', ']'])
            || name.trim_end_matches(char::is_numeric).trim_end().ends_with(':'));
    (if number_is_a_size(name, bare) { bare } else { name }, has_count)
}

/// "Deck 2" may be a section's own name, but "Deck (2)" and "60 Deck" give its size.
fn number_is_a_size(name: &str, bare: &str) -> bool {
    name.strip_prefix(bare)
        .is_none_or(|rest| !rest.trim().chars().all(char::is_numeric) || !bare.is_ascii())
}
