//! Turning commands into the table's actions.

use super::command::{TableCommand, TablePrompt};
use super::{
    ANSWER, AfterAnswer, CardLink, Event, FILTER, Message, OpenPile, TableMenu, TableSeatScreen,
};
use crate::gui::action::{self, Shortcut};
use crate::gui::context::Context;
use crate::host::TableIntent;
use crate::input::BasicRules;
use crate::model::{Result, SeenBy, ZoneKind, bail, error};
use crate::table::{CardDestination, CardIdentity, PieceId, TableAction, ZoneId};

impl TableSeatScreen {
    pub(super) fn act(&mut self, action: TableAction) {
        match &action {
            TableAction::Count { name, .. } => self.counter.clone_from(name),
            TableAction::NextTurn => self.open = None,
            // These deal the ids out afresh.
            TableAction::Shuffle(_) | TableAction::Mulligan(_) | TableAction::DealAgain => {
                self.open = None;
                self.linking = None;
                self.selected.clear();
            }
            _ => {}
        }
        self.intents.push(TableIntent::Act(action));
    }

    /// Puts away whichever pile is laid out, and lays out this one.
    pub(super) fn lay_out(&mut self, zone: Option<ZoneId>) {
        if self.search.take().is_some() {
            self.intents.push(TableIntent::EndSearch);
        }
        self.open = zone.map(OpenPile::whole);
    }

    pub(super) fn join(&mut self, name: &str, context: &Context) -> Result<()> {
        let deck = context
            .deck_named(name)
            .ok_or_else(|| error!("deck.unknown", name = name, hint = ""))?;
        self.intents.push(TableIntent::Join { name: deck.name.clone(), lines: deck.lines.clone() });
        Ok(())
    }

    pub(super) fn piles(&self) -> impl Iterator<Item = ZoneId> {
        self.view.zones(self.seat).filter(|&zone| self.view[zone].kind == ZoneKind::Pile)
    }

    /// Those that no other command moves cards to.
    pub(super) fn further_zones(&self) -> impl Iterator<Item = ZoneId> {
        let own = &self.view[self.seat];
        self.view.zones(self.seat).filter(|zone| ![own.hand, own.deck, own.discards].contains(zone))
    }

    /// Cards go on or under the hidden pile that they are in, else the chosen one, else their own.
    fn pile_for(&self, pieces: &[PieceId]) -> ZoneId {
        let is_hidden = |zone: &ZoneId| self.view[*zone].seen_by == SeenBy::Nobody;
        let first = pieces.first().copied();
        let here = first.and_then(|piece| self.view.zone_of(piece)).filter(is_hidden);
        let home = first.and_then(|piece| self.view.home(piece)).filter(is_hidden);
        here.or(self.pile).or(home).unwrap_or(self.pile())
    }

    pub(super) fn run_command(
        &mut self,
        command: TableCommand,
    ) -> Result<action::Action<Message, Event>> {
        let pieces = self.selected.clone();
        let pile = self.pile();
        let needs_cards = matches!(
            command,
            TableCommand::Attach
                | TableCommand::Point
                | TableCommand::Ask(TablePrompt::Counter | TablePrompt::Note)
        );
        if needs_cards && pieces.is_empty() {
            bail!("playtest.choose-first");
        }
        match command {
            TableCommand::Play => self.act(TableAction::Move(pieces, CardDestination::Play(None))),
            TableCommand::PlayFaceDown => {
                self.act(TableAction::Move(pieces, CardDestination::FaceDown));
            }
            TableCommand::ToHand => {
                self.act(TableAction::Move(
                    pieces,
                    CardDestination::Top(self.view[self.seat].hand),
                ));
            }
            TableCommand::Discard => self.act(TableAction::Move(pieces, CardDestination::Discards)),
            TableCommand::OnTop => {
                self.act(TableAction::Move(
                    pieces.clone(),
                    CardDestination::Top(self.pile_for(&pieces)),
                ));
            }
            TableCommand::OnBottom => {
                self.act(TableAction::Move(
                    pieces.clone(),
                    CardDestination::Bottom(self.pile_for(&pieces)),
                ));
            }
            TableCommand::ToZone(at) => {
                let zone = self.further_zones().nth(at).ok_or_else(|| error!("table.not-now"))?;
                self.act(TableAction::Move(pieces, CardDestination::Top(zone)));
            }
            TableCommand::Turn => self.act(TableAction::Turn(pieces)),
            TableCommand::Flip => self.act(TableAction::Flip(pieces)),
            TableCommand::Reverse => self.act(TableAction::Reverse(pieces)),
            TableCommand::Attach => self.linking = Some((CardLink::Attach, pieces)),
            TableCommand::Point => self.linking = Some((CardLink::Point, pieces)),
            TableCommand::TakeControl => self.act(TableAction::TakeControl(pieces)),
            TableCommand::Zoom(steps) => {
                self.zoom = self.zoom.stepped(steps, iced::Vector::new(0.5, 1.0));
            }
            TableCommand::Count(by) => {
                self.act(TableAction::Count { pieces, name: self.counter.clone(), by });
            }
            TableCommand::Copy => self.act(TableAction::Copy(pieces)),
            TableCommand::Draw => self.act(TableAction::Draw(pile, 1)),
            TableCommand::Mill => self.act(TableAction::Mill(pile, 1)),
            TableCommand::TopFaceDown => {
                self.act(TableAction::Move(self.view.top(pile, 1), CardDestination::FaceDown));
            }
            TableCommand::Search => {
                self.lay_out(None);
                self.act(TableAction::Look(pile, u32::MAX));
                self.lay_out(Some(pile));
                return Ok(action::Action::focus(FILTER));
            }
            TableCommand::Shuffle => self.act(TableAction::Shuffle(pile)),
            TableCommand::NextPile => {
                let filled: Vec<_> =
                    self.piles().filter(|&zone| !self.view[zone].pieces.is_empty()).collect();
                let next =
                    Shortcut::cycled(filled.iter().position(|&zone| zone == pile), 1, filled.len());
                self.pile = filled.get(next).copied();
                self.is_pile_borrowed = false;
            }
            TableCommand::NextTurn => self.act(TableAction::NextTurn),
            TableCommand::NextPhase => self.act(self.view.next_phase()?),
            TableCommand::StraightenAll => self.act(TableAction::StraightenAll),
            TableCommand::DiscardAtRandom => self.act(TableAction::DiscardAtRandom(1)),
            TableCommand::Toss => self.act(TableAction::Toss),
            TableCommand::Mulligan => self.act(TableAction::Mulligan(pieces)),
            TableCommand::DealAgain => self.act(TableAction::DealAgain),
            TableCommand::SecondDeck if self.has_two_sides() => bail!("table.not-now"),
            TableCommand::SecondDeck => self.menu = Some(TableMenu::Decks),
            TableCommand::SwitchSides | TableCommand::HideHands if !self.has_two_sides() => {
                bail!("playtest.one-side")
            }
            TableCommand::SwitchSides => self.intents.push(TableIntent::SwitchSides),
            TableCommand::HideHands => self.intents.push(TableIntent::HideHands(!self.hides_hands)),
            TableCommand::TakeBack | TableCommand::Redo => {
                self.open = None;
                self.pile = None;
                self.linking = None;
                let is_redo = command == TableCommand::Redo;
                self.intents.push(if is_redo { TableIntent::Redo } else { TableIntent::TakeBack });
            }

            TableCommand::Ask(question) => {
                let note = pieces
                    .first()
                    .filter(|_| question == TablePrompt::Note)
                    .map(|&piece| self.view[piece].state.note.clone());
                self.question = Some((question, note.unwrap_or_default()));
                return Ok(action::Action::focus(ANSWER));
            }
        }

        Ok(action::Action::none())
    }

    /// Enter, in the question's box or else in the filter of a pile. A bad answer stays to be mended.
    pub(super) fn answer(&mut self, context: &Context) -> Result<()> {
        let Some((question, typed)) = self.question.clone() else {
            self.selected = Vec::from_iter(self.laid_out().first().copied());
            return Ok(());
        };
        let pieces = self.selected.clone();
        let pile = self.pile();
        let number = || {
            BasicRules::number(&typed).map(|number| number.or(question.usual_number()).unwrap_or(1))
        };
        let action = match question {
            TablePrompt::Counter => TableAction::counting(pieces, &typed),
            TablePrompt::Note => TableAction::Note(pieces, typed.clone()),
            TablePrompt::Draw => TableAction::Draw(pile, number()?),
            TablePrompt::DrawUpTo => TableAction::DrawUpTo(pile, number()?),
            TablePrompt::Mill => TableAction::Mill(pile, number()?),
            TablePrompt::Look => TableAction::Look(pile, number()?),
            TablePrompt::Token => TableAction::Token(CardIdentity::named(&typed, &context.cards)),
            TablePrompt::Roll => TableAction::Roll(number()?),
            TablePrompt::Tally => self.view.read_tally(&typed, self.seat)?,
        };
        self.after_answer = Some(AfterAnswer::Close);
        if let TableAction::Look(pile, count) = action {
            self.lay_out(None);
            self.after_answer = Some(AfterAnswer::LayOutTop(pile, count as usize));
        }
        self.act(action);
        Ok(())
    }
}
