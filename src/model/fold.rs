//! Folding: the form in which names are compared.

use unicode_normalization::UnicodeNormalization;

/// Removes the differences that nobody means: width, case, katakana against hiragana, Latin
/// accents, curly quotes and runs of spaces. Dakuten are kept, since they change the word.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    fold_into(text, &mut folded);
    folded
}

pub fn fold_into(text: &str, out: &mut String) {
    let start = out.len();
    let text = text.trim();
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) && !text.contains("  ") {
        out.push_str(text);
        out[start..].make_ascii_lowercase();
        return;
    }
    let bare = text.nfkd().filter(|c| !('\u{300}'..='\u{36f}').contains(c));
    for c in bare.nfc().flat_map(char::to_lowercase) {
        match c {
            'ァ'..='ヶ' => out.extend(char::from_u32(c as u32 - 0x60)),
            '‘' | '’' | '`' => out.push('\''),
            '“' | '”' => out.push('"'),
            '‐' | '–' | '—' | '−' => out.push('-'),
            'æ' => out.push_str("ae"),
            'ß' => out.push_str("ss"),
            'ø' => out.push('o'),
            c if !c.is_whitespace() => out.push(c),
            _ if out.len() > start && !out.ends_with(' ') => out.push(' '),
            _ => {}
        }
    }
}

/// A folded name as people type it, if that differs: without the marks that make a card unique
/// (`•Name`, `<>Name`), and with an article that was put last (`Barrens, The`) first again.
pub fn plain_name(folded: &str) -> Option<String> {
    const MARKS: [char; 7] = ['•', '◆', '♦', '◊', '◇', '●', '★'];
    const ARTICLES: [&str; 3] = ["the", "a", "an"];

    let mut plain = None;
    if folded.starts_with(['<', '*']) || !folded.is_ascii() && folded.contains(MARKS) {
        let bare = folded.replace(MARKS, "").replace("<>", "");
        plain = Some(bare.trim_start_matches(['*', ' ']).to_owned());
    }
    if let Some((name, last)) = plain.as_deref().unwrap_or(folded).rsplit_once(',')
        && ARTICLES.contains(&last.trim())
    {
        plain = Some(format!("{} {name}", last.trim()));
    }
    plain.filter(|plain| !plain.is_empty() && plain != folded)
}

/// All that a card can be called besides its name, folded. `others` are the values of the fields
/// that hold other names.
pub fn other_spellings<'a>(
    folded_name: &str,
    others: impl Iterator<Item = &'a str>,
) -> Vec<String> {
    let mut spellings = Vec::from_iter(plain_name(folded_name));
    // Lists often leave out an article that stands last.
    spellings.extend(folded_name.strip_suffix(", the").map(str::to_owned));
    for name in others.filter(|names| !names.is_empty()).flat_map(|names| names.split(['|', '｜']))
    {
        let name = fold(name);
        spellings.extend(plain_name(&name));
        spellings.push(name);
    }
    spellings
}

/// Turns full-width digits and signs into ASCII ones, and trims.
pub fn plain_digits(text: &str) -> String {
    text.trim().nfkc().map(|c| if c == '−' { '-' } else { c }).collect()
}

/// An id made from a name: lower-case letters and digits, joined by `joint`.
pub fn slug(name: &str, joint: &str) -> String {
    let lower = plain_digits(name).to_lowercase();
    let words: Vec<_> =
        lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join(joint)
}

pub fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// With a space before each word of a name that runs them together, as `AshWolf` does.
pub fn spaced(name: &str) -> String {
    let mut words = String::new();
    for next in name.chars() {
        let is_surname = words.ends_with("Mc") || words.ends_with("Mac");
        if next.is_uppercase() && words.ends_with(char::is_lowercase) && !is_surname {
            words.push(' ');
        }
        words.push(next);
    }
    words
}

/// A folded English plural, such as a heading or a file's name, as one of its kind.
pub fn singular(plural: &str) -> String {
    match plural.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None => plural.trim_end_matches('s').to_owned(),
    }
}

/// A fingerprint of some bytes, in hexadecimal.
pub fn digest(bytes: &[u8]) -> String {
    <sha2::Sha256 as sha2::Digest>::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_joins_spellings_of_one_name() {
        for (typed, printed) in [
            ("BOLT", "bolt"),
            ("mbappe", "Mbappé"),
            ("どらごん", "ﾄﾞﾗｺﾞﾝ"),
            ("Ｊｏ’s　 Cub", "jo's cub"),
        ] {
            assert_eq!(fold(typed), fold(printed));
        }
    }

    #[test]
    fn folding_keeps_dakuten() {
        assert_ne!(fold("バス"), fold("ハス"));
    }
}
