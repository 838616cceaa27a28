//! The collection in figures: its sets, its locations and its loans.

use iced::widget::{column, row};
use iced::{Element, Fill};

use super::load;
use crate::gui::action::Action;
use crate::gui::context::Context;
use crate::gui::widget::icon::Icon;
use crate::gui::widget::style::{GAP, TINY, WIDE};
use crate::gui::widget::{
    body, cell, chart, chip, empty, hstack, input, item, panel, scroll, small, strong, title, tool,
    vstack,
};
use crate::library::{CollectionSummary, HoldingEdit, Loan, SetProgress};
use crate::model::{HoldingField, HoldingId, Result, WordInUse, fold, tr};

const MOST_LINES: usize = 500;
const NEW_NAME: &str = "location-name";

#[derive(Debug, Clone)]
pub enum Message {
    Loaded(Result<Box<CollectionSummary>>),
    Open(Event),
    /// Start on a new name for this location, or stop.
    Renaming(Option<String>),
    Typed(String),
    Rename,
    Returned(Vec<HoldingId>),
}

#[derive(Debug, Clone)]
pub enum Event {
    OpenSet(String),
    /// Empty for the copies that have no location.
    OpenLocation(String),
}

struct Renaming {
    location: String,
    typed: String,
}

#[derive(Default)]
pub struct SummaryPane {
    summary: Option<Box<CollectionSummary>>,
    renaming: Option<Renaming>,
}

pub fn set_name(set: &SetProgress) -> String {
    if set.name.is_empty() { tr!("window.no-set") } else { set.name.clone() }
}

/// How complete each set is. Pressing one opens it in the binder.
pub fn completion<'a, M: Clone + 'a>(
    sets: &[SetProgress],
    open: Option<&str>,
    on_press: fn(String) -> M,
) -> Element<'a, M> {
    let line = |set: &SetProgress| {
        let content = column![
            hstack![
                cell(body(set_name(set)), Fill),
                small(format!("{}/{}", set.owned, set.printings))
            ],
            chart::meter(set.share(), true),
            set.valuation.summary().map(|worth| small(worth).size(TINY)),
        ];
        item(content.spacing(3), open == Some(&set.set), on_press(set.set.clone())).into()
    };
    column(sets.iter().take(MOST_LINES).map(line)).into()
}

fn loans<'a>(summary: &CollectionSummary, context: &Context) -> Element<'a, Message> {
    let loan = |loan: &Loan| {
        let row = loan.printing.and_then(|id| context.cards.row(id));
        let name =
            row.map_or_else(|| loan.name.clone(), |row| context.cards.title(row).to_string());
        let card = hstack![body(format!("{}×", loan.quantity)), cell(body(name), Fill)];
        hstack![
            context.pointable(row, card),
            chip(tr!("window.returned"), false, Message::Returned(vec![loan.id]))
        ]
        .into()
    };
    let mut lines = Vec::new();
    for (who, loans) in &summary.lent {
        let all = (loans.len() > 1).then(|| {
            chip(
                tr!("window.all-returned"),
                false,
                Message::Returned(loans.iter().map(|loan| loan.id).collect()),
            )
        });
        lines.push(hstack![cell(strong(who), Fill), all].into());
        lines.extend(loans.iter().take(MOST_LINES.saturating_sub(lines.len())).map(loan));
        if lines.len() >= MOST_LINES {
            break;
        }
    }
    vstack![summary.lent.is_empty().then(|| small(tr!("window.nothing-lent")))]
        .extend(lines)
        .spacing(4)
        .into()
}

impl SummaryPane {
    pub fn refresh(context: &Context) -> Action<Message> {
        load(
            context,
            |library, game| library.collection().summary(game).map(Box::new),
            Message::Loaded,
        )
    }

    pub fn cancel(&mut self) {
        self.renaming = None;
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message, Event> {
        match message {
            Message::Loaded(summary) => {
                return summary.map(|summary| self.summary = Some(summary)).into();
            }
            Message::Open(event) => return Action::event(event),
            Message::Renaming(location) => {
                self.renaming =
                    location.map(|location| Renaming { typed: location.clone(), location });
                return Action::focus(NEW_NAME);
            }
            Message::Typed(typed) => {
                if let Some(renaming) = &mut self.renaming {
                    renaming.typed = typed;
                }
            }
            Message::Rename => {
                if let Some(Renaming { location, typed }) = self.renaming.take() {
                    return Action::write(move |library| {
                        library.collection().rename_location(&location, &typed)
                    });
                }
            }
            Message::Returned(ids) => {
                let game = context.game().clone();
                let edit = HoldingEdit::setting(HoldingField::Borrower, "");
                return Action::write(move |library| library.collection().edit(&game, &ids, &edit));
            }
        }
        Action::none()
    }

    fn renaming_form<'a>(
        Renaming { location, typed }: &Renaming,
        context: &Context,
    ) -> Element<'a, Message> {
        let others = super::boxes::words_to_suggest(HoldingField::Location, context);
        let is_merge =
            fold(typed) != fold(location) && others.iter().any(|other| fold(other) == fold(typed));
        let verb = if is_merge { tr!("window.merge-locations") } else { tr!("window.rename") };
        let entry =
            input("", typed, Message::Typed).id(NEW_NAME).on_submit(Message::Rename).compact();
        let buttons = hstack![
            chip(verb, true, Message::Rename),
            chip(tr!("window.cancel"), false, Message::Renaming(None))
        ];
        vstack![entry, small(tr!("window.rename-location-how")), buttons.spacing(4)]
            .spacing(4)
            .padding([4, 0])
            .into()
    }

    fn locations<'a>(
        &self,
        summary: &CollectionSummary,
        context: &Context,
    ) -> Element<'a, Message> {
        let opening = |label: String, copies: u64, location: &str| {
            item(
                hstack![cell(body(label), Fill), small(copies)],
                false,
                Message::Open(Event::OpenLocation(location.into())),
            )
        };
        let line = |WordInUse { name, copies }: &WordInUse| match &self.renaming {
            Some(renaming) if renaming.location == *name => Self::renaming_form(renaming, context),
            _ => {
                let rename = tool(
                    Icon::Pencil,
                    tr!("window.rename-or-merge"),
                    false,
                    Message::Renaming(Some(name.clone())),
                );
                hstack![opening(name.clone(), *copies, name), rename].spacing(2).into()
            }
        };
        let unplaced = (summary.unplaced > 0).then(|| {
            row![opening(tr!("holding.no-place"), summary.unplaced, "")]
                .padding(iced::padding::right(28))
        });
        let advice = summary.locations.is_empty().then(|| small(tr!("window.no-locations")));
        column(summary.locations.iter().take(MOST_LINES).map(line))
            .push(unplaced)
            .push(advice)
            .into()
    }

    pub fn view<'a>(&self, context: &Context) -> Element<'a, Message> {
        let Some(summary) = &self.summary else { return empty(tr!("window.working"), []) };
        let figures = summary.figures().map(|(what, figure)| {
            panel(column![cell(small(what), Fill), title(figure)]).padding(WIDE).width(Fill).into()
        });
        let part = |heading: String, content: Element<'a, Message>| {
            panel(vstack![small(heading), scroll(content)]).padding(WIDE).width(Fill).height(Fill)
        };
        let parts = row![
            part(
                tr!("window.completion"),
                completion(&summary.sets, None, |set| Message::Open(Event::OpenSet(set)))
            ),
            part(tr!("window.locations"), self.locations(summary, context)),
            part(tr!("holding.borrower"), loans(summary, context)),
        ];
        vstack![row(figures).spacing(GAP), parts.spacing(GAP)].into()
    }
}
