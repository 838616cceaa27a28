//! Fields of cards that are asked for and never there, or there and never asked for.

use std::collections::BTreeSet;

use super::Lint;
use crate::model::{Card, closest, msg};
use crate::script::active_fields::audience;
use crate::script::api::CHANGE;
use crate::script::source::FieldRead;
use crate::script::usage::{NameUse, Site};

/// Those that Shoebox itself gives to cards, or reads.
const OF_CARDS: [&str; 4] = ["name", "owner", "section", "starting"];
const READ_BY_SHOEBOX: [&str; 2] = ["cost", "text"];
const OF_PLAYERS: [&str; 2] = ["foe", "has"];
/// Those of places, and of what `stack` gives.
const OF_OTHERS: [&str; 5] = ["row", "column", "card", "player", "values"];
const LIBRARIES: [&str; 3] = ["math", "string", "table"];

fn words_of(filter: &str) -> impl Iterator<Item = &str> {
    filter
        .split([' ', '|'])
        .map(|word| word.trim_start_matches('-'))
        .filter(|word| !word.is_empty())
}

/// Whether a card is `starting` depends on its deck.
fn could_pass(filter: &str, fields: &BTreeSet<String>) -> bool {
    let holds = |word: &str| {
        let field = word.trim_start_matches('-');
        OF_CARDS.contains(&field) || fields.contains(field) != word.starts_with('-')
    };
    filter.split_whitespace().all(|either| either.split('|').any(holds))
}

impl<'a> Lint<'a> {
    fn reads(&self) -> impl Iterator<Item = (&'a FieldRead, Site)> + use<'a> {
        self.files.iter().flat_map(|file| {
            file.outline.field_reads.iter().map(|read| (read, file.site(&read.field)))
        })
    }

    fn card_fields(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.survey.fields.iter().map(String::as_str).chain(OF_CARDS)
    }

    fn printed_fields(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.cards.game.fields.iter().map(|field| field.id.as_str()).chain(Card::CORE)
    }

    fn is_on_a_card(&self, name: &str) -> bool {
        self.survey.fields.contains(name) || OF_CARDS.contains(&name)
    }

    fn report_absent(&mut self, name: &str, site: Site) {
        let hint = closest(name, self.card_fields().flat_map(|field| [field, audience(field).0]));
        self.found.push((site, msg!("lint.no-card-field", name = name, hint = hint)));
    }

    pub(super) fn check_fields(&mut self) {
        let before = self.found.len();
        for (name, site) in self.uses(NameUse::PrintedField) {
            if self.printed_fields().all(|id| id != name) {
                let hint = closest(&name, self.printed_fields());
                let known = self.printed_fields().collect::<Vec<_>>().join(", ");
                self.found.push((
                    site,
                    msg!("lint.no-printed-field", name = name, known = known, hint = hint),
                ));
            }
        }
        // Otherwise all that `read` would have made of that field is missing too.
        if self.found.len() == before {
            self.check_filters_and_hooks();
            self.check_missed_fields();
            self.check_unreached_fields();
            self.check_unread_fields();
        }
    }

    fn check_filters_and_hooks(&mut self) {
        let is_spelt =
            |lint: &Self, how, name: &str| lint.written.has(how, name) || lint.loose.contains(name);
        for (filter, site) in self
            .uses(NameUse::Filter)
            .into_iter()
            .filter(|(filter, _)| is_spelt(self, NameUse::Filter, filter))
            .collect::<Vec<_>>()
        {
            let site = self.spelling_of(&filter, &site);
            match words_of(&filter).find(|word| !self.is_on_a_card(word)) {
                Some(word) if !word.contains([',', '&', '+', '/']) => {
                    self.report_absent(word, site);
                }
                None if self.survey.kinds.iter().any(|fields| could_pass(&filter, fields)) => {}
                _ => self.found.push((site, msg!("lint.empty-filter", filter = &filter))),
            }
        }
        let mut hooks = self.uses(NameUse::Hook);
        hooks.retain(|(name, _)| is_spelt(self, NameUse::Hook, name));
        for (name, site) in &mut hooks {
            *site = self.spelling_of(name, site);
        }
        let through_has = self.reads().filter(|(read, _)| read.of.as_deref() == Some("has"));
        hooks.extend(through_has.map(|(read, site)| (read.field.name.clone(), site)));
        for (name, site) in hooks {
            if self.card_fields().all(|field| audience(field).0 != name) {
                self.report_absent(&name, site);
            }
        }
        for value in
            self.manifest.values.iter().filter(|value| !self.survey.fields.contains(*value))
        {
            self.report_absent(value, self.spelling_of(value, &Site::default()));
        }
    }

    /// Those that a card or a player was asked for in some game.
    fn check_missed_fields(&mut self) {
        // A name that is made up as the script runs need not be on any card.
        let is_spelt = |lint: &Self, name: &str, at: &Site| {
            lint.reads().any(|(read, site)| read.field.name == name && site.file == at.file)
        };
        for (name, site) in self.uses(NameUse::CardField) {
            // `target.foe` tells a player from a card.
            if !self.is_on_a_card(&name) && name != "foe" && is_spelt(self, &name, &site) {
                self.report_absent(&name, site);
            }
        }
        for (name, site) in self.uses(NameUse::PlaceField) {
            if !self.is_on_a_card(&name) && name != "foe" && is_spelt(self, &name, &site) {
                self.found.push((
                    site,
                    msg!("script.no-field", name = &name, known = "row, column, owner"),
                ));
            }
        }
        for (name, site) in self.uses(NameUse::PlayerField) {
            let zones = self.zone_names();
            if !self.is_on_a_card(&name) && !zones.contains(&&*name) && is_spelt(self, &name, &site)
            {
                let hint = closest(&name, zones.into_iter().chain(OF_PLAYERS));
                self.found.push((site, msg!("lint.no-player-field", name = &name, hint = hint)));
            }
        }
    }

    /// Those that nothing has anywhere. Any table may get its keys from data, so such a name is
    /// reported only if it looks like a misspelling.
    fn check_unreached_fields(&mut self) {
        let zones: Vec<_> = self.zone_names().into_iter().map(str::to_owned).collect();
        let likely: BTreeSet<_> = self
            .card_fields()
            .chain(OF_PLAYERS)
            .chain(OF_OTHERS)
            .chain(zones.iter().map(String::as_str))
            .collect();
        let written: BTreeSet<_> =
            self.mentions(|outline| &outline.field_writes).map(|(name, _)| name).collect();
        let reported: BTreeSet<_> = self.found.iter().map(|(site, _)| site.clone()).collect();
        for (FieldRead { field, of }, site) in self.reads() {
            let name = field.name.as_str();
            if written.contains(name) || reported.contains(&site) {
                continue;
            }
            if let Some(library) = of.as_deref().filter(|of| LIBRARIES.contains(of)) {
                let whole = format!("{library}.{name}");
                if !self.survey.globals.contains(&whole) {
                    let hint = closest(&whole, self.survey.globals.iter().map(String::as_str));
                    self.found.push((site, msg!("lint.no-global", name = whole, hint = hint)));
                }
                continue;
            }
            let is_known = likely.contains(name)
                || self.loose.contains(name)
                || self.printed_fields().any(|id| id == name)
                || self.card_fields().any(|field| audience(field).0 == name);
            let hint = closest(name, likely.iter().copied());
            if !is_known && hint.key().is_some() {
                self.found.push((site, msg!("lint.no-card-field", name = name, hint = hint)));
            }
        }
    }

    fn check_unread_fields(&mut self) {
        let is_printed = |read: &FieldRead, site: &Site| {
            self.survey.printed_reads.contains(&(site.clone(), read.field.name.clone()))
        };
        let filters = self.usage.names(NameUse::Filter).map(|(filter, _)| filter);
        let loose = self.loose.iter().copied().filter(|string| !string.contains(['.', '{', '?']));
        let changes: Vec<_> =
            self.manifest.values.iter().map(|value| format!("{value}{CHANGE}")).collect();
        let asked: BTreeSet<_> = self
            .reads()
            .filter(|(read, site)| !is_printed(read, site))
            .map(|(read, _)| read.field.name.as_str())
            .chain(filters.chain(loose).flat_map(words_of))
            .chain(self.usage.names(NameUse::Hook).map(|(name, _)| name))
            .chain(self.manifest.values.iter().chain(&changes).map(String::as_str))
            .chain(READ_BY_SHOEBOX)
            .collect();
        let mut found = Vec::new();
        for (name, site) in self.mentions(|outline| &outline.field_writes) {
            let hook = audience(name).0;
            let is_asked_for =
                asked.contains(name) || asked.contains(hook) || self.could_be_joined(hook);
            if self.survey.fields.contains(name) && !is_asked_for {
                found.push((
                    site,
                    msg!(
                        "lint.unread-field",
                        name = name,
                        hint = closest(
                            hook,
                            asked.iter().copied().filter(
                                |word| !word.contains([',', ':']) && !self.loose.contains(word)
                            )
                        )
                    ),
                ));
            }
        }
        self.found.extend(found);
    }
}
