//! What a pack's scripts declare, as plain data that any thread can read.

use std::collections::{BTreeMap, BTreeSet};

use super::grid::Grid;
use super::state::{ActionId, EffectId};
use super::usage::{NameUsage, Site};
use crate::model::{Label, Text};
use crate::referee::{Id, OptionSpec};

#[derive(Debug)]
pub struct ScriptAction {
    pub label: String,
    pub effect: EffectId,
    /// Taking it closes the menu that offered it.
    pub ends: bool,
}

#[derive(Debug)]
pub struct ScriptQuestion {
    pub prompt: String,
    pub is_secret: bool,
    /// The order of the answers matters, so it is asked even when all must be chosen.
    pub is_ordered: bool,
}

#[derive(Debug)]
pub struct ScriptLesson {
    pub decks: [String; 2],
    pub seed: u64,
    /// A prompt, label or detail as the scripts write it, and what to say when it first comes up.
    pub points: Vec<[String; 2]>,
}

#[derive(Debug)]
pub struct ScriptToken {
    pub name: String,
    pub text: String,
}

/// What a game's scenes take for granted.
#[derive(Debug, Default)]
pub struct SceneSettings {
    /// Printed values by card and field: for invented cards, and for real ones that lack some.
    pub cards: BTreeMap<String, BTreeMap<String, String>>,
    /// Cards' names, by short ones.
    pub names: BTreeMap<String, String>,
    /// The card that starts in play.
    pub start: Option<String>,
}

/// The menu that `announce` opens, and the action that closes it.
#[derive(Debug, Clone, Copy)]
pub struct Responses {
    pub menu: EffectId,
    pub pass: ActionId,
}

#[derive(Debug, Default)]
pub struct ScriptManifest {
    pub turn: Option<EffectId>,
    pub setup: Option<EffectId>,
    pub actions: Vec<ScriptAction>,
    pub questions: Vec<ScriptQuestion>,
    /// Folded.
    pub cards: BTreeSet<String>,
    /// A query for the cards that need no script.
    pub plain: Option<String>,
    /// Cards of which a deck needs many.
    pub staples: Vec<String>,
    pub endings: Vec<(Id, String)>,
    /// Each option's id and name, and then those of its values.
    pub options: Vec<Vec<(String, String)>>,
    /// The names of the rows in which cards lie in play, from the middle of the table outwards.
    pub rows: Vec<String>,
    /// By the rule that the turn is at.
    pub phases: BTreeMap<String, String>,
    pub grid: Grid,
    /// The fields that can change, and are shown on cards.
    pub values: Vec<String>,
    pub tokens: Vec<ScriptToken>,
    pub responses: Option<Responses>,
    pub scenes: SceneSettings,
    /// The rules that the declarations name.
    pub usage: NameUsage,
    /// Those of each declaration, as they were written, and where.
    pub named_cards: Vec<(Vec<String>, Site)>,
    pub lesson: Option<ScriptLesson>,
    pub japanese: BTreeMap<String, String>,
}

impl ScriptManifest {
    pub fn label(&self, english: &str) -> Label {
        Label { en: english.into(), ja: self.japanese.get(english).cloned().unwrap_or_default() }
    }

    pub fn option_specs(&self) -> Vec<OptionSpec> {
        let named = |(id, name): &(String, String)| (id.clone(), Text::Label(self.label(name)));
        let spec = |parts: &Vec<_>| {
            let (id, name) = named(parts.first()?);
            let values = parts[1..].iter().map(named);
            Some(OptionSpec { id, name, values: values.collect(), former: None })
        };
        self.options.iter().filter_map(spec).collect()
    }
}
