//! The form for the selected holdings, or for some of their copies.

use std::collections::BTreeMap;

use iced::widget::{column, container, row};
use iced::{Element, Fill};

use super::view::row_of;
use super::{Holdings, Message};
use crate::gui::action::Shortcut;
use crate::gui::collection::boxes::{self, DETAILS, DetailBoxes};
use crate::gui::context::Context;
use crate::gui::preview;
use crate::gui::request::WindowRequest;
use crate::gui::shortcuts::COMMAND;
use crate::gui::widget::icon::Icon;
use crate::gui::widget::style::SMALL;
use crate::gui::widget::{
    Tone, body, cell, check, chip, flow, hstack, icon_button, input, notice, primary, secondary,
    small, spacer, strong, tool, vstack,
};
use crate::input;
use crate::library::HoldingEdit;
use crate::model::{Error, Holding, HoldingField, HoldingKind, Quantity, Result, tr};

/// The form goes by so many of the selected holdings, so that drawing it costs the same for any number.
const LOOKED_AT: usize = 1000;

/// What has been typed and not yet saved.
#[derive(Debug, Clone, Default)]
pub struct HoldingForm {
    /// Empty for all the copies.
    pub take: String,
    pub details: BTreeMap<HoldingField, String>,
    /// The price is for all the copies together.
    pub is_lot: bool,
}

impl HoldingForm {
    pub fn copies_meant(&self) -> Result<Option<Quantity>> {
        if self.take.trim().is_empty() { Ok(None) } else { self.take.parse().map(Some) }
    }

    /// Takes out what can be saved, and says what is wrong with the rest. Copies are split only once,
    /// so an edit of some of them waits until all of it can be read.
    pub fn take_readable(&mut self) -> (Option<HoldingEdit>, Option<Error>) {
        if self.details.is_empty() {
            return (None, None);
        }
        let fault_of =
            |field: &HoldingField, typed: &String| field.set(&mut Holding::default(), typed).err();
        let fault = self.details.iter().find_map(|(field, typed)| fault_of(field, typed));
        let take = match self.copies_meant() {
            Err(error) => return (None, Some(error)),
            Ok(Some(_)) if fault.is_some() => return (None, fault),
            Ok(take) => take,
        };
        let mut values: Vec<_> =
            self.details.extract_if(.., |field, typed| fault_of(field, typed).is_none()).collect();
        let is_lot_price = |(field, typed): &mut (HoldingField, String)| {
            self.is_lot && *field == HoldingField::Price && !typed.trim().is_empty()
        };
        let lot_price =
            values.extract_if(.., is_lot_price).last().and_then(|(_, typed)| typed.parse().ok());
        if self.details.is_empty() {
            *self = Self::default();
        }
        let is_empty = values.is_empty() && lot_price.is_none();
        ((!is_empty).then_some(HoldingEdit { take, values, lot_price }), fault)
    }
}

/// The cards that an unknown name may have meant.
fn guesses<'a>(name: &str, context: &Context) -> Element<'a, Message> {
    let cards = &context.cards;
    let rows =
        cards.suggestions(name).into_iter().filter_map(|name| input::find_card(cards, &name).ok());
    let known =
        rows.map(|row| chip(cards.title(row), false, Message::Identify(cards.id(row))).into());
    let new =
        chip(tr!("window.new-card"), false, Message::Request(WindowRequest::NewCard(name.into())));
    notice(
        vstack![body(tr!("window.which-card")).size(SMALL), flow(row(known).push(new))],
        Tone::Warn,
    )
    .into()
}

impl Holdings {
    fn form_heading<'a>(&self, selected: &[&Holding], context: &Context) -> Element<'a, Message> {
        let [only] = selected else {
            return strong(tr!("window.selected", n = self.selected.len())).into();
        };
        let copies = hstack![
            body(tr!("window.n-copies-here", n = only.quantity)),
            icon_button(
                Icon::Minus,
                tr!("window.one-fewer", key = COMMAND),
                Message::Key(Shortcut::Copies(-1))
            ),
            icon_button(
                Icon::Plus,
                tr!("window.one-more", key = COMMAND),
                Message::Key(Shortcut::Copies(1))
            ),
        ];
        let words = column![
            cell(strong(context.cards.title_of(&only.reference(&context.cards))), Fill),
            cell(small(only.printing_label(&context.cards)), Fill),
            copies.spacing(2)
        ];
        hstack![row_of(only, context).map(|row| context.face(row, 44.0)), words].into()
    }

    fn how_many<'a>(&self, selected: &[&Holding]) -> Option<Element<'a, Message>> {
        let question = match selected {
            _ if selected.iter().all(|holding| holding.quantity == 1) => return None,
            [only] => tr!("window.how-many-of", n = only.quantity),
            _ => tr!("window.how-many-of-each"),
        };
        let entry = input(tr!("window.all-copies"), &self.form.take, Message::Take);
        Some(
            hstack![
                body(question).width(Fill),
                entry.id("take").on_submit(Message::Apply).width(56)
            ]
            .into(),
        )
    }

    fn detail_boxes<'a>(&self, selected: &[&Holding], context: &Context) -> Element<'a, Message> {
        let entry = |field: HoldingField| {
            let mut values = selected.iter().map(|holding| field.show(holding));
            let shared = values.next().filter(|first| values.all(|other| other == *first));
            let hint = if shared.is_none() { tr!("window.mixed") } else { String::new() };
            let typed = self.form.details.get(&field).cloned().or(shared).unwrap_or_default();
            let entry = input(hint, &typed, move |value| {
                Message::Detail(boxes::Message::Typed(field, value))
            });
            (typed, entry.id(field.id()).on_submit(Message::Apply))
        };
        DetailBoxes { open_list: self.open_list, wrap: Message::Detail, context }
            .view(&DETAILS, entry)
    }

    /// None unless some holdings are selected.
    pub fn form<'a>(&'a self, context: &Context) -> Option<Element<'a, Message>> {
        let selected: Vec<_> = self.selected(context).take(LOOKED_AT).collect();
        let first = *selected.first()?;
        let is_whole = self.selected.len() <= LOOKED_AT;
        let is_unknown =
            selected.len() == 1 && first.printing.is_none() && first.kind == HoldingKind::Card;
        let are_several = selected.len() > 1 || first.quantity > 1;
        let lot = (are_several && self.form.details.contains_key(&HoldingField::Price))
            .then(|| check(tr!("window.lot-price"), self.form.is_lot, Message::Lot));
        let buttons = hstack![
            primary(tr!("window.save"), self.has_edits().then_some(Message::Apply)),
            secondary(tr!("window.sell"), is_whole.then_some(Message::Sell)),
            secondary(tr!("window.close"), Message::Key(Shortcut::Escape)),
            spacer(),
            tool(Icon::Bin, tr!("window.remove-copies"), false, Message::Key(Shortcut::Delete)),
        ];
        let returned = selected
            .iter()
            .any(|holding| holding.is_lent())
            .then(|| secondary(tr!("window.returned"), Message::Returned));
        // Holdings of one card can be made another of its printings together.
        let card_of =
            |holding: &Holding| row_of(holding, context).map(|row| context.cards.card_id(row));
        let row = row_of(first, context)
            .filter(|_| is_whole && selected.iter().all(|other| card_of(other) == card_of(first)));
        let printing = first.exact_printing().filter(|_| {
            row.is_some() && selected.iter().all(|other| other.printing == first.printing)
        });
        let identify = |row| Message::Identify(context.cards.id(row));
        let form = vstack![
            self.form_heading(&selected, context),
            container(is_unknown.then(|| guesses(&first.card.name, context))),
            container(self.how_many(&selected)),
            self.detail_boxes(&selected, context),
            container(lot),
            buttons.spacing(4),
            container(returned),
            printing.map(|id| self.value.view(id, context).map(Message::Value)),
            row.and_then(|row| preview::printings(row, context, identify)),
        ];
        Some(form.spacing(6).into())
    }
}
