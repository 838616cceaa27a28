//! What is done only once the other players have agreed. One question is open at a time.

use super::peer::SentGame;
use super::record::Round;
use super::refereed::seat_of;
use super::{HostSession, HostedPlay};
use crate::host::TableIntent;
use crate::model::{Result, Text, bail, error, msg};
use crate::online::protocol::{Proposal, RoomQuestion};
use crate::table::{SeatId, TableAction};

enum PendingChange {
    Proposal(Proposal),
    Action(SeatId, Box<TableAction>),
}

pub struct OpenQuestion {
    pub shown: RoomQuestion,
    asker: usize,
    change: PendingChange,
    /// How many moves or actions had been made, if one more would change what it means.
    asked_at: Option<usize>,
}

impl HostSession<'_> {
    fn progress(&self) -> usize {
        match &self.play {
            HostedPlay::NotDealt => 0,
            HostedPlay::Match(hosted) => {
                hosted.host.game().moves_made() + usize::from(hosted.is_over())
            }
            HostedPlay::Table(table) => table.host.playtest().actions().len(),
        }
    }

    pub(super) fn drop_stale_question(&mut self) {
        let progress = Some(self.progress());
        if self
            .question
            .take_if(|question| question.asked_at.is_some() && question.asked_at != progress)
            .is_some()
        {
            self.say(None, msg!("online.question-lapsed"));
        }
    }

    pub(super) fn propose(&mut self, place: usize, proposal: Proposal) -> Result<()> {
        let name = self.record.name(place);
        let text = match (proposal, &self.play) {
            (Proposal::TakeBack, HostedPlay::Match(hosted)) if !hosted.is_over() => {
                let seat = seat_of(place);
                let revealed = hosted
                    .host
                    .game()
                    .revealed_by_last_choice(seat)
                    .ok_or_else(|| error!("playtest.nothing-done"))?;
                match (revealed[seat], revealed[seat.other()]) {
                    (true, _) => msg!("online.ask-take-back-seen", name = name),
                    (_, true) => msg!("online.ask-take-back-shown", name = name),
                    _ => msg!("online.ask-take-back", name = name),
                }
            }
            (Proposal::TakeBack, HostedPlay::Table(table)) => {
                let last = table
                    .host
                    .playtest()
                    .spectators_log()
                    .last()
                    .cloned()
                    .unwrap_or_else(|| "".into());
                if table.last_action_revealed()? {
                    msg!("online.ask-undo-revealed", name = name, what = last)
                } else {
                    msg!("online.ask-undo", name = name, what = last)
                }
            }
            (Proposal::Hints, HostedPlay::Match(_)) => msg!("online.ask-hints", name = name),
            (Proposal::Rematch, _)
                if self.round().is_some_and(|round| round.is_stored_by_guest) =>
            {
                msg!("online.ask-rematch", name = name)
            }
            _ => bail!("table.not-now"),
        };
        // Asking for what the other has just asked for is agreeing to it.
        if let Some(OpenQuestion { shown, change: PendingChange::Proposal(open), .. }) =
            &self.question
            && *open == proposal
            && proposal != Proposal::TakeBack
        {
            return self.answer(place, shown.number, true);
        }
        let is_seated = |other: &usize| {
            *other != place && (self.round().is_some() || self.record.places[*other].seat.is_some())
        };
        let others = (0..self.record.places.len()).filter(is_seated).collect();
        self.ask(place, text, others, PendingChange::Proposal(proposal))
    }

    pub(super) fn propose_action(
        &mut self,
        place: usize,
        seat: SeatId,
        action: TableAction,
        owners: &[SeatId],
    ) -> Result<()> {
        let HostedPlay::Table(table) = &self.play else { bail!("table.not-now") };
        let name = self.record.name(place);
        let text = match table.host.playtest().table().cards_seen_by(seat, &action)? {
            _ if action == TableAction::DealAgain => msg!("online.ask-deal-again", name = name),
            (n, zones) => msg!("online.ask-to-see", name = name, n = n, zones = Text::list(zones)),
        };
        let places = self.record.places.iter().enumerate();
        let others = places
            .filter(|(_, place)| place.seat.is_some_and(|seat| owners.contains(&seat)))
            .map(|(at, _)| at)
            .collect();
        self.ask(place, text, others, PendingChange::Action(seat, action.into()))
    }

    fn ask(
        &mut self,
        asker: usize,
        text: Text,
        waits_for: Vec<usize>,
        change: PendingChange,
    ) -> Result<()> {
        if waits_for.is_empty() {
            return self.make_change(asker, change);
        } else if self.question.as_ref().is_some_and(|open| open.asker != asker) {
            bail!("online.answer-first");
        }
        self.questions_asked += 1;
        let lasts = matches!(change, PendingChange::Proposal(Proposal::Hints | Proposal::Rematch));
        let shown = RoomQuestion { number: self.questions_asked, text, waits_for };
        self.question = Some(OpenQuestion {
            shown,
            asker,
            change,
            asked_at: (!lasts).then(|| self.progress()),
        });
        Ok(())
    }

    /// Whoever asked may withdraw the question, by not agreeing.
    pub(super) fn answer(&mut self, place: usize, number: u64, agrees: bool) -> Result<()> {
        let is_for_them = |open: &&mut OpenQuestion| {
            open.shown.number == number
                && (open.shown.waits_for.contains(&place) || open.asker == place && !agrees)
        };
        let Some(open) = self.question.as_mut().filter(is_for_them) else { return Ok(()) };
        open.shown.waits_for.retain(|&other| other != place);
        let Some(closed) = self.question.take_if(|open| !agrees || open.shown.waits_for.is_empty())
        else {
            return Ok(());
        };
        let name = self.record.name(place);
        if !agrees {
            self.say(
                None,
                if closed.asker == place {
                    msg!("online.withdrew", name = name)
                } else {
                    msg!("online.declined", name = name)
                },
            );
            return Ok(());
        }
        self.say(None, msg!("online.agreed", name = name));
        self.make_change(closed.asker, closed.change)
    }

    fn make_change(&mut self, asker: usize, change: PendingChange) -> Result<()> {
        match (change, &mut self.play) {
            (PendingChange::Action(seat, action), HostedPlay::Table(table)) => {
                table.request(seat, TableIntent::Act(*action));
            }
            (PendingChange::Proposal(Proposal::TakeBack), HostedPlay::Table(table)) => {
                table.host.take_back()?;
            }
            (PendingChange::Proposal(Proposal::TakeBack), HostedPlay::Match(hosted)) => {
                hosted.host.take_back(seat_of(asker));
            }
            (PendingChange::Proposal(Proposal::Hints), _) => {
                if let Some(round) = self.edit_round() {
                    round.has_hints = true;
                }
            }
            (PendingChange::Proposal(Proposal::Rematch), _) => self.begin_rematch()?,
            _ => bail!("table.not-now"),
        }
        Ok(())
    }

    fn begin_rematch(&mut self) -> Result<()> {
        if let Some(round) = self.edit_round() {
            *round = Round::new(
                round.number + 1,
                std::mem::take(&mut round.terms),
                round.guest_deck.take(),
            );
        }
        self.is_result_saved = false;
        for peer in self.peers.values_mut() {
            peer.sent = SentGame::default();
        }
        self.open_play(Vec::new())
    }
}
