//! Kanon's effects in menus and in sentences.

use super::effects::{
    Action, CardGroup, Grammar, Pick, Players, Requirement, Timing, ToCards, ToPlayer,
};
use super::terms::Kind;
use crate::effect::Wording;
use crate::model::{Card, Catalogue, Role, Text, msg};

fn player(who: Players) -> Text {
    match who {
        Players::You => Grammar::label("you"),
        Players::Opponent => Grammar::label("opponent"),
        Players::Both => Grammar::label("both"),
        Players::Target => msg!("effect.kanon-chosen-player"),
    }
}

fn cards(group: &CardGroup) -> Text {
    let card = group.set.qualifying(match group.face_up {
        None => msg!("effect.card"),
        Some(true) => msg!("effect.kanon-face-up-card"),
        Some(false) => msg!("effect.kanon-face-down-card"),
    });
    let whose = Grammar::label(match group.whose {
        Players::You => "mine",
        Players::Opponent => "theirs",
        Players::Both => "any",
        Players::Target => "of-target",
    });
    match group.pick {
        Pick::This => msg!("effect.kanon-this", card = card),
        Pick::All => msg!("effect.kanon-every", card = card, whose = whose),
        Pick::Battling => msg!("effect.kanon-battling", card = card, whose = whose),
        Pick::Target => msg!("effect.kanon-chosen", card = card, whose = whose),
    }
}

fn to_player(what: ToPlayer, who: Text, n: u8) -> Text {
    match what {
        ToPlayer::Draw => msg!("effect.draw", who = who, n = n),
        ToPlayer::Mill => msg!("effect.kanon-mill", who = who, n = n),
        ToPlayer::Discard => msg!("effect.discard", who = who, n = n),
        ToPlayer::GainPoints => msg!("effect.kanon-gain-points", who = who, n = n),
        ToPlayer::LosePoints => msg!("effect.kanon-lose-points", who = who, n = n),
        ToPlayer::ExtraDraw => msg!("effect.extra-draw", who = who, n = n),
        ToPlayer::ExtraStack => msg!("effect.kanon-extra-stack", who = who, n = n),
    }
}

impl Wording for Grammar {
    fn for_card(card: &Card, cards: &Catalogue) -> Self {
        Self::new(match cards.game.value(card, Role::Type) {
            "event" => Some(Kind::Event),
            "item" | "character" => Some(Kind::Item),
            _ => None,
        })
    }

    fn takes_effects(&self) -> bool {
        self.kind.is_some()
    }

    fn label(word: &str) -> Text {
        match word {
            "play" => msg!("effect.kanon-word-play"),
            "respond" => msg!("effect.kanon-word-respond"),
            "always" => msg!("effect.kanon-word-always"),
            "attacking" => msg!("effect.kanon-word-attacking"),
            "defending" => msg!("effect.kanon-word-defending"),
            "turned-up" => msg!("effect.kanon-word-turned-up"),
            "wins" => msg!("effect.kanon-word-wins"),
            "activate" => msg!("effect.kanon-word-activate"),
            "pay" => msg!("effect.kanon-word-pay"),
            "points" => msg!("effect.kanon-word-points"),
            "behind" => msg!("effect.kanon-word-behind"),
            "have" => msg!("effect.kanon-word-have"),
            "boost" => msg!("effect.kanon-word-boost"),
            "draw" => msg!("effect.kanon-word-draw"),
            "mill" => msg!("effect.kanon-word-mill"),
            "discard" => msg!("effect.kanon-word-discard"),
            "gain-points" => msg!("effect.kanon-word-gain-points"),
            "lose-points" => msg!("effect.kanon-word-lose-points"),
            "destroy" => msg!("effect.kanon-word-destroy"),
            "turn-down" => msg!("effect.kanon-word-turn-down"),
            "copy" => msg!("effect.kanon-word-copy"),
            "recover" => msg!("effect.kanon-word-recover"),
            "cancel" => msg!("effect.kanon-word-cancel"),
            "redirect" => msg!("effect.kanon-word-redirect"),
            "extra-turn" => msg!("effect.kanon-word-extra-turn"),
            "win" => msg!("effect.kanon-word-win"),
            "protect" => msg!("effect.kanon-word-protect"),
            "extra-draw" => msg!("effect.kanon-word-extra-draw"),
            "extra-stack" => msg!("effect.kanon-word-extra-stack"),
            "win-ties" => msg!("effect.kanon-word-win-ties"),
            "you" => msg!("effect.kanon-word-you"),
            "opponent" => msg!("effect.kanon-word-opponent"),
            "both" => msg!("effect.kanon-word-both"),
            "target" => msg!("effect.kanon-word-target"),
            "self" => msg!("effect.kanon-word-self"),
            "all" => msg!("effect.kanon-word-all"),
            "battling" => msg!("effect.kanon-word-battling"),
            "mine" => msg!("effect.kanon-word-mine"),
            "theirs" => msg!("effect.kanon-word-theirs"),
            "any" => msg!("effect.kanon-word-any"),
            "of-target" => msg!("effect.kanon-word-of-target"),
            "face-up" => msg!("effect.kanon-word-face-up"),
            "face-down" => msg!("effect.kanon-word-face-down"),
            other => other.into(),
        }
    }

    fn label_without(word: &str) -> Text {
        match word {
            "pay" => msg!("effect.kanon-no-payment"),
            "discard" => msg!("effect.kanon-no-discard"),
            _ => msg!("effect.kanon-either-face"),
        }
    }

    fn timing_in_words(&self, timing: &Timing) -> Text {
        match timing {
            Timing::Play => msg!("effect.kanon-play"),
            Timing::Respond => msg!("effect.kanon-respond"),
            Timing::TurnedUp => msg!("effect.kanon-turned-up"),
            Timing::WinsBattle => msg!("effect.kanon-wins"),
            Timing::Always => msg!("effect.kanon-always"),
            Timing::Attacking => msg!("effect.kanon-attacking"),
            Timing::Defending => msg!("effect.kanon-defending"),
            Timing::Activate { cost, discard } => {
                let mut parts = vec![msg!("effect.kanon-activate")];
                let suits = cost.iter().map(|&suit| self.suits.name(suit));
                if let Some(cost) =
                    suits.reduce(|first, next| msg!("effect.plus", first = first, next = next))
                {
                    parts.push(msg!("effect.kanon-by-paying", cost = cost));
                }
                if let Some(set) = discard {
                    parts.push(msg!(
                        "effect.kanon-by-discarding",
                        card = set.qualifying(msg!("effect.card"))
                    ));
                }
                Text::List(parts)
            }
        }
    }

    fn condition_in_words(condition: &Requirement) -> Text {
        match condition {
            Requirement::Points(n) => msg!("effect.kanon-points", n = *n),
            Requirement::Behind => msg!("effect.kanon-behind"),
            Requirement::Have(n, set) => {
                msg!("effect.kanon-have", n = *n, cards = set.qualifying(msg!("effect.cards")))
            }
        }
    }

    fn action_in_words(action: &Action, timing: &Timing) -> Text {
        match action {
            Action::Player(what, who, n) => to_player(*what, player(*who), *n),
            Action::Cards(ToCards::Boost(by), group) if timing.is_continuous() => {
                msg!("effect.kanon-boost", cards = cards(group), by = format!("{by:+}"))
            }
            Action::Cards(ToCards::Boost(by), group) => {
                msg!("effect.kanon-boost-this-turn", cards = cards(group), by = format!("{by:+}"))
            }
            Action::Cards(ToCards::Destroy, group) => {
                msg!("effect.kanon-destroy", cards = cards(group))
            }
            Action::Cards(ToCards::TurnDown, group) => {
                msg!("effect.kanon-turn-down", cards = cards(group))
            }
            Action::Cards(ToCards::Copy, group) => msg!("effect.kanon-copy", cards = cards(group)),
            Action::Cards(ToCards::Protect, group) => {
                msg!("effect.kanon-protect", cards = cards(group))
            }
            Action::Recover(set) => {
                msg!("effect.kanon-recover", card = set.qualifying(msg!("effect.card")))
            }
            Action::Cancel => msg!("effect.kanon-cancel"),
            Action::Redirect => msg!("effect.kanon-redirect"),
            Action::ExtraTurn => msg!("effect.kanon-extra-turn"),
            Action::Win => msg!("effect.kanon-win"),
            Action::WinTies => msg!("effect.kanon-win-ties"),
        }
    }
}
