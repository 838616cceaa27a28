//! A scripted game in words and gestures.

use std::sync::Arc;

use mlua::LuaString;

use super::description::NO_RULE;
use super::grid::PlaceId;
use super::prepared::LineSource;
use super::state::{OpenQuestion, ScriptValue, Sentence, Waiting};
use super::usage::{NameUse, Site};
use super::wording::ScriptWording;
use super::{Move, ScriptedGame};
use crate::model::{Label, Text, capitalised, msg};
use crate::referee::board::{Board, Life, PresentValue, Viewpoint};
use crate::referee::{CardIndex, Gesture, Narrator, Referee, Refusal, Seat, Spot, Status};
use crate::table::{PieceId, SeatId, Table, ZoneId};

impl ScriptedGame {
    pub(super) fn wording(&self, reader: Option<Seat>) -> ScriptWording<'_> {
        self.shared.prepared.wording(&self.state, reader)
    }

    pub(super) fn mover(&self) -> Option<Seat> {
        if let Status::ToMove(seat) = self.status() { Some(seat) } else { None }
    }

    fn choice(&self) -> Option<&OpenQuestion> {
        if let Waiting::Choice(choice) = &self.state.waiting { Some(choice) } else { None }
    }

    /// In a seat's view, the cards that it has not seen are only guesses.
    pub fn table(&self) -> &Table {
        &self.state.table
    }

    pub fn active(&self) -> Seat {
        self.state.active()
    }

    /// None for a token.
    pub fn card(&self, piece: PieceId) -> Option<CardIndex> {
        self.shared.prepared.lines[self.table().line(piece)].card()
    }

    /// Its rules text.
    pub(super) fn text_of(&self, piece: PieceId) -> Text {
        let prepared = &self.shared.prepared;
        match prepared.lines[self.table().line(piece)].source {
            LineSource::Card(card) => prepared.cards[card.index()].get(&prepared.text_field).into(),
            LineSource::Token(token) => {
                Text::Label(prepared.manifest.label(&prepared.manifest.tokens[token.0].text))
            }
        }
    }

    /// Those of the game's values that a card has, as they are now.
    pub(super) fn values_of(&self, piece: PieceId) -> Vec<PresentValue> {
        let manifest = &self.shared.prepared.manifest;
        let present = |name: &String| {
            let (own, value) = self.consult(
                |declared| declared.value_of.as_ref(),
                &[ScriptValue::Card(piece), ScriptValue::Word(name.as_str().into())],
                |session, value: i32| {
                    Ok((session.bindings.number(self.table().line(piece), name), value))
                },
            )?;
            let change = value.saturating_sub(own?.try_into().ok()?);
            let name = Label { en: capitalised(name), ..manifest.label(name) };
            Some(PresentValue { name: Text::Label(name), value, change, is_marked: false })
        };
        manifest.values.iter().filter_map(present).collect()
    }

    /// Cards in stacks of those that a seat cannot tell apart, and need not.
    pub fn stacks(&self, pieces: impl Iterator<Item = PieceId>, seat: Seat) -> Vec<Vec<PieceId>> {
        let is_seen = |piece| self.table().is_seen(piece, seat.into());
        let mut stacks = Vec::<Vec<_>>::new();
        for piece in pieces {
            let is_its = |stack: &&mut Vec<_>| {
                is_seen(piece) && is_seen(stack[0]) && self.state.are_alike(piece, stack[0])
            };
            match stacks.iter_mut().find(is_its) {
                Some(stack) => stack.push(piece),
                None => stacks.push(vec![piece]),
            }
        }
        stacks
    }

    /// The cards in play that a seat controls.
    pub fn in_play(&self, seat: Seat) -> impl Iterator<Item = PieceId> {
        let pieces = self.table()[ZoneId::PLAY].pieces.iter().copied();
        pieces.filter(move |&piece| self.state.controller(piece) == seat)
    }

    /// Likenesses of a seat's cards whose effects last, though they are not in play.
    pub fn reminders(&self, seat: Seat) -> impl Iterator<Item = PieceId> {
        let pieces = self.state.reminders.iter().map(|reminder| reminder.piece);
        pieces.filter(move |&piece| self.state.owner(piece) == seat)
    }

    pub fn counters(&self, piece: PieceId) -> Vec<Text> {
        self.wording(None).counters(piece)
    }

    /// The cards that may still be picked, and those that have been.
    pub fn on_offer(&self) -> [Vec<PieceId>; 2] {
        let cards =
            |values: &Vec<ScriptValue>| values.iter().filter_map(ScriptValue::card).collect();
        self.choice().map(|choice| [&choice.options, &choice.picked].map(cards)).unwrap_or_default()
    }

    pub fn phase(&self) -> Option<Text> {
        let manifest = &self.shared.prepared.manifest;
        let frames = &self.state.frames;
        let of_turn = || manifest.phases.get(frames.first()?.rule.as_str()).map(String::as_str);
        let name = frames.iter().rev().find_map(|frame| frame.phase.as_deref()).or_else(of_turn)?;
        Some(Text::Label(manifest.label(name)))
    }

    /// The position of its row, among those that the scripts name.
    pub fn row_of(&self, piece: PieceId) -> Option<usize> {
        let name = self.consult(
            |declared| declared.row.as_ref(),
            &[ScriptValue::Card(piece)],
            |_, name: Option<String>| Ok(name),
        )??;
        let prepared = &self.shared.prepared;
        let rows = &prepared.manifest.rows;
        if let Some(recorder) = prepared.recorder.as_ref().filter(|_| !rows.contains(&name)) {
            recorder.usage().note(NameUse::MissingRow, &name, Site::default);
        }
        rows.iter().position(|row| *row == name)
    }

    pub fn life(&self, seat: Seat) -> Option<Life> {
        let (value, name, is_low) = self.consult(
            |declared| declared.life.as_ref(),
            &[ScriptValue::Player(seat)],
            |_, life: (i32, String, bool)| Ok(life),
        )?;
        Some(Life { value, name: Text::Label(self.shared.prepared.manifest.label(&name)), is_low })
    }

    /// What the scripts say of a player, and then that player's counters.
    pub fn caption(&self, seat: Seat) -> Vec<Text> {
        let wording = self.wording(None);
        let said = self.consult(
            |declared| declared.caption.as_ref(),
            &[ScriptValue::Player(seat)],
            |session, (template, values)| session.sentence(&template, &values),
        );
        let tallies = self.table().tallies(seat.into()).filter(|(_, tally)| tally.value != 0);
        let tallies = tallies.map(|(_, tally)| {
            let name = if tally.name.ja.is_empty() {
                wording.manifest.label(&tally.name.en)
            } else {
                tally.name.clone()
            };
            msg!("script.tally", name = &name, n = tally.value)
        });
        said.map(|Sentence { template, values }| wording.fill(&template, &values))
            .into_iter()
            .chain(tallies)
            .collect()
    }

    /// A card's place, its counters and the values that have changed.
    fn details(&self, piece: PieceId, reader: Option<Seat>) -> Vec<Text> {
        let wording = self.wording(reader);
        let values = if wording.knows(piece) { self.values_of(piece) } else { Vec::new() };
        let changed = values.into_iter().filter(|value| value.change != 0);
        let changed = changed.map(|value| msg!("script.tally", name = value.name, n = value.value));
        let place = self.state.place_of(piece).map(|place| wording.short_place(place));
        place.into_iter().chain(wording.counters(piece)).chain(changed).collect()
    }

    fn menu_prompt(&self, mover: Seat) -> Text {
        let wording = self.wording(Some(mover));
        let answered = self
            .state
            .frames
            .last()
            .filter(|frame| frame.announced.is_some())
            .and_then(|frame| frame.card);
        match (&self.state.prompt, answered, self.phase()) {
            (Some(Sentence { template, values }), ..) => wording.fill(template, values),
            (_, Some(card), _) => msg!("script.respond", card = wording.cards(&[card])),
            (.., Some(phase)) => msg!("script.your-move-in", phase = phase),
            _ => msg!("script.your-move"),
        }
    }

    /// A card with its counters and, if another might be meant, whose it is and where.
    fn placed(&self, piece: PieceId, reader: Option<Seat>) -> Text {
        let wording = self.wording(reader);
        let table = self.table();
        let owner = self.state.controller(piece);
        let zone = table.zone_of(piece);
        let is_elsewhere =
            |other: PieceId| self.state.controller(other) != owner || table.zone_of(other) != zone;
        let mut details = self.details(piece, reader);
        if self.on_offer()[0].iter().copied().any(is_elsewhere) {
            details.insert(0, wording.names[owner].clone());
            details.extend(zone.map(|zone| Text::from(&table[zone].name)));
        }
        let card = wording.cards(&[piece]);
        if details.is_empty() {
            card
        } else {
            msg!("script.detailed", card = card, details = Text::List(details))
        }
    }

    fn side(&self, seat: Seat, reader: Seat) -> Vec<Text> {
        let wording = self.wording(Some(reader));
        let table = self.table();
        let own = &table[SeatId::from(seat)];
        let is_shown =
            |&zone: &ZoneId| zone == own.deck || zone == own.hand || !table[zone].pieces.is_empty();
        let sizes = table.zones(seat.into()).filter(is_shown).map(|zone| {
            msg!("script.tally", name = &table[zone].name, n = table[zone].pieces.len())
        });
        let stack = |stack: Vec<PieceId>| match self.details(stack[0], Some(reader)) {
            counters if counters.is_empty() => wording.cards(&stack),
            counters => msg!(
                "script.detailed",
                card = wording.cards(&stack),
                details = Text::List(counters)
            ),
        };
        let in_play: Vec<_> =
            self.stacks(self.in_play(seat), reader).into_iter().map(stack).collect();
        let reminders: Vec<_> = self.reminders(seat).collect();
        let hand = &table[own.hand].pieces;
        let heading = Text::list(self.caption(seat).into_iter().chain(sizes));
        [
            Some(msg!("script.side", side = wording.names[seat].clone(), what = heading)),
            (!in_play.is_empty()).then(|| msg!("script.in-play", cards = Text::List(in_play))),
            (!reminders.is_empty())
                .then(|| msg!("script.lasting", cards = wording.cards(&reminders))),
            hand.iter()
                .any(|&piece| wording.knows(piece))
                .then(|| msg!("script.hand", cards = wording.cards(hand))),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}

impl Narrator for ScriptedGame {
    fn prompt(&self) -> Text {
        let (wording, Some(choice)) = (self.wording(self.mover()), self.choice()) else {
            return self
                .mover()
                .map_or_else(|| msg!("table.over"), |mover| self.menu_prompt(mover));
        };
        let question = &wording.manifest.questions[choice.question.0].prompt;
        let mut prompt = wording.fill(question, std::slice::from_ref(&choice.about));
        let left = choice.most - choice.picked.len();
        if choice.most > 1 && choice.least == choice.most {
            prompt = msg!("script.more", question = prompt, n = left);
        } else if choice.most > 1 {
            prompt = msg!("script.up-to-more", question = prompt, n = left);
        }
        match self.state.frames[choice.asker].card.filter(|&card| wording.knows(card)) {
            Some(card) => msg!("script.side", side = wording.cards(&[card]), what = prompt),
            None => prompt,
        }
    }

    fn describe(&self, choice: Move) -> Text {
        let wording = self.wording(self.mover());
        let table = self.table();
        let described = match choice {
            Move::Act { .. } | Move::ActAt { .. } => self.offer_of(choice).map(|offer| {
                let label = &wording.manifest.actions[offer.action.0].label;
                let words = wording.fill(label, &offer.values());
                // Otherwise the offers of two cards that lie face down would read the same.
                match offer
                    .card
                    .filter(|&card| !wording.knows(card))
                    .and_then(|card| self.state.place_of(card))
                {
                    Some(place) => {
                        msg!("script.detailed", card = words, details = wording.place(place))
                    }
                    None => words,
                }
            }),
            Move::Pick { card } => table.piece(card).map(|piece| self.placed(piece, self.mover())),
            Move::Answer { option } => self
                .choice()
                .and_then(|asked| asked.options.get(option))
                .map(|value| wording.value(value)),
            Move::Done if self.on_offer()[1].is_empty() => Some(msg!("script.none")),
            Move::Done => Some(msg!("table.done")),
        };
        described.unwrap_or_else(|| choice.to_string().into())
    }

    fn gesture(&self, choice: Move) -> Gesture {
        match choice {
            Move::Act { card: Some(card), .. } | Move::Pick { card } => {
                (Some(Spot::Piece(card)), None)
            }
            Move::ActAt { card: Some(card), place, .. } => {
                (Some(Spot::Piece(card)), Some(PlaceId(place).spot()))
            }
            Move::ActAt { place, .. } => (Some(PlaceId(place).spot()), None),
            Move::Answer { option }
                if let Some(ScriptValue::Place(place)) =
                    self.choice().and_then(|asked| asked.options.get(option)) =>
            {
                (Some(place.spot()), None)
            }
            _ => (None, None),
        }
    }

    fn refuse(&self, gesture: Gesture) -> Refusal {
        let said = match (gesture.0, &self.state.waiting) {
            (Some(Spot::Piece(card)), Waiting::Menu(seat, _))
                if let Some(piece) = self.table().piece(card)
                    && self.table().is_seen(piece, (*seat).into()) =>
            {
                self.consult(
                    |declared| declared.refuse.as_ref(),
                    &[ScriptValue::Player(*seat), ScriptValue::Card(piece)],
                    |session, (rule, template, values): (Option<String>, Option<LuaString>, _)| {
                        let sentence =
                            template.map(|template| session.sentence(&template, &values));
                        if let Some((recorder, rule)) =
                            self.shared.prepared.recorder.as_ref().zip(rule.as_ref())
                        {
                            recorder.usage().note(NameUse::Rule, rule, Site::default);
                        }
                        Ok(rule.zip(sentence.transpose()?))
                    },
                )
            }
            _ => None,
        };
        match said.flatten() {
            Some((rule, Sentence { template, values })) => Refusal {
                rule: rule.as_str().into(),
                reason: self.wording(self.mover()).fill(&template, &values),
            },
            None => Refusal {
                rule: self.state.frames.last().map_or(NO_RULE.into(), |frame| frame.rule),
                reason: if self.choice().is_some() {
                    msg!("script.not-an-option")
                } else {
                    msg!("table.not-now")
                },
            },
        }
    }

    fn foresee(&self, choice: Move) -> Vec<Text> {
        let Some((offer, seat)) = self.offer_of(choice).zip(self.mover()) else {
            return Vec::new();
        };
        let [card, place] = offer.values();
        let said = self.consult(
            |declared| declared.action_details[offer.action.0].as_ref(),
            &[ScriptValue::Player(seat), card, place],
            |session, (template, values): (Option<LuaString>, _)| {
                template.map(|template| session.sentence(&template, &values)).transpose()
            },
        );
        let Some(Sentence { template, values }) = said.flatten() else { return Vec::new() };
        let wording = self.wording(Some(seat));
        let mut details = wording.fill(&template, &values);
        if let Text::Template { args, .. } = &mut details {
            let known = offer.card.filter(|&piece| wording.knows(piece));
            args.push(("text".into(), known.map_or("".into(), |piece| self.text_of(piece))));
        }
        vec![details]
    }

    fn indifferent_move(&self) -> Option<Move> {
        let choice = self.choice()?;
        let is_ordered = self.shared.prepared.manifest.questions[choice.question.0].is_ordered;
        let takes_all = choice.picked.len() + choice.options.len() <= choice.least;
        let mut legal = Vec::new();
        self.legal(&mut legal);
        legal.pop().filter(|_| takes_all && !is_ordered)
    }

    fn hide_private_cards(&mut self) {
        Arc::make_mut(&mut self.state).table.hide_private_cards();
    }

    fn is_midway(&self) -> bool {
        self.choice().is_some_and(|choice| !choice.picked.is_empty())
    }

    fn board(&self, viewpoint: Viewpoint) -> Board {
        super::board::of(self, viewpoint)
    }

    fn picture(&self, seat: Seat) -> Vec<Text> {
        let cards: Vec<_> = self.state.stack().rev().filter_map(|effect| effect.card).collect();
        let stack = (!cards.is_empty())
            .then(|| msg!("script.stack", cards = self.wording(Some(seat)).cards(&cards)));
        [self.side(seat.other(), seat), self.side(seat, seat), Vec::from_iter(stack)].concat()
    }
}
