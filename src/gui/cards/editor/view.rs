//! The card form's boxes, and the card as it stands beside them.

use std::collections::BTreeSet;

use iced::widget::{column, container, image, row};
use iced::{Element, Fill, Length};

use super::{CardEditor, FIRST_BOX, Message, OWNED, UNKNOWN_BOX};
use crate::gui::context::Context;
use crate::gui::widget::style::{GAP, SMALL, TIGHT, WIDE};
use crate::gui::widget::{
    Input, Suggestion, Tone, body, check, chip, fault, flow, hstack, input, likeliest_first,
    notice, panel, primary, scroll, secondary, small, spacer, suggesting, title, vstack,
};
use crate::input;
use crate::library::Renaming;
use crate::model::{
    Card, Catalogue, Cell, Face, Field, FieldKind, Portrait, Role, SortKey, fold, msg, tr,
};

const LABEL: f32 = 110.0;
/// A field with more declared values than this has them in a list, and not as buttons.
const MOST_CHIPS: usize = 7;

fn width_of(field: &Field) -> Length {
    match field.kind {
        FieldKind::LongText => Fill,
        FieldKind::Number => 66.into(),
        _ if field.id == "number" => 90.into(),
        _ if field.id == "name"
            || field.role.is_some_and(|role| Role::OTHER_NAMES.contains(&role)) =>
        {
            340.into()
        }
        _ if (1..=MOST_CHIPS).contains(&field.values.len()) => 110.into(),
        _ => 200.into(),
    }
}

/// Whether other cards are likely to have the value that this one needs.
fn has_suggestions(field: &Field, cards: &Catalogue) -> bool {
    let is_countable =
        cards.column(&field.id).is_some_and(|column| cards.countable_columns().contains(&column));
    is_countable && field.kind != FieldKind::Number
}

/// The declared values, then those of real cards, and last those of practice cards.
fn suggestions(field: &Field, cards: &Catalogue) -> Vec<Suggestion<Message>> {
    let suggest = |label: String, value: &str| Suggestion {
        label,
        message: Message::Typed(field.id.clone(), value.into()),
    };
    let mut suggestions: Vec<_> = field
        .values
        .iter()
        .map(|choice| suggest(choice.name.to_string(), choice.name.get()))
        .collect();
    let Some(column) = cards.column(&field.id) else { return suggestions };
    let in_use: BTreeSet<_> = cards
        .rows()
        .filter_map(|row| {
            Some((cards.is_unofficial(row), Cell::read(cards.stored(row, column)).value()?))
        })
        .collect();
    let mut in_use = Vec::from_iter(in_use);
    in_use.sort_by_cached_key(|&(is_practice, value)| (is_practice, SortKey::of(value)));
    let mut listed = BTreeSet::new();
    for (_, value) in in_use {
        if field.choice(value).is_none() && listed.insert(value) {
            let label = if field.id == "set" { cards.game.set_name(value) } else { value };
            suggestions.push(suggest(label.into(), value));
        }
    }
    suggestions
}

/// Buttons for the first few values that start with what has been typed.
fn completions<'a>(field: &Field, typed: &str, cards: &Catalogue) -> Vec<Element<'a, Message>> {
    let typed = fold(typed);
    if typed.is_empty() {
        return Vec::new();
    }
    let goes_on = |suggestion: &Suggestion<Message>| {
        fold(&suggestion.label).strip_prefix(&typed).is_some_and(|rest| !rest.is_empty())
    };
    let button = |Suggestion { label, message }| chip(label, false, message).pointer_only().into();
    suggestions(field, cards).into_iter().filter(goes_on).take(3).map(button).collect()
}

impl CardEditor {
    pub(super) fn entry<'a>(&self, id: &str, hint: String) -> Input<'a, Message> {
        let field = id.to_owned();
        input(hint, self.typed(id), move |value| Message::Typed(field.clone(), value))
            .on_submit(Message::Save { and_next: self.editing.is_none() || self.goes_on })
    }

    fn field_box<'a>(&self, field: &Field, cards: &Catalogue) -> Input<'a, Message> {
        let hint = match (field.role, field.kind) {
            (Some(Role::Aliases), _) => tr!("window.aliases-hint"),
            (_, FieldKind::List) => tr!("window.list-hint"),
            _ => String::new(),
        };
        let entry = self.entry(&field.id, hint).width(width_of(field));
        if field.id == "name" {
            entry.id(FIRST_BOX)
        } else if self.first_unknown(cards).is_some_and(|unknown| unknown.id == field.id) {
            entry.id(UNKNOWN_BOX)
        } else {
            entry
        }
    }

    fn control<'a>(&self, field: &Field, cards: &Catalogue) -> Element<'a, Message> {
        let entry = self.field_box(field, cards);
        if (1..=MOST_CHIPS).contains(&field.values.len()) {
            let value = self.value(field);
            let choices = field.values.iter().map(|choice| {
                let adds_to_list =
                    field.kind == FieldKind::List && Cell::read(&value).value().is_some();
                let joined =
                    if adds_to_list { format!("{value}+{}", choice.id) } else { choice.id.clone() };
                let is_chosen = value.split('+').any(|part| part == choice.id);
                chip(&choice.name, is_chosen, Message::Typed(field.id.clone(), joined))
                    .pointer_only()
                    .into()
            });
            hstack![entry, flow(row(choices))].into()
        } else if has_suggestions(field, cards) {
            let is_open = self.open_list.as_ref() == Some(&field.id);
            let list =
                is_open.then(|| likeliest_first(suggestions(field, cards), self.typed(&field.id)));
            let entry =
                suggesting(entry, list, |is_open| Message::List(is_open.then(|| field.id.clone())));
            hstack![entry, row(completions(field, self.typed(&field.id), cards)).spacing(TIGHT)]
                .into()
        } else {
            entry.into()
        }
    }

    fn lines<'a>(&'a self, draft: &Card, context: &'a Context) -> Vec<Element<'a, Message>> {
        let cards = &context.cards;
        let line = |label: String, control: Element<'a, Message>| {
            hstack![small(label).width(LABEL), control].into()
        };
        let mut lines = Vec::new();
        for fields in
            self.fields(cards).chunk_by(|one, next| [one.kind, next.kind] == [FieldKind::Number; 2])
        {
            let field = fields[0];
            if field.kind == FieldKind::Number {
                let number = |field: &&Field| {
                    column![small(&field.name), self.field_box(field, cards)].into()
                };
                lines.push(line(
                    String::new(),
                    row(fields.iter().map(number)).spacing(TIGHT).wrap().into(),
                ));
            } else if field.role == Some(Role::Effect)
                && let Some(language) = context.effect_language()
            {
                let label =
                    container(small(&field.name)).width(LABEL).padding(iced::padding::top(4));
                lines.push(
                    row![label, self.effect(language, field, draft, context)].spacing(GAP).into(),
                );
            } else if field.id == "number" && self.picture.is_none() {
                let owned = self.entry(OWNED, String::new()).id("card-owned").width(56);
                let both = hstack![
                    self.control(field, cards),
                    small(tr!("window.i-own")).width(70).align_x(iced::Right),
                    owned
                ];
                lines.push(line(field.name.to_string(), both.into()));
            } else {
                lines.push(line(field.name.to_string(), self.control(field, cards)));
            }
        }
        if self.goes_on {
            let entry = input(tr!("setup.new-field"), &self.new_field, Message::NewField)
                .on_submit(Message::AddField);
            let add = secondary(
                tr!("setup.add"),
                (!self.new_field.trim().is_empty()).then_some(Message::AddField),
            );
            lines.push(line(String::new(), hstack![entry.width(200), add].into()));
        }
        lines
    }

    /// What is wrong with the card, and what saving it would do to others.
    fn remarks<'a>(&self, draft: &Card, cards: &Catalogue) -> Element<'a, Message> {
        let itself = self.id().and_then(|id| cards.row(id));
        let is_renamed = itself.is_none_or(|row| cards.name(row) != draft.name);
        let printings = itself.map_or(0, |row| cards.reprints(row).len());
        let scope = (is_renamed && printings > 1).then(|| {
            let choose =
                |only| Message::Renaming(if only { Renaming::Printing } else { Renaming::Card });
            check(
                tr!("window.only-this-printing", n = printings),
                self.renaming == Renaming::Printing,
                choose,
            )
        });
        let is_moved = is_renamed
            || itself.is_some_and(|row| {
                [cards.set(row), cards.number(row)] != [&draft.set, &draft.number]
            });
        let merge = itself.and_then(|row| {
            let other = input::card_joined(cards, cards.card_id(row), draft)?;
            Some(msg!("window.will-merge", gone = cards.name(row), kept = cards.name(other)))
        });
        let warning = merge
            .or_else(|| input::duplicate_warning(cards, draft, itself))
            .filter(|_| is_moved && !draft.name.is_empty());
        let is_begun = !draft.name.is_empty() && !cards.game.value(draft, Role::Type).is_empty();
        let live = self
            .ambiguity(cards)
            .or_else(|| input::edited_card(cards, draft.clone(), &[]).err().filter(|_| is_begun));
        vstack![
            self.error.as_ref().or(live.as_ref()).map(fault),
            scope,
            warning.map(|warning| notice(body(warning).size(SMALL), Tone::Warn)),
            small(tr!("window.editor-help")),
        ]
        .into()
    }

    fn header<'a>(&self) -> Element<'a, Message> {
        let is_new = self.editing.is_none();
        let goes_on = is_new || self.goes_on;
        let next = if goes_on { primary } else { secondary };
        let save = Message::Save { and_next: false };
        hstack![
            title(if is_new { tr!("window.new-card") } else { tr!("window.edit-card") }),
            (self.saved > 0).then(|| small(tr!("window.cards-saved", n = self.saved))),
            spacer(),
            secondary(
                tr!("window.discard"),
                (self.typed != self.start).then_some(Message::Discard)
            ),
            secondary(tr!("window.close"), Message::Close),
            if goes_on {
                secondary(tr!("window.save"), save)
            } else {
                primary(tr!("window.save"), save)
            },
            next(tr!("window.save-and-next"), Message::Save { and_next: true }),
        ]
        .into()
    }

    pub fn view<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let cards = &context.cards;
        let draft = self.draft(cards);
        let room = context.settings.room();
        let (preview, width): (Element<_>, _) = match &self.picture {
            Some(picture) => {
                let shown = image(picture.shown.clone()).height((room.height - 290.0).round());
                (column![small(&picture.caption), shown].spacing(TIGHT).into(), room.width * 0.36)
            }
            None if let Some(scan) =
                self.id().and_then(|id| context.scan(cards.row(id)?, Face::Front, room.width)) =>
            {
                let scan =
                    scan.held_within(iced::Size::new(room.width * 0.42, room.height - 190.0));
                let width = scan.extent().width + 30.0;
                (scan.into(), width.max(context.settings.pane()))
            }
            None => {
                let single = Catalogue::of_cards(cards.game.clone(), [&draft]);
                let face = |row| {
                    context
                        .scan_or(None, context.settings.large_card(), || Portrait::of(&single, row))
                };
                (container(single.rows().next().map(face)).into(), context.settings.pane())
            }
        };
        let side = vstack![container(preview).center_x(Fill), self.remarks(&draft, cards)];
        let panes = row![
            panel(scroll(column(self.lines(&draft, context)).spacing(6)))
                .padding(WIDE)
                .width(Fill)
                .height(Fill),
            panel(scroll(side)).width(width.round()).height(Fill)
        ];
        vstack![self.header(), panes.spacing(GAP)].into()
    }
}
