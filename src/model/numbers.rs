//! Numbers as people write them. `1.200` means what the numbers around it show.

use crate::model::plain_digits;

const CURRENCY_SIGNS: [char; 5] = ['$', '€', '£', '¥', '円'];

/// The mark before the decimals. The other one groups thousands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Decimal {
    Point,
    Comma,
}

/// What some text is, as a number. Numbers are given as Rust reads them.
#[derive(Debug, PartialEq)]
pub enum ParsedNumber {
    Not,
    Plain(String),
    /// It can be read with only this mark.
    Showing(Decimal, String),
    Either {
        point: String,
        comma: String,
    },
}

impl Decimal {
    /// The mark that these values show, unless they show both or neither.
    pub fn of<'a>(values: impl Iterator<Item = &'a str>) -> Option<Self> {
        let marked = values.filter(|value| !is_whole(value));
        let mut shown = marked.filter_map(|value| match ParsedNumber::read(value) {
            ParsedNumber::Showing(decimal, _) => Some(decimal),
            _ => None,
        });
        shown.next().filter(|&first| shown.all(|decimal| decimal == first))
    }

    pub fn marks(self) -> (char, char) {
        match self {
            Self::Point => ('.', ','),
            Self::Comma => (',', '.'),
        }
    }

    fn read(self, text: &str) -> Option<String> {
        let (decimal, thousands) = self.marks();
        let digits = text.trim_start_matches(['-', '+']);
        let sign = Some(&text[..text.len() - digits.len()]).filter(|sign| sign.len() < 2)?;
        let (whole, decimals) = digits
            .split_once(decimal)
            .map_or((digits, None), |(whole, decimals)| (whole, Some(decimals)));
        let groups: Vec<_> = whole.split([thousands, ' ', '\'', '’']).collect();
        let is_grouped = match groups[..] {
            [first, ref rest @ ..] if !rest.is_empty() => {
                (1..=3).contains(&first.len())
                    && !first.starts_with('0')
                    && rest.iter().all(|group| group.len() == 3)
            }
            _ => true,
        };
        let whole = groups.concat();
        match decimals {
            _ if !is_grouped => None,
            None => is_whole(&whole).then(|| format!("{sign}{whole}")),
            Some(decimals) => (is_whole(decimals) && (whole.is_empty() || is_whole(&whole)))
                .then(|| format!("{sign}{whole}.{decimals}")),
        }
    }
}

pub fn is_whole(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn currency_sign(text: &str) -> Option<char> {
    plain_digits(text).chars().find(|c| CURRENCY_SIGNS.contains(c))
}

impl ParsedNumber {
    pub fn read(text: &str) -> Self {
        let text = plain_digits(text);
        let text = text.trim_matches(CURRENCY_SIGNS).trim();
        match [Decimal::Point, Decimal::Comma].map(|decimal| decimal.read(text)) {
            // A spreadsheet's `1.2E+03`.
            [None, None] if text.contains("E+") || text.contains("E-") => text
                .parse()
                .ok()
                .filter(|number: &f64| number.is_finite())
                .map_or(Self::Not, |number| Self::Plain(number.to_string())),
            [None, None] => Self::Not,
            [Some(number), None] => Self::Showing(Decimal::Point, number),
            [None, Some(number)] => Self::Showing(Decimal::Comma, number),
            [Some(point), Some(comma)] if point == comma => Self::Plain(point),
            [Some(point), Some(comma)] => Self::Either { point, comma },
        }
    }
}
