//! The lines of a scene that make moves.

use super::{SceneTrial, in_english, seat, split};
use crate::model::{Result, error, fold};
use crate::referee::{Narrator, Referee, Seat};
use crate::script::Move;
use crate::script::grid::PlaceId;
use crate::script::state::{ScriptOffer, ScriptValue, Waiting};
use crate::table::{PieceId, SeatId};

pub const VERBS: [&str; 12] =
    ["play", "use", "draw", "end", "pass", "do", "pick", "yes", "no", "answer", "first", "second"];

/// `b:Wolf` is a card of that player's.
fn whose(written: &str) -> (Option<Seat>, &str) {
    let split =
        written.split_once(':').and_then(|(owner, rest)| Some((Some(seat(owner)?), rest.trim())));
    split.unwrap_or((None, written))
}

impl SceneTrial {
    pub(super) fn name(&self, piece: PieceId) -> &str {
        self.game.table()[piece].card.as_ref().map_or("", |card| &card.name.en)
    }

    /// A card goes by its name, or by the place in which it lies.
    pub(super) fn is_named(&self, piece: PieceId, written: &str) -> bool {
        let state = &self.game.state;
        let (side, name) = whose(written);
        fold(self.name(piece)) == fold(&self.names().full(name))
            && side.is_none_or(|side| side == state.controller(piece))
            || self.place(written).is_some_and(|place| state.place_of(piece) == Some(place))
    }

    /// `r1c2` is the mover's, and `b:r1c2` says whose.
    fn place(&self, written: &str) -> Option<PlaceId> {
        let (side, name) = whose(written);
        let mover = self.game.state.frames.last().map_or(Seat::A, |frame| frame.you);
        self.game
            .shared
            .prepared
            .manifest
            .grid
            .named(side.or(self.game.mover()).unwrap_or(mover), name)
    }

    fn is_pass(&self, offer: ScriptOffer) -> bool {
        let action = &self.game.shared.prepared.manifest.actions[offer.action.0];
        action.ends && action.label.starts_with("Pass")
    }

    /// Answers a question that leaves no choice, or passes where there is nothing else to do.
    pub(super) fn make_forced(&mut self) -> bool {
        let [only] = self.legal()[..] else { return false };
        let is_forced = self.game.offer_of(only).is_none_or(|offer| self.is_pass(offer));
        if is_forced {
            self.game.apply(only, &mut self.log);
        }
        is_forced
    }

    fn takes(&self, offer: ScriptOffer, verb: &str, what: &str) -> bool {
        let action = &self.game.shared.prepared.manifest.actions[offer.action.0];
        let aimed =
            what.rsplit_once(" at ").and_then(|(card, place)| Some((card, self.place(place)?)));
        let (what, place) = aimed.map_or((what, None), |(card, place)| (card, Some(place)));
        let has_card =
            offer.card.is_some_and(|card| self.is_named(card, what)) && offer.place == place;
        let table = self.game.table();
        let is_held = |card| {
            Seat::BOTH
                .iter()
                .any(|&seat| table.zone_of(card) == Some(table[SeatId::from(seat)].hand))
        };
        let is_played = action.label.starts_with("Play ");
        match verb {
            "play" => {
                has_card
                    && (is_played || offer.card.is_some_and(is_held) && !self.has_action_to_play())
            }
            "use" => has_card && !is_played,
            "draw" => offer.card.is_none() && action.label.starts_with("Draw"),
            "end" => offer.card.is_none() && action.ends && !self.is_pass(offer),
            "pass" => self.is_pass(offer) && self.legal().len() > 1,
            "do" => {
                // A card that lies face down goes by its name here, and not by "1 card".
                let name = offer.card.map_or("", |card| self.name(card));
                let described = in_english(&self.game.describe(offer.into()));
                let named = action.label.replace("{1}", name);
                let at_place = action
                    .label
                    .split_once("{1}")
                    .and_then(|(before, after)| what.strip_prefix(before)?.strip_suffix(after));
                [described, named].iter().any(|label| fold(label) == fold(what))
                    && (place.is_none() || place == offer.place)
                    || at_place
                        .zip(offer.card)
                        .is_some_and(|(written, card)| self.is_named(card, written))
            }
            _ => false,
        }
    }

    fn has_action_to_play(&self) -> bool {
        self.game
            .shared
            .prepared
            .manifest
            .actions
            .iter()
            .any(|action| action.label.starts_with("Play "))
    }

    fn answers(&self, option: usize, value: &ScriptValue, verb: &str, what: &str) -> bool {
        match (verb, value) {
            ("pick", ScriptValue::Player(player)) => seat(what) == Some(*player),
            ("pick", ScriptValue::Place(place)) => self.place(what) == Some(*place),
            ("yes", ScriptValue::Flag(flag)) => *flag,
            ("no", ScriptValue::Flag(flag)) => !*flag,
            ("pick", ScriptValue::Flag(flag)) => !*flag && what == "none",
            ("answer", _) => {
                fold(&in_english(&self.game.describe(Move::Answer { option }))) == fold(what)
            }
            ("first", ScriptValue::Word(_)) => option == 0,
            ("second", ScriptValue::Word(_)) => option == 1,
            _ => false,
        }
    }

    /// The legal move that these words mean.
    pub(super) fn meant(&self, verb: &str, what: &str) -> Option<Move> {
        self.legal().into_iter().find(|&choice| match (choice, &self.game.state.waiting) {
            (Move::Pick { card }, _) => {
                verb == "pick"
                    && self.game.table().piece(card).is_some_and(|card| self.is_named(card, what))
            }
            (Move::Done, _) => ["pick", "no"].contains(&verb) && ["", "none"].contains(&what),
            (Move::Answer { option }, Waiting::Choice(asked)) => {
                self.answers(option, &asked.options[option], verb, what)
            }
            _ => self.game.offer_of(choice).is_some_and(|offer| self.takes(offer, verb, what)),
        })
    }

    /// As [`Self::meant`], after any moves that leave no choice.
    pub(super) fn find(&mut self, verb: &str, what: &str) -> Option<Move> {
        loop {
            match self.meant(verb, what) {
                None if self.make_forced() => {}
                found => return found,
            }
        }
    }

    pub(super) fn make_named_move(&mut self, line: &str) -> Result<()> {
        let (verb, what) = split(line);
        if !VERBS.contains(&verb) {
            return Err(error!("scene.no-verb", known = VERBS.join(", ")));
        }
        let several = if verb == "pick" && !["", "none"].contains(&what) {
            self.names().list(what)?
        } else {
            vec![what.into()]
        };
        for one in several {
            let choice = self.find(verb, &one).ok_or_else(|| error!("scene.not-legal"))?;
            self.game.apply(choice, &mut self.log);
        }
        if self.game.is_midway() && self.legal().contains(&Move::Done) {
            self.game.apply(Move::Done, &mut self.log);
        }
        Ok(())
    }
}
