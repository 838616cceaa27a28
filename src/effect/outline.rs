//! An effect as the choices that make it up, which menus can change.

use std::fmt;

use super::Clause;
use crate::model::{Catalogue, Choice, Role};
use crate::query::{Cursor, quoted};

/// One choice.
#[derive(Debug, Clone, PartialEq)]
pub enum Part {
    Word {
        chosen: Option<&'static str>,
        choices: Vec<&'static str>,
        is_optional: bool,
    },
    Number {
        value: i8,
        least: i8,
    },
    /// Ids of the cost field's values.
    Cost(Vec<String>),
    /// A query; empty for any card.
    Cards(String),
    /// The query for the card with this name, which need not be catalogued.
    NamedCard(String),
}

impl Part {
    pub fn cost_choices(cards: &Catalogue) -> &[Choice] {
        cards.game.field_with(Role::Cost).map_or(&[], |field| &field.values)
    }

    pub(super) fn of_query(query: &str) -> Self {
        let name = || {
            let mut cursor = Cursor::new(query.strip_prefix("name=")?).ok()?;
            let name = cursor.quoted().ok()?.unwrap_or_else(|| cursor.word().into());
            cursor.finish().ok().map(|()| name)
        };
        name().map_or_else(|| Self::Cards(query.into()), Self::NamedCard)
    }

    /// Empty for a part that is left out.
    pub(super) fn source(&self) -> String {
        match self {
            Self::Word { chosen, .. } => chosen.unwrap_or_default().into(),
            Self::Number { value, least: ..0 } => format!("{value:+}"),
            Self::Number { value, .. } => value.to_string(),
            Self::Cost(values) => values.join("+"),
            Self::Cards(text) | Self::NamedCard(text) if text.trim().is_empty() => String::new(),
            Self::Cards(query) => format!("[{query}]"),
            Self::NamedCard(name) => format!("[name={}]", quoted(name.trim())),
        }
    }
}

/// A timing, a condition or an action.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Phrase(pub Vec<Part>);

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let parts: Vec<_> =
            self.0.iter().map(Part::source).filter(|part| !part.is_empty()).collect();
        f.write_str(&parts.join(" "))
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Outline {
    pub clauses: Vec<Clause<Phrase, Phrase, Phrase>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PhraseRole {
    Timing,
    Condition(usize),
    Action(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PhraseAt {
    pub clause: usize,
    pub role: PhraseRole,
}

#[derive(Debug, Clone)]
pub enum OutlineEdit {
    /// Replaces the part at this place in the phrase.
    Set(PhraseAt, usize, Part),
    AddClause,
    /// To the clause at this place.
    AddCondition(usize),
    AddAction(usize),
    /// A timing takes its clause with it.
    Remove(PhraseAt),
}

impl Outline {
    /// Its phrases may then be empty or out of date, until a language has completed them. None if
    /// the edit is of something that is not there.
    pub fn edited(mut self, edit: OutlineEdit) -> Option<Self> {
        match edit {
            OutlineEdit::AddClause => self.clauses.push(Clause {
                timing: Phrase::default(),
                conditions: Vec::new(),
                actions: vec![Phrase::default()],
            }),
            OutlineEdit::AddCondition(at) => {
                self.clauses.get_mut(at)?.conditions.push(Phrase::default());
            }
            OutlineEdit::AddAction(at) => self.clauses.get_mut(at)?.actions.push(Phrase::default()),
            OutlineEdit::Set(at, place, part) => *self.phrase_mut(at)?.0.get_mut(place)? = part,
            OutlineEdit::Remove(at) => {
                self.phrase_mut(at)?;
                let clause = &mut self.clauses[at.clause];
                match at.role {
                    PhraseRole::Condition(place) => _ = clause.conditions.remove(place),
                    PhraseRole::Action(place) if clause.actions.len() > 1 => {
                        _ = clause.actions.remove(place);
                    }
                    PhraseRole::Timing | PhraseRole::Action(_) => {
                        _ = self.clauses.remove(at.clause);
                    }
                }
            }
        }
        Some(self)
    }

    fn phrase_mut(&mut self, at: PhraseAt) -> Option<&mut Phrase> {
        let clause = self.clauses.get_mut(at.clause)?;
        match at.role {
            PhraseRole::Timing => Some(&mut clause.timing),
            PhraseRole::Condition(place) => clause.conditions.get_mut(place),
            PhraseRole::Action(place) => clause.actions.get_mut(place),
        }
    }
}

/// As it is stored.
impl fmt::Display for Outline {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let joined = |phrases: &[Phrase], joint| {
            phrases.iter().map(Phrase::to_string).collect::<Vec<_>>().join(joint)
        };
        for (at, clause) in self.clauses.iter().enumerate() {
            write!(f, "{}{}", if at > 0 { "; " } else { "" }, clause.timing)?;
            if !clause.conditions.is_empty() {
                write!(f, " if {}", joined(&clause.conditions, " and "))?;
            }
            write!(f, ": {}", joined(&clause.actions, ", "))?;
        }
        Ok(())
    }
}
