//! Pictures that arrive in the background, whichever screen or game is in sight.

use std::sync::Arc;

use iced::Element;
use iced::widget::container;
use serde::{Deserialize, Serialize};

use super::action::Action;
use super::context::Context;
use super::widget::{chart, chip, hstack, small};
use super::window_settings::SettingsEdit;
use super::worker::Job;
use crate::library::Fetching;
use crate::model::{GameId, Result, msg, tr};

/// That the user has asked for a game's pictures. It is stored, so that they go on coming after a restart.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PictureOrder {
    pub game: GameId,
    pub allowed_hosts: Vec<String>,
}

#[derive(Debug, Clone)]
pub enum Message {
    Start(PictureOrder),
    /// A cue to redraw, and at last how many came and how many failed.
    Advanced(Option<Result<FetchCounts>>),
    Cancel,
}

#[derive(Debug, Clone, Copy)]
pub struct FetchCounts {
    fetched: usize,
    failed: usize,
    lacking: usize,
}

/// Works on the first of the orders in the window's settings.
#[derive(Default)]
pub struct PictureFetcher {
    job: Option<Job>,
}

impl PictureFetcher {
    /// Goes on with what was being fetched when the window was last closed.
    pub fn resume(&mut self, context: &Context) -> Action<Message> {
        self.work_on(context.settings.picture_orders.clone(), Fetching::Untried, context)
    }

    fn work_on(
        &mut self,
        orders: Vec<PictureOrder>,
        which: Fetching,
        context: &Context,
    ) -> Action<Message> {
        self.job = None;
        let started = orders.first().cloned().map_or_else(
            Action::none,
            |PictureOrder { game, allowed_hosts }| {
                let access =
                    context.budgets.access().allowing(allowed_hosts.iter().map(String::as_str));
                let in_sight = Arc::clone(&context.in_sight);
                let (job, task) = Job::start_slowly(&context.database, move |library, progress| {
                    let fetched =
                        library.pictures().fetch(&game, which, &access, &in_sight, progress)?;
                    let failed = library.pictures().waiting_pictures(&game)?.failed.len();
                    Ok(FetchCounts { fetched, failed, lacking: library.pictures().lacking(&game)? })
                });
                self.job = Some(job);
                task.map(Message::Advanced).into()
            },
        );
        started.with(Action::remember(SettingsEdit::PictureOrders(orders)))
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message> {
        let mut orders = context.settings.picture_orders.clone();
        match message {
            // The latest game is the one that is being looked at, so it goes first.
            Message::Start(order) => {
                orders.retain(|other| other.game != order.game);
                orders.insert(0, order);
                self.work_on(orders, Fetching::All, context)
            }
            Message::Advanced(None) => Action::none(),
            Message::Advanced(Some(counts)) => {
                let report = counts.map(|FetchCounts { fetched, failed, lacking }| match failed {
                    0 => msg!("download.fetched", n = fetched, failed = failed, lacking = lacking),
                    _ => msg!("download.some-failed", n = fetched, failed = failed),
                });
                let rest = orders.into_iter().skip(1).collect();
                // An empty job brings the last pictures into sight at once.
                self.work_on(rest, Fetching::Untried, context)
                    .with(Action::quietly(|_| Ok(())))
                    .and(report)
            }
            Message::Cancel => self
                .work_on(Vec::new(), Fetching::Untried, context)
                .and(Ok(msg!("download.stopped"))),
        }
    }

    pub fn view(&self) -> Option<Element<'_, Message>> {
        let job = self.job.as_ref()?;
        let progress = job.progress();
        let counted =
            small(tr!("download.fetching", n = progress.done(), total = progress.total()));
        let meter = container(chart::meter(progress.share().into(), true)).width(120);
        Some(hstack![counted, meter, chip(tr!("window.cancel"), false, Message::Cancel)].into())
    }
}
