//! What has happened in a game, as both sides saw it.

use serde::{Deserialize, Serialize};

use crate::model::Text;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LogEntry {
    /// How many moves had been made, counting the one that caused this.
    pub after: usize,
    pub rule: String,
    pub text: Text,
}

#[derive(Debug, Clone, Default)]
pub struct Log {
    /// Absent in simulations, which then pay nothing for wording.
    entries: Option<Vec<LogEntry>>,
    moves: usize,
}

impl Log {
    pub fn silent() -> Self {
        Self::default()
    }

    pub fn kept() -> Self {
        Self { entries: Some(Vec::new()), moves: 0 }
    }

    pub fn is_kept(&self) -> bool {
        self.entries.is_some()
    }

    #[inline]
    pub fn say(&mut self, rule: &str, text: impl FnOnce() -> Text) {
        if self.is_kept() {
            self.write(rule, text);
        }
    }

    /// Out of line, so that wording does not weigh on the code that simulations run.
    #[cold]
    #[inline(never)]
    fn write(&mut self, rule: &str, text: impl FnOnce() -> Text) {
        let entry = LogEntry { after: self.moves, rule: rule.to_owned(), text: text() };
        self.entries.get_or_insert_default().push(entry);
    }

    pub(super) fn next_move(&mut self) {
        self.moves += 1;
    }

    pub fn entries(&self) -> &[LogEntry] {
        self.entries.as_deref().unwrap_or_default()
    }
}
