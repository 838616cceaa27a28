//! The conversation with a person. It moves to standard error when standard output is for JSON.

use std::fmt::Display;
use std::io::IsTerminal;

use super::reply::{note, write_out};
use crate::model::{Result, Text, fold, plain_digits, tr};

#[derive(Clone, Copy)]
pub struct Terminal {
    pub json: bool,
}

impl Terminal {
    pub fn say(self, lines: impl IntoIterator<Item: Display>) -> Result<()> {
        if self.json {
            for line in lines {
                note(line);
            }
            return Ok(());
        }
        for line in lines {
            write_out(&format!("{line}\n"))?;
        }
        Ok(())
    }

    /// The answer as it was typed; `None` once the input has ended.
    pub fn ask_verbatim(self, question: impl Display) -> Result<Option<String>> {
        self.say([question])?;
        Ok(std::io::stdin().lines().next().and_then(Result::ok))
    }

    pub fn ask(self, question: impl Display) -> Result<Option<String>> {
        Ok(self.ask_verbatim(question)?.map(|line| plain_digits(&line)))
    }

    pub fn confirms(self, question: impl Display) -> Result<bool> {
        Ok(self.ask(question)?.is_some_and(|typed| ["y", "yes"].contains(&&*fold(&typed))))
    }

    /// Whether a person is typing, and not a script.
    pub fn is_interactive(self) -> bool {
        std::io::stdin().is_terminal()
    }

    /// Clears the screen and the scrollback, which show one person's hand, and waits for the next person.
    pub fn hand_over(self, side: Text) -> Result<()> {
        const CLEAR: &str = "\x1b[H\x1b[2J\x1b[3J";
        if self.is_interactive() {
            self.ask(format_args!("{CLEAR}{}", tr!("table.pass-over", side = side)))?;
        }
        Ok(())
    }
}
