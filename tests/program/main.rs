//! The `shoebox` program and its source tree, from outside. One test binary, since each links iced.

#![allow(
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::panic,
    reason = "these are tests and their helpers"
)]

mod answers;
mod building;
mod collecting;
mod collections;
mod commands;
mod durability;
mod imports;
mod keeping;
mod links;
mod namesakes;
mod online;
mod photos;
mod practice;
mod refereeing;
mod relay;
mod samples;
#[path = "../../src/download/testing.rs"]
mod server;
mod sharing;
mod source;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

/// A user with an empty folder and a database in it.
struct User {
    folder: tempfile::TempDir,
}

impl User {
    fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap() }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// All that a command prints, on either stream.
    #[track_caller]
    fn says(&self, line: &str) -> String {
        let output = self.exits(0, line);
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    }

    /// Starts from the database of the last release; see `tests/fixtures/README.md`.
    fn of_format_five() -> Self {
        let user = Self::new();
        user.write("db.sqlite", include_bytes!("../fixtures/format-5.sqlite"));
        user
    }

    fn command(&self, arguments: &[&str]) -> Command {
        // Another build can be tested, such as that for Windows.
        let program = std::env::var_os("SHOEBOX_PROGRAM");
        let mut command = Command::new(program.unwrap_or(env!("CARGO_BIN_EXE_shoebox").into()));
        command
            .current_dir(self.folder.path())
            .env("SHOEBOX_DB", "db.sqlite")
            .env("LANGUAGE", "en")
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .args(arguments);
        command
    }

    fn run_with(&self, arguments: &[&str], input: &str) -> Output {
        assert_cmd::Command::from_std(self.command(arguments)).write_stdin(input).output().unwrap()
    }

    /// Runs a command line, in which single quotes group words, and expects this exit status.
    #[track_caller]
    fn exits(&self, status: i32, line: &str) -> Output {
        let output = self.run_with(&words(line), "");
        assert_eq!(
            output.status.code(),
            Some(status),
            "{line}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        output
    }

    #[track_caller]
    fn json_exiting(&self, status: i32, line: &str) -> Value {
        serde_json::from_slice(&self.exits(status, &format!("--json {line}")).stdout).unwrap()
    }

    #[track_caller]
    fn json(&self, line: &str) -> Value {
        self.json_exiting(0, line)
    }

    /// The message of a command that must be refused.
    #[track_caller]
    fn refusal(&self, line: &str) -> String {
        String::from_utf8(self.exits(2, line).stderr).unwrap()
    }
}

fn words(line: &str) -> Vec<&str> {
    line.split('\'')
        .enumerate()
        .flat_map(
            |(at, part)| if at % 2 == 1 { vec![part] } else { part.split_whitespace().collect() },
        )
        .collect()
}

fn total(rows: &Value) -> u64 {
    rows.as_array().unwrap().iter().map(|row| row["quantity"].as_u64().unwrap()).sum()
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] })
        .collect();
    files.sort();
    files
}

/// A small PNG, all of one shade of red.
fn red_picture(shade: u8) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    let picture = image::RgbImage::from_pixel(6, 8, image::Rgb([shade, 0, 0]));
    picture.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn contains(bytes: &[u8], text: &str) -> bool {
    memchr::memmem::find(bytes, text.as_bytes()).is_some()
}

/// The value of one key in each of some objects.
fn each<'a>(rows: &'a Value, key: &str) -> Vec<&'a str> {
    rows.as_array().unwrap().iter().map(|row| row[key].as_str().unwrap()).collect()
}
