//! The lines of a scene that say what must be true.

use std::collections::BTreeSet;

use super::moves::VERBS;
use super::position::is_quoted;
use super::{SceneTrial, in_english, number, seat, split};
use crate::model::{Result, Text, bail, capitalised, error, fold, msg};
use crate::referee::{Narrator, Referee, Seat, Status};
use crate::script::bindings::zones_of;
use crate::script::state::{ScriptValue, Waiting};
use crate::table::{PieceId, ZoneId};

/// `found` is what to show if it does not hold.
fn require(holds: bool, found: impl Into<Text>) -> Result<()> {
    if holds { Ok(()) } else { Err(error!("scene.found", found = found.into())) }
}

fn require_number(found: i64, wanted: &str) -> Result<()> {
    require(found == number::<i64>(wanted)?, found)
}

fn letter(seat: Option<Seat>) -> &'static str {
    seat.map_or("none", |seat| ["a", "b"][seat])
}

fn listed(names: &[String]) -> String {
    if names.is_empty() { "none".into() } else { names.join("; ") }
}

fn folded(names: &[String]) -> Vec<String> {
    names.iter().map(|name| fold(name)).collect()
}

fn require_in_any_order(found: &[String], wanted: &[String]) -> Result<()> {
    let [mut one, mut other] = [found, wanted].map(folded);
    one.sort();
    other.sort();
    require(one == other, listed(found))
}

impl SceneTrial {
    /// From the top, without the cards that start in play.
    fn pieces(&self, seat: Seat, zone: &str) -> Option<Vec<PieceId>> {
        let state = &self.game.state;
        let table = &state.table;
        if let Some(place) = self.game.shared.prepared.manifest.grid.named(seat, zone) {
            return Some(state.cards_at(place).collect::<Vec<_>>().into_iter().rev().collect());
        }
        let (_, zone) = zones_of(table, seat).into_iter().rfind(|(name, _)| *name == zone)?;
        let mut pieces = table.top(zone, usize::MAX);
        pieces.retain(|&piece| {
            (zone != ZoneId::PLAY || state.controller(piece) == seat)
                && (table.home(piece).is_some() || table[piece].is_token)
        });
        Some(pieces)
    }

    fn named(&self, pieces: impl IntoIterator<Item = PieceId>) -> Vec<String> {
        pieces.into_iter().map(|piece| self.name(piece).into()).collect()
    }

    pub(super) fn check(&mut self, claim: &str) -> Result<()> {
        let (first, rest) = split(claim);
        if let "can" | "cannot" = first {
            let is_legal = self.is_legal(rest)?;
            return require(
                is_legal == (first == "can"),
                if is_legal { msg!("scene.legal") } else { msg!("scene.not-legal") },
            );
        }
        while self.make_forced() {}
        let state = &self.game.state;
        let named_seat = || seat(rest).ok_or_else(|| error!("scene.no-check"));
        match (first, self.game.status()) {
            ("turn", _) => require(state.active() == named_seat()?, letter(Some(state.active()))),
            ("asks", _) => {
                let asked = self.game.mover().filter(|_| {
                    matches!(state.waiting, Waiting::Choice(_)) || state.stack().next().is_some()
                });
                require(asked == Some(named_seat()?), letter(asked))
            }
            ("winner", Status::Over(outcome)) => {
                require(outcome.winner == Some(named_seat()?), letter(outcome.winner))
            }
            ("draw", Status::Over(outcome)) => {
                require(outcome.winner.is_none(), letter(outcome.winner))
            }
            ("winner" | "draw", Status::ToMove(_)) => bail!("scene.goes-on"),
            ("phase", _) => {
                let phase = self.game.phase().as_ref().map(in_english).unwrap_or_default();
                require(fold(&phase) == fold(rest), phase)
            }
            ("stack:", _) => {
                let found = self.named(state.stack().rev().filter_map(|effect| effect.card));
                require(folded(&found) == folded(&self.names().list(rest)?), listed(&found))
            }
            ("turned" | "straight" | "face-down" | "face-up", _) => {
                let lying = &state.table[self.in_play(rest)?].state;
                let found = [
                    ["straight", "turned"][usize::from(lying.turned)],
                    ["face-up", "face-down"][usize::from(lying.face_down)],
                ];
                require(found.contains(&first), found.join(", "))
            }
            _ if let Some(seat) = seat(first) => self.check_player(seat, rest),
            _ => match rest.rsplit_once(' ') {
                Some((card, amount)) => {
                    require_number(self.number_of_card(self.in_play(card)?, first)?, amount)
                }
                None => require_number(self.number_of_player(state.active(), first)?, rest),
            },
        }
    }

    fn check_player(&self, seat: Seat, claim: &str) -> Result<()> {
        let has_list = claim.contains(':') || claim == "sees none";
        let parts = claim.split_once(':').or_else(|| claim.rsplit_once(' '));
        let (what, value) = parts.ok_or_else(|| error!("scene.no-check"))?;
        let what = what.trim();
        if !has_list {
            let size = self.pieces(seat, what).map(|pieces| Ok(pieces.len() as i64));
            return require_number(
                size.unwrap_or_else(|| self.number_of_player(seat, what))?,
                value,
            );
        }
        let wanted = self.names().list(value)?;
        let deck = self.named(self.pieces(seat, "deck").unwrap_or_default());
        let require_in_order =
            |found: &[String]| require(folded(found) == folded(&wanted), listed(found));
        match what {
            "top" => require_in_order(&deck[..wanted.len().min(deck.len())]),
            "bottom" => require_in_order(&deck[deck.len().saturating_sub(wanted.len())..]),
            "holds" => {
                let copies = |cards: &[String], name: &String| {
                    cards.iter().filter(|card| fold(card) == fold(name)).count()
                };
                require(
                    wanted.iter().all(|name| copies(&deck, name) >= copies(&wanted, name)),
                    listed(&deck),
                )
            }
            "sees" => {
                let hand = self.pieces(seat.other(), "hand").unwrap_or_default();
                require_in_any_order(
                    &self.named(
                        hand.into_iter()
                            .filter(|&piece| self.game.table().is_seen(piece, seat.into())),
                    ),
                    &wanted,
                )
            }
            zone => {
                let known = || {
                    zones_of(self.game.table(), seat)
                        .into_iter()
                        .map(|(name, _)| name)
                        .collect::<BTreeSet<_>>()
                        .into_iter()
                        .collect::<Vec<_>>()
                        .join(", ")
                };
                let pieces = self
                    .pieces(seat, zone)
                    .ok_or_else(|| error!("scene.no-zone", name = zone, known = known()))?;
                require_in_any_order(&self.named(pieces), &wanted)
            }
        }
    }

    fn in_play(&self, written: &str) -> Result<PieceId> {
        // Of the cards in one place, the top one is meant.
        let in_places = self.game.state.placed.iter().rev().map(|&(piece, _)| piece);
        let mut in_play = in_places.chain(self.game.table()[ZoneId::PLAY].pieces.iter().copied());
        in_play
            .find(|&piece| self.is_named(piece, written))
            .ok_or_else(|| error!("scene.not-in-play", card = written))
    }

    /// A counter's name as the scripts spell it. Any misspelt one would be 0.
    fn counter(&self, written: &str) -> Option<String> {
        let prepared = &self.game.shared.prepared;
        let declared = |name: &String| {
            Seat::BOTH.iter().any(|&seat| prepared.any_table().tally(seat.into(), name).is_some())
        };
        [written.to_owned(), capitalised(written)]
            .into_iter()
            .find(|name| declared(name) || is_quoted(&prepared.scripts, name))
    }

    fn number_of_card(&self, piece: PieceId, name: &str) -> Result<i64> {
        if self.game.shared.prepared.manifest.values.iter().any(|value| value == name) {
            let arguments = [ScriptValue::Card(piece), ScriptValue::Word(name.into())];
            return Ok(self
                .game
                .consult(|declared| declared.value_of.as_ref(), &arguments, |_, value| Ok(value))
                .unwrap_or(0));
        }
        let counter = self.counter(name).ok_or_else(|| error!("scene.no-counter", name = name))?;
        Ok(self.game.table()[piece].state.counters.get(&counter).copied().unwrap_or(0).into())
    }

    /// A counter or else, for a field that cards have, its `total`.
    fn number_of_player(&self, seat: Seat, name: &str) -> Result<i64> {
        let counter = self.counter(name);
        let spellings = [name.to_owned(), capitalised(name)];
        if let Some(count) =
            spellings.iter().find_map(|name| self.game.table().tally(seat.into(), name))
        {
            return Ok(count.into());
        }
        counter.ok_or_else(|| error!("scene.no-counter", name = name))?;
        let arguments = [ScriptValue::Word(name.into()), ScriptValue::Player(seat)];
        Ok(self
            .game
            .consult(|declared| declared.total.as_ref(), &arguments, |_, total| Ok(total))
            .unwrap_or(0))
    }

    fn is_legal(&mut self, line: &str) -> Result<bool> {
        let (verb, what) = split(line);
        if !VERBS.contains(&verb) {
            bail!("scene.no-verb", known = VERBS.join(", "));
        }
        let table = self.game.table();
        let card = what.rsplit_once(" at ").map_or(what, |(card, _)| card);
        let mut pieces = (0..).map_while(|number| table.piece(number));
        // Or `cannot` would hold of any misspelt name.
        if ["play", "use"].contains(&verb)
            && !pieces.any(|piece| self.is_named(piece, what) || self.is_named(piece, card))
        {
            bail!("scene.not-here", card = card);
        }
        let mut labels = self
            .game
            .shared
            .prepared
            .manifest
            .actions
            .iter()
            .map(|action| action.label.split('{').next().unwrap_or_default());
        if verb == "do" && !labels.any(|start| fold(what).starts_with(&fold(start))) {
            bail!("scene.no-label");
        }
        let names = self.names().list(what)?;
        if verb != "pick" || names.len() < 2 {
            return Ok(self.find(verb, what).is_some());
        }
        let mut trial = self.clone();
        Ok(names.iter().enumerate().all(|(at, name)| {
            let choice = if at == 0 {
                trial.find(verb, name)
            } else {
                trial.meant(verb, name).filter(|_| trial.game.is_midway())
            };
            choice.map(|choice| trial.game.apply(choice, &mut trial.log)).is_some()
        }))
    }
}
