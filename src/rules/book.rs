//! A game's formats, read from the lines of its rules text.

use std::collections::BTreeMap;

use super::amount::Fraction;
use super::expression::{Condition, RuleInputs};
use super::parse::{Parser, constant};
use crate::model::{
    CardId, Catalogue, Deck, Label, Result, RuleSource, SetFormat, Text, error, fold, msg, slug,
};
use crate::query::Cursor;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    Fault,
    Advice,
}

#[derive(Debug, Clone)]
pub struct Rule {
    pub id: String,
    pub mark: RuleSource,
    pub weight: Severity,
    pub source: String,
    pub message: Label,
    pub condition: Condition,
    pub reads: RuleInputs,
}

#[derive(Debug, Clone, Default)]
pub struct Format {
    pub id: String,
    pub name: Label,
    pub(super) rules: Vec<Rule>,
    /// The ban list: the most copies allowed, by card.
    pub(super) limits: BTreeMap<CardId, u32>,
    /// It has a ban list, though perhaps only of cards that are not catalogued.
    pub(super) has_list: bool,
    /// The sets in one of which each card must have been printed; none for any.
    pub(super) sets: Option<Vec<String>>,
    parameters: BTreeMap<String, Fraction>,
}

/// The formats of one game. There is always at least one, though it may have no rules.
#[derive(Debug, Clone)]
pub struct Rulebook {
    formats: Vec<Format>,
    /// Names on a ban list that no card has.
    unknown: Vec<String>,
}

#[derive(Clone, Copy)]
enum Statement {
    Format,
    Rule(Severity),
    Message(fn(&mut Label) -> &mut String),
    Drop,
    Ban,
    Limit,
    Let,
}

const STATEMENTS: [(&str, Statement); 9] = [
    ("rule", Statement::Rule(Severity::Fault)),
    ("advice", Statement::Rule(Severity::Advice)),
    ("format", Statement::Format),
    ("ban", Statement::Ban),
    ("limit", Statement::Limit),
    ("drop", Statement::Drop),
    ("let", Statement::Let),
    ("en", Statement::Message(|label| &mut label.en)),
    ("ja", Statement::Message(|label| &mut label.ja)),
];

impl Rulebook {
    pub fn of(cards: &Catalogue) -> Result<Self> {
        Self::parse(&cards.game.rules, cards)
    }

    pub fn parse(text: &str, cards: &Catalogue) -> Result<Self> {
        let name = Label { en: "Standard".into(), ja: "スタンダード".into() };
        let mut reader = RulebookReader {
            cards,
            done: Vec::new(),
            format: Format { id: "standard".into(), name, ..Format::default() },
            named: false,
            written: Vec::new(),
            unknown: Vec::new(),
            listed: BTreeMap::new(),
            latest: None,
        };
        for (line, number) in text.lines().map(str::trim).zip(1..) {
            if !line.is_empty() && !line.starts_with('#') {
                reader.statement(line).map_err(|error| error.on_line(number))?;
            }
        }
        reader.done.push(reader.format);
        let mut book = Self { formats: reader.done, unknown: reader.unknown };
        book.add_set_formats(&cards.game.formats, reader.named);
        Ok(book)
    }

    /// Each has the rules of the written format with its id or, failing that, of the first.
    fn add_set_formats(&mut self, by_sets: &[SetFormat], first_is_named: bool) {
        let usual = self.formats[0].clone();
        for SetFormat { name, sets } in by_sets {
            let id = slug(&name.en, "-");
            let sets = Some(sets.clone());
            // Rules that name no format must not come to limit every deck's sets.
            if !first_is_named && self.formats[0].id == id {
                self.formats[0].id = "all-sets".into();
                self.formats[0].name = Label { en: "All sets".into(), ja: "全セット".into() };
            }
            match self.formats.iter_mut().find(|format| fold(&format.id) == id) {
                Some(written) => written.sets = sets,
                None => self.formats.push(Format { id, name: name.clone(), sets, ..usual.clone() }),
            }
        }
    }

    /// What may be a slip, though rules can rightly speak of cards that have yet to be typed in.
    pub fn warning(&self, cards: &Catalogue) -> Option<Text> {
        let rules = self.formats.iter().flat_map(|format| &format.rules);
        (!self.unknown.is_empty())
            .then(|| msg!("rules.unknown-listed", cards = Text::list(&self.unknown)))
            .or_else(|| {
                rules.flat_map(|rule| &rule.reads.queries).find_map(|query| query.slip(cards))
            })
    }

    pub fn formats(&self) -> &[Format] {
        &self.formats
    }

    /// A deck's own format or, if the game no longer has that one, the first.
    pub fn format_of(&self, deck: &Deck) -> Result<&Format> {
        self.format(deck.format.as_deref()).or_else(|_| self.format(None))
    }

    /// The format with this id or name, or the first.
    pub fn format(&self, id: Option<&str>) -> Result<&Format> {
        self.formats
            .iter()
            .find(|format| id.is_none_or(|id| fold(id) == fold(&format.id)))
            .or_else(|| {
                self.formats.iter().find(|format| id.is_some_and(|id| format.name.is(&fold(id))))
            })
            .ok_or_else(|| {
                let known = Text::list(self.formats.iter().map(|format| &format.id));
                error!("rules.no-format", format = id.unwrap_or_default(), known = known)
            })
    }
}

struct RulebookReader<'a> {
    cards: &'a Catalogue,
    done: Vec<Format>,
    format: Format,
    /// Whether a `format` line opened the present format.
    named: bool,
    unknown: Vec<String>,
    /// The rules written in the present format, as against inherited.
    written: Vec<(String, Severity)>,
    listed: BTreeMap<CardId, u32>,
    /// The rule that `en:` and `ja:` lines belong to; with none, they name the format.
    latest: Option<usize>,
}

impl RulebookReader<'_> {
    fn statement(&mut self, line: &str) -> Result<()> {
        let at = &mut Cursor::new(line)?;
        match at.one_of(&STATEMENTS)? {
            Statement::Format => self.open_format(at),
            Statement::Rule(weight) => self.rule(at, weight),
            Statement::Message(language) => {
                let rule = self.latest.and_then(|index| self.format.rules.get_mut(index));
                *language(rule.map_or(&mut self.format.name, |rule| &mut rule.message)) =
                    after_colon(at)?.to_owned();
                Ok(())
            }
            Statement::Drop => {
                let start = at.clone();
                let id = name(at)?;
                let index = self.format.rules.iter().position(|rule| rule.id == id);
                self.format
                    .rules
                    .remove(index.ok_or_else(|| start.error(msg!("rules.no-rule", id = id)))?);
                self.written.retain(|(written, _)| written != id);
                self.latest = None;
                at.finish()
            }
            Statement::Ban => self.list(at, 0),
            Statement::Limit => {
                let start = at.clone();
                let copies =
                    at.word().parse().map_err(|_| start.expected(msg!("query.a-number")))?;
                self.list(at, copies)
            }
            Statement::Let => self.parameter(at),
        }
    }

    fn open_format(&mut self, at: &mut Cursor) -> Result<()> {
        let start = at.clone();
        let id = name(at)?.to_owned();
        let previous = std::mem::take(&mut self.format);
        if self.named || previous.has_rules() {
            self.done.push(previous);
        }
        if self.done.iter().any(|format| fold(&format.id) == fold(&id)) {
            return Err(start.error(msg!("rules.repeated-id", id = id)));
        }
        self.written.clear();
        self.listed.clear();
        if at.eat_word("extends") {
            let start = at.clone();
            let parent = name(at)?;
            let parent = self.done.iter().find(|format| format.id == parent);
            self.format =
                parent.cloned().ok_or_else(|| start.expected(msg!("rules.an-earlier-format")))?;
        }
        self.format.name = Label::new(&id);
        self.format.id = id;
        self.named = true;
        self.latest = None;
        at.finish()
    }

    fn rule(&mut self, at: &mut Cursor, weight: Severity) -> Result<()> {
        let start = at.clone();
        let id = name(at)?.to_owned();
        if self.written.contains(&(id.clone(), weight)) {
            return Err(start.error(msg!("rules.repeated-id", id = id)));
        }
        self.written.push((id.clone(), weight));
        let mark = at.eat_one_of(&[
            ("published", RuleSource::Published),
            ("reported", RuleSource::Reported),
            ("house", RuleSource::House),
        ]);
        at.expect(":")?;
        let source = at.rest().trim().to_owned();
        let (condition, reads) = Parser::parse(at, self.cards, &self.format.parameters)?;
        let rules = &mut self.format.rules;
        // A rule replaces an inherited one with the same id, in its place.
        let index = rules
            .iter()
            .position(|rule| rule.id == id && rule.weight == weight)
            .unwrap_or(rules.len());
        let rule = Rule {
            id,
            mark: mark.unwrap_or(RuleSource::House),
            weight,
            source,
            message: Label::default(),
            condition,
            reads,
        };
        rules.splice(index..(index + 1).min(rules.len()), [rule]);
        self.latest = Some(index);
        Ok(())
    }

    fn list(&mut self, at: &mut Cursor, copies: u32) -> Result<()> {
        let typed = after_colon(at)?;
        // The list may call a card by an alias, and a printed name means every card that has it.
        let named = self.cards.named(typed);
        let Some(&first) = named.first() else {
            self.unknown.push(typed.into());
            self.format.has_list = true;
            return Ok(());
        };
        for &row in named {
            if self.cards.printed_name(row) == self.cards.printed_name(first) {
                // A list overrides what it inherits. If it names a card twice, as after a merge, the lower limit holds.
                let card = self.cards.card_id(row);
                let limit = self.listed.entry(card).or_insert(copies);
                *limit = copies.min(*limit);
                self.format.limits.insert(card, *limit);
            }
        }
        self.format.has_list = true;
        Ok(())
    }

    fn parameter(&mut self, at: &mut Cursor) -> Result<()> {
        let id = name(at)?.to_owned();
        at.expect("=")?;
        if self.format.parameters.insert(id, constant(at)?).is_some() {
            for rule in &mut self.format.rules {
                let source = &mut Cursor::new(&rule.source)?;
                let (condition, _) = Parser::parse(source, self.cards, &self.format.parameters)?;
                rule.condition = condition;
            }
        }
        at.finish()
    }
}

fn name<'a>(at: &mut Cursor<'a>) -> Result<&'a str> {
    Some(at.word()).filter(|word| !word.is_empty()).ok_or_else(|| at.expected(msg!("rules.an-id")))
}

fn after_colon<'a>(at: &mut Cursor<'a>) -> Result<&'a str> {
    at.expect(":")?;
    Some(at.rest().trim())
        .filter(|text| !text.is_empty())
        .ok_or_else(|| at.expected(msg!("query.a-value")))
}
