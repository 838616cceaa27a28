//! The one error type: a message, and where in the user's input it arose.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::{Text, msg};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The failures for which a front end offers a way forward of its own.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum ErrorKind {
    #[default]
    Other,
    /// A table's cards may have been counted already: add, replace or sync?
    ImportedBefore,
    /// No column of a table is known to hold card names: which does?
    NeedsNameColumn,
    /// Several files could hold a game's cards: which does?
    NeedsPart,
    /// A link leads to the user's own network: allow its host?
    PrivateHost,
    /// The database cannot be used: restore a backup?
    Unusable,
    /// The database is gone, but its pictures or backups are there: restore one, or start afresh?
    Lost,
    /// There has never been a database at the path.
    NoDatabase,
    /// Writing a file would replace one that is worth keeping: replace it anyway?
    Protected,
    /// What an import was previewed against has changed since: preview it again?
    Stale,
    /// Whoever was reading our output has stopped.
    ClosedPipe,
}

impl ErrorKind {
    /// Whether restoring a backup is the way forward.
    pub fn calls_for_restore(self) -> bool {
        matches!(self, Self::Unusable | Self::Lost)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Error(Box<ErrorDetails>);

#[derive(Debug, Clone, PartialEq)]
struct ErrorDetails {
    kind: ErrorKind,
    text: Text,
    file: String,
    line: Option<usize>,
    /// What was typed, and the byte at which it went wrong.
    spot: Option<(String, usize)>,
    /// The answers to choose from, if it is a question.
    choices: Vec<String>,
    /// The calls of a script that led to it, the innermost first.
    traceback: Vec<String>,
}

impl Error {
    /// A file or folder that could not be read or written.
    pub fn io(path: &std::path::Path, cause: &std::io::Error) -> Self {
        use std::io::ErrorKind::{
            BrokenPipe, IsADirectory, NotFound, PermissionDenied, StorageFull,
        };
        let text = match cause.kind() {
            NotFound => msg!("error.not-found"),
            PermissionDenied => msg!("error.denied"),
            IsADirectory => msg!("error.is-folder"),
            StorageFull => msg!("store.disk-full"),
            _ => cause.to_string().into(),
        };
        let kind =
            if cause.kind() == BrokenPipe { ErrorKind::ClosedPipe } else { ErrorKind::Other };
        Self::from(text).in_file(&path.display().to_string()).of_kind(kind)
    }

    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    pub fn of_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    pub fn offering(mut self, choices: Vec<String>) -> Self {
        self.0.choices = choices;
        self
    }

    pub fn choices(&self) -> &[String] {
        &self.0.choices
    }

    pub fn with_traceback(mut self, traceback: Vec<String>) -> Self {
        self.0.traceback = traceback;
        self
    }

    pub fn traceback(&self) -> &[String] {
        &self.0.traceback
    }

    /// Names the file, unless a reader nearer the fault already did.
    pub fn in_file(mut self, file: &str) -> Self {
        if self.0.file.is_empty() {
            self.0.file = file.to_owned();
        }
        self
    }

    /// Names the file anew.
    pub fn placed_in(mut self, file: &str) -> Self {
        self.0.file = file.to_owned();
        self
    }

    pub fn on_line(mut self, line: usize) -> Self {
        self.0.line = Some(line);
        self
    }

    pub fn pointing_at(mut self, source: &str, offset: usize) -> Self {
        self.0.spot = Some((source.to_owned(), offset));
        self
    }

    /// The message with its file and line, but without the spot.
    pub fn text(&self) -> Text {
        placed(&self.0.file, self.0.line, self.0.text.clone())
    }

    /// The typed text just before the spot, and from the spot on.
    pub fn spot(&self) -> Option<(&str, &str)> {
        const REACH: usize = 120;
        let (source, offset) = self.0.spot.as_ref()?;
        let (before, after) = source.split_at_checked(*offset)?;
        let before = &before[before.ceil_char_boundary(before.len().saturating_sub(REACH))..];
        Some((before, &after[..after.floor_char_boundary(REACH)]))
    }
}

fn placed(file: &str, line: Option<usize>, text: Text) -> Text {
    match (file, line) {
        ("", None) => text,
        ("", Some(line)) => msg!("error.line", line = line, text = text),
        (file, None) => msg!("error.file", file = file, text = text),
        (file, Some(line)) => msg!("error.file-line", file = file, line = line, text = text),
    }
}

impl From<Text> for Error {
    fn from(text: Text) -> Self {
        let kind = ErrorKind::Other;
        Self(Box::new(ErrorDetails {
            kind,
            text,
            file: String::new(),
            line: None,
            spot: None,
            choices: Vec::new(),
            traceback: Vec::new(),
        }))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.text())?;
        match self.spot() {
            Some((before, after)) => {
                write!(f, "\n  {before}{after}\n  {}^", " ".repeat(before.width()))
            }
            None => Ok(()),
        }
    }
}

impl std::error::Error for Error {}

/// Something worth telling about a file that was read all the same.
#[derive(Debug, Clone, PartialEq)]
pub struct Problem {
    pub file: String,
    pub line: Option<usize>,
    pub message: Text,
}

impl Problem {
    pub fn new(file: &str, line: impl Into<Option<usize>>, message: Text) -> Self {
        Self { file: file.to_owned(), line: line.into(), message }
    }

    /// What problems of the same kind share: the key of their message.
    pub fn kind(&self) -> &str {
        self.message.key().unwrap_or_default()
    }
}

impl From<Error> for Problem {
    fn from(Error(error): Error) -> Self {
        Self { file: error.file, line: error.line, message: error.text }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        placed(&self.file, self.line, self.message.clone()).fmt(f)
    }
}
