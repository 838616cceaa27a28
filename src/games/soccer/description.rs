//! What the soccer referee says of itself.

use std::sync::{Arc, LazyLock};

use super::PitchZone;
use crate::model::{Label, Text, msg};
use crate::referee::{Description, GoldfishAim, Lesson, Lineup, LineupPlace, OptionSpec, Seat};

pub(super) static DESCRIPTION: LazyLock<Arc<Description>> = LazyLock::new(|| {
    Arc::new(Description {
        options: vec![
            OptionSpec::new(
                "marker-cards",
                msg!("soccer.marker-cards"),
                [("two", msg!("soccer.two-cards")), ("one", msg!("soccer.one-card"))],
            ),
            OptionSpec::new(
                "goldfish-skill",
                msg!("soccer.goldfish-skill"),
                ["4", "3", "5"].map(|skill| (skill, skill.into())),
            ),
            OptionSpec::new(
                "half-time-hand",
                msg!("soccer.half-time-hand"),
                [("exact", msg!("soccer.hand-exact")), ("kept", msg!("soccer.hand-kept"))],
            )
            .formerly("kept"),
            OptionSpec::new(
                "action-card",
                msg!("soccer.action-card"),
                [
                    ("face-down", msg!("soccer.card-face-down")),
                    ("face-up", msg!("soccer.card-face-up")),
                ],
            )
            .formerly("face-up"),
            OptionSpec::new(
                "cross-bonus",
                msg!("soccer.cross-bonus"),
                [("2", "+2".into()), ("0", msg!("soccer.no-bonus"))],
            )
            .formerly("0"),
        ],
        guide: Label {
            en: include_str!("../../../docs/games/superstar-soccer.md").into(),
            ja: include_str!("../../../docs/games/superstar-soccer.ja.md").into(),
        },
        endings: vec![("S35".into(), msg!("soccer.by-goals"))],
        figures: vec![
            ("goals".into(), msg!("lab.goals")),
            ("flank-goals".into(), msg!("lab.flank-goals")),
            ("duels".into(), msg!("lab.duels")),
            ("duels-won".into(), msg!("lab.duels-won")),
            ("first-goal".into(), msg!("lab.first-goal")),
            ("first-half".into(), msg!("lab.first-half")),
            ("idle-turns".into(), msg!("lab.idle-turns")),
            ("second-half".into(), msg!("lab.second-half")),
        ],
        aim: GoldfishAim::HighScore,
        lineup: Some(own_half()),
        checked_field: Some("ball".into()),
        acting_types: vec!["event".into(), "special".into()],
        scripted: None,
        moments: vec!["soccer.goal", "soccer.time-passes", "soccer.last-turn", "soccer.half-time"],
        lesson: Some(Lesson {
            decks: ["Saltmarsh Passing", "Quarry Counter"].map(String::from),
            seed: 222,
            points: vec![
                ("soccer.ask-line-up".into(), msg!("lesson.soccer-line-up")),
                ("soccer.ask-move".into(), msg!("lesson.soccer-move")),
                ("soccer.ask-mark".into(), msg!("lesson.soccer-mark")),
                ("soccer.ask-act".into(), msg!("lesson.soccer-act")),
                ("soccer.overreach-risk".into(), msg!("lesson.soccer-ability")),
                ("soccer.ask-guess".into(), msg!("lesson.soccer-guess")),
                ("soccer.time-passes".into(), msg!("lesson.soccer-clock")),
                ("soccer.shoot-at-goal".into(), msg!("lesson.soccer-shoot")),
            ],
            last_move: Some("soccer.shoot-at-goal"),
        }),
    })
});

fn own_half() -> Lineup {
    let [left, centre, right, midfield, goal] = super::pitch::PLACES;
    let names = [
        (left, msg!("window.left")),
        (centre, msg!("window.centre")),
        (right, msg!("window.right")),
        (midfield, msg!("window.midfield")),
    ];
    let place = |((id, name), zone): ((&str, Text), PitchZone)| LineupPlace {
        id: id.into(),
        name,
        area: zone.area(Seat::A),
        admits: "type=player".into(),
    };
    let goal = LineupPlace {
        id: goal.into(),
        name: msg!("window.goal"),
        area: PitchZone::goal_area(Seat::A, Seat::A),
        admits: "type=goalkeeper".into(),
    };
    let theirs = PitchZone::own(Seat::B).into_iter().take(3).map(|zone| zone.area(Seat::A));
    Lineup {
        section: "team".into(),
        places: names.into_iter().zip(PitchZone::own(Seat::A)).map(place).chain([goal]).collect(),
        beyond: theirs.chain([PitchZone::goal_area(Seat::B, Seat::A)]).collect(),
    }
}
