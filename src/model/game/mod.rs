//! A game as data: the contents of a pack's `game.toml`.

mod booster;
mod card_size;
mod field;
mod id;
mod layout;
mod names;
mod opening;
mod parts;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

pub use booster::{Booster, Slot, SlotOutcome};
pub use card_size::CardSize;
pub use field::{Choice, FacePlace, Field, FieldKind};
pub use id::{GameId, SectionRef};
pub use layout::{Counter, Layout, Pile, SeenBy, Zone, ZoneKind};

pub use names::{SetInfo, practice_name};
pub use opening::{Mulligan, Opening, Redraw};

pub use parts::{GamePart, PartKind};
use serde::{Deserialize, Serialize};

use super::{Card, Label, Result, Role, Text, bail, fold, limits, msg, slug};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    /// The version of the pack format.
    pub format: u32,
    pub id: GameId,
    pub name: Label,
    /// The field by which rules count copies, or [`Game::COUNT_BY_CARD`].
    #[serde(default = "name_field")]
    pub count_by: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub referee: Option<String>,
    /// The game's id in OCTGN, without which no `.o8d` can be written.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub octgn_id: Option<String>,
    /// The name of its LackeyCCG plugin, which a `.dek` must give.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lackey_id: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub card_size: CardSize,
    /// Deck rules, in the rule language.
    #[serde(default)]
    pub rules: String,
    #[serde(default)]
    pub opening: Opening,
    pub sections: Vec<Section>,
    #[serde(default)]
    pub sets: Vec<SetInfo>,
    /// Fields besides the name, set and number that every card has.
    #[serde(default)]
    pub fields: Vec<Field>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub table: Layout,
    #[serde(default, skip_serializing_if = "is_default")]
    pub formats: Vec<SetFormat>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub boosters: Vec<Booster>,
    /// What to show in place of marks such as `{dra}`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub symbols: BTreeMap<String, String>,
    /// Saved queries, by name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub searches: BTreeMap<String, String>,
    /// A referee that the pack brings. In a pack's folder, these are the files in `scripts/`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub scripts: Arc<Scripts>,
    /// That referee's tests: the files in `scenes/`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub scenes: Arc<Scripts>,
}

/// Lua files, rules pages or scenes, by their names.
pub type Scripts = BTreeMap<String, String>;

fn name_field() -> String {
    "name".into()
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Section {
    pub id: String,
    pub name: Label,
    /// A query for the cards that go here when a list does not say; empty for any.
    #[serde(default, skip_serializing_if = "is_default")]
    pub admits: String,
    /// This is the game's sideboard.
    #[serde(default, skip_serializing_if = "is_default")]
    pub side: bool,
    /// The zone in which its cards start. With none, they are a pile by themselves.
    #[serde(default, skip_serializing_if = "is_default")]
    pub zone: Option<String>,
    /// Its cards belong to the table rather than to a player.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shared: bool,
    /// At a table, its cards are put into play before the first turn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub in_play: bool,
    /// At a table, so many cards are dealt from its pile into play, face down.
    #[serde(default, skip_serializing_if = "is_default")]
    pub face_down: u32,
    /// The user added it, so the program that the game came from does not know it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub added: bool,
}

/// A format that has the game's usual rules, and takes only cards that were printed in these sets.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetFormat {
    pub name: Label,
    pub sets: Vec<String>,
}

/// Where a rule comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RuleSource {
    Published,
    Reported,
    House,
}

impl From<RuleSource> for Text {
    fn from(mark: RuleSource) -> Self {
        match mark {
            RuleSource::Published => msg!("rules.published"),
            RuleSource::Reported => msg!("rules.reported"),
            RuleSource::House => msg!("rules.house"),
        }
    }
}

impl Section {
    pub fn named(name: &str) -> Self {
        let id = Some(slug(name, "-")).filter(|id| !id.is_empty()).unwrap_or_else(|| "deck".into());
        let side = matches!(id.as_str(), "side" | "sideboard" | "side-deck" | "reserve");
        Self {
            id,
            name: Label::new(name),
            admits: String::new(),
            side,
            zone: None,
            shared: false,
            in_play: false,
            face_down: 0,
            added: false,
        }
    }
}

impl Game {
    pub const FORMAT: u32 = 3;
    /// Different cards that were printed with one name each have their own copy limit.
    pub const COUNT_BY_CARD: &str = "card";

    /// A game with one section, no fields and no rules.
    pub fn blank(id: &str, name: &str) -> Self {
        let name_of_deck = Label { en: "Deck".into(), ja: "デッキ".into() };
        Self {
            format: Self::FORMAT,
            id: id.into(),
            name: Label::new(name),
            count_by: name_field(),
            referee: None,
            octgn_id: None,
            lackey_id: None,
            card_size: CardSize::default(),
            rules: String::new(),
            opening: Opening::default(),
            sections: vec![Section { name: name_of_deck, ..Section::named("deck") }],
            sets: Vec::new(),
            fields: Vec::new(),
            table: Layout::default(),
            formats: Vec::new(),
            boosters: Vec::new(),
            symbols: BTreeMap::new(),
            searches: BTreeMap::new(),
            scripts: Arc::default(),
            scenes: Arc::default(),
        }
    }

    /// Checks what the types cannot: ids, and references between the parts.
    pub fn validate(&self) -> Result<()> {
        if self.id.is_empty() || !self.id.chars().all(|c| c.is_alphanumeric() || "-_".contains(c)) {
            bail!("game.bad-id", id = &self.id);
        }
        if !(1..=limits::SECTIONS).contains(&self.sections.len())
            || self.fields.len() > limits::COLUMNS
        {
            bail!("game.bad-size", sections = limits::SECTIONS, fields = limits::COLUMNS);
        }
        let fields =
            Card::CORE.into_iter().chain(self.fields.iter().map(|field| field.id.as_str()));
        let sections = self.sections.iter().map(|section| section.id.as_str());
        let zones = self.table.zones.iter().map(|zone| zone.id.as_str());
        for ids in [fields.collect::<Vec<_>>(), sections.collect(), zones.collect()] {
            if let Some(at) =
                (0..ids.len()).find(|&at| ids[at].is_empty() || ids[..at].contains(&ids[at]))
            {
                bail!("game.repeated-id", id = ids[at]);
            }
        }
        if !Card::CORE.contains(&self.count_by.as_str())
            && self.count_by != Self::COUNT_BY_CARD
            && self.field(&self.count_by).is_none()
        {
            bail!("game.bad-key", field = &self.count_by);
        }
        for (at, one) in self.fields.iter().enumerate() {
            let is_rival =
                |other: &&Field| other.role == one.role && one.role.is_some_and(Role::is_unique);
            if let Some(other) = self.fields[..at].iter().find(is_rival) {
                bail!("game.repeated-role", one = &other.id, other = &one.id);
            }
        }
        self.validate_layout()?;
        if let Some(id) = &self.opening.section {
            self.require_section(id)?;
        }
        Ok(())
    }

    /// Without what only a host needs, or what is the user's own.
    pub fn for_a_seat(self) -> Self {
        Self { scripts: Arc::default(), scenes: Arc::default(), searches: BTreeMap::new(), ..self }
    }

    pub fn has_referee(&self) -> bool {
        self.referee.is_some() || !self.scripts.is_empty()
    }

    pub fn field(&self, id: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.id == id)
    }

    pub fn field_with(&self, role: Role) -> Option<&Field> {
        self.fields.iter().find(|field| field.role == Some(role))
    }

    /// What a card says in the field that has this role; empty if no field has it.
    pub fn value<'a>(&self, card: &'a Card, role: Role) -> &'a str {
        self.field_with(role).map_or("", |field| card.get(&field.id))
    }

    /// Gives a field a role, or none. Whichever field had that role loses it.
    pub fn set_role(&mut self, id: &str, role: Option<Role>) {
        for field in &mut self.fields {
            if field.id == id {
                field.role = role;
            } else if field.role == role && role.is_some_and(Role::is_unique) {
                field.role = None;
            }
        }
    }

    /// Gives the roles that no field has to those fields, from `first` on, whose ids suggest them.
    pub fn guess_roles(&mut self, first: usize) {
        for role in Role::ALL {
            for id in role.field_ids() {
                let is_free = !role.is_unique() || self.field_with(role).is_none();
                let mut guessable = self.fields.iter_mut().skip(first);
                if let Some(field) =
                    guessable.find(|field| field.id == *id && field.role.is_none() && is_free)
                {
                    field.role = Some(role);
                }
            }
        }
    }

    /// The game in today's format. Format 1 declared no roles, and went by the ids of fields.
    pub fn upgraded(mut self) -> Self {
        if self.format < 2 {
            self.guess_roles(0);
        }
        self.format = Self::FORMAT;
        self
    }

    /// The field that `typed` names, by id or in either language.
    pub fn field_named(&self, typed: &str) -> Option<&Field> {
        let id = slug(typed, "_");
        let name = fold(typed);
        self.field(&id).or_else(|| self.fields.iter().find(|field| field.is_called(&name)))
    }

    /// The field that `name` names, added if it is new; `None` if it cannot be added.
    pub fn field_for(&mut self, name: &str) -> Option<&mut Field> {
        let id = match self.field_named(name) {
            Some(field) => field.id.clone(),
            None => match slug(name, "_").as_str() {
                "" => return None,
                "種別" | "種類" | "タイプ" | "card_type" if self.field("type").is_none() => {
                    "type".into()
                }
                // These mean something else in queries and rules.
                id @ ("name" | "set" | "number" | "source_id" | "owned" | "is" | "card") => {
                    format!("{id}_2")
                }
                id => id.into(),
            },
        };
        if self.field(&id).is_none() && self.fields.len() < limits::COLUMNS {
            self.fields.push(Field::new(&id, Label::new(name), FieldKind::Text));
            // A heading that is the role's own name settles it at once, since tidying a card needs its type.
            let named = Role::ALL.into_iter().find(|role| role.usual_id() == id);
            if named.is_some_and(|role| self.field_with(role).is_none()) {
                self.set_role(&id, named);
            }
        }
        self.fields.iter_mut().find(|field| field.id == id)
    }

    pub fn require_field_for(&mut self, name: &str) -> Result<&mut Field> {
        self.field_for(name)
            .ok_or_else(|| super::error!("game.bad-field", name = name, limit = limits::COLUMNS))
    }

    pub fn section_index(&self, id: &str) -> Option<usize> {
        self.sections.iter().position(|section| section.id == id)
    }

    /// The section that `typed` names, by id or in either language.
    pub fn section(&self, typed: &str) -> Option<&Section> {
        let id = slug(typed, "-");
        let name = fold(typed);
        self.sections
            .iter()
            .find(|section| section.id == typed || section.id == id || section.name.is(&name))
    }

    pub fn require_section(&self, typed: &str) -> Result<&Section> {
        let known = || Text::list(self.sections.iter().map(|section| &section.id));
        self.section(typed)
            .ok_or_else(|| super::error!("game.no-section", section = typed, known = known()))
    }

    pub fn section_name(&self, id: &str) -> Text {
        self.section(id).map_or_else(|| id.into(), |section| (&section.name).into())
    }

    /// Whether a section's cards lie beside the deck, and so count toward neither its size nor its charts.
    pub fn is_side(&self, section: &str) -> bool {
        const BESIDE: [&str; 16] = [
            "side",
            "sideboard",
            "sidedeck",
            "reserve",
            "reserves",
            "spare",
            "spares",
            "aside",
            "token",
            "tokens",
            "maybe",
            "maybeboard",
            "considering",
            "さいど",
            "さいどぼーど",
            "すぺあ",
        ];
        let is_dealt_from = self.opening.section.as_deref() == Some(section);
        self.sections.iter().any(|known| known.id == section && known.side)
            || !is_dealt_from && BESIDE.contains(&fold(section).replace('-', "").as_str())
    }

    /// Puts a card's values into their stored form, and marks missing required ones as unknown.
    pub fn tidy(&self, card: &mut Card) {
        card.fields.edit_each(|id, value| {
            if let Some(field) = self.field(id)
                && let Cow::Owned(tidied) = field.tidy(value)
            {
                *value = tidied;
            }
        });
        for field in &self.fields {
            let required =
                field.required_for.iter().any(|kind| kind == self.value(card, Role::Type));
            if required && card.get(&field.id).is_empty() {
                card.set_field(&field.id, "?");
            }
        }
    }

    /// What is odd about a tidied card: a word where a number belongs, or an undeclared type.
    pub fn oddity(&self, card: &Card) -> Option<Text> {
        self.fields
            .iter()
            .filter(|field| !field.required_for.is_empty() || !field.values.is_empty())
            .find_map(|field| {
                let value = card.get(&field.id);
                if matches!(value, "" | "?" | "none") || field.choice(value).is_some() {
                    None
                } else if field.kind == FieldKind::Number && value.parse::<i32>().is_err() {
                    Some(msg!("card.not-a-number", field = &field.name, value = value))
                } else if field.role == Some(Role::Type) {
                    let known = Text::list(field.values.iter().map(|choice| &choice.id));
                    Some(msg!("card.odd-type", value = value, known = known))
                } else {
                    None
                }
            })
    }
}
