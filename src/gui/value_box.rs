//! The box for a printing's present value.

use iced::Element;

use super::action::Action;
use super::context::Context;
use super::widget::{hstack, input, small};
use crate::model::{Money, PrintingId, tr};

#[derive(Debug, Clone)]
pub enum Message {
    Typed(PrintingId, String),
    Save,
}

#[derive(Default)]
pub struct ValueBox {
    typed: Option<(PrintingId, String)>,
}

impl ValueBox {
    pub fn save(&mut self, context: &Context) -> Action<Message> {
        let Some((printing, typed)) = self.typed.take() else { return Action::none() };
        let game = context.game().clone();
        Action::write(move |library| {
            library.collection().set_present_value(
                &game,
                &[printing],
                Money::parse_optional(&typed)?.as_ref(),
            )
        })
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message> {
        let Message::Typed(printing, typed) = message else { return self.save(context) };
        let is_another = self.typed.as_ref().is_some_and(|(last, _)| *last != printing);
        let saving = if is_another { self.save(context) } else { Action::none() };
        self.typed = Some((printing, typed));
        saving
    }

    pub fn view<'a>(&self, printing: PrintingId, context: &Context) -> Element<'a, Message> {
        let shown = match &self.typed {
            Some((typed_for, typed)) if *typed_for == printing => typed.clone(),
            _ => context.values.get(&printing).map(Money::to_string).unwrap_or_default(),
        };
        let entry =
            input(tr!("card.unknown-value"), &shown, move |typed| Message::Typed(printing, typed));
        hstack![small(tr!("holding.value")), entry.id("value").on_submit(Message::Save).compact()]
            .into()
    }
}
