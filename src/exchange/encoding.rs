//! Turning bytes into text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::{Hints, Notes, Source};
use crate::model::{Lang, Result, error, msg};

/// By a byte-order mark, or else by chardetng with the user's country as its hint.
pub fn detect(bytes: &[u8]) -> &'static Encoding {
    match Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding,
        // The detector would say the same, but takes far longer over a large file.
        None if std::str::from_utf8(bytes).is_ok() => UTF_8,
        None => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            // With a hint, the few curly quotes of an English text would be taken for kanji.
            let is_english =
                bytes.iter().filter(|byte| !byte.is_ascii()).count() * 200 < bytes.len();
            let country = country().filter(|_| !is_english);
            detector.guess(country.as_ref().map(String::as_bytes), Utf8Detection::Deny)
        }
    }
}

/// As a top-level domain, which is how chardetng takes it.
fn country() -> Option<String> {
    if Lang::current() == Lang::Ja {
        return Some("jp".into());
    }
    let locale: unic_langid::LanguageIdentifier = sys_locale::get_locale()?.parse().ok()?;
    Some(locale.region?.as_str().to_ascii_lowercase())
}

fn named(label: &str) -> Result<&'static Encoding> {
    let label = if label.eq_ignore_ascii_case("cp932") { "shift_jis" } else { label };
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or_else(|| error!("import.no-encoding", encoding = label))
}

impl Source {
    /// The text, with every line ending in `\n`.
    pub fn text(&self, hints: &Hints, notes: &mut Notes) -> Result<String> {
        let told = hints.encoding.as_deref().map(named).transpose()?;
        let (text, encoding, garbled) =
            told.unwrap_or_else(|| detect(&self.bytes)).decode(&self.bytes);
        notes.encoding = Some(encoding.name());
        if told.is_none() && encoding != UTF_8 && Encoding::for_bom(&self.bytes).is_none() {
            notes.problem(self, None, msg!("import.guessed-encoding", encoding = encoding.name()));
        }
        if memchr::memchr(0, text.as_bytes()).is_some() {
            return Err(self.fail(error!("import.not-text")));
        }
        if garbled {
            let line =
                text.lines().position(|line| line.contains('\u{fffd}')).map_or(1, |at| at + 1);
            return Err(self
                .fail(error!("import.wrong-encoding", encoding = encoding.name()).on_line(line)));
        }
        let text = if text.contains('\r') { text.replace("\r\n", "\n") } else { text.into_owned() };
        Ok(unfenced(if text.contains('\r') { text.replace('\r', "\n") } else { text }))
    }
}

/// Drops the Markdown fence around text copied from a chat, and keeps the line numbers.
fn unfenced(text: String) -> String {
    let inside = text.trim_end().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    let body = inside.and_then(|inside| inside.split_once('\n'));
    body.map(|(_, body)| format!("\n{body}")).unwrap_or(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_users_language_settles_a_list_that_is_too_short_to_tell_by() {
        Lang::Ja.activate();
        for list in ["3 虚無感", "2 眠り姫名雪"] {
            for encoding in [encoding_rs::SHIFT_JIS, encoding_rs::EUC_JP] {
                assert_eq!(detect(&encoding.encode(list).0), encoding, "{list}");
            }
        }
    }
}
