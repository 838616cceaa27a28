//! The table of holdings.

use iced::widget::{column, mouse_area};
use iced::{Element, Fill, FillPortion, Length};

use super::{Holdings, Message};
use crate::gui::action::Shortcut;
use crate::gui::browser::layout;
use crate::gui::context::Context;
use crate::gui::widget::face::Glow;
use crate::gui::widget::icon::Icon;
use crate::gui::widget::list::ROW;
use crate::gui::widget::style::{SMALL, TIGHT, TINY};
use crate::gui::widget::{
    Tone, badge, body, cell, check, choosable, empty, fault, hstack, item, popup, small, spacer,
    strong, tool, vstack,
};
use crate::library::{HoldingsColumn, HoldingsView};
use crate::model::{Holding, HoldingField, HoldingKind, Row, Text, tr};

pub(super) fn row_of(holding: &Holding, context: &Context) -> Option<Row> {
    context.cards.row(holding.printing?)
}

impl Holdings {
    fn headings(context: &Context) -> impl Iterator<Item = (HoldingsColumn, Length)> {
        let field = |&field| {
            (
                HoldingsColumn::Field(field),
                if field == HoldingField::Quantity { 56.into() } else { FillPortion(3) },
            )
        };
        [(HoldingsColumn::Name, FillPortion(9)), (HoldingsColumn::Printing, FillPortion(5))]
            .into_iter()
            .chain(context.settings.columns.iter().map(field))
    }

    /// With an arrow, if the holdings are sorted by it.
    fn heading(&self, heading: HoldingsColumn, context: &Context) -> String {
        let name = match heading {
            HoldingsColumn::Name => tr!("lab.card"),
            HoldingsColumn::Printing => tr!("window.printing"),
            HoldingsColumn::Field(field) => Text::from(field).to_string(),
            HoldingsColumn::Card(column) => context.cards.field(column).name.to_string(),
        };
        let order = self.holdings_query.order.filter(|order| order.0 == heading);
        name + order.map_or("", |(_, reversed)| if reversed { " ↓" } else { " ↑" })
    }

    fn view_menu<'a>(&self, context: &Context) -> Element<'a, Message> {
        let is_list = !context.settings.layout().as_pictures;
        let of_cards = context.cards.countable_columns().into_iter().map(HoldingsColumn::Card);
        let headings = [HoldingsColumn::Name, HoldingsColumn::Printing]
            .into_iter()
            .chain(HoldingField::all().map(HoldingsColumn::Field))
            .chain(of_cards);
        let line = |heading| {
            let tick = match heading {
                HoldingsColumn::Field(field) if is_list => {
                    Some(check("", context.settings.columns.contains(&field), move |_| {
                        Message::Column(field)
                    }))
                }
                _ => None,
            };
            let is_chosen = self.holdings_query.order.is_some_and(|order| order.0 == heading);
            hstack![
                item(body(self.heading(heading, context)), is_chosen, Message::Sort(heading)),
                tick
            ]
            .into()
        };
        column![hstack![
            small(tr!("window.sort-by")),
            spacer(),
            is_list.then(|| small(tr!("window.columns")))
        ]]
        .extend(headings.map(line))
        .into()
    }

    pub fn view<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let Some(holdings) = &context.holdings else { return empty(tr!("window.working"), []) };
        let count = holdings.shown().len();
        let layout = context.settings.layout();
        let heading = |(heading, width): (HoldingsColumn, Length)| {
            choosable(
                cell(strong(self.heading(heading, context)).size(SMALL), Fill),
                false,
                Message::Sort(heading),
            )
            .padding([3, 0])
            .width(width)
            .into()
        };
        let everything = count > 0 && self.selected.len() == count;
        let headings = hstack![
            check("", everything, |all| Message::Key(if all {
                Shortcut::SelectAll
            } else {
                Shortcut::Escape
            }))
            .pointer_only()
            .width(18)
        ]
        .extend(Self::headings(context).map(heading))
        .padding(iced::padding::left(6).right(18));
        let table = match count {
            0 if holdings.has_no_holdings() => empty(tr!("window.no-holdings"), []),
            0 => empty(tr!("window.no-match"), []),
            count if layout.as_pictures => {
                let tile = move |at, width| self.tile(at, width, holdings, context);
                let prepare = move |at: usize, width| {
                    if let Some(row) = holdings
                        .get(holdings.shown()[at])
                        .and_then(|holding| row_of(holding, context))
                    {
                        context.face(row, width).prepare_for_a_pocket();
                    }
                };
                self.list.long_grid(count, layout.width.into(), layout::CAPTION, tile, prepare)
            }
            count => {
                column![headings, self.list.rows(count, move |at| self.line(at, holdings, context))]
                    .spacing(TIGHT)
                    .into()
            }
        };
        let sorting = tool(
            Icon::Sort,
            tr!("window.sort-and-columns"),
            self.is_menu_open || self.holdings_query.order.is_some(),
            Message::Menu(true),
        );
        let choosing = popup(
            sorting,
            self.is_menu_open.then(|| self.view_menu(context)),
            Message::Menu(false),
        );
        vstack![
            hstack![Element::from(self.finder.search_box(context)).map(Message::Finder), choosing]
                .spacing(2),
            column![
                self.finder.filters(2, context).map(Message::Finder),
                holdings.error.as_ref().map(fault)
            ]
            .spacing(TIGHT),
            table,
            hstack![
                cell(small(&holdings.summary), Fill),
                layout::controls(&context.settings).map(Message::Layout)
            ],
        ]
        .spacing(6)
        .into()
    }

    fn tile<'a>(
        &self,
        at: usize,
        width: f32,
        holdings: &HoldingsView,
        context: &Context,
    ) -> Element<'a, Message> {
        let Some(holding) = holdings.get(holdings.shown()[at]) else { return spacer() };
        let card = holding.reference(&context.cards);
        let row = row_of(holding, context);
        let face = row
            .map_or_else(|| context.face_of(&card, width), |row| context.face(row, width))
            .badge(holding.quantity.to_string(), Tone::Plain)
            .glow(if self.selected.contains(&holding.id) { Glow::Picked } else { Glow::None });
        let printing =
            Some(holding.printing_label(&context.cards)).filter(|label| !label.is_empty());
        let details = hstack![cell(
            small(Text::list(printing.into_iter().chain(holding.details()))).size(TINY),
            Fill
        )];
        let picture = mouse_area(face.in_a_pocket()).on_press(Message::Click(at));
        context.pointable(
            row,
            layout::tile(picture, context.cards.title_of(&card).to_string(), details, width),
        )
    }

    fn line<'a>(
        &self,
        at: usize,
        holdings: &HoldingsView,
        context: &Context,
    ) -> Element<'a, Message> {
        let Some(holding) = holdings.get(holdings.shown()[at]) else { return spacer() };
        let cards = &context.cards;
        let card = holding.reference(cards);
        let row = row_of(holding, context);
        let selected = self.selected.contains(&holding.id);
        let flag = || match row {
            None if holding.kind == HoldingKind::Sealed => {
                Some(badge(tr!("holding.sealed"), Tone::Accent))
            }
            None => Some(badge(tr!("window.unknown"), Tone::Bad)),
            Some(_) if holding.card.names_a_printing() => {
                Some(badge(tr!("window.other-printing"), Tone::Warn))
            }
            Some(_) if holding.is_lent() => Some(badge(tr!("holding.lent-out"), Tone::Accent)),
            Some(_) => None,
        };
        let value = |(heading, width): (HoldingsColumn, Length)| match heading {
            HoldingsColumn::Name => {
                let name = cell(
                    body(row.map_or_else(|| card.name.clone(), |row| cards.title(row).to_string())),
                    Fill,
                );
                context.pointable(
                    row,
                    hstack![row.map(|row| context.face(row, 18.0)), name, flag()].width(width),
                )
            }
            HoldingsColumn::Printing => cell(small(holding.printing_label(cards)), width).into(),
            HoldingsColumn::Field(field) => {
                cell(body(field.show(holding)).size(SMALL), width).into()
            }
            HoldingsColumn::Card(column) => {
                cell(small(row.map(|row| cards.display(row, column)).unwrap_or_default()), width)
                    .into()
            }
        };
        let line =
            hstack![check("", selected, move |_| Message::Tick(at)).pointer_only().width(18)]
                .extend(Self::headings(context).map(value));
        choosable(line.height(Fill), selected, Message::Click(at))
            .padding([0, 6])
            .height(ROW)
            .into()
    }
}
