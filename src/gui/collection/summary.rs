//! The collection in figures.

use iced::widget::{column, row};
use iced::{Element, Fill};

use super::Message;
use crate::gui::context::Context;
use crate::gui::widget::style::{GAP, WIDE};
use crate::gui::widget::{
    body, cell, chart, empty, hstack, item, panel, scroll, small, strong, title, vstack,
};
use crate::library::{CollectionSummary, Loan, SetProgress};
use crate::model::tr;

const MOST_LINES: usize = 500;

pub fn set_name(set: &SetProgress) -> String {
    if set.name.is_empty() { tr!("window.no-set") } else { set.name.clone() }
}

/// How complete each set is. Pressing one opens it in the binder.
pub fn completion<'a>(sets: &[SetProgress], open: Option<&str>) -> Element<'a, Message> {
    let line = |set: &SetProgress| {
        let content = column![
            hstack![
                cell(body(set_name(set)), Fill),
                small(format!("{}/{}", set.owned, set.printings))
            ],
            chart::meter(set.share(), true)
        ];
        item(content.spacing(3), open == Some(&set.set), Message::OpenSet(set.set.clone())).into()
    };
    column(sets.iter().take(MOST_LINES).map(line)).into()
}

pub fn view<'a>(summary: Option<&CollectionSummary>, context: &Context) -> Element<'a, Message> {
    let Some(summary) = summary else { return empty(tr!("window.working"), []) };
    let figures = summary.figures().map(|(what, figure)| {
        panel(column![small(what), title(figure)]).padding(WIDE).width(Fill).into()
    });
    let loan = |loan: &Loan| {
        let row = loan.printing.and_then(|id| context.cards.row(id));
        let name =
            row.map_or_else(|| loan.name.clone(), |row| context.cards.title(row).to_string());
        let printing = row.map(|row| cell(small(context.cards.printing_label(row)), Fill));
        context.pointable(
            row,
            hstack![body(loan.quantity).width(24), cell(body(name), Fill), printing],
        )
    };
    let loans = summary.lent.iter().take(MOST_LINES).map(|(who, loans)| {
        column![strong(who)].extend(loans.iter().take(MOST_LINES).map(loan)).into()
    });
    let loans =
        vstack![summary.lent.is_empty().then(|| small(tr!("window.nothing-lent")))].extend(loans);
    let part = |heading: String, content: Element<'a, Message>| {
        panel(vstack![small(heading), scroll(content)]).padding(WIDE).width(Fill).height(Fill)
    };
    vstack![
        row(figures).spacing(GAP),
        row![
            part(tr!("window.completion"), completion(&summary.sets, None)),
            part(tr!("holding.borrower"), loans.into())
        ]
        .spacing(GAP),
    ]
    .into()
}
