//! The rules that a form can set: section sizes and the copy limit. They are ordinary lines of the
//! game's rules text, so the form and the editor never disagree.

use crate::model::{Game, Result, error, plain_digits};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Basics {
    /// The least and most cards in each of the game's sections.
    pub sizes: Vec<[Option<u32>; 2]>,
    pub copies: Option<u32>,
}

/// Each rule's text before and after its number.
fn shapes(game: &Game) -> Vec<(String, &'static str)> {
    let sizes = game.sections.iter().flat_map(|section| {
        [("min", ">="), ("max", "<=")]
            .map(|(end, sign)| (format!("rule {0}-{end}: count({0}) {sign} ", section.id), ""))
    });
    sizes
        .chain([("rule copy-limit: each(everywhere, card): count(these) <= limit(".into(), ")")])
        .collect()
}

/// The messages of those rules, in the same order.
fn messages(game: &Game) -> Vec<[String; 2]> {
    let sizes = game.sections.iter().flat_map(|section| {
        let plain = |name: &str| name.replace(|c: char| c.is_control() || "{}".contains(c), " ");
        let en = plain(&section.name.en);
        let ja = if section.name.ja.is_empty() { en.clone() } else { plain(&section.name.ja) };
        [("at least", "以上"), ("at most", "以下")].map(|(bound, bound_ja)| {
            [
                format!("  en: {en} needs {bound} {{required}} cards; it has {{actual}}."),
                format!("  ja: {ja}は{{required}}枚{bound_ja}にしてください（現在{{actual}}枚）。"),
            ]
        })
    });
    let copies = [
        "  en: At most {required} copies of {group}; this deck has {actual}.",
        "  ja: 「{group}」は{required}枚までです（現在{actual}枚）。",
    ];
    sizes.chain([copies.map(str::to_owned)]).collect()
}

fn number_in(line: &str, (before, after): &(String, &str)) -> Option<u32> {
    line.trim().strip_prefix(before)?.strip_suffix(after)?.parse().ok()
}

impl Basics {
    /// Reads one box of the form, which may be left empty.
    pub fn number(typed: &str) -> Result<Option<u32>> {
        let number = Some(plain_digits(typed))
            .filter(|digits| !digits.is_empty())
            .map(|digits| digits.parse())
            .transpose();
        number.map_err(|_| error!("error.whole-number", value = typed))
    }
    pub fn of(game: &Game) -> Self {
        let mut numbers: Vec<_> = shapes(game)
            .iter()
            .map(|shape| game.rules.lines().find_map(|line| number_in(line, shape)))
            .collect();
        Self { copies: numbers.pop().flatten(), sizes: numbers.as_chunks().0.into() }
    }

    /// Rewrites its lines where they stand, and puts new ones at the top of the first format.
    pub fn apply(&self, game: &mut Game) {
        let mut lines: Vec<_> = game.rules.lines().map(str::to_owned).collect();
        let is_message =
            |line: &String| line.trim().starts_with("en:") || line.trim().starts_with("ja:");
        let opener = lines
            .iter()
            .position(|line| !line.trim().is_empty() && !line.starts_with('#'))
            .filter(|&at| lines[at].starts_with("format "));
        let mut top = opener.map_or(0, |at| {
            at + 1 + lines[at + 1..].iter().take_while(|line| is_message(line)).count()
        });
        let sizes =
            (0..game.sections.len()).flat_map(|at| self.sizes.get(at).copied().unwrap_or_default());
        let numbers = sizes.chain([self.copies]);
        for ((shape, number), [en, ja]) in shapes(game).iter().zip(numbers).zip(messages(game)) {
            match (
                lines.iter().position(|line| number_in(line, shape).is_some()),
                number.map(|number| format!("{}{number}{}", shape.0, shape.1)),
            ) {
                (Some(at), Some(line)) => lines[at] = line,
                (Some(at), None) => {
                    let worded = lines[at + 1..].iter().take_while(|line| is_message(line)).count();
                    lines.drain(at..=at + worded);
                    top -= if at < top { worded + 1 } else { 0 };
                }
                (None, Some(line)) => {
                    let at = top.min(lines.len());
                    lines.splice(at..at, [line, en, ja]);
                    top += 3;
                }
                (None, None) => {}
            }
        }
        game.rules = lines.into_iter().map(|line| line + "\n").collect();
    }
}
