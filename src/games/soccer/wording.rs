//! Superstar Soccer's effects in menus and in sentences.

use super::effects::{Action, Grammar, Man, Players, Requirement, Timing, ToMan, ToSide};
use super::terms::{ATTACKS, DEFENCES, KINDS, Kind, RATINGS};
use crate::effect::Wording;
use crate::model::{Card, Catalogue, Role, Text, msg};

/// The label of the word that a table has for this value.
fn named<T: PartialEq>(table: &[(&str, T)], value: &T) -> Text {
    Grammar::label(table.iter().find(|entry| entry.1 == *value).map_or("", |entry| entry.0))
}

fn side(who: Players) -> Text {
    Grammar::label(match who {
        [true, true] => "both",
        [true, false] => "you",
        [false, _] => "opponent",
    })
}

fn to_side(what: ToSide, who: Text, n: i8) -> Text {
    let by = format!("{n:+}");
    match what {
        ToSide::Draw => msg!("effect.draw", who = who, n = n),
        ToSide::Discard => msg!("effect.discard", who = who, n = n),
        ToSide::ExtraDraw => msg!("effect.extra-draw", who = who, n = n),
        ToSide::Edge => msg!("effect.soccer-edge", who = who, by = by),
        ToSide::ExtraMoves => msg!("effect.soccer-extra-moves", who = who, by = by),
        ToSide::ExtraActions => msg!("effect.soccer-extra-actions", who = who, by = by),
    }
}

fn to_man(what: ToMan, man: &Man) -> Text {
    let man = match man {
        Man::Own => Grammar::label("self"),
        Man::Rival => Grammar::label("rival"),
        Man::Target { own, set } => msg!(
            "effect.soccer-chosen",
            man = set.qualifying(msg!("effect.soccer-footballer")),
            whose = Grammar::label(if *own { "mine" } else { "theirs" })
        ),
    };
    match what {
        ToMan::GiveBall => msg!("effect.soccer-give-ball", man = man),
        ToMan::Commit => msg!("effect.soccer-commit", man = man),
        ToMan::Foul => msg!("effect.soccer-foul", man = man),
        ToMan::Yellow => msg!("effect.soccer-yellow", man = man),
        ToMan::Injure => msg!("effect.soccer-injure", man = man),
        ToMan::Substitute => msg!("effect.soccer-substitute", man = man),
    }
}

impl Wording for Grammar {
    fn for_card(card: &Card, cards: &Catalogue) -> Self {
        let kind = KINDS.iter().find(|kind| kind.0 == cards.game.value(card, Role::Type));
        Self::new(kind.map(|kind| kind.1))
    }

    fn takes_effects(&self) -> bool {
        matches!(self.kind, Some(Kind::Action | Kind::Event | Kind::Special))
    }

    fn label(word: &str) -> Text {
        match word {
            "event" => msg!("effect.soccer-word-event"),
            "lasting" => msg!("effect.soccer-word-lasting"),
            "attack" => msg!("effect.soccer-word-attack"),
            "answer" => msg!("effect.soccer-word-answer"),
            "won" => msg!("effect.soccer-word-won"),
            "lost" => msg!("effect.soccer-word-lost"),
            "attacking" => msg!("effect.soccer-word-attacking"),
            "defending" => msg!("effect.soccer-word-defending"),
            "losing" => msg!("effect.soccer-word-losing"),
            "winning" => msg!("effect.soccer-word-winning"),
            "second-half" => msg!("effect.soccer-word-second-half"),
            "success-check" => msg!("effect.soccer-word-success-check"),
            "ability-check" => msg!("effect.soccer-word-ability-check"),
            "colour-check" => msg!("effect.soccer-word-colour-check"),
            "against" => msg!("effect.soccer-word-against"),
            "draw" => msg!("effect.soccer-word-draw"),
            "discard" => msg!("effect.soccer-word-discard"),
            "edge" => msg!("effect.soccer-word-edge"),
            "give-ball" => msg!("effect.soccer-word-give-ball"),
            "commit" => msg!("effect.soccer-word-commit"),
            "foul" => msg!("effect.soccer-word-foul"),
            "yellow" => msg!("effect.soccer-word-yellow"),
            "injure" => msg!("effect.soccer-word-injure"),
            "substitute" => msg!("effect.soccer-word-substitute"),
            "shake-off" => msg!("effect.soccer-word-shake-off"),
            "clear" => msg!("effect.soccer-word-clear"),
            "act" => msg!("effect.soccer-word-act"),
            "boost" => msg!("effect.soccer-word-boost"),
            "extra-draw" => msg!("effect.soccer-word-extra-draw"),
            "extra-moves" => msg!("effect.soccer-word-extra-moves"),
            "extra-actions" => msg!("effect.soccer-word-extra-actions"),
            "you" => msg!("effect.soccer-word-you"),
            "opponent" => msg!("effect.soccer-word-opponent"),
            "both" => msg!("effect.soccer-word-both"),
            "self" => msg!("effect.soccer-word-self"),
            "rival" => msg!("effect.soccer-word-rival"),
            "target" => msg!("effect.soccer-word-target"),
            "mine" => msg!("effect.soccer-word-mine"),
            "theirs" => msg!("effect.soccer-word-theirs"),
            "dribble" => msg!("effect.soccer-word-dribble"),
            "pass" => msg!("effect.soccer-word-pass"),
            "high-pass" => msg!("effect.soccer-word-high-pass"),
            "header" => msg!("effect.soccer-word-header"),
            "shoot" => msg!("effect.soccer-word-shoot"),
            "tackle" => msg!("effect.soccer-word-tackle"),
            "block" => msg!("effect.soccer-word-block"),
            "intercept" => msg!("effect.soccer-word-intercept"),
            "head" => msg!("effect.soccer-word-head"),
            "save" => msg!("effect.soccer-word-save"),
            "speed" => msg!("effect.soccer-word-speed"),
            other => other.into(),
        }
    }

    /// None of its words is optional.
    fn label_without(word: &str) -> Text {
        word.into()
    }

    fn timing_in_words(&self, timing: &Timing) -> Text {
        match timing {
            Timing::Event => msg!("effect.soccer-event"),
            Timing::Lasting => msg!("effect.soccer-lasting"),
            Timing::Attack => msg!("effect.soccer-attack"),
            Timing::Answer => msg!("effect.soccer-answer"),
            Timing::Won => msg!("effect.soccer-won"),
            Timing::Lost => msg!("effect.soccer-lost"),
        }
    }

    fn condition_in_words(condition: &Requirement) -> Text {
        Self::label(match condition {
            Requirement::Attacking => "attacking",
            Requirement::Defending => "defending",
            Requirement::Losing => "losing",
            Requirement::Winning => "winning",
            Requirement::SecondHalf => "second-half",
            Requirement::ColourCheck => "colour-check",
            Requirement::SuccessCheck => "success-check",
            Requirement::AbilityCheck => "ability-check",
            Requirement::Against(attack) => {
                return msg!("effect.soccer-against", attack = named(&ATTACKS, attack));
            }
        })
    }

    fn action_in_words(action: &Action, _: &Timing) -> Text {
        match action {
            Action::Side(what, who, n) => to_side(*what, side(*who), *n),
            Action::Man(what, man) => to_man(*what, man),
            Action::Boost(who, rating, set, by) => msg!(
                "effect.soccer-boost",
                who = side(*who),
                man = set.qualifying(msg!("effect.soccer-footballer")),
                rating = named(&RATINGS, rating),
                by = format!("{by:+}")
            ),
            Action::StandIn(what, skill) => msg!(
                "effect.soccer-act",
                what = named(&[ATTACKS, DEFENCES].concat(), what),
                skill = *skill
            ),
            Action::ShakeOff => msg!("effect.soccer-shake-off"),
            Action::Clear => msg!("effect.soccer-clear"),
        }
    }
}
