//! Rules about the source tree itself: its layers, and its translations.

use std::collections::{BTreeMap, BTreeSet};

use crate::{files_under, root};

/// A module may import only from those before it, and never from one on its own row.
const ROWS: [&[&str]; 16] = [
    &["model"],
    &["query"],
    &["rules"],
    &["referee"],
    &["table"],
    &["effect", "bot"],
    &["host"],
    &["script"],
    &["games"],
    &["files", "download", "net"],
    &["lab", "photo", "store", "exchange"],
    &["input"],
    &["library"],
    &["export", "simulation", "online"],
    &["cli", "gui"],
    &["probes"],
];
const PURE_ROWS: usize = 9;

/// Each file of the product, without its tests, by its path under `src/`.
fn sources() -> Vec<(String, String)> {
    let read = |path: std::path::PathBuf| {
        let text = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        (
            path.strip_prefix(root().join("src")).unwrap().to_string_lossy().replace('\\', "/"),
            text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned(),
        )
    };
    files_under(&root().join("src"))
        .into_iter()
        .map(read)
        .filter(|(path, _)| {
            path.contains('/') && !path.contains("tests") && !path.ends_with("/testing.rs")
        })
        .collect()
}

#[test]
fn modules_import_only_from_the_rows_above() {
    let row = |module: &str| {
        ROWS.iter()
            .position(|row| row.contains(&module))
            .unwrap_or_else(|| panic!("{module} is in no row"))
    };
    for (path, text) in sources() {
        let module = path.split('/').next().unwrap();
        for used in text
            .split("crate::")
            .skip(1)
            .map(|rest| rest.split(|c: char| !c.is_alphanumeric()).next().unwrap())
        {
            assert!(used == module || row(used) < row(module), "{path} imports {used}");
        }
        let impure = ["std::fs", "std::env", "stdin", "Instant", "::now()", "rand::random"]
            .into_iter()
            .filter(|_| row(module) < PURE_ROWS)
            // The sandbox's clock can only stop a runaway script.
            .filter(|name| path != "script/sandbox.rs" || !["Instant", "::now()"].contains(name));
        let foreign = [
            ("rusqlite", "store"),
            ("iced", "gui"),
            ("mlua", "script"),
            ("ureq", "download"),
            ("iroh", "net"),
        ]
        .into_iter()
        .filter(|(_, owner)| module != *owner)
        .map(|(name, _)| name);
        for name in impure.chain(foreign) {
            assert!(
                !text.split(|c: char| !c.is_alphanumeric()).any(|word| word == name)
                    && (!name.contains(':') || !text.contains(name)),
                "{path} names {name}"
            );
        }
        let may_name_games = module == "games";
        assert!(
            may_name_games
                || !["kanon", "soccer", "potter"]
                    .iter()
                    .any(|game| text.to_lowercase().contains(game)),
            "{path} names a built-in game"
        );
    }
}

fn placeholders(message: &str) -> BTreeSet<&str> {
    message.split("{ $").skip(1).map(|rest| rest.split(' ').next().unwrap()).collect()
}

/// One language's messages, by their keys in the code.
fn messages(language: &str) -> BTreeMap<String, String> {
    let mut messages = BTreeMap::new();
    for path in files_under(&root().join("assets/text").join(language)) {
        let text = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        let text = text.replace("\n ", " ");
        for entry in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let (id, message) = entry.split_once(" = ").unwrap();
            assert_eq!(messages.insert(id.replacen('-', ".", 1), message.to_owned()), None, "{id}");
        }
    }
    messages
}

/// The names before `=` at the top level of a macro's arguments.
fn argument_names(call: &str) -> BTreeSet<&str> {
    let mut depth = 0;
    let mut names = BTreeSet::new();
    for (at, c) in call.char_indices() {
        depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
        match (depth, c) {
            (..0, _) => break,
            (0, ',') => names.extend(
                call[at + 1..]
                    .split_once(" =")
                    .map(|(name, _)| name.trim())
                    .filter(|name| name.chars().all(|c| c.is_ascii_lowercase() || c == '_')),
            ),
            _ => {}
        }
    }
    names
}

#[test]
fn every_message_is_used_and_translated_with_the_arguments_it_is_given() {
    let catalogue = messages("en");
    let translations = messages("ja");
    assert!(catalogue.keys().eq(translations.keys()));
    let mut unused: BTreeSet<_> = catalogue.keys().cloned().collect();
    for (path, text) in sources() {
        let code: String =
            text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        for call in ["msg!(", "tr!(", "error!(", "bail!("].iter().flat_map(|name| {
            code.match_indices(name)
                .filter(|(at, _)| !code[..*at].ends_with('s'))
                .map(|(at, _)| &code[at + name.len()..])
        }) {
            let Some((key, arguments)) =
                call.trim_start().strip_prefix('"').and_then(|rest| rest.split_once('"'))
            else {
                continue;
            };
            let english = catalogue.get(key).unwrap_or_else(|| panic!("{path}: no message {key}"));
            let japanese = &translations[key];
            assert_eq!(placeholders(english), argument_names(arguments), "{key}");
            assert_eq!(placeholders(english), placeholders(japanese), "{key}");
            let is_only_layout = english
                .split('{')
                .all(|part| !part.rsplit('}').next().unwrap().contains(char::is_alphabetic));
            assert!(is_only_layout || !japanese.is_ascii(), "{key} is not translated");
            unused.remove(key);
        }
    }
    let retired = std::fs::read_to_string(root().join("assets/text/en/retired.ftl")).unwrap();
    unused.retain(|key| !retired.contains(&format!("\n{} =", key.replace('.', "-"))));
    assert_eq!(unused, BTreeSet::new());
}

/// Code that only Windows compiles could break unseen, so differences are chosen with `cfg!`.
#[test]
fn no_code_is_compiled_only_for_windows() {
    for file in files_under(&root().join("src")) {
        let code = std::fs::read_to_string(&file).unwrap();
        let is_for_windows = |line: &str| {
            line.contains("#[cfg") && (line.contains("windows") || line.contains("not(unix"))
        };
        assert!(!code.lines().any(is_for_windows), "{}", file.display());
    }
}
