//! What a pack's scripts declare, as plain data that any thread can read.

use std::collections::{BTreeMap, BTreeSet};

use super::state::PreparedLine;
use super::state::{EffectId, ScriptState, ScriptValue};
use crate::model::{Label, Text, msg};
use crate::referee::{CardIndex, Id, OptionSpec, Seat};
use crate::table::PieceId;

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

/// Puts a script's words and values into text that names no card which its readers have not seen.
#[derive(Clone, Copy)]
pub struct ScriptWording<'a> {
    pub manifest: &'a ScriptManifest,
    pub state: &'a ScriptState,
    pub names: &'a [Text; 2],
    pub lines: &'a [PreparedLine],
    /// Both players, if not given.
    pub reader: Option<Seat>,
}

impl ScriptWording<'_> {
    /// `{1}` in the template stands for the first value.
    pub fn fill(&self, template: &str, values: &[ScriptValue]) -> Text {
        let numbered = values.iter().zip(1_u8..);
        let args = numbered.map(|(value, at)| (at.to_string().into(), self.value(value)));
        Text::Template { template: self.manifest.label(template), args: args.collect() }
    }

    pub fn value(&self, value: &ScriptValue) -> Text {
        match value {
            ScriptValue::Nil => "".into(),
            ScriptValue::Flag(true) => msg!("script.yes"),
            ScriptValue::Flag(false) => msg!("script.no"),
            ScriptValue::Number(number) => (*number).into(),
            ScriptValue::Word(word) => Text::Label(self.manifest.label(word)),
            ScriptValue::Card(piece) => self.cards(&[*piece]),
            ScriptValue::Player(seat) => self.names[*seat].clone(),
            ScriptValue::List(values) => {
                match values.iter().map(ScriptValue::card).collect::<Option<Vec<_>>>() {
                    Some(pieces) => self.cards(&pieces),
                    None => Text::list(values.iter().map(|value| self.value(value))),
                }
            }
        }
    }

    pub fn knows(&self, piece: PieceId) -> bool {
        let table = &self.state.table;
        self.reader.map_or(table.is_seen_by_all(piece), |seat| table.is_seen(piece, seat.into()))
    }

    /// Each name once with its copies, and then how many are unseen.
    pub fn cards(&self, pieces: &[PieceId]) -> Text {
        let mut named = Vec::<(&Label, CardIndex, usize)>::new();
        let mut unseen = 0_usize;
        for &piece in pieces {
            let card = self.state.table[piece].card.as_ref().filter(|_| self.knows(piece));
            let Some(card) = card else {
                unseen += 1;
                continue;
            };
            match named.iter_mut().find(|(name, ..)| **name == card.name) {
                Some((.., copies)) => *copies += 1,
                None => named.push((&card.name, self.lines[self.state.table.line(piece)].card, 1)),
            }
        }
        let named = named.into_iter().map(|(name, card, copies)| match copies {
            1 => card.named(name.clone()),
            _ => msg!("script.copies", card = card.named(name.clone()), n = copies),
        });
        Text::list(named.chain((unseen > 0).then(|| msg!("script.unseen", n = unseen))))
    }

    /// A card's counters, such as "2 damage".
    pub fn counters(&self, piece: PieceId) -> Vec<Text> {
        let counted = |(name, count): (&String, &i32)| {
            msg!("script.counter", n = *count, name = &self.manifest.label(name))
        };
        self.state.table[piece].state.counters.iter().map(counted).collect()
    }
}
