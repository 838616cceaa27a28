//! `plugininfo.txt`, in its three generations: counted lists, `KEY0:` lines, and tags.

use super::{counted, filled_lines};
use crate::exchange::Notes;
use crate::exchange::catalogue::{Imported, recipe};
use crate::exchange::tags::{Markup, Tag};
use crate::model::{Counter, Label, Section, SeenBy, ZoneKind, fold, limits};

const MOST_CARD_COUNTERS: usize = 8;

#[derive(Debug, Default)]
pub struct PluginInfo {
    pub name: Option<String>,
    /// The picture's name, without its ending.
    pub back: Option<String>,
    counters: Vec<Counter>,
    /// Each section, and the zone that it is loaded into if that has another name.
    sections: Vec<(String, String)>,
    zones: Vec<(String, SeenBy)>,
    phases: Vec<String>,
    card_counters: Vec<String>,
    /// What a button such as "Draw 5" draws, which is likely to be a hand.
    hand: Option<u32>,
}

/// What a line of one of the older generations declares, in the order of the counted lists.
#[derive(Clone, Copy)]
enum InfoLine {
    SharedCounter,
    Counter,
    Section,
    Zone,
    Phase,
    Other,
    Back,
}

const LISTS: [(&str, InfoLine); 9] = [
    ("GLOBALSTAT", InfoLine::SharedCounter),
    ("PLAYERSTAT", InfoLine::Counter),
    ("SUPERZONE", InfoLine::Section),
    ("ZONE", InfoLine::Zone),
    ("PHASE", InfoLine::Phase),
    ("GENERALFUNCTION", InfoLine::Other),
    ("CARDFUNCTION", InfoLine::Other),
    ("COLUMN", InfoLine::Other),
    ("CARDBACK", InfoLine::Back),
];

fn seen_by(owner: bool, others: bool) -> SeenBy {
    match (owner, others) {
        (_, true) => SeenBy::Everyone,
        (true, false) => SeenBy::Owner,
        (false, false) => SeenBy::Nobody,
    }
}

impl PluginInfo {
    pub fn read(text: &str) -> Self {
        let mut info = Self::default();
        let mut lines = filled_lines(text).peekable();
        if lines.peek().is_some_and(|line| line.parse::<usize>().is_ok()) {
            for (_, entry) in LISTS {
                for line in counted(&mut lines) {
                    let (label, rest) = line.split_once('\t').unwrap_or((line, ""));
                    info.add(entry, label, rest);
                }
            }
            return info;
        }
        for (key, rest) in lines.filter_map(|line| line.split_once(":\"")) {
            let listed = LISTS.iter().find(|list| list.0 == key.trim_end_matches(char::is_numeric));
            if let Some(&(_, entry)) = listed
                && let Some((label, rest)) = rest.split_once('"')
            {
                info.add(entry, label, rest);
            }
        }
        info.add_tagged(Markup::read(text).root());
        info
    }

    fn add(&mut self, entry: InfoLine, label: &str, numbers: &str) {
        let mut numbers = numbers.split_whitespace().map(|number| number.parse().unwrap_or(0));
        let [first, second] = [(); 2].map(|()| numbers.next().unwrap_or(0));
        let name = label.replace('_', " ");
        match entry {
            InfoLine::SharedCounter | InfoLine::Counter => {
                let shared = matches!(entry, InfoLine::SharedCounter);
                self.counters.push(Counter { name: Label::new(name), start: first, shared });
            }
            InfoLine::Section => self.sections.push((name, String::new())),
            InfoLine::Zone => self.zones.push((name, seen_by(first != 0, second != 0))),
            InfoLine::Phase => self.phases.push(name),
            InfoLine::Back => _ = self.back.get_or_insert(label.into()),
            InfoLine::Other => {}
        }
    }

    fn add_tagged(&mut self, plugin: Tag) {
        self.name = plugin.first("pluginname").map(Tag::text);
        for (tag, shared) in [("playerstat", false), ("globalstat", true)] {
            self.counters.extend(plugin.all(tag).map(|stat| Counter {
                name: Label::new(stat.value("label")),
                start: stat.value("initialvalue").parse().unwrap_or(0),
                shared,
            }));
        }
        self.sections.extend(
            plugin
                .all("deckzone")
                .map(|zone| (zone.value("label"), zone.value("gamezonetoloadto"))),
        );
        self.zones.extend(plugin.all("gamezone").map(|zone| {
            (
                zone.value("label"),
                seen_by(zone.says_yes("visibletoowner"), zone.says_yes("visibletoothers")),
            )
        }));
        let drawn = |function: Tag| {
            let label = fold(&function.value("label"));
            let count = ["draw", "deal"].iter().find_map(|verb| label.strip_prefix(verb))?;
            count
                .trim_matches(|c: char| !c.is_ascii_digit())
                .parse()
                .ok()
                .filter(|count| (4..=12).contains(count))
        };
        self.hand = plugin.all("generalfunction").filter_map(drawn).max();
        let adding = plugin
            .all("cardfunction")
            .filter(|function| function.value("kind").to_uppercase().starts_with("ADDCOUNTER"));
        // A button is labelled like "Exp +1".
        let name = |function: Tag| {
            function
                .value("label")
                .trim_end_matches(['+', '1', ' '])
                .trim_start_matches(['+', '1', ' '])
                .to_owned()
        };
        self.card_counters =
            adding.map(name).filter(|name| !name.is_empty()).take(MOST_CARD_COUNTERS).collect();
        self.phases.extend(plugin.all("phase").map(|phase| phase.value("label").replace('_', " ")));
    }

    /// Gives the game its sections and its table.
    pub fn lay_out(mut self, into: &mut Imported, notes: &mut Notes) {
        if [self.counters.len(), self.zones.len(), self.phases.len()]
            .iter()
            .any(|&n| n > limits::GAME_PARTS)
        {
            notes.problems.push(recipe::too_many("plugininfo.txt"));
        }
        self.counters.truncate(limits::GAME_PARTS);
        self.zones.truncate(limits::GAME_PARTS);
        self.phases.truncate(limits::GAME_PARTS);
        into.game.opening.hand = self.hand.unwrap_or(into.game.opening.hand);
        let table = &mut into.game.table;
        table.counters = self.counters;
        table.card_counters = self.card_counters;
        table.phases = self.phases.into_iter().map(Label::new).collect();
        // Lackey draws into the first zone, whatever it is called.
        let named_hand = self.zones.iter().position(|(name, _)| fold(name) == "hand");
        let hand =
            named_hand.or(self.zones.first().filter(|first| first.1 == SeenBy::Owner).map(|_| 0));
        for (at, (name, seen_by)) in self.zones.into_iter().enumerate() {
            let kind = if hand == Some(at) { ZoneKind::Hand } else { ZoneKind::Pile };
            table.add_zone(Label::new(name), kind, seen_by, false);
        }
        let zones = table.zones.clone();
        let zone = |name: &str| {
            zones.iter().find(|zone| zone.name.is(&fold(name))).map(|zone| zone.id.clone())
        };
        into.game.sections[0].zone = zone("deck");
        into.set_sections(self.sections.iter().map(|(name, loaded_into)| Section {
            zone: zone(loaded_into).or_else(|| zone(name)),
            ..Section::named(name)
        }));
    }
}
