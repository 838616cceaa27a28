//! The program's own wording: Fluent files under `assets/text/<language>/`.

use std::sync::{LazyLock, OnceLock};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use include_dir::{Dir, include_dir};

type Bundle = FluentBundle<FluentResource>;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/text");

/// Each language is parsed when it is first spoken.
static LANGUAGES: LazyLock<Vec<(&Dir, OnceLock<Bundle>)>> =
    LazyLock::new(|| FILES.dirs().map(|folder| (folder, OnceLock::new())).collect());

fn load(tag: &str, folder: &Dir) -> Bundle {
    let language: unic_langid::LanguageIdentifier = tag.parse().unwrap_or_default();
    let mut bundle = Bundle::new_concurrent(vec![language]);
    // Direction marks would end up in terminals and exported files.
    bundle.set_use_isolating(false);
    for source in folder.files().filter_map(|file| file.contents_utf8()) {
        let resource = FluentResource::try_new(source.into()).unwrap_or_else(|(sound, _)| sound);
        bundle.add_resource_overriding(resource);
    }
    bundle
}

/// Released replays and undo journals hold their numbers as text, so whatever is plainly a count selects
/// a plural. `007` stays as it is.
fn argument(text: String) -> FluentValue<'static> {
    match text.parse::<u32>() {
        Ok(count) if count.to_string() == text => count.into(),
        _ => text.into(),
    }
}

/// The message `area.name`, which is `area-name` in the files, if the language has it.
pub(super) fn word<'a>(
    tag: &str,
    key: &str,
    arguments: impl Iterator<Item = (&'a str, String)>,
) -> Option<String> {
    let (folder, bundle) = LANGUAGES.iter().find(|(folder, _)| folder.path().as_os_str() == tag)?;
    let bundle = bundle.get_or_init(|| load(tag, folder));
    let pattern = bundle.get_message(&key.replace('.', "-"))?.value()?;
    let arguments: FluentArgs = arguments.map(|(name, text)| (name, argument(text))).collect();
    Some(bundle.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::tr;

    #[test]
    fn every_file_parses() {
        for file in FILES.dirs().flat_map(Dir::files) {
            let faults = FluentResource::try_new(file.contents_utf8().unwrap().into()).err();
            assert_eq!(faults.map(|(_, faults)| faults), None, "{}", file.path().display());
        }
    }

    #[test]
    fn counts_select_plurals_and_other_digits_stay_as_typed() {
        assert_eq!(tr!("holding.total", copies = 1, printings = 2), "1 copy of 2 printings");
        assert!(tr!("card.added", card = "007").contains("007"));
    }
}
