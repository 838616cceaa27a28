//! A script's words and values as text.

use super::grid::{GridPlace, PlaceId};
use super::manifest::ScriptManifest;
use super::prepared::PreparedLine;
use super::state::{ScriptState, ScriptValue};
use crate::model::{Label, Text, msg};
use crate::referee::{CardIndex, Seat};
use crate::table::PieceId;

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
            ScriptValue::Place(place) => self.place(*place),
            ScriptValue::List(values) => {
                match values.iter().map(ScriptValue::card).collect::<Option<Vec<_>>>() {
                    Some(pieces) => self.cards(&pieces),
                    None => Text::list(values.iter().map(|value| self.value(value))),
                }
            }
        }
    }

    /// "Front 2".
    pub fn short_place(&self, place: PlaceId) -> Text {
        let GridPlace { row, column, .. } = self.manifest.grid.locate(place);
        msg!(
            "script.tally",
            name = &self.manifest.label(&self.manifest.grid.rows[row]),
            n = column + 1
        )
    }

    /// It says whose, unless that is the player whose move it is about.
    pub fn place(&self, place: PlaceId) -> Text {
        let speaker = self.reader.or(self.state.frames.last().map(|frame| frame.you));
        match self.manifest.grid.locate(place).owner.filter(|&owner| Some(owner) != speaker) {
            Some(owner) => msg!(
                "script.detailed",
                card = self.short_place(place),
                details = self.names[owner].clone()
            ),
            None => self.short_place(place),
        }
    }

    pub fn knows(&self, piece: PieceId) -> bool {
        let table = &self.state.table;
        self.reader.map_or(table.is_seen_by_all(piece), |seat| table.is_seen(piece, seat.into()))
    }

    /// Each name once with its copies, and then how many are unseen.
    pub fn cards(&self, pieces: &[PieceId]) -> Text {
        let mut named = Vec::<(&Label, Option<CardIndex>, usize)>::new();
        let mut unseen = 0_usize;
        for &piece in pieces {
            let card = self.state.table[piece].card.as_ref().filter(|_| self.knows(piece));
            let Some(card) = card else {
                unseen += 1;
                continue;
            };
            match named.iter_mut().find(|(name, ..)| **name == card.name) {
                Some((.., copies)) => *copies += 1,
                None => {
                    named.push((&card.name, self.lines[self.state.table.line(piece)].card(), 1));
                }
            }
        }
        let named = named.into_iter().map(|(name, card, copies)| {
            let name = card.map_or_else(|| name.into(), |card| card.named(name.clone()));
            if copies == 1 { name } else { msg!("script.copies", card = name, n = copies) }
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
