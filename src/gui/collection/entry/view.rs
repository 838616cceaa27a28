//! The entry box, the printings that it may mean, and what goes with each copy.

use iced::widget::{column, container, row};
use iced::{Element, Fill};

use super::{ENTRY, Entered, Message, PrintingChoice, QuickEntryPane};
use crate::gui::collection::boxes::{self, DETAILS, DetailBoxes};
use crate::gui::context::Context;
use crate::gui::preview;
use crate::gui::widget::icon::Icon;
use crate::gui::widget::style::SMALL;
use crate::gui::widget::{
    Tone, badge, body, cell, check, chip, choosable, fault, flow, hstack, input, notice, picker,
    small, strong, tool, vstack,
};
use crate::input::FromSet;
use crate::input::QuickEntry;
use crate::model::{HoldingField, tr};

/// Choices in sight at once.
const SHOWN: usize = 6;

impl QuickEntryPane {
    fn default_boxes<'a>(
        &self,
        fields: &[HoldingField],
        on_submit: &Message,
        context: &Context,
    ) -> Element<'a, Message> {
        let boxes = DetailBoxes { open_list: self.open_list, wrap: Message::Default, context };
        let entry = |field: HoldingField| {
            let typed = self.defaults.get(&field).cloned().unwrap_or_default();
            let entry = input("", &typed, move |value| {
                Message::Default(boxes::Message::Typed(field, value))
            });
            (typed, entry.id(field.id()).on_submit(on_submit.clone()))
        };
        vstack![small(tr!("window.defaults")), boxes.view(fields, entry)].spacing(4).into()
    }

    /// The boxes for condition and location, and any other that has something in it.
    pub fn chief_boxes<'a>(&self, context: &Context) -> Element<'a, Message> {
        let mut fields = DETAILS.to_vec();
        fields.retain(|field| {
            matches!(field, HoldingField::Condition | HoldingField::Location)
                || self.defaults.contains_key(field)
        });
        self.default_boxes(&fields, &Message::LeaveBox, context)
    }

    fn candidates<'a>(&self, context: &Context) -> Element<'a, Message> {
        let QuickEntry { change, card: text, candidates: rows, .. } = &self.reading;
        let candidate = |at: usize| {
            let line = match rows.get(at) {
                Some(&row) => {
                    preview::printing(row, Some(context.cards.title(row).to_string()), context)
                }
                None => hstack![cell(small(tr!("window.as-typed", text = text)), Fill)],
            };
            choosable(
                hstack![
                    strong(format!("{change:+}")),
                    self.reading.condition.as_ref().map(|word| badge(word, Tone::Accent)),
                    line
                ]
                .spacing(6),
                at == self.chosen,
                Message::Add(Some(at)),
            )
            .padding([3, 6])
            .width(Fill)
            .into()
        };
        let first = (self.chosen + 1).saturating_sub(SHOWN);
        let below = self.choices().saturating_sub(first + SHOWN);
        let question = (self.choice == PrintingChoice::Asked && self.reading.is_ambiguous)
            .then(|| notice(body(tr!("window.which-printing")).size(SMALL), Tone::Warn));
        column![question]
            .extend((first..self.choices()).take(SHOWN).map(candidate))
            .push((below > 0).then(|| small(format!("↓ {}", tr!("window.more-values", n = below)))))
            .spacing(2)
            .into()
    }

    fn tally<'a>(&self, context: &Context) -> Option<Element<'a, Message>> {
        let Entered { what, printing, tone, .. } = self.tally.last()?;
        let total = strong(tr!(
            "window.tally",
            n = self.tally.iter().map(|entry| entry.copies).sum::<i64>()
        ));
        let undo = (context.undo_and_redo[0].as_ref() == Some(what))
            .then(|| chip(tr!("window.undo"), false, Message::Undo));
        let picture =
            printing.and_then(|id| context.cards.row(id)).map(|row| context.face(row, 44.0));
        Some(
            notice(
                hstack![column![hstack![total.width(Fill), undo], body(what).size(SMALL)], picture],
                *tone,
            )
            .into(),
        )
    }

    /// The choice of one set to take cards from, where there are several.
    pub fn lock<'a>(&self, context: &Context) -> Option<Element<'a, Message>> {
        let locked =
            if let FromSet::Only(set) = self.source(context) { Some(set.clone()) } else { None };
        let sets = self.sets.0.iter().map(|set| {
            (Some(set.clone()), tr!("window.only-from", set = context.cards.game.set_name(set)))
        });
        (self.sets.0.len() > 1).then(|| {
            picker(
                [(None, tr!("window.any-set"))].into_iter().chain(sets),
                &locked,
                Message::LockAndType,
            )
            .by_keys(|message| match message {
                Message::LockAndType(set) => Message::Lock(set),
                other => other,
            })
            .compact()
            .width(Fill)
            .into()
        })
    }

    pub fn view<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let waiting = (!self.waiting.is_empty()).then(|| {
            let lines = self
                .waiting
                .iter()
                .enumerate()
                .map(|(at, line)| chip(line, false, Message::TakeUp(at)).into());
            notice(
                column![
                    body(tr!("window.not-entered")).size(SMALL),
                    flow(row(lines).push(tool(
                        Icon::Cross,
                        tr!("window.discard"),
                        false,
                        Message::ForgetWaiting
                    )))
                ]
                .spacing(4),
                Tone::Warn,
            )
        });
        let answers = column![
            self.error.as_ref().map(fault),
            (self.is_typing() && self.error.is_none()).then(|| self.candidates(context)),
            waiting,
            self.tally(context),
        ];
        let cards = &context.cards;
        let has_numbers = cards.rows().take(100).any(|row| !cards.number(row).is_empty());
        let hint =
            if has_numbers { tr!("window.entry-hint") } else { tr!("window.entry-hint-by-name") };
        vstack![
            hstack![strong(tr!("window.add-copies")), container(self.lock(context)).width(Fill)],
            input(hint, &self.typed, Message::Typed).id(ENTRY).on_submit(Message::Add(None)),
            container(answers.spacing(6)),
            self.default_boxes(&DETAILS, &Message::Add(None), context),
            check(tr!("window.sealed"), self.sealed, Message::Sealed),
        ]
        .into()
    }
}
