//! Where the game came from: its updates, and its pictures that are still on the web.

use iced::widget::{column, container};
use iced::{Element, Fill};

use crate::gui::context::Context;
use crate::gui::fetching::PictureOrder;
use crate::gui::request::WindowRequest;
use crate::gui::widget::style::{SMALL, WIDE};
use crate::gui::widget::{
    Tone, body, cell, hstack, notice, panel, primary, scroll, secondary, small, strong, vstack,
};
use crate::library::{FailedPicture, few_of};
use crate::model::tr;

/// More than anybody would read.
const MOST_FAILURES: usize = 300;

fn fetch(context: &Context, allowed_hosts: Vec<String>) -> Option<WindowRequest> {
    let order = PictureOrder { game: context.game().clone(), allowed_hosts };
    (!context.is_fetching_pictures()).then_some(WindowRequest::FetchPictures(order))
}

/// The offer to fetch pictures that have not been tried, unless they are coming already.
pub fn offer<'a>(context: &Context) -> Option<Element<'a, WindowRequest>> {
    let waiting = &context.waiting_pictures;
    let request = fetch(context, Vec::new()).filter(|_| waiting.untried > 0)?;
    let words = body(tr!("download.waiting", n = waiting.untried, hosts = few_of(&waiting.hosts)))
        .width(Fill);
    Some(notice(hstack![words, primary(tr!("download.fetch"), request)], Tone::Accent).into())
}

fn failures<'a>(context: &'a Context) -> Option<Element<'a, WindowRequest>> {
    let failed = &context.waiting_pictures.failed;
    let line = |picture: &'a FailedPicture| {
        let details = column![body(&picture.cause).size(SMALL), cell(small(&picture.link), Fill)];
        hstack![cell(body(&picture.name), 220), details].into()
    };
    let private =
        failed.iter().find(|picture| picture.is_private).map(|picture| picture.link.host());
    let header = hstack![
        strong(tr!("download.failed", n = failed.len())).width(Fill),
        private.map(|host| secondary(
            tr!("download.allow-host", host = host),
            fetch(context, vec![host.into()])
        )),
        primary(tr!("download.try-again"), fetch(context, Vec::new())),
    ];
    (!failed.is_empty()).then(|| {
        vstack![header, scroll(column(failed.iter().take(MOST_FAILURES).map(line)).spacing(6))]
            .into()
    })
}

pub fn view(context: &Context) -> Element<'_, WindowRequest> {
    let origin = context.origin.as_ref().map(|origin| {
        let place = column![
            strong(tr!("download.came-from")),
            cell(body(origin.place.as_str()), Fill),
            small(tr!("download.update-how"))
        ];
        hstack![
            place.spacing(2).width(Fill),
            primary(tr!("download.check"), WindowRequest::UpdateGame)
        ]
    });
    let content = vstack![origin, container(offer(context)), failures(context)];
    panel(content.spacing(WIDE)).padding(WIDE).width(Fill).height(Fill).into()
}

/// Whether there is anything to show.
pub fn is_known(context: &Context) -> bool {
    context.origin.is_some() || !context.waiting_pictures.hosts.is_empty()
}
