//! What Kanon's referee says of itself.

use std::sync::{Arc, LazyLock};

use super::{Kanon, effects};
use crate::effect::{EffectLanguage, Language};
use crate::host::Playable;
use crate::model::{Game, Label, msg};
use crate::referee::{CardIndex, Description, GoldfishAim, Lesson, OptionSpec, Seat, plant};

pub(super) static DESCRIPTION: LazyLock<Arc<Description>> = LazyLock::new(|| {
    Arc::new(Description {
        options: vec![
            OptionSpec::new(
                "pay-from",
                msg!("kanon.pay-from"),
                [
                    ("field", msg!("kanon.from-field")),
                    ("hand", msg!("kanon.from-hand")),
                    ("either", msg!("kanon.from-either")),
                ],
            ),
            OptionSpec::new(
                "suit-bonus",
                msg!("kanon.suit-bonus"),
                [("once", msg!("kanon.once")), ("per-row", msg!("kanon.per-row"))],
            ),
            OptionSpec::new(
                "battle-value",
                msg!("kanon.battle-value"),
                [
                    ("opposing", msg!("kanon.by-opposing")),
                    ("attacker", msg!("kanon.by-attacker")),
                    ("own", msg!("kanon.by-own")),
                ],
            ),
            OptionSpec::new(
                "take-bonus",
                msg!("kanon.take-bonus"),
                [("always", msg!("kanon.always")), ("choice", msg!("kanon.by-choice"))],
            ),
        ],
        guide: Label {
            en: include_str!("../../../docs/games/kanon.md").into(),
            ja: include_str!("../../../docs/games/kanon.ja.md").into(),
        },
        endings: vec![
            ("K60".into(), msg!("kanon.by-points")),
            ("K61".into(), msg!("kanon.by-deck")),
            ("K62".into(), msg!("kanon.by-field")),
            ("K63".into(), msg!("kanon.by-text")),
            ("K64".into(), msg!("kanon.by-both")),
        ],
        figures: vec![
            ("win-turn".into(), msg!("lab.win-turn")),
            ("battles".into(), msg!("lab.battles")),
            ("mulligan".into(), msg!("lab.mulligans")),
            ("suit-bonus".into(), msg!("lab.suit-bonus")),
        ],
        aim: GoldfishAim::QuickWin("win-turn".into()),
        acting_types: vec!["event".into()],
        moments: vec!["kanon.scores", "kanon.tie", "kanon.gains"],
        lesson: Some(Lesson {
            decks: ["Clock Rows", "Wing Wishes"].map(String::from),
            seed: 1,
            points: vec![
                ("kanon.ask-set-up".into(), msg!("lesson.kanon-set-up")),
                ("kanon.ask-stack".into(), msg!("lesson.kanon-stack")),
                ("kanon.ask-first-pay".into(), msg!("lesson.kanon-turn-up")),
                ("kanon.ask-defender".into(), msg!("lesson.kanon-defender")),
                ("kanon.ask-pump".into(), msg!("lesson.kanon-pump")),
                ("kanon.ask-pay".into(), msg!("lesson.kanon-pay")),
                ("kanon.scores".into(), msg!("lesson.kanon-point")),
            ],
            last_move: None,
        }),
        ..Description::default()
    })
});

impl Playable for Kanon {
    const EFFECTS: Option<&'static dyn EffectLanguage> = Some(&Language::<effects::Grammar>::NEW);

    const MULLIGAN: Option<super::Move> = Some(super::Move::Mulligan);

    fn give_hand(&mut self, seat: Seat, hand: &[CardIndex]) {
        let side = &mut self.sides[seat];
        plant(hand, &mut side.hand, &mut side.deck, &mut self.dice);
    }

    fn description(_: &Game) -> Arc<Description> {
        Arc::clone(&DESCRIPTION)
    }
}
