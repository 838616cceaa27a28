//! The form for a game's name, sections, sizes, copy limit, opening hand and card fields.

use iced::widget::{column, row};
use iced::{Element, Fill};

use crate::gui::action::Action;
use crate::gui::context::Context;
use crate::gui::drafts::SetupBox;
use crate::gui::widget::style::{GAP, SMALL, WIDE};
use crate::gui::widget::{
    Tone, body, cell, check, hstack, input, labelled, panel, picker, primary, scroll, secondary,
    small, spacer, strong, toned, vstack,
};
use crate::gui::window_settings::SettingsEdit;
use crate::input::BasicRules;
use crate::model::{Field, FieldKind, Game, Label, Pile, Result, Role, Section, Text, tr};

#[derive(Debug, Clone)]
pub enum Message {
    Typed(SetupBox, String),
    DealFrom(Pile),
    Kind(String, FieldKind),
    Role(String, Option<Role>),
    /// Different cards of one name count together.
    SharesLimit(bool),
    Save,
    Discard,
    /// These boxes have been saved.
    Saved(Vec<(SetupBox, String)>),
}

fn apply(typed: &[(SetupBox, String)], game: &mut Game) -> Result<()> {
    let mut basics = BasicRules::of(game);
    for (slot, typed) in typed.iter().map(|(slot, typed)| (*slot, typed.trim())) {
        match slot {
            SetupBox::Copies => basics.copies = BasicRules::number(typed)?,
            SetupBox::Size(section, end) => {
                if let Some(size) = basics.sizes.get_mut(section) {
                    size[end] = BasicRules::number(typed)?;
                }
            }
            _ if typed.is_empty() => {}
            SetupBox::Name => game.name = Label::new(typed),
            SetupBox::Hand => game.opening.hand = BasicRules::number(typed)?.unwrap_or_default(),
            SetupBox::Draw => game.opening.draw = BasicRules::number(typed)?.unwrap_or_default(),
            SetupBox::CardSize => game.card_size = typed.parse()?,
            SetupBox::NewSection => {
                game.sections.push(Section { added: true, ..Section::named(typed) });
            }
            SetupBox::NewField => _ = game.require_field_for(typed)?,
        }
    }
    basics.apply(game)
}

pub fn update(message: Message, context: &Context) -> Action<Message> {
    let mut drafts = context.drafts().cloned().unwrap_or_default();
    let action = update_draft(message, &mut drafts.form, context);
    action.with(Action::remember(SettingsEdit::Drafts(drafts.into())))
}

fn update_draft(
    message: Message,
    typed: &mut Vec<(SetupBox, String)>,
    context: &Context,
) -> Action<Message> {
    let id = context.game().to_owned();

    match message {
        Message::Typed(slot, text) => {
            typed.retain(|(other, _)| *other != slot);
            typed.push((slot, text));
        }
        Message::Discard => typed.clear(),
        Message::Saved(saved) => typed.retain(|entry| !saved.contains(entry)),
        message => {
            let saved = Message::Saved(typed.clone());
            let typed = typed.clone();
            let edit = move |game: &mut Game| {
                match message {
                    Message::DealFrom(pile) => game.deal_from(&pile),
                    Message::Kind(id, kind) => game.require_field_for(&id)?.kind = kind,
                    Message::Role(id, role) => game.set_role(&id, role),
                    Message::SharesLimit(shares) => {
                        game.count_by = if shares { "name" } else { Game::COUNT_BY_CARD }.into();
                    }
                    Message::Typed(..) | Message::Save | Message::Discard | Message::Saved(_) => {}
                }
                apply(&typed, game)
            };
            return Action::write_then(
                move |library| library.games().edit(&id, edit),
                |done| done.is_ok().then_some(saved),
            );
        }
    }
    Action::none()
}

/// A box for each section, ticked for those that are shuffled together and dealt from.
fn dealt_from(game: &Game) -> Element<'_, Message> {
    let chosen = game.opening.section.as_deref().map(|id| game.pile_with(id)).unwrap_or_default();
    let boxes = game.sections.iter().map(|section| {
        let mut toggled = chosen.clone();
        let id = &section.id;
        match toggled.0.iter().position(|other| other == id) {
            Some(at) => _ = toggled.0.remove(at),
            // The first tick takes along the sections that are shuffled with this one.
            None if chosen.0.is_empty() && !game.starts_in_hand(id) => toggled = game.pile_with(id),
            None => toggled.0.push(id.clone()),
        }
        check(section.name.to_string(), chosen.holds(id), move |_| {
            Message::DealFrom(toggled.clone())
        })
        .into()
    });
    let label = if chosen.0.is_empty() { tr!("setup.largest") } else { tr!("setup.dealt-from") };
    labelled(label, row(boxes).spacing(WIDE).wrap().vertical_spacing(GAP)).into()
}

pub fn view<'a>(context: &'a Context) -> Element<'a, Message> {
    let game = &context.cards.game;
    let all_typed = context.drafts().map_or(&[][..], |drafts| &drafts.form);
    let typed = |slot| all_typed.iter().find(|(other, _)| *other == slot).map(|(_, text)| text);
    let basics = BasicRules::of(game);
    let entry = |slot, saved: Option<String>| {
        input("", typed(slot).or(saved.as_ref()).map_or("", String::as_str), move |typed| {
            Message::Typed(slot, typed)
        })
        .on_submit(Message::Save)
    };
    let number =
        |slot, saved: Option<u32>| entry(slot, saved.map(|number| number.to_string())).width(80);
    let sections =
        game.sections.iter().zip(&basics.sizes).enumerate().map(|(at, (section, size))| {
            hstack![
                cell(body(&section.name), Fill),
                game.zone_of(section)
                    .filter(|zone| zone.name != section.name && !section.in_play)
                    .map(|zone| small(tr!("setup.starts-in", zone = &zone.name))),
                number(SetupBox::Size(at, 0), size[0]),
                number(SetupBox::Size(at, 1), size[1])
            ]
            .into()
        });
    let adder = |slot, label: String| {
        labelled(
            label,
            hstack![
                entry(slot, None),
                secondary(tr!("setup.add"), typed(slot).is_some().then_some(Message::Save))
            ],
        )
    };
    let unsaved = !all_typed.is_empty();
    let decks = vstack![
        hstack![
            labelled(tr!("window.name"), entry(SetupBox::Name, Some(game.name.to_string()))),
            labelled(
                tr!("setup.card-size"),
                entry(SetupBox::CardSize, Some(game.card_size.to_string()))
            )
            .width(130)
        ],
        hstack![
            strong(tr!("setup.sections")).width(Fill),
            small(tr!("setup.least")).width(80),
            small(tr!("setup.most")).width(80)
        ],
        column(sections).spacing(4),
        hstack![body(tr!("setup.copies")).width(Fill), number(SetupBox::Copies, basics.copies)],
        game.field_with(Role::PrintedName).map(|_| check(
            tr!("setup.shares-limit"),
            game.count_by == "name",
            Message::SharesLimit
        )),
        small(tr!("setup.more-rules")),
        adder(SetupBox::NewSection, tr!("setup.new-section")),
        strong(tr!("lab.opening-hand")),
        hstack![
            labelled(tr!("window.cards"), number(SetupBox::Hand, Some(game.opening.hand))),
            labelled(tr!("setup.each-turn"), number(SetupBox::Draw, Some(game.opening.draw))),
        ],
        (game.sections.len() > 1).then(|| dealt_from(game)),
        hstack![
            primary(tr!("window.save"), unsaved.then_some(Message::Save)),
            unsaved.then(|| secondary(tr!("window.discard"), Message::Discard)),
            unsaved.then(|| toned(tr!("window.unsaved"), Tone::Warn).size(SMALL))
        ],
    ];
    let field = |field: &'a Field| {
        let kinds = [
            (FieldKind::Text, tr!("setup.text")),
            (FieldKind::LongText, tr!("setup.long-text")),
            (FieldKind::Number, tr!("setup.number")),
            (FieldKind::Choice, tr!("setup.choice")),
            (FieldKind::List, tr!("setup.list")),
        ];
        let roles = Role::ALL.map(|role| (Some(role), Text::from(role).to_string()));
        let roles = [(None, tr!("role.none"))].into_iter().chain(roles);
        let id = move || field.id.clone();
        hstack![
            column![cell(body(&field.name), Fill), cell(small(&field.id), Fill)],
            picker(kinds, &field.kind, move |kind| Message::Kind(id(), kind)).compact().width(120),
            picker(roles, &field.role, move |role| Message::Role(id(), role)).compact().width(130),
        ]
        .into()
    };
    let fields = vstack![
        strong(tr!("setup.fields")),
        hstack![spacer(), small(tr!("setup.kind")).width(120), small(tr!("setup.role")).width(130)],
        column(game.fields.iter().map(field)).spacing(GAP),
        adder(SetupBox::NewField, tr!("setup.new-field"))
    ];
    row([decks, fields]
        .map(|part| panel(scroll(part)).padding(WIDE).width(Fill).height(Fill).into()))
    .spacing(GAP)
    .into()
}
