//! What a reader has to say of a file.

use super::{Hints, Source};
use crate::model::{Card, CardRef, Catalogue, Problem, Result, Text, error, fold, msg};

/// A line whose card is not in the catalogue. It is kept all the same.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
pub struct Unresolved {
    pub line: usize,
    pub text: String,
    pub suggestions: Vec<String>,
}

impl Unresolved {
    pub fn problem(&self, file: &str) -> Problem {
        let hint = self
            .suggestions
            .first()
            .map_or("".into(), |name| msg!("error.did-you-mean", name = name));
        Problem::new(file, self.line, msg!("import.unknown-card", card = &self.text, hint = hint))
    }
}

/// Words that could mean different cards.
#[derive(Debug, Clone, PartialEq)]
pub struct Namesakes {
    pub line: usize,
    pub text: String,
    pub choices: Vec<(CardRef, Text)>,
    pub taken: CardRef,
}

/// How the names of a folder of scans were read.
#[derive(Debug, Clone, PartialEq)]
pub struct ScanReading {
    pub pattern: String,
    /// A few files, each with its card.
    pub examples: Vec<(String, Card)>,
}

/// What a reader made of a file, for the preview.
#[derive(Debug, Clone, Default)]
pub struct Notes {
    pub encoding: Option<&'static str>,
    /// Each column's heading and meaning.
    pub columns: Vec<(String, String)>,
    /// The worksheets or games to choose from, if there are several; the one that was read is first.
    pub parts: Vec<String>,
    pub scans: Option<ScanReading>,
    pub unresolved: Vec<Unresolved>,
    pub namesakes: Vec<Namesakes>,
    pub problems: Vec<Problem>,
}

impl Notes {
    /// Each suggestion scans the catalogue, so a long list gets them only for its first lines.
    const SUGGESTION_WORK: usize = 30_000_000;
    /// More than anybody would choose from one by one. All are reported.
    pub const OFFERED_NAMESAKES: usize = 100;

    /// The unknown cards and the problems, in groups of one kind, as the kinds first came up.
    pub fn grouped(&self) -> Vec<Vec<Problem>> {
        let unknown = self.unresolved.iter().map(|card| card.problem(""));
        let mut groups = Vec::<Vec<Problem>>::new();
        for problem in unknown.chain(self.problems.iter().cloned()) {
            match groups.iter_mut().find(|group| group[0].kind() == problem.kind()) {
                Some(group) => group.push(problem),
                None => groups.push(vec![problem]),
            }
        }
        groups
    }

    pub(super) fn problem(
        &mut self,
        source: &Source,
        line: impl Into<Option<usize>>,
        message: Text,
    ) {
        self.problems.push(Problem::new(&source.name, line, message));
    }

    /// Tells of a failure that costs one file, and not the import.
    pub fn pass_over<T>(&mut self, read: Result<T>) -> Option<T> {
        read.map_err(|error| self.problems.push(error.into())).ok()
    }

    pub(super) fn unknown_card(&mut self, line: usize, name: &str, cards: &Catalogue) {
        let affordable = self.unresolved.len() * cards.len() < Self::SUGGESTION_WORK;
        self.unresolved.push(Unresolved {
            line,
            text: name.to_owned(),
            suggestions: if affordable { cards.suggestions(name) } else { Vec::new() },
        });
    }

    /// The card that was picked for these words. If there is a choice and none was made, says so.
    pub(super) fn pick(
        &mut self,
        source: &Source,
        line: usize,
        asked: CardRef,
        cards: &Catalogue,
        hints: &Hints,
    ) -> CardRef {
        let rows = cards.namesakes(&asked);
        if rows.is_empty() {
            return asked;
        }
        let text = asked.label();
        let picked = hints.picks.iter().find(|pick| pick.0 == text).map(|pick| pick.1.clone());
        if self.namesakes.iter().all(|known| known.text != text) {
            if picked.is_none() {
                self.problem(source, line, cards.explain_namesakes(&asked, &rows));
            }
            if self.namesakes.len() < Self::OFFERED_NAMESAKES {
                let choices =
                    rows.iter().map(|&row| (cards.reference(row), cards.telling_label(row)));
                let taken = cards.resolve(picked.as_ref().unwrap_or(&asked));
                let taken = cards.reference(taken.map_or(rows[0], |found| found.row));
                self.namesakes.push(Namesakes { line, text, choices: choices.collect(), taken });
            }
        }
        picked.unwrap_or(asked)
    }

    /// Records that the part at `read` was the one, and says so unless the user chose it.
    pub(super) fn took_part(
        &mut self,
        file: &str,
        mut parts: Vec<String>,
        read: usize,
        hints: &Hints,
    ) {
        parts[..=read].rotate_right(1);
        if let [read, others @ ..] = &parts[..]
            && !others.is_empty()
        {
            if hints.part.is_none() {
                let message = msg!("import.other-parts", part = read, others = Text::list(others));
                self.problems.push(Problem::new(file, None, message));
            }
            self.parts = parts;
        }
    }
}

impl Hints {
    /// The position of the part that the user asked for, if any.
    pub(super) fn wanted_part(&self, parts: &[String]) -> Result<Option<usize>> {
        let Some(wanted) = &self.part else { return Ok(None) };
        let found = parts.iter().position(|part| fold(part) == fold(wanted));
        found
            .map(Some)
            .ok_or_else(|| error!("import.no-such-part", part = wanted, known = Text::list(parts)))
    }
}
