//! One card, shown large: beside the pointer, or over the whole window. And the choice of its printings.

use iced::widget::{center, column, container, mouse_area, opaque, row};
use iced::{Element, Fill, Size};

use super::context::Context;
use super::widget::face::ASPECT;
use super::widget::style::{self, GAP, SMALL, TIGHT, WIDE};
use super::widget::{Tone, body, cell, elided, hstack, item, panel, small, strong, toned, vstack};
use crate::library::DeckReport;
use crate::model::{Cell, Column, Face, Portrait, PrintingId, Role, Row, tr};

/// More printings than this are reached by searching.
const MOST_PRINTINGS: usize = 40;
const THUMBNAIL: f32 = 34.0;

/// The way up that it is read, in the middle of `room`.
pub fn picture<'a, M: 'a>(row: Row, room: Size, context: &Context) -> Element<'a, M> {
    container(context.face(row, room.width).held_within(room)).center_x(Fill).into()
}

/// A card's effect in sentences, if it has one that the referee can read.
fn effect_in_words(row: Row, context: &Context) -> Option<String> {
    let sentences =
        context.effect_language()?.in_words(&context.cards.card(row), &context.cards).ok()?;
    (!sentences.is_empty())
        .then(|| sentences.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))
}

/// All that a card says: its name and rules text, and then its other fields. `fill_in` is sent from a
/// value that is unknown.
pub fn words<'a, M: Clone + 'a>(
    row: Row,
    context: &Context,
    fill_in: Option<M>,
) -> iced::widget::Column<'a, M> {
    let cards = &context.cards;
    let card = Portrait::of(&context.cards, row);
    let is_said = |&column: &Column| {
        let is_shown_above =
            |role| matches!(role, Role::Text | Role::TextJa | Role::NameEn | Role::NameJa);
        ![Column::NAME, Column::SET, Column::NUMBER].contains(&column)
            && !cards.field(column).role.is_some_and(is_shown_above)
    };
    let field = |column| {
        let shown = |text: iced::widget::Text<'a>| {
            text.size(SMALL).width(Fill).wrapping(iced::widget::text::Wrapping::WordOrGlyph).into()
        };
        let is_effect = cards.field(column).role == Some(Role::Effect);
        let value: Element<_> = match (Cell::read(cards.stored(row, column)), &fill_in) {
            (Cell::None, _) => return None,
            (Cell::Unknown, None) => shown(toned(tr!("card.unknown-value"), Tone::Warn)),
            (Cell::Unknown, Some(message)) => item(
                toned(tr!("card.unknown-fill-in"), Tone::Warn).size(SMALL),
                false,
                message.clone(),
            )
            .map(|button| button.padding(0))
            .into(),
            (Cell::Value(_), _) if is_effect && let Some(words) = effect_in_words(row, context) => {
                shown(body(words))
            }
            (Cell::Value(_), _) => shown(body(cards.show(row, column))),
        };
        Some(row![cell(small(&cards.field(column).name), 76), value].spacing(GAP).into())
    };
    let caveat = card.caveat.filter(|caveat| !card.footer.contains(caveat));
    let text = match card.text.as_str() {
        "" => None,
        "?" => Some(toned(tr!("card.unknown-text"), Tone::Warn).size(SMALL)),
        text => Some(body(text).size(SMALL + 0.5)),
    };
    column![
        column![
            strong(&card.title),
            caveat.map(small),
            (!card.footer.is_empty()).then(|| small(&card.footer))
        ],
        text,
        column(cards.columns().filter(is_said).filter_map(field)),
    ]
    .spacing(TIGHT)
}

/// Over the pane at the right of a screen, where it hides none of the cards being pointed at. Beside a
/// deck it also tells where the copies are.
pub fn floating<'a, M: Clone + 'a>(
    row: Row,
    deck: Option<&DeckReport>,
    context: &Context,
) -> Element<'a, M> {
    let pane =
        if deck.is_some() { context.settings.narrow_pane() } else { context.settings.pane() };
    let room = context.settings.room();
    let largest = Size::new(pane - 20.0, (pane * ASPECT).min(room.height * 0.5));
    let stock = deck
        .and_then(|report| report.stock.iter().find(|card| card.name == context.cards.name(row)));
    let stock = stock.map(|stock| body(stock.summary()).size(SMALL));
    let sheet =
        panel(vstack![picture(row, largest, context), stock, words(row, context, None)].clip(true))
            .style(style::floating);
    let top = if deck.is_some() { 54 } else { 46 };
    container(sheet.width(pane)).align_right(Fill).padding(iced::padding::all(GAP).top(top)).into()
}

/// A printing as a line: its picture, set and number, and the copies owned.
pub fn printing<'a, M: 'a>(
    row: Row,
    heading: Option<String>,
    context: &Context,
) -> iced::widget::Row<'a, M> {
    let label = Some(context.cards.printing_label(row)).filter(|label| !label.is_empty());
    let label = label.unwrap_or_else(|| tr!("window.no-set"));
    let lines = match heading {
        Some(heading) => column![cell(body(heading), Fill), cell(small(label), Fill)],
        None => column![container(elided(body(label).size(SMALL))).max_height(34)].width(Fill),
    };
    let owned = Some(context.owned[row.index()]).filter(|&copies| copies > 0);
    hstack![
        context.pointable(row, context.face(row, THUMBNAIL)),
        lines,
        owned.map(|copies| small(tr!("card.own-n", n = copies)))
    ]
}

/// The printings of a card to choose from; nothing if it has only the one.
pub fn printings<'a, M: Clone + 'a>(
    chosen: Row,
    context: &Context,
    on_choose: impl Fn(Row) -> M,
) -> Option<Element<'a, M>> {
    let all = context.cards.reprints(chosen);
    let line =
        |&row: &Row| item(printing(row, None, context), row == chosen, on_choose(row)).into();
    (all.len() > 1).then(|| {
        column![small(tr!("window.n-printings", n = all.len()))]
            .extend(all.iter().take(MOST_PRINTINGS).map(line))
            .spacing(2)
            .into()
    })
}

/// A card that fills the window.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Zoom {
    printing: PrintingId,
    side: Face,
}

impl Zoom {
    /// The front, then the back if there is a picture of it, and then neither.
    pub fn next(now: Option<Self>, in_hand: Option<Row>, context: &Context) -> Option<Self> {
        let Some(Self { printing, side }) = now else {
            return in_hand.map(|row| Self { printing: context.cards.id(row), side: Face::Front });
        };
        let has_back = context
            .cards
            .scan(context.cards.row(printing)?, Face::Back)
            .or(context.cards.back)
            .is_some();
        (side == Face::Front && has_back).then_some(Self { printing, side: Face::Back })
    }

    pub fn view<'a, M: Clone + 'a>(self, context: &Context, on_press: M) -> Option<Element<'a, M>> {
        const WORDS: f32 = 320.0;
        let row = context.cards.row(self.printing)?;
        let room = context.settings.room();
        let largest = Size::new(room.width - WORDS - 120.0, (room.height - 80.0).min(760.0));
        let face = match self.side {
            Face::Front => Some(context.face(row, largest.width)),
            Face::Back => context.scan(row, Face::Back, largest.width),
        };
        let picture = face.unwrap_or_else(|| context.card_back(largest.width)).held_within(largest);
        let hint = match Self::next(Some(self), None, context) {
            Some(_) => tr!("window.zoom-turn"),
            None => tr!("window.zoom-close"),
        };
        let sheet =
            row![picture, panel(vstack![words(row, context, None), small(hint)]).width(WORDS)];
        Some(opaque(mouse_area(center(sheet.spacing(WIDE)).style(style::shade)).on_press(on_press)))
    }
}
