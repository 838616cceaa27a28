//! Finding the names that scripts get wrong, which Lua would pass over in silence.
//!
//! The source shows names in code that no game reached, and the games show names that are made up
//! as the scripts run. A name is reported only if neither could explain it.

mod calls;
mod fields;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::interpreter::{self, Survey};
use super::manifest::ScriptManifest;
use super::source::{self, Mention, SourceFile, SourceOutline};
use super::usage::{NameUsage, NameUse, Site};
use crate::model::{Catalogue, Error, Result, Text, closest, fold, msg};
use crate::referee::guide::{self, Block};

pub struct Lint<'a> {
    cards: &'a Catalogue,
    files: &'a [SourceFile],
    manifest: &'a ScriptManifest,
    survey: &'a Survey,
    /// Both what is written out in calls and what was seen.
    usage: NameUsage,
    /// Only what is written out in calls.
    written: NameUsage,
    /// The uses for which some call does not write the name out.
    computed: BTreeSet<NameUse>,
    /// Strings that could reach any call, by way of a variable.
    loose: BTreeSet<&'a str>,
    found: Vec<(Site, Text)>,
}

/// The mistakes in a game's scripts, by file and line, and what they printed. `seen` is from games.
pub fn mistakes(cards: &Catalogue, seen: NameUsage) -> Result<(Vec<Error>, Vec<String>)> {
    let scripts = &cards.game.scripts;
    let files = source::files(scripts)?;
    let manifest: Arc<ScriptManifest> = interpreter::manifest(scripts)?;
    let survey = interpreter::survey(cards)?;
    let mut lint = Lint {
        cards,
        files: &files,
        manifest: &manifest,
        survey: &survey,
        usage: NameUsage::default(),
        written: NameUsage::default(),
        computed: BTreeSet::new(),
        loose: BTreeSet::new(),
        found: Vec::new(),
    };
    lint.read_calls();
    for usage in [lint.written.clone(), manifest.usage.clone(), survey.usage.clone(), seen] {
        lint.usage.absorb(usage);
    }
    lint.found.extend(lint.usage.mistakes.clone());
    lint.check_globals();
    lint.check_arguments();
    lint.check_conditions();
    lint.check_comparisons();
    lint.check_fields();
    lint.check_stores();
    lint.check_rules();
    lint.check_cards();
    let Lint { mut found, usage, .. } = lint;
    found.sort_by(|one, other| one.0.cmp(&other.0));
    found.dedup();
    Ok((found.into_iter().map(|(site, text)| site.error(text)).collect(), usage.printed))
}

impl<'a> Lint<'a> {
    fn mentions(
        &self,
        part: fn(&SourceOutline) -> &Vec<Mention>,
    ) -> impl Iterator<Item = (&'a str, Site)> + use<'a> {
        self.files.iter().flat_map(move |file| {
            part(&file.outline).iter().map(|mention| (mention.name.as_str(), file.site(mention)))
        })
    }

    /// Where a name is spelt, which may be far from where it was seen in use.
    fn spelling_of(&self, name: &str, seen_at: &Site) -> Site {
        let spelt = self
            .mentions(|outline| &outline.strings)
            .chain(self.mentions(|outline| &outline.field_writes));
        let sites = spelt.filter(|(spelt, _)| *spelt == name).map(|(_, site)| site);
        let distance = |site: &Site| {
            (site.file != seen_at.file, site.line < seen_at.line, site.line.abs_diff(seen_at.line))
        };
        sites.min_by_key(distance).unwrap_or_else(|| seen_at.clone())
    }

    /// The names that are used in this way, each with where it is spelt.
    fn uses(&self, how: NameUse) -> Vec<(String, Site)> {
        self.usage.names(how).map(|(name, site)| (name.into(), site.clone())).collect()
    }

    fn report_name(&mut self, name: &str, seen_at: &Site, mistake: Text) {
        self.found.push((self.spelling_of(name, seen_at), mistake));
    }

    /// Whether `..` could have made the name.
    fn could_be_joined(&self, name: &str) -> bool {
        let mut affixes = self.files.iter().flat_map(|file| &file.outline.affixes);
        affixes.any(|affix| affix.len() > 1 && (name.starts_with(affix) || name.ends_with(affix)))
    }

    /// Counters and notes that are only ever read, or only ever written.
    fn check_stores(&mut self) {
        let counters = &self.cards.game.table.counters;
        let declared: Vec<_> = counters.iter().map(|counter| counter.name.en.as_str()).collect();
        for (reads, writes, [reader, writer], given) in [
            (NameUse::Counts, NameUse::Adds, ["count", "add"], &declared[..]),
            (NameUse::ReadsNote, NameUse::Notes, ["noted", "note"], &[]),
            (NameUse::Recalls, NameUse::Remembers, ["recall", "remember"], &[]),
        ] {
            for (how, other) in [(reads, writes), (writes, reads)] {
                for (name, site) in self.uses(how) {
                    let could_reach = self.computed.contains(&other)
                        && (self.loose.contains(&*name) || self.could_be_joined(&name));
                    if self.usage.has(other, &name) || given.contains(&&*name) || could_reach {
                        continue;
                    }
                    let others = self.usage.names(other).map(|(name, _)| name);
                    let hint = closest(&name, others.chain(given.iter().copied()));
                    let mistake = if how == reads {
                        msg!(
                            "lint.only-read",
                            name = &name,
                            reader = reader,
                            writer = writer,
                            hint = hint
                        )
                    } else {
                        msg!(
                            "lint.only-written",
                            name = &name,
                            reader = reader,
                            writer = writer,
                            hint = hint
                        )
                    };
                    self.report_name(&name, &site, mistake);
                }
            }
        }
    }

    fn check_rules(&mut self) {
        let id = |block| if let Block::Rule { id, .. } = block { Some(id) } else { None };
        let page = self.cards.game.scripts.get("guide.md").map_or("", String::as_str);
        let rules: Vec<_> = guide::blocks(page).into_iter().filter_map(id).collect();
        for (rule, site) in [self.uses(NameUse::Rule), self.uses(NameUse::Ending)].concat() {
            if !page.is_empty() && !rules.contains(&rule) {
                self.report_name(
                    &rule,
                    &site,
                    msg!(
                        "lint.no-rule",
                        rule = &rule,
                        hint = closest(&rule, rules.iter().map(String::as_str))
                    ),
                );
            }
        }
        let endings = &self.manifest.endings;
        for (rule, site) in self.uses(NameUse::Ending) {
            let is_a_rule = page.is_empty() || rules.contains(&rule);
            if is_a_rule && !endings.is_empty() && endings.iter().all(|(id, _)| id.as_str() != rule)
            {
                self.report_name(&rule, &site, msg!("lint.no-ending", rule = &rule));
            }
        }
    }

    fn check_cards(&mut self) {
        let cards = self.cards;
        let is_a_card = |name: &&String| {
            cards.named(name).iter().any(|&row| cards.folded_name(row) == fold(name))
        };
        for (names, site) in &self.manifest.named_cards {
            let (known, unknown): (Vec<_>, Vec<_>) = names.iter().partition(is_a_card);
            // A list may have two spellings of one name, as the game's sources do.
            let is_alone = |name: &&String| {
                closest(name, known.iter().map(|name| name.as_str())).key().is_none()
            };
            for name in unknown.into_iter().filter(is_alone) {
                let hint = closest(name, cards.rows().map(|row| cards.name(row)));
                self.report_name(name, site, msg!("lint.no-card", name = name, hint = hint));
            }
        }
    }
}

impl SourceFile {
    fn site(&self, mention: &Mention) -> Site {
        Site { file: self.name.clone(), line: mention.line }
    }
}
