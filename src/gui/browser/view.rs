//! The browser's entries, as tiles or as lines.

use iced::widget::{column, container, mouse_area, space};
use iced::{Element, Fill, FillPortion, Length};

use super::{Browser, BrowserMenu, BrowserRow, Message, layout};
use crate::gui::context::Context;
use crate::gui::widget::face::Glow;
use crate::gui::widget::icon::Icon;
use crate::gui::widget::list::{BAR, ROW};
use crate::gui::widget::pointer::DraggedCard;
use crate::gui::widget::style::{Emphasis, SMALL, TIGHT, TINY, pressable};
use crate::gui::widget::{
    Tone, badge, body, cell, check, choosable, empty, fault, hstack, icon_button, item, popup,
    small, spacer, strong, tip, tool, vstack,
};
use crate::model::{Column, Deck, FieldKind, Role, Row, tr};
use crate::query::Query;

/// The width of a card while it is dragged.
pub const DRAGGED: f32 = 110.0;
const OWNED: f32 = 46.0;
const ADDING: f32 = 92.0;

fn width_of(column: Column, context: &Context) -> Length {
    let field = context.cards.field(column);
    match field.kind {
        _ if column == Column::NAME => FillPortion(5),
        FieldKind::Number => 58.into(),
        _ if column == Column::NUMBER => 62.into(),
        FieldKind::LongText => FillPortion(6),
        _ if field.role == Some(Role::Cost) => FillPortion(2),
        _ => FillPortion(3),
    }
}

impl Browser {
    /// With a deck, entries show their copies in it, and can be added or dragged to it.
    pub fn view<'a>(
        &'a self,
        context: &'a Context,
        deck: Option<&'a Deck>,
    ) -> Element<'a, Message> {
        let layout = context.settings.layout();
        let results = match self.entries.len() {
            0 if context.cards.len() == 0 => empty(tr!("window.no-cards"), []),
            0 => empty(tr!("window.no-match"), []),
            count if layout.as_pictures => self.list.long_grid(
                count,
                layout.width.into(),
                layout::CAPTION,
                move |at, width| self.tile(at, width, context, deck),
                move |at, width| context.face(self.entries[at].row(), width).prepare_for_a_pocket(),
            ),
            count => {
                let columns = Self::columns(context);
                let headings = self.headings(&columns, context, deck);
                column![
                    headings,
                    self.list.rows(count, move |at| self.line(at, &columns, context, deck))
                ]
                .into()
            }
        };
        let is_open = self.menu == Some(BrowserMenu::View);
        let sorting = tool(
            Icon::Sort,
            tr!("window.sort-and-columns"),
            is_open || self.sort.is_some(),
            Message::Menu(Some(BrowserMenu::View)),
        );
        let top = hstack![
            Element::from(self.finder.search_box(context)).map(Message::Finder),
            popup(sorting, is_open.then(|| self.view_menu(context)), Message::Menu(None)),
        ];
        let chips =
            if deck.is_some() { (context.settings.room().width / 480.0) as usize } else { 6 };
        let count = match (self.copies(context), self.chosen()) {
            (Some(copies @ 2..), Some(row)) => {
                tr!("window.enter-adds", n = copies, card = &context.cards.title(row))
            }
            _ => tr!("window.found", n = self.found, total = self.total),
        };
        vstack![
            top.spacing(2),
            column![
                self.finder.filters(chips, context).map(Message::Finder),
                self.error.as_ref().map(fault)
            ]
            .spacing(TIGHT),
            results,
            hstack![
                cell(small(count), Fill),
                layout::controls(&context.settings).map(Message::Layout)
            ],
        ]
        .spacing(6)
        .into()
    }

    fn arrow(&self, id: &str) -> &'static str {
        let sort = self.sort.as_ref().filter(|sort| sort.field == id);
        sort.map_or("", |sort| if sort.descending { " ↓" } else { " ↑" })
    }

    fn view_menu<'a>(&self, context: &'a Context) -> Element<'a, Message> {
        let shown = Self::columns(context);
        let is_list = !context.settings.layout().as_pictures;
        let field = |column| {
            let field = context.cards.field(column);
            let arrow = self.arrow(&field.id);
            let name = cell(body(format!("{}{arrow}", field.name)), Fill);
            let tick = (is_list && column != Column::NAME).then(|| {
                check("", shown.contains(&column), |_| Message::ToggleColumn(field.id.clone()))
            });
            hstack![item(name, !arrow.is_empty(), Message::Sort(Some(field.id.clone()))), tick]
                .into()
        };
        column![
            hstack![
                small(tr!("window.sort-by")),
                spacer(),
                is_list.then(|| small(tr!("window.columns")))
            ],
            item(body(tr!("window.best-match")), self.sort.is_none(), Message::Sort(None)),
        ]
        .extend(context.cards.columns().map(field))
        .into()
    }

    fn entry_menu<'a>(row: Row, at: usize, context: &Context) -> Element<'a, Message> {
        let cards = &context.cards;
        let admitting = Query::admits(cards).unwrap_or_default();
        let sections = cards
            .game
            .sections
            .iter()
            .zip(admitting)
            .filter(|(_, admits)| admits.matches(cards, row));
        let add = sections.map(|(section, _)| {
            item(
                body(tr!("window.add-to-section", section = &section.name)),
                false,
                Message::AddTo(section.id.clone()),
            )
            .into()
        });
        let printings = Some(cards.reprints(row).len()).filter(|&count| count > 1);
        column![strong(cards.title(row))]
            .extend(add)
            .push(printings.map(|count| {
                item(body(tr!("window.n-printings", n = count)), false, Message::Unfold(at))
            }))
            .spacing(2)
            .into()
    }

    /// Makes an entry something to point at and, beside a deck, to drag and to right-click.
    fn handled<'a>(
        &'a self,
        at: usize,
        content: impl Into<Element<'a, Message>>,
        context: &'a Context,
        deck: Option<&Deck>,
    ) -> Element<'a, Message> {
        let row = self.entries[at].row();
        let content = context.pointable(row, content);
        if deck.is_none() {
            return content;
        }
        let pick_up = move || {
            (
                DraggedCard { card: self.card_at(at, context).unwrap_or_default(), section: None },
                context.face(row, DRAGGED),
            )
        };
        let area = mouse_area(context.pointer.source(content, pick_up))
            .on_right_press(Message::Menu(Some(BrowserMenu::Entry(at))));
        let menu =
            (self.menu == Some(BrowserMenu::Entry(at))).then(|| Self::entry_menu(row, at, context));
        popup(area, menu, Message::Menu(None))
    }

    /// The copies that are owned, and those that are in the deck: of a card, or of one printing.
    fn counts(entry: BrowserRow, context: &Context, deck: Option<&Deck>) -> (u32, u32) {
        let cards = &context.cards;
        let row = entry.row();
        let lines = deck
            .iter()
            .flat_map(|deck| &deck.lines)
            .filter(|line| line.card.name == cards.name(row));
        match entry {
            BrowserRow::Card(_) => {
                (context.owned_of_card(row), lines.map(|line| line.quantity).sum())
            }
            BrowserRow::Printing(_) => (
                context.owned[row.index()],
                lines.filter(|line| line.row(cards) == Some(row)).map(|line| line.quantity).sum(),
            ),
        }
    }

    /// "2 missing", for a card that the open deck has more of than are free.
    fn missing(row: Row, context: &Context) -> Option<String> {
        let stock = context
            .open_deck
            .as_ref()?
            .report
            .stock
            .iter()
            .find(|card| card.name == context.cards.name(row))?;
        (stock.missing > 0).then(|| tr!("window.n-missing", n = stock.missing))
    }

    /// The button that opens a card to its printings, if it has several.
    fn unfolder<'a>(
        &self,
        at: usize,
        is_narrow: bool,
        context: &Context,
    ) -> Option<Element<'a, Message>> {
        let BrowserRow::Card(row) = self.entries[at] else { return None };
        let count = Some(self.printings(row, context).len()).filter(|&count| count > 1)?;
        let is_open = self.unfolded == Some(context.cards.card_id(row));
        let words = tr!("window.n-printings", n = count);
        let label = small(if is_narrow { format!("↳{count}") } else { words.clone() })
            .size(TINY)
            .wrapping(iced::widget::text::Wrapping::None);
        let weight = if is_open { Emphasis::Chosen } else { Emphasis::Secondary };
        let button =
            choosable(label, is_open, Message::Unfold(at)).style(pressable(weight)).padding([1, 4]);
        Some(if is_narrow { tip(button, words) } else { button.into() })
    }

    fn tile<'a>(
        &'a self,
        at: usize,
        width: f32,
        context: &'a Context,
        deck: Option<&Deck>,
    ) -> Element<'a, Message> {
        let cards = &context.cards;
        let entry = self.entries[at];
        let row = entry.row();
        let (owned, in_deck) = Self::counts(entry, context, deck);
        let face = context.face(row, width).glow(if at == self.chosen {
            Glow::Picked
        } else {
            Glow::None
        });
        let face =
            if in_deck > 0 { face.badge(format!("×{in_deck}"), Tone::Accent) } else { face };
        let opened = self.pool.as_ref().map(|pool| match entry {
            BrowserRow::Card(_) => cards.reprints(row).iter().map(|row| pool[row.index()]).sum(),
            BrowserRow::Printing(_) => pool[row.index()],
        });
        let labels = [
            opened.map(|copies: u32| tr!("booster.opened-n", n = copies)),
            (deck.is_some() && context.lacks_script(row)).then(|| tr!("play.no-script")),
            (in_deck > 0 && self.pool.is_none()).then(|| Self::missing(row, context)).flatten(),
        ];
        let face = face.labels(labels.into_iter().flatten().collect());
        let picture = mouse_area(face.in_a_pocket())
            .on_press(Message::Choose(at))
            .on_double_click(Message::Take(at));
        let name = match entry {
            BrowserRow::Card(_) => cards.title(row).to_string(),
            BrowserRow::Printing(_) => format!("↳ {}", cards.printing_label(row)),
        };
        let owned = if (owned > 0 || deck.is_some()) && self.pool.is_none() {
            tr!("card.own-n", n = owned)
        } else {
            String::new()
        };
        let details = hstack![
            cell(small(owned).size(TINY), Fill),
            self.unfolder(at, width < 140.0, context),
            deck.map(|_| icon_button(Icon::Plus, tr!("window.add-to-deck"), Message::Take(at))),
        ];
        context.pointable(
            row,
            layout::tile(self.handled(at, picture, context, deck), name, details.spacing(2), width),
        )
    }

    fn headings<'a>(
        &self,
        columns: &[Column],
        context: &Context,
        deck: Option<&Deck>,
    ) -> Element<'a, Message> {
        let heading = |&column: &Column| {
            let field = context.cards.field(column);
            let name =
                cell(strong(format!("{}{}", field.name, self.arrow(&field.id))).size(SMALL), Fill);
            choosable(name, false, Message::Sort(Some(field.id.clone())))
                .padding([3, 0])
                .width(width_of(column, context))
                .into()
        };
        hstack![]
            .extend([Column::NAME].iter().chain(columns).map(heading))
            .push(space().width(if deck.is_some() { ADDING } else { OWNED }))
            .padding(iced::padding::left(6).right(6.0 + BAR))
            .into()
    }

    fn line<'a>(
        &'a self,
        at: usize,
        columns: &[Column],
        context: &'a Context,
        deck: Option<&Deck>,
    ) -> Element<'a, Message> {
        let cards = &context.cards;
        let entry = self.entries[at];
        let row = entry.row();
        let (owned, in_deck) = Self::counts(entry, context, deck);
        let name = match entry {
            BrowserRow::Card(_) => {
                hstack![
                    cell(body(cards.title(row)), Fill),
                    self.unfolder(at, deck.is_some(), context)
                ]
            }
            BrowserRow::Printing(_) => hstack![
                space().width(4),
                context.face(row, 18.0),
                cell(body(cards.printing_label(row)).size(SMALL), Fill)
            ],
        };
        let value = |&column: &Column| {
            cell(small(cards.display(row, column).replace('\n', " ")), width_of(column, context))
                .into()
        };
        let last = if deck.is_some() {
            let count = (in_deck > 0).then(|| badge(format!("×{in_deck}"), Tone::Accent));
            container(
                hstack![
                    count,
                    cell(small(tr!("card.own-n", n = owned)).size(TINY), 38),
                    icon_button(Icon::Plus, tr!("window.add-to-deck"), Message::Take(at))
                ]
                .spacing(2),
            )
            .align_right(ADDING)
        } else {
            cell(small(if owned > 0 { tr!("card.own-n", n = owned) } else { String::new() }), OWNED)
        };
        let line = hstack![name.width(width_of(Column::NAME, context))]
            .extend(columns.iter().map(value))
            .push(last);
        let button = choosable(line.height(Fill), at == self.chosen, Message::Choose(at))
            .padding([0, 6])
            .height(ROW);
        self.handled(at, button, context, deck)
    }
}
