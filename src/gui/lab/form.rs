//! The settings of a simulation.

use std::collections::BTreeSet;

use iced::widget::column;
use iced::{Element, Fill};

use super::{LabRun, LabScreen, LabTab, Message};
use crate::gui::context::Context;
use crate::gui::widget::{check, input, labelled, picker, primary, toggle, vstack};
use crate::lab::USUAL_SWAPS;
use crate::model::{CardRef, Text, tr};
use crate::referee::Player;

/// The settings that the simulating tabs share.
#[derive(Debug, Clone)]
pub struct SimulationForm {
    pub(super) against: Option<String>,
    pub(super) other: String,
    /// Compare plays the ticked decks, and not one opponent.
    pub(super) against_field: bool,
    pub(super) bots: [Player; 2],
    pub(super) games: u64,
    pub(super) seed: String,
    /// Decks left out of the round robin, and of the field.
    pub(super) resting: BTreeSet<String>,
    pub(super) swaps: u32,
    pub(super) locked: BTreeSet<String>,
    pub(super) owned_only: bool,
    pub(super) seconds: u64,
}

impl Default for SimulationForm {
    fn default() -> Self {
        let none = BTreeSet::new;
        Self {
            against: None,
            other: String::new(),
            against_field: false,
            bots: [Player::Greedy; 2],
            games: 2000,
            seed: String::new(),
            resting: none(),
            swaps: USUAL_SWAPS,
            locked: none(),
            owned_only: false,
            seconds: 30,
        }
    }
}

impl LabScreen {
    pub(super) fn form<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let form = &self.form;
        let is_idle = !matches!(self.runs.get(&self.tab), Some(LabRun::Going(_)));
        let edit = move |change: &dyn Fn(&mut SimulationForm)| {
            let mut form = Box::new(form.clone());
            change(&mut form);
            Message::Form(form)
        };
        // Each entry is a name with its label, and a tick puts the name in a set or takes it out.
        let ticks = |entries: Vec<(&'a String, String)>,
                     ticked: &dyn Fn(&String) -> bool,
                     set: fn(&mut SimulationForm) -> &mut BTreeSet<String>| {
            let tick = |(name, label): (&'a String, String)| {
                check(label, ticked(name), move |_| edit(&|form| toggle(set(form), name.clone())))
                    .into()
            };
            column(entries.into_iter().map(tick)).spacing(3)
        };
        let decks = || context.legal_decks().map(|name| (name, name.clone())).collect();
        let title =
            |name: &'a String| (name, context.cards.title_of(&CardRef::named(name)).to_string());
        let bot = |seat: usize, label: String| {
            labelled(
                label,
                picker(
                    Player::BOTS.map(|bot| (bot, Text::from(bot))),
                    &form.bots[seat],
                    move |bot| edit(&|form| form.bots[seat] = bot),
                )
                .width(Fill),
            )
        };
        let opponents = [(None, tr!("table.goldfish"))]
            .into_iter()
            .chain(context.deck_choices().map(|(name, label)| (Some(name), label)));
        let compares_with_field = self.tab == LabTab::Compare && form.against_field;
        let plays = matches!(self.tab, LabTab::Simulate | LabTab::Compare) && !compares_with_field;
        let tunes = self.tab == LabTab::Tune;
        vstack![
            primary(tr!("lab.run"), is_idle.then_some(Message::Run)),
            (self.tab == LabTab::Compare).then(|| labelled(
                tr!("lab.other-version"),
                picker(context.deck_choices(), &form.other, move |name| edit(&|form| form
                    .other
                    .clone_from(&name)))
                .width(Fill)
            )),
            (self.tab == LabTab::Compare).then(|| check(
                tr!("lab.against-field"),
                form.against_field,
                move |is_on| edit(&|form| form.against_field = is_on)
            )),
            plays.then(|| labelled(
                tr!("play.opponent"),
                picker(opponents, &form.against, move |name| edit(&|form| form
                    .against
                    .clone_from(&name)))
                .width(Fill)
            )),
            plays.then(|| bot(0, tr!("lab.your-bot"))),
            (plays && form.against.is_some()).then(|| bot(1, tr!("lab.their-bot"))),
            (!tunes).then(|| labelled(
                tr!("lab.games"),
                picker(
                    [20, 200, 2000, 20_000, 200_000].map(|games| (games, games)),
                    &form.games,
                    move |games| edit(&|form| form.games = games)
                )
                .width(Fill)
            )),
            tunes.then(|| labelled(
                tr!("lab.swaps"),
                picker(
                    [2, 4, USUAL_SWAPS, 9, 15, 30].map(|swaps| (swaps, swaps)),
                    &form.swaps,
                    move |swaps| edit(&|form| form.swaps = swaps)
                )
                .width(Fill)
            )),
            tunes.then(|| labelled(
                tr!("lab.seconds"),
                picker(
                    [10, 30, 60, 180, 600].map(|seconds| (seconds, seconds)),
                    &form.seconds,
                    move |seconds| edit(&|form| form.seconds = seconds)
                )
                .width(Fill)
            )),
            labelled(
                tr!("lab.seed"),
                input(tr!("dialog.automatic"), &form.seed, move |seed| edit(&|form| form
                    .seed
                    .clone_from(&seed)))
            ),
            (self.tab == LabTab::League).then(|| labelled(
                tr!("window.decks"),
                ticks(decks(), &|name| !form.resting.contains(name), |form| { &mut form.resting })
            )),
            tunes.then(|| check(tr!("lab.owned-only"), form.owned_only, move |only| edit(
                &|form| form.owned_only = only
            ))),
            (matches!(self.tab, LabTab::Worth | LabTab::Tune) || compares_with_field).then(|| {
                let mut others: Vec<_> = decks();
                others.retain(|(name, _)| {
                    **name != context.settings.deck
                        && !(compares_with_field && **name == form.other)
                });
                labelled(
                    tr!("lab.tune-against"),
                    ticks(others, &|name| !form.resting.contains(name), |form| &mut form.resting),
                )
            }),
            tunes.then(|| labelled(
                tr!("lab.locked"),
                ticks(
                    self.cards.iter().map(title).collect(),
                    &|name| form.locked.contains(name),
                    |form| { &mut form.locked }
                )
            )),
        ]
        .into()
    }
}
