//! A scripted game in words and gestures.

use mlua::{LuaString, MultiValue};

use super::description::NO_RULE;
use super::manifest::ScriptWording;
use super::session::{Session, text};
use super::state::{OpenQuestion, ScriptValue, Waiting};
use super::{Move, ScriptedGame};
use crate::model::{Text, msg};
use crate::referee::board::{Board, Life, Viewpoint};
use crate::referee::{CardIndex, Gesture, Narrator, Referee, Refusal, Seat, Spot, Status};
use crate::table::{PieceId, SeatId, Table, ZoneId};

/// A template has `{1}` to `{9}`.
const MOST_VALUES: usize = 9;

/// A template and its values, as a script returns them.
fn sentence(
    session: &Session,
    template: &LuaString,
    values: &MultiValue,
) -> mlua::Result<(String, Vec<ScriptValue>)> {
    let values = values.iter().take(MOST_VALUES).map(|value| match value {
        mlua::Value::Table(list) if session.handles.get(list).is_none() => {
            let items = list.sequence_values().take(MOST_VALUES);
            items
                .map(|item| session.keep_one(&item?))
                .collect::<mlua::Result<_>>()
                .map(ScriptValue::List)
        }
        one => session.keep_one(one),
    });
    Ok((text(template)?.to_owned(), values.collect::<mlua::Result<_>>()?))
}

impl ScriptedGame {
    pub(super) fn wording(&self, reader: Option<Seat>) -> ScriptWording<'_> {
        let prepared = &self.shared.prepared;
        ScriptWording {
            manifest: &prepared.manifest,
            state: &self.state,
            names: &prepared.names,
            lines: &prepared.lines,
            reader,
        }
    }

    fn mover(&self) -> Option<Seat> {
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

    pub fn card(&self, piece: PieceId) -> CardIndex {
        self.shared.prepared.lines[self.table().line(piece)].card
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

    /// A seat's cards in play.
    pub fn in_play(&self, seat: Seat) -> impl Iterator<Item = PieceId> {
        let pieces = self.table()[ZoneId::PLAY].pieces.iter().copied();
        pieces.filter(move |&piece| self.state.owner(piece) == seat)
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
        let name = manifest.phases.get(self.state.frames.first()?.rule.as_str())?;
        Some(Text::Label(manifest.label(name)))
    }

    /// The position of its row, among those that the scripts name.
    pub fn row_of(&self, piece: PieceId) -> Option<usize> {
        let name = self.consult(
            |declared| declared.row.as_ref(),
            &[ScriptValue::Card(piece)],
            |_, name: Option<String>| Ok(name),
        )??;
        self.shared.prepared.manifest.rows.iter().position(|row| *row == name)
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
            |session, (template, values)| sentence(session, &template, &values),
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
        said.map(|(template, values)| wording.fill(&template, &values))
            .into_iter()
            .chain(tallies)
            .collect()
    }

    /// A card with its counters and, if another might be meant, whose it is and where.
    fn placed(&self, piece: PieceId, reader: Option<Seat>) -> Text {
        let wording = self.wording(reader);
        let table = self.table();
        let owner = self.state.owner(piece);
        let zone = table.zone_of(piece);
        let is_elsewhere =
            |other: PieceId| self.state.owner(other) != owner || table.zone_of(other) != zone;
        let mut details = wording.counters(piece);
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
        let stack = |stack: Vec<PieceId>| match wording.counters(stack[0]) {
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
            return if self.mover().is_some() {
                self.phase().map_or_else(
                    || msg!("script.your-move"),
                    |phase| msg!("script.your-move-in", phase = phase),
                )
            } else {
                msg!("table.over")
            };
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
            Move::Act { action, card } => wording.manifest.actions.get(action).map(|action| {
                let card = card
                    .and_then(|card| table.piece(card))
                    .map_or(ScriptValue::Nil, ScriptValue::Card);
                wording.fill(&action.label, &[card])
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
                            template.map(|template| sentence(session, &template, &values));
                        Ok(rule.zip(sentence.transpose()?))
                    },
                )
            }
            _ => None,
        };
        match said.flatten() {
            Some((rule, (template, values))) => Refusal {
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
        let (Move::Act { action, card }, Some(seat)) = (choice, self.mover()) else {
            return Vec::new();
        };
        let piece = card.and_then(|card| self.table().piece(card));
        let said = self.consult(
            |declared| declared.action_details.get(action)?.as_ref(),
            &[ScriptValue::Player(seat), piece.map_or(ScriptValue::Nil, ScriptValue::Card)],
            |session, (template, values): (Option<LuaString>, _)| {
                template.map(|template| sentence(session, &template, &values)).transpose()
            },
        );
        let Some((template, values)) = said.flatten() else { return Vec::new() };
        let wording = self.wording(Some(seat));
        let mut details = wording.fill(&template, &values);
        if let Text::Template { args, .. } = &mut details {
            let prepared = &self.shared.prepared;
            let printed =
                |piece| prepared.cards[self.card(piece).index()].get(&prepared.text_field);
            args.push((
                "text".into(),
                piece.filter(|&piece| wording.knows(piece)).map_or("", printed).into(),
            ));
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

    fn is_midway(&self) -> bool {
        self.choice().is_some_and(|choice| !choice.picked.is_empty())
    }

    fn board(&self, viewpoint: Viewpoint) -> Board {
        super::board::of(self, viewpoint)
    }

    fn picture(&self, seat: Seat) -> Vec<Text> {
        [self.side(seat.other(), seat), self.side(seat, seat)].concat()
    }
}
