//! What a referee tells the rest of the program about its game, so that nothing else need know it.

use std::collections::BTreeSet;

use super::{Id, OptionSpec, Setup};
use crate::model::{Catalogue, Label, Role, Row, Text, msg};
use crate::query::Query;

#[derive(Debug, Clone, Default)]
pub struct Description {
    pub options: Vec<OptionSpec>,
    /// The rules of play with their ids; see [`super::guide`].
    pub guide: Label,
    /// How a game was won, for each rule that can end one.
    pub endings: Vec<(Id, Text)>,
    /// The names of the figures in a game's summary, in the order in which to show them.
    pub figures: Vec<(Id, Text)>,
    pub aim: GoldfishAim,
    pub lineup: Option<Lineup>,
    /// The field that two turned-up cards must share for a check to succeed, in a game with checks.
    pub checked_field: Option<String>,
    /// The card types that do nothing without a scripted effect.
    pub acting_types: Vec<String>,
    /// For a referee that takes no card unless its scripts know it.
    pub scripted: Option<ScriptedCards>,
    /// The keys of the log's messages at which a person would want the game to pause.
    pub moments: Vec<&'static str>,
    pub lesson: Option<Lesson>,
}

/// A guided first game, between two of a game's own decks. `greedy` suggests each move.
#[derive(Debug, Clone)]
pub struct Lesson {
    pub decks: [String; 2],
    /// With it, following the suggestions soon meets every point.
    pub seed: u64,
    /// What to explain when the prompt, a pause or an offered move first has this [`Text::wording`].
    pub points: Vec<(String, Text)>,
    /// The key of a move that the learner must have made before the lesson ends.
    pub last_move: Option<&'static str>,
}

#[derive(Debug, Clone)]
pub struct ScriptedCards {
    /// Folded.
    pub names: BTreeSet<String>,
    /// A query for the cards that need no script.
    pub plain: Option<String>,
    /// Cards of which a deck needs many, if its others are to be played.
    pub staples: Vec<String>,
}

/// What makes a game against the goldfish a good one.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum GoldfishAim {
    #[default]
    HighScore,
    /// Winning soon; this figure is the turn of the win.
    QuickWin(Id),
}

/// Where the cards of one section start, in a game that begins with some on the table.
#[derive(Debug, Clone)]
pub struct Lineup {
    pub section: String,
    pub places: Vec<LineupPlace>,
    /// The rest of the table, where the other side starts.
    pub beyond: Vec<Area>,
}

/// Left, top, width and height, as shares of the table.
pub type Area = [f32; 4];

#[derive(Debug, Clone)]
pub struct LineupPlace {
    pub id: String,
    pub name: Text,
    pub area: Area,
    /// A query for the cards that may start here.
    pub admits: String,
}

impl Lineup {
    pub fn place_ids(&self) -> impl Iterator<Item = &str> {
        self.places.iter().map(|place| place.id.as_str())
    }
}

impl Description {
    /// The most games for one comparison while tuning. A scripted game is far slower to play.
    pub fn games_to_tune_with(&self) -> u64 {
        if self.scripted.is_some() { 600 } else { 2_000 }
    }

    /// Whether a deck with an [unscripted](Self::is_unscripted) card is refused. Otherwise that
    /// card plays as a blank.
    pub fn refuses_unscripted(&self) -> bool {
        self.scripted.is_some()
    }
    pub fn ending(&self, rule: Id) -> Text {
        let known = self.endings.iter().find(|(id, _)| *id == rule);
        known.map_or_else(|| rule.as_str().into(), |(_, how)| how.clone())
    }

    /// Whether a card has something to do but no scripted effect, and so plays as a blank or not at all.
    pub fn is_unscripted(&self, cards: &Catalogue, row: Row) -> bool {
        if let Some(ScriptedCards { names, plain, .. }) = &self.scripted {
            let is_plain = |query: &String| {
                Query::parse(query, cards).is_ok_and(|query| query.matches(cards, row))
            };
            return !names.contains(cards.folded_name(row))
                && !plain.as_ref().is_some_and(is_plain);
        }
        let acts = self.acting_types.iter().any(|kind| kind == cards.value(row, Role::Type));
        cards.value(row, Role::Effect).is_empty()
            && (acts || !cards.value(row, Role::Text).is_empty())
    }

    pub fn blanks(&self, setup: &Setup) -> Vec<Label> {
        let cards = setup.catalogue();
        let blanks = cards.rows().filter(|&row| self.is_unscripted(&cards, row));
        blanks.map(|row| cards.title(row)).collect()
    }

    pub fn blank_warning(&self, setup: &Setup) -> Option<Text> {
        let blanks = self.blanks(setup);
        (!blanks.is_empty()).then(|| msg!("table.unscripted", cards = Text::list(&blanks)))
    }
}
