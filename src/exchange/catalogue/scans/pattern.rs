//! A pattern such as `{set}/{number}_{name}`, by which the path of a scan gives its card's values.

use regex_lite::Regex;

use crate::exchange::is_picture;
use crate::model::{Result, Text, bail, error, limits};

/// In a pattern, any run of these stands for any run of them.
const GAPS: [char; 4] = [' ', '_', '-', '.'];
const LETTER: &str = r"[^ _.\-]";
const IGNORED: &str = "skip";

/// For one folder, or for the file's name without its ending.
struct PartPattern {
    regex: Regex,
    /// What each group of the regex fills.
    headings: Vec<String>,
}

impl PartPattern {
    fn parse(pattern: &str) -> Result<Self> {
        let mut regex = String::from("(?i)^");
        let mut headings = Vec::new();
        let mut rest = pattern;
        let mut follows_field = false;
        while let Some(next) = rest.chars().next() {
            if next == '{' {
                let (heading, after) =
                    rest[1..].split_once('}').ok_or_else(|| error!("import.pattern-brace"))?;
                let is_alone = rest.len() == pattern.len() && after.is_empty();
                regex += &match heading.trim().to_lowercase().as_str() {
                    _ if is_alone => "(.+)".into(),
                    "name" => "(.+?)".into(),
                    "number" if follows_field => format!(r"(\d{LETTER}*)"),
                    "number" => format!(r"({LETTER}*\d{LETTER}*)"),
                    _ => format!("({LETTER}+?)"),
                };
                headings.push(heading.trim().to_owned());
                rest = after;
            } else if GAPS.contains(&next) {
                regex += r"[ _.\-]+";
                rest = rest.trim_start_matches(GAPS);
            } else {
                regex += &regex_lite::escape(&rest[..next.len_utf8()]);
                rest = &rest[next.len_utf8()..];
            }
            follows_field = next == '{';
        }
        let regex = Regex::new(&(regex + "$")).map_err(|cause| Text::from(cause.to_string()))?;
        Ok(Self { regex, headings })
    }

    fn read<'a>(&'a self, name: &'a str) -> Option<impl Iterator<Item = (&'a str, &'a str)>> {
        let groups = self.regex.captures(name)?;
        let value = move |(heading, at): (&'a String, usize)| {
            Some((heading.as_str(), groups.get(at)?.as_str()))
        };
        Some(
            self.headings
                .iter()
                .zip(1..)
                .filter_map(value)
                .filter(|(heading, _)| *heading != IGNORED),
        )
    }
}

pub struct Pattern {
    /// The nearest first.
    folders: Vec<PartPattern>,
    file: PartPattern,
}

impl Pattern {
    pub fn parse(pattern: &str) -> Result<Self> {
        if pattern.len() > limits::PATTERN_BYTES {
            bail!("import.pattern-long", limit = limits::PATTERN_BYTES);
        }
        let pattern = pattern.trim();
        let pattern = pattern
            .rsplit_once('.')
            .filter(|_| is_picture(pattern.as_ref()))
            .map_or(pattern, |(stem, _)| stem);
        let mut parts = pattern.rsplit(['/', '\\']);
        let file = PartPattern::parse(parts.next().unwrap_or_default())?;
        let folders = parts.map(PartPattern::parse).collect::<Result<Vec<_>>>()?;
        let gives_name = |part: &PartPattern| {
            part.headings.iter().any(|heading| heading.eq_ignore_ascii_case("name"))
        };
        if !gives_name(&file) && !folders.iter().any(gives_name) {
            bail!("import.pattern-name");
        }
        Ok(Self { folders, file })
    }

    /// The headings and values in a file's name, if it fits.
    pub fn read_name<'a>(&'a self, stem: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
        Some(self.file.read(stem)?.collect())
    }

    /// Those in whichever of its folders fit. The nearest comes last in `folders`.
    pub fn read_folders<'a>(&'a self, folders: &[&'a str]) -> Vec<(&'a str, &'a str)> {
        let read = self
            .folders
            .iter()
            .zip(folders.iter().rev())
            .filter_map(|(pattern, folder)| pattern.read(folder));
        read.flatten().collect()
    }
}
