//! What a command answers: one JSON value for scripts, lines for people, and an exit status.

use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde::{Serialize, Serializer};
use unicode_width::UnicodeWidthStr;

use super::json::{DoneJson, FilesJson, TextJson};
use crate::export::{Destination, Exports, TableFormat};
use crate::library::{Change, Library};
use crate::model::{DeckChange, Error, Progress, Result, Text, bail, tr};

/// Writes one form of a reply, so that a long one is never held whole.
type Printer = Box<dyn FnOnce(&mut dyn Write) -> std::io::Result<()>>;

pub struct Reply {
    json: Printer,
    text: Printer,
    answer_is_no: bool,
}

impl Reply {
    pub fn new(json: impl Serialize, lines: impl IntoIterator<Item: Display>) -> Self {
        Self::verbatim(json, lines.into_iter().map(|line| format!("{line}\n")).collect())
    }

    pub fn verbatim(json: impl Serialize, text: String) -> Self {
        let json = serde_json::to_vec(&json);
        Self {
            json: Box::new(move |out| out.write_all(&json?)),
            text: Box::new(move |out| out.write_all(text.as_bytes())),
            answer_is_no: false,
        }
    }

    /// A long answer, of which each entry is made only as it is printed. The JSON is an array.
    pub fn streamed(
        entries: impl Iterator<Item: Serialize> + 'static,
        mut lines: impl Iterator<Item = String> + 'static,
    ) -> Self {
        Self {
            json: Box::new(|out| Ok(serde_json::Serializer::new(out).collect_seq(entries)?)),
            text: Box::new(move |out| lines.try_for_each(|line| writeln!(out, "{line}"))),
            answer_is_no: false,
        }
    }

    /// Makes the JSON the value of `key`, which is added to the object `head`. That must have a field.
    pub fn within(self, head: impl Serialize, key: &'static str) -> Self {
        let head = serde_json::to_string(&head);
        let json = move |out: &mut dyn Write| {
            let head = head?;
            write!(out, r#"{},"{key}":"#, head.strip_suffix('}').unwrap_or(&head))?;
            (self.json)(out)?;
            write!(out, "}}")
        };
        Self { json: Box::new(json), ..self }
    }

    pub fn text(text: String) -> Self {
        Self::verbatim(TextJson { text: &text }, text.clone())
    }

    pub fn wrote(files: &[PathBuf]) -> Self {
        for file in files {
            note(tr!("export.wrote", path = file.as_path()));
        }
        let files: Vec<_> = files.iter().map(|file| file.to_string_lossy()).collect();
        Self::verbatim(FilesJson { files }, String::new())
    }

    pub fn changed(change: Change) -> Self {
        Self::done(change.what)
    }

    /// For a command whose only result is that it was done.
    pub fn done(what: impl Display) -> Self {
        note(&what);
        Self::verbatim(DoneJson { done: Some(what.to_string()) }, String::new())
    }

    /// Exit status 1, unless `yes`.
    pub fn answering(self, yes: bool) -> Self {
        Self { answer_is_no: !yes, ..self }
    }

    pub fn print(self, as_json: bool) -> Result<ExitCode> {
        let out = &mut std::io::BufWriter::new(std::io::stdout().lock());
        let printed =
            if as_json { (self.json)(out).and_then(|()| writeln!(out)) } else { (self.text)(out) };
        match printed.and_then(|()| out.flush()).map_err(|cause| Error::io(Path::new(""), &cause)) {
            Err(error) if error.kind() != crate::model::ErrorKind::ClosedPipe => Err(error),
            _ => Ok(ExitCode::from(u8::from(self.answer_is_no))),
        }
    }
}

pub fn write_out(text: &str) -> Result<()> {
    let mut out = std::io::stdout().lock();
    out.write_all(text.as_bytes())
        .and_then(|()| out.flush())
        .map_err(|cause| Error::io(Path::new(""), &cause))
}

/// A message on standard error. If nobody is listening there, there is nobody to tell.
pub fn note(message: impl Display) {
    writeln!(std::io::stderr(), "{message}").ok();
}

/// Rows with their columns lined up, in a terminal that shows Japanese at double width.
pub fn aligned<Row: AsRef<[String]>>(rows: &[Row]) -> Vec<String> {
    let mut widths = Vec::new();
    for (at, cell) in rows.iter().flat_map(|row| row.as_ref().iter().enumerate()) {
        widths.resize(widths.len().max(at + 1), 0);
        widths[at] = cell.width().min(60).max(widths[at]);
    }
    let padded = |(cell, width): (&String, &usize)| {
        format!(
            "{}{}",
            cell.replace(char::is_control, " "),
            " ".repeat(2 + width.saturating_sub(cell.width()))
        )
    };
    rows.iter()
        .map(|row| {
            row.as_ref().iter().zip(&widths).map(padded).collect::<String>().trim_end().to_owned()
        })
        .collect()
}

/// As [`aligned`], for rows that need not be made unless the lines are asked for.
pub fn aligned_later<Row: AsRef<[String]>>(
    rows: impl Iterator<Item = Row>,
) -> impl Iterator<Item = String> {
    std::iter::once_with(|| aligned(&rows.collect::<Vec<_>>())).flatten()
}

pub fn bar(share: f64) -> String {
    "#".repeat((share * 40.0).round() as usize)
}

pub fn edit_lines(changes: &[DeckChange]) -> Vec<String> {
    let row = |edit: &DeckChange| {
        [format!("{:+}", edit.change), edit.card.label(), edit.section.to_string()]
    };
    aligned(&changes.iter().map(row).collect::<Vec<_>>())
}

pub fn strings<'a>(texts: impl IntoIterator<Item = &'a Text>) -> Vec<String> {
    texts.into_iter().map(Text::to_string).collect()
}

#[derive(clap::Args)]
pub struct Force {
    #[arg(long, help = tr!("cli.force"))]
    force: bool,
}

impl Force {
    pub fn at(&self, path: impl Into<PathBuf>) -> Destination {
        Destination { path: path.into(), is_forced: self.force }
    }
}

#[derive(clap::Args)]
pub struct Output {
    #[arg(long, short, value_name = "PATH", help = tr!("cli.output"))]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Output {
    pub fn is_given(&self) -> bool {
        self.output.is_some()
    }

    /// None for standard output.
    pub fn destination(&self) -> Option<Destination> {
        let path = self.output.as_deref().filter(|path| *path != Path::new("-"));
        path.map(|path| self.force.at(path))
    }

    /// With no format given, the file's ending chooses it.
    pub fn send_table(
        &self,
        library: &Library,
        format: Option<TableFormat>,
        csv: String,
    ) -> Result<Reply> {
        let Some(to) = self.destination() else {
            if format == Some(TableFormat::Xlsx) {
                bail!("export.needs-file");
            }
            return Ok(Reply::text(csv));
        };
        let format = format.map_or_else(|| TableFormat::by_ending(&to.path), Ok)?;
        Exports::new(library).write_table(&to, format, &csv)?;
        Ok(Reply::wrote(&[to.path]))
    }

    /// `ending` is the usual one of the text's format.
    pub fn send(&self, library: &Library, ending: &str, text: String) -> Result<Reply> {
        let Some(to) = self.destination() else { return Ok(Reply::text(text)) };
        Exports::new(library).write_file(&to, ending, text.as_bytes())?;
        Ok(Reply::wrote(&[to.path]))
    }
}

/// Runs long work, showing how far it has come if a person is watching.
pub fn with_progress<T>(work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    if !std::io::stderr().is_terminal() {
        return work(progress);
    }
    let (finished, wait) = std::sync::mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while wait.recv_timeout(std::time::Duration::from_millis(250))
                == Err(std::sync::mpsc::RecvTimeoutError::Timeout)
            {
                write!(std::io::stderr(), "\r{:3.0}%", progress.share() * 100.0).ok();
            }
            write!(std::io::stderr(), "\r    \r").ok();
        });
        let _finished = finished;
        work(progress)
    })
}
