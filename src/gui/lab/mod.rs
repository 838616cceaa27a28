//! The Lab: odds, simulations, comparisons and tuning.

mod form;
mod odds;
mod results;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use iced::widget::{container, row};
use iced::{Element, Fill};

use super::action::Action;
use super::context::Context;
use super::request::WindowRequest;
use super::widget::style::{GAP, WIDE};
use super::widget::{
    empty, fault, hstack, panel, picker, primary, scroll, secondary, small, tabs, title, vstack,
};
use super::worker::{self, Job};
use crate::gui::widget::toggle;
use crate::lab::{Batch, BatchReport, Comparison, Proposal, Stop, Worth};
use crate::library::{Library, Matchup, fresh_seed};
use crate::model::{Error, Progress, Result, error, plain_digits, tr};
use crate::referee::{Player, Replay};
use crate::simulation::{Against, League, Simulations, TuneRequest};
use form::SimulationForm;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum LabTab {
    #[default]
    Odds,
    Simulate,
    League,
    Compare,
    Worth,
    Tune,
}

#[derive(Debug, Clone)]
pub enum LabResult {
    Report(Box<Batch>, Box<BatchReport>),
    League(League),
    Comparison([String; 2], Comparison),
    Worth(Worth),
    /// With the positions of the swaps that the user has left out.
    Proposal(String, Proposal, BTreeSet<usize>),
}

#[derive(Debug, Clone)]
pub enum Message {
    Tab(LabTab),
    Odds(odds::Message),
    Deck(String),
    Form(Box<SimulationForm>),
    Run,
    /// A run's tab and seed, and in the end its result.
    Progress(LabTab, u64, Option<Result<Box<LabResult>>>),
    Cancel,
    Watch(u64),
    Replayed(Result<Box<Replay>>),
    Toggle(usize),
    Apply,
    SaveCopy,
    Request(WindowRequest),
}

#[derive(Default)]
pub struct LabScreen {
    tab: LabTab,
    odds: odds::OddsPane,
    form: SimulationForm,
    deck: String,
    /// That deck's cards, for locking.
    cards: Vec<String>,
    /// The latest run on each tab. One goes on while another tab is in sight.
    runs: BTreeMap<LabTab, LabRun>,
}

enum LabRun {
    Going(Job),
    Done { outcome: Box<LabResult>, seed: u64 },
    Failed(Error),
}

type LabWork = Box<dyn FnOnce(&Library, &Progress) -> Result<LabResult> + Send>;

impl LabScreen {
    pub fn refresh(&mut self, context: &Context) -> Action<Message> {
        self.turn_to(&context.settings.deck);
        let exists = |name: &String| context.has_deck(name);
        self.form.against.take_if(|name| !exists(name));
        let Some(last) = context.deck_names().next_back() else { return Action::none() };
        if !exists(&self.form.other) {
            let tuned = tr!("lab.tuned-name", deck = &self.deck);
            let copy = context.deck_names().rfind(|name| name.starts_with(&tuned));
            self.form.other.clone_from(copy.unwrap_or(last));
        }
        let stock = context.open_deck.iter().flat_map(|open| &open.report.stock);
        self.cards = stock.map(|card| card.name.clone()).collect();
        self.form.locked.retain(|name| self.cards.contains(name));
        self.odds.refresh(context).map(Message::Odds)
    }

    /// Drops what was found about another deck.
    fn turn_to(&mut self, deck: &str) {
        if self.deck != deck {
            self.deck = deck.into();
            self.runs.retain(|&tab, _| tab == LabTab::League);
        }
    }

    /// Lets a bot goldfish the open deck many times.
    pub fn goldfish(&mut self, deck: String, context: &Context) -> Action<Message> {
        self.turn_to(&deck);
        self.tab = LabTab::Simulate;
        self.form.against = None;
        self.start(context)
    }

    fn seed(&self) -> Result<u64> {
        match plain_digits(&self.form.seed).as_str() {
            "" => Ok(fresh_seed()),
            typed => typed.parse().map_err(|_| error!("error.whole-number", value = typed)),
        }
    }

    fn start(&mut self, context: &Context) -> Action<Message> {
        let (run, action) = match self.seed() {
            Ok(seed) => {
                let work = self.work(seed, context);
                let tab = self.tab;
                let (job, task) = Job::start(context.database.as_path(), |library, progress| {
                    work(library, progress).map(Box::new)
                });
                (
                    LabRun::Going(job),
                    task.map(move |result| Message::Progress(tab, seed, result)).into(),
                )
            }
            Err(error) => (LabRun::Failed(error), Action::none()),
        };
        self.runs.insert(self.tab, run);
        action
    }

    fn work(&self, seed: u64, context: &Context) -> LabWork {
        let form = self.form.clone();
        let deck = context.settings.deck.clone();
        let matchup = Matchup {
            deck: deck.clone(),
            against: form.against,
            players: form.bots,
            games: form.games,
            seed,
            options: Vec::new(),
        };
        let decks: Vec<_> =
            context.legal_decks().filter(|name| !form.resting.contains(*name)).cloned().collect();
        let field: Vec<_> = decks
            .iter()
            .filter(|name| **name != deck && (self.tab != LabTab::Compare || **name != form.other))
            .cloned()
            .collect();
        let against = match field[..] {
            _ if form.resting.is_empty() => Against::TheField,
            [] => Against::Goldfish,
            _ => Against::Decks(field),
        };
        match self.tab {
            LabTab::Worth => Box::new(move |library, progress| {
                Simulations::new(library)
                    .worth(&deck, &against, matchup.games, seed, progress)
                    .map(LabResult::Worth)
            }),
            LabTab::League => Box::new(move |library, progress| {
                Simulations::new(library)
                    .league(&decks, &Matchup { players: [Player::Greedy; 2], ..matchup }, progress)
                    .map(LabResult::League)
            }),
            LabTab::Compare if form.against_field => Box::new(move |library, progress| {
                Simulations::new(library)
                    .compare_against(&matchup, &form.other, &against, Stop::WhenClear, progress)
                    .map(|result| LabResult::Comparison([deck, form.other], result))
            }),
            LabTab::Compare => Box::new(move |library, progress| {
                Simulations::new(library)
                    .compare(&matchup, &form.other, Stop::WhenClear, progress)
                    .map(|result| LabResult::Comparison([deck, form.other], result))
            }),
            LabTab::Tune => {
                let request = TuneRequest {
                    deck: deck.clone(),
                    against,
                    swaps: form.swaps,
                    owned_only: form.owned_only,
                    locked: Vec::from_iter(form.locked),
                    budget: Duration::from_secs(form.seconds),
                    rounds: None,
                    games: None,
                    seed,
                };
                Box::new(move |library, progress| {
                    Simulations::new(library)
                        .tune(&request, progress)
                        .map(|proposal| LabResult::Proposal(deck, proposal, BTreeSet::new()))
                })
            }
            LabTab::Odds | LabTab::Simulate => Box::new(move |library, progress| {
                let batch = Simulations::new(library).batch(&matchup)?;
                progress.expect(batch.games);
                batch.run(progress).map(|report| LabResult::Report(batch.into(), report.into()))
            }),
        }
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message> {
        let outcome = match self.runs.get(&self.tab) {
            Some(LabRun::Done { outcome, .. }) => Some(&**outcome),
            _ => None,
        };
        match (message, outcome) {
            (Message::Tab(tab), _) => {
                self.tab = tab;
                return Action::none().clearing_error();
            }
            (Message::Odds(message), _) => {
                return self.odds.update(message, context).map(Message::Odds);
            }
            (Message::Deck(name), _) => return Action::open_deck(name),
            (Message::Form(form), _) => self.form = *form,
            (Message::Run, _) => return self.start(context),
            (Message::Progress(tab, seed, Some(result)), _) => {
                self.runs.insert(
                    tab,
                    result.map_or_else(LabRun::Failed, |outcome| LabRun::Done { outcome, seed }),
                );
            }
            (Message::Cancel, _) => _ = self.runs.remove(&self.tab),
            (Message::Watch(game), Some(LabResult::Report(batch, _))) => {
                let batch = batch.clone();
                return worker::spawn(move || batch.replay(game).map(Box::new))
                    .map(Message::Replayed)
                    .into();
            }
            (Message::Replayed(replay), _) => {
                return replay.map_or_else(
                    |error| Action::none().and(Err(error)),
                    |replay| WindowRequest::Watch(replay).into(),
                );
            }
            (Message::Toggle(at), _) => {
                if let Some(LabRun::Done { outcome, .. }) = self.runs.get_mut(&self.tab)
                    && let LabResult::Proposal(.., left_out) = &mut **outcome
                {
                    toggle(left_out, at);
                }
            }
            (
                message @ (Message::Apply | Message::SaveCopy),
                Some(LabResult::Proposal(deck, proposal, left_out)),
            ) => {
                let deck = deck.clone();
                let edits = proposal.edits(|at| !left_out.contains(&at));
                if matches!(message, Message::SaveCopy) {
                    let name = tr!("lab.tuned-name", deck = &deck);
                    // Compare then chooses again, and finds the copy.
                    self.form.other.clear();
                    return Action::write(move |library| {
                        library.decks().copy_with(
                            library.decks().id_of(&deck)?,
                            &library.decks().free_name(&name)?,
                            &edits,
                        )
                    });
                }
                self.runs.remove(&self.tab);
                return Action::write(move |library| {
                    library.decks().apply(library.decks().id_of(&deck)?, &edits)
                });
            }
            (Message::Request(request), _) => return request.into(),
            (
                Message::Progress(.., None)
                | Message::Watch(_)
                | Message::Apply
                | Message::SaveCopy,
                _,
            ) => {}
        }
        Action::none()
    }

    pub fn view<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        if context.settings.deck.is_empty() {
            return empty(
                tr!("window.needs-deck"),
                [secondary(
                    tr!("window.decks"),
                    Message::Request(WindowRequest::OpenDeck(String::new())),
                )
                .into()],
            );
        }
        let names = [
            (LabTab::Odds, tr!("lab.odds")),
            (LabTab::Simulate, tr!("lab.simulate")),
            (LabTab::League, tr!("lab.league")),
            (LabTab::Compare, tr!("lab.compare")),
            (LabTab::Worth, tr!("lab.worth")),
            (LabTab::Tune, tr!("lab.tune")),
        ];
        let offered =
            names.into_iter().take(if context.ruleset.is_some() { usize::MAX } else { 1 });
        let header = hstack![
            title(tr!("window.lab")),
            picker(context.deck_choices(), &context.settings.deck, Message::Deck).width(230),
            tabs(offered, self.tab, Message::Tab)
        ];
        let (form, result) = match (self.tab, self.runs.get(&self.tab)) {
            (LabTab::Odds, ..) => (
                self.odds.form(context).map(Message::Odds),
                scroll(self.odds.answer(context).map(Message::Odds)).into(),
            ),
            (_, Some(LabRun::Going(job))) => {
                (self.form(context), container(job.view(Message::Cancel)).center_y(Fill).into())
            }
            (_, Some(LabRun::Done { outcome, seed })) => (
                self.form(context),
                scroll(vstack![
                    results::view(outcome, context),
                    small(tr!("cli.seed-used", seed = *seed))
                ])
                .into(),
            ),
            (_, Some(LabRun::Failed(error))) => (self.form(context), fault(error).into()),
            (.., None) => (
                self.form(context),
                empty(self.purpose(), [primary(tr!("lab.run"), Message::Run).into()]),
            ),
        };
        vstack![
            header,
            row![
                panel(scroll(form)).width(280).height(Fill),
                panel(result).padding(WIDE).width(Fill).height(Fill)
            ]
            .spacing(GAP)
        ]
        .into()
    }

    fn purpose(&self) -> String {
        match self.tab {
            LabTab::League => tr!("lab.league-how"),
            LabTab::Compare => tr!("lab.compare-how"),
            LabTab::Worth => tr!("lab.worth-how"),
            LabTab::Tune => tr!("lab.tune-how"),
            LabTab::Odds | LabTab::Simulate => tr!("lab.simulate-how"),
        }
    }
}
