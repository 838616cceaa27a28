//! The rules that a form can set: section sizes and the copy limit. They are ordinary lines of the
//! game's rules text, so the form and the editor never disagree.

use crate::model::{Game, Result, Section, bail, error, plain_digits};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct BasicRules {
    /// The least and most cards in each of the game's sections.
    pub sizes: Vec<[Option<u32>; 2]>,
    pub copies: Option<u32>,
}

/// A rule with a blank for its number, and the lines of its message.
struct Pattern {
    before: String,
    after: &'static str,
    messages: [String; 2],
}

impl Pattern {
    fn copies() -> Self {
        Self {
            before: "rule copy-limit: each(everywhere, card): count(these) <= limit(".into(),
            after: ")",
            messages: [
                "  en: At most {required} copies of {group}; this deck has {actual}.".into(),
                "  ja: 「{group}」は{required}枚までです（現在{actual}枚）。".into(),
            ],
        }
    }

    /// For a section's least and most cards.
    fn sizes(Section { id, name, .. }: &Section) -> [Self; 2] {
        let plain = |name: &str| name.replace(|c: char| c.is_control() || "{}".contains(c), " ");
        let en = plain(&name.en);
        let ja = plain(if name.ja.is_empty() { &name.en } else { &name.ja });
        let ends = [("min", ">=", "at least", "以上"), ("max", "<=", "at most", "以下")];
        ends.map(|(end, sign, bound, bound_ja)| Self {
            before: format!("rule {id}-{end}: count({id}) {sign} "),
            after: "",
            messages: [
                format!("  en: {en} needs {bound} {{required}} cards; it has {{actual}}."),
                format!("  ja: {ja}は{{required}}枚{bound_ja}にしてください（現在{{actual}}枚）。"),
            ],
        })
    }

    fn number_in(&self, line: &str) -> Option<u32> {
        line.trim().strip_prefix(&self.before)?.strip_suffix(self.after)?.parse().ok()
    }
}

fn messages_after(lines: &[String], at: usize) -> usize {
    let is_message =
        |line: &&String| ["en:", "ja:"].iter().any(|start| line.trim().starts_with(start));
    lines[at + 1..].iter().take_while(is_message).count()
}

impl BasicRules {
    /// Reads one box of the form, which may be left empty.
    pub fn number(typed: &str) -> Result<Option<u32>> {
        match plain_digits(typed).as_str() {
            "" => Ok(None),
            digits => {
                digits.parse().map(Some).map_err(|_| error!("error.whole-number", value = typed))
            }
        }
    }

    pub fn of(game: &Game) -> Self {
        let number = |pattern: Pattern| game.rules.lines().find_map(|line| pattern.number_in(line));
        Self {
            sizes: game
                .sections
                .iter()
                .map(|section| Pattern::sizes(section).map(number))
                .collect(),
            copies: number(Pattern::copies()),
        }
    }

    /// Rewrites its lines where they stand, and puts new ones at the top of the first format.
    pub fn apply(&self, game: &mut Game) -> Result<()> {
        for (section, size) in game.sections.iter().zip(&self.sizes) {
            if let [Some(least), Some(most)] = *size
                && least > most
            {
                bail!("setup.empty-range", section = &section.name, least = least, most = most);
            }
        }
        let mut lines: Vec<_> = game.rules.lines().map(str::to_owned).collect();
        let first = lines.iter().position(|line| !line.trim().is_empty() && !line.starts_with('#'));
        let opener = first.filter(|&at| lines[at].starts_with("format "));
        let mut top = opener.map_or(0, |at| at + 1 + messages_after(&lines, at));

        let ends = self.sizes.iter().copied().chain(std::iter::repeat([None; 2]));
        let sizes = game
            .sections
            .iter()
            .zip(ends)
            .flat_map(|(section, ends)| Pattern::sizes(section).into_iter().zip(ends));
        for (pattern, number) in sizes.chain([(Pattern::copies(), self.copies)]) {
            let old = lines.iter().position(|line| pattern.number_in(line).is_some());
            let new = number.map(|number| format!("{}{number}{}", pattern.before, pattern.after));
            match (old, new) {
                (Some(at), Some(line)) => lines[at] = line,
                (Some(at), None) => {
                    let removed = lines.drain(at..=at + messages_after(&lines, at)).count();
                    top -= if at < top { removed } else { 0 };
                }
                (None, Some(line)) => {
                    let [en, ja] = pattern.messages;
                    lines.splice(top..top, [line, en, ja]);
                    top += 3;
                }
                (None, None) => {}
            }
        }
        game.rules = lines.into_iter().map(|line| line + "\n").collect();
        Ok(())
    }
}
