//! Mistakes in calls and globals, which the source shows even where no game goes.

use std::collections::BTreeSet;

use super::Lint;
use crate::model::{closest, msg};
use crate::script::api::{MANNERS, highest_placeholder};
use crate::script::bindings::USUAL_ZONES;
use crate::script::signatures::SIGNATURES;
use crate::script::source::GlobalCall;
use crate::script::usage::{NameUse, Site};

/// The functions that take names, with each name's position among the arguments.
const NAMED_ARGUMENTS: [(&str, usize, NameUse); 24] = [
    ("count", 1, NameUse::Counts),
    ("add", 1, NameUse::Adds),
    ("gains", 0, NameUse::Adds),
    ("noted", 1, NameUse::ReadsNote),
    ("note", 1, NameUse::Notes),
    ("recall", 1, NameUse::Recalls),
    ("remember", 1, NameUse::Remembers),
    ("total", 0, NameUse::Hook),
    ("fire", 0, NameUse::Hook),
    ("having", 0, NameUse::Hook),
    ("cards", 1, NameUse::Filter),
    ("size", 1, NameUse::Filter),
    ("different", 1, NameUse::Filter),
    ("discards", 1, NameUse::Filter),
    ("searches", 1, NameUse::Filter),
    ("value_of", 1, NameUse::Value),
    ("modify", 1, NameUse::Value),
    ("say", 0, NameUse::Rule),
    ("win", 1, NameUse::Ending),
    ("move", 1, NameUse::Zone),
    ("move", 2, NameUse::Manner),
    ("deal", 3, NameUse::Manner),
    ("create", 2, NameUse::Manner),
    ("option", 0, NameUse::Option),
];

impl Lint<'_> {
    /// A pack may give one of our names to a function of its own.
    fn is_ours(&self, function: &str) -> bool {
        SIGNATURES.contains_key(function) && !self.survey.replaced.contains(function)
    }

    /// Sorts the strings of the source into names that calls use, and the rest.
    pub(super) fn read_calls(&mut self) {
        for file in self.files {
            let mut named = Vec::new();
            for call in &file.outline.calls {
                let takes = NAMED_ARGUMENTS
                    .into_iter()
                    .filter(|(function, ..)| *function == call.function.name);
                for (function, at, how) in takes {
                    match call.arguments.get(at).filter(|_| self.is_ours(function)) {
                        Some(Some(names)) => {
                            for name in names {
                                self.written.note(how, &name.name, || file.site(name));
                                named.push((name.line, name.name.as_str()));
                            }
                        }
                        Some(None) => {
                            self.computed.insert(how);
                        }
                        None => {}
                    }
                }
                if self.is_ours(&call.function.name) {
                    self.check_count(call, file.site(&call.function));
                }
            }
            let named = BTreeSet::from_iter(named);
            let loose = file
                .outline
                .strings
                .iter()
                .filter(|string| !named.contains(&(string.line, &string.name)));
            self.loose.extend(loose.map(|string| string.name.as_str()));
        }
    }

    fn check_count(
        &mut self,
        GlobalCall { function, arguments, is_open }: &GlobalCall,
        site: Site,
    ) {
        let signature = &SIGNATURES[function.name.as_str()];
        let given = arguments.len();
        if given > signature.most || given < signature.least && !is_open {
            self.found.push((
                site.clone(),
                msg!("lint.argument-count", function = signature.written, n = given),
            ));
        }
        let texts = ["prompt", "say"].iter().position(|name| *name == function.name);
        if let Some(at) = texts.filter(|_| !is_open) {
            for text in arguments.get(at).into_iter().flatten().flatten() {
                let wanted = highest_placeholder(&text.name);
                if wanted > given - at - 1 {
                    self.found.push((site.clone(), msg!("lint.no-value", n = wanted)));
                }
            }
        }
    }

    pub(super) fn check_globals(&mut self) {
        let known = &self.survey.globals;
        for (name, site) in self
            .mentions(|outline| &outline.global_reads)
            .filter(|(name, _)| !known.contains(*name))
        {
            let hint = closest(name, known.iter().map(String::as_str));
            self.found.push((site, msg!("lint.no-global", name = name, hint = hint)));
        }
        for (name, site) in self
            .mentions(|outline| &outline.global_writes)
            .filter(|(name, _)| !known.contains(*name))
        {
            self.found.push((site, msg!("lint.sets-global", name = name)));
        }
        for file in self.files {
            for (local, maker) in &file.outline.unread {
                if ["action", "effect", "question", "lasting", "token", "function"]
                    .contains(&maker.as_str())
                {
                    self.found.push((file.site(local), msg!("lint.unused", name = &local.name)));
                }
            }
        }
    }

    pub(super) fn check_conditions(&mut self) {
        for (function, site) in self.mentions(|outline| &outline.conditions) {
            if self.is_ours(function) && SIGNATURES[function].is_never_false {
                self.found.push((site, msg!("lint.never-false", function = function)));
            }
        }
    }

    /// Strings that are compared with what is printed, but are only nearly any printed value.
    pub(super) fn check_comparisons(&mut self) {
        const LONGEST_VALUE: usize = 60;
        let cards = self.cards;
        let values = cards
            .rows()
            .flat_map(|row| cards.columns().map(move |column| cards.stored(row, column)));
        let printed: BTreeSet<_> = values.filter(|value| value.len() <= LONGEST_VALUE).collect();
        let compared: Vec<_> = self.mentions(|outline| &outline.compared).collect();
        for (string, site) in &compared {
            // A script may compare in one case, or with a word of its own or a part of a value.
            let has_both_cases =
                string.contains(char::is_uppercase) && string.contains(char::is_lowercase);
            let spelt = self
                .mentions(|outline| &outline.strings)
                .filter(|(other, _)| other == string)
                .count();
            let is_own_word = spelt > compared.iter().filter(|(other, _)| other == string).count();
            if has_both_cases && !is_own_word && printed.iter().all(|value| !value.contains(string))
            {
                let hint = closest(string, printed.iter().copied());
                self.found.extend(hint.key().map(|_| {
                    (site.clone(), msg!("lint.no-printed-value", value = *string, hint = &hint))
                }));
            }
        }
    }

    /// The ids by which a player's zones may be asked for.
    pub(super) fn zone_names(&self) -> Vec<&str> {
        let game = &self.cards.game;
        let zones = game.table.zones.iter().map(|zone| zone.id.as_str());
        zones
            .chain(game.sections.iter().map(|section| section.id.as_str()))
            .chain(USUAL_ZONES)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect()
    }

    /// Names that must be one of a few.
    pub(super) fn check_arguments(&mut self) {
        let manifest = self.manifest;
        let options = manifest.options.iter().filter_map(|parts| Some(parts.first()?.0.as_str()));
        let mut found = Vec::new();
        for (how, known) in [
            (NameUse::Zone, self.zone_names()),
            (NameUse::Manner, MANNERS.into()),
            (NameUse::Option, options.collect()),
            (NameUse::Value, manifest.values.iter().map(String::as_str).collect()),
        ] {
            for (words, site) in self.written.names(how) {
                let names = if how == NameUse::Manner {
                    words.split_whitespace().collect()
                } else {
                    vec![words]
                };
                for name in names.into_iter().filter(|name| !known.contains(name)) {
                    found.push((
                        site.clone(),
                        msg!("script.no-field", name = name, known = known.join(", ")),
                    ));
                }
            }
        }
        self.found.extend(found);
        for (name, site) in self.uses(NameUse::MissingRow) {
            self.report_name(
                &name,
                &site,
                msg!("script.no-field", name = &name, known = manifest.rows.join(", ")),
            );
        }
    }
}
