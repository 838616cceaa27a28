//! A query as text that filters can edit, and that may be half typed.

use std::fmt;

use super::cursor::narrow;
use super::holdings;
use super::parse::PlainTest;
use crate::model::{Catalogue, Column, HoldingField, plain_digits};

const SIGNS: [char; 5] = [':', '=', '<', '>', '!'];

/// Words with spaces between them, except within quotes and brackets; and how many brackets are open.
pub(super) fn split(text: &str) -> (Vec<&str>, usize) {
    let mut depth = 0_usize;
    let mut quoted = false;
    let is_gap = |c: char| {
        match narrow(c) {
            '"' => quoted = !quoted,
            '(' if !quoted => depth += 1,
            ')' if !quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        c.is_whitespace() && depth == 0 && !quoted
    };
    let words = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    (words, depth)
}

/// What a half-typed query asks so far: quotes and brackets are closed, and a test that still lacks
/// its value is left out.
pub fn settled(typed: &str, cards: &Catalogue) -> String {
    let mut text = typed.to_owned();
    if text.chars().filter(|&c| narrow(c) == '"').count() % 2 == 1 {
        if text.ends_with(|c| narrow(c) == '"') { _ = text.pop() } else { text.push('"') }
    }
    loop {
        let bare = text.trim_end_matches(|c: char| c.is_whitespace() || narrow(c) == '(');
        let last =
            bare.rsplit(|c: char| c.is_whitespace() || narrow(c) == '(').next().unwrap_or_default();
        let word = last.trim_end_matches(|c| SIGNS.contains(&narrow(c)));
        let is_test = word.len() < last.len() && is_field(word.trim_start_matches('-'), cards);
        let is_joiner = ["or", "and"].contains(&last) && bare.len() < text.len();
        let dangling =
            if is_test || is_joiner || last == "-" { last.len() } else { last.len() - word.len() };
        text.truncate(bare.len() - dangling);
        if dangling == 0 {
            let closing = ")".repeat(split(&text).1);
            return text + &closing;
        }
    }
}

fn is_field(word: &str, cards: &Catalogue) -> bool {
    ["owned", "is", "所持"].contains(&word)
        || holdings::field_named(word).is_some()
        || PlainTest::read(&format!("{word}:"), cards).is_some()
}

fn holding_field_of(term: &str) -> Option<HoldingField> {
    holdings::field_named(term.split_once(SIGNS)?.0)
}

/// One end of a range.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RangeEnd {
    Least,
    Most,
}

impl RangeEnd {
    fn sign(self) -> &'static str {
        match self {
            Self::Least => ">=",
            Self::Most => "<=",
        }
    }
}

/// The parts of a query, all of which must hold.
pub struct Terms<'a> {
    terms: Vec<String>,
    cards: &'a Catalogue,
}

impl<'a> Terms<'a> {
    pub fn of(typed: &str, cards: &'a Catalogue) -> Self {
        let text = settled(typed, cards);
        let (words, _) = split(&text);
        let terms = if words.iter().any(|word| word.eq_ignore_ascii_case("or")) {
            vec![format!("({})", text.trim())]
        } else {
            let is_joiner = |word: &&str| word.eq_ignore_ascii_case("and");
            words.into_iter().filter(|word| !is_joiner(word)).map(str::to_owned).collect()
        };
        Self { terms, cards }
    }

    /// The alternatives of a term such as `(set=a or set=b)`, if all are tests of this field.
    fn tests_in<'t>(&self, term: &'t str, column: Column) -> Option<Vec<(&'t str, PlainTest)>> {
        let inner = term.strip_prefix('(').and_then(|term| term.strip_suffix(')')).unwrap_or(term);
        let (words, _) = split(inner);
        let test = |alternative: &[&'t str]| {
            let &[text] = alternative else { return None };
            let test = PlainTest::read(text, self.cards)?;
            (test.column == column && test.sign != "!=").then_some((text, test))
        };
        words.split(|word| word.eq_ignore_ascii_case("or")).map(test).collect()
    }

    pub(super) fn tests(&self, column: Column) -> Vec<(&str, PlainTest)> {
        self.terms.iter().filter_map(|term| self.tests_in(term, column)).flatten().collect()
    }

    pub fn limits(&self, column: Column) -> bool {
        !self.tests(column).is_empty()
    }

    pub fn has(&self, term: &str) -> bool {
        self.terms.iter().any(|known| known == term)
    }

    /// Adds this very term, or takes it out.
    pub fn toggled(mut self, term: &str) -> Self {
        let had = self.terms.extract_if(.., |known| known == term).count();
        if had == 0 {
            self.terms.push(term.to_owned());
        }
        self
    }

    /// The term that tests this field of a holding, if there is one.
    pub fn on_holding_field(&self, field: HoldingField) -> Option<&str> {
        self.terms.iter().map(String::as_str).find(|term| holding_field_of(term) == Some(field))
    }

    /// Puts `term`, or nothing, in place of whatever tests this field of a holding.
    pub fn with_holding_term(mut self, field: HoldingField, term: Option<String>) -> Self {
        self.terms.retain(|known| holding_field_of(known) != Some(field));
        self.terms.extend(term);
        self
    }

    /// Parts the tests of fields from the words that look for a name.
    pub fn tests_and_words(self) -> (Self, String) {
        let cards = self.cards;
        let is_test = |term: &String| {
            let start = term.trim_start_matches(['(', '-']);
            start
                .split_once(SIGNS)
                .is_some_and(|(field, value)| is_field(field, cards) && !value.is_empty())
        };
        let (terms, words): (Vec<_>, Vec<_>) = self.terms.into_iter().partition(is_test);
        (Self { terms, cards }, words.join(" "))
    }

    pub fn without(&self, column: Column) -> Self {
        let others = self.terms.iter().filter(|term| self.tests_in(term, column).is_none());
        Self { terms: others.cloned().collect(), cards: self.cards }
    }

    /// Makes `test` one of the alternatives for its field, or takes it from them.
    pub fn with_value_toggled(self, test: &str) -> Self {
        let Some(new) = PlainTest::read(test, self.cards) else { return self };
        let mut tests = self.tests(new.column);
        let had = tests.extract_if(.., |(_, old)| old.value == new.value).count();
        let texts: Vec<_> =
            tests.iter().map(|(text, _)| *text).chain((had == 0).then_some(test)).collect();
        let mut edited = self.without(new.column);
        edited.terms.extend(match texts[..] {
            [] => None,
            [only] => Some(only.to_owned()),
            _ => Some(format!("({})", texts.join(" or "))),
        });
        edited
    }

    pub fn end(&self, column: Column, end: RangeEnd) -> Option<String> {
        let mut tests = self.tests(column).into_iter().map(|(_, test)| test);
        tests.find(|test| [end.sign(), "=", ":"].contains(&test.sign)).map(|test| test.value)
    }

    /// Sets the least and the most. What is not a number leaves its end open.
    pub fn with_range(&self, column: Column, ends: [&str; 2]) -> Self {
        let mut edited = self.without(column);
        let id = &self.cards.field(column).id;
        for (end, typed) in [RangeEnd::Least, RangeEnd::Most].into_iter().zip(ends) {
            let number = plain_digits(typed).parse().ok().filter(|number: &f64| number.is_finite());
            edited.terms.extend(number.map(|number| format!("{id}{}{number}", end.sign())));
        }
        edited
    }
}

/// With a space at the end, ready for more.
impl fmt::Display for Terms<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for term in &self.terms {
            write!(f, "{term} ")?;
        }
        Ok(())
    }
}
