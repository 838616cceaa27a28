//! What a scripted referee says of itself.

use super::manifest::ScriptManifest;
use crate::model::{Label, Scripts, Text, msg};
use crate::referee::{Description, GoldfishAim, Lesson, ScriptedCards};

/// The figure of the turn on which a side won.
pub const WIN_TURN: &str = "win-turn";
pub const TURNS: &str = "turns";
/// Stands for a rule's id where the scripts give none, and where they fail.
pub const NO_RULE: &str = "-";

pub fn of(scripts: &Scripts, manifest: &ScriptManifest) -> Description {
    let page = |name| scripts.get(name).cloned().unwrap_or_default();
    let ending = |(rule, how): &(_, String)| (*rule, Text::Label(manifest.label(how)));
    Description {
        options: manifest.option_specs(),
        guide: Label { en: page("guide.md"), ja: page("guide.ja.md") },
        endings: manifest.endings.iter().map(ending).collect(),
        figures: vec![
            (WIN_TURN.into(), msg!("script.win-turn")),
            (TURNS.into(), msg!("script.turns")),
        ],
        aim: GoldfishAim::QuickWin(WIN_TURN.into()),
        scripted: Some(ScriptedCards {
            names: manifest.cards.clone(),
            plain: manifest.plain.clone(),
            staples: manifest.staples.clone(),
        }),
        lesson: manifest.lesson.as_ref().map(|lesson| Lesson {
            decks: lesson.decks.clone(),
            seed: lesson.seed,
            points: lesson
                .points
                .iter()
                .map(|[when, words]| (when.clone(), Text::Label(manifest.label(words))))
                .collect(),
            last_move: None,
        }),
        ..Description::default()
    }
}
