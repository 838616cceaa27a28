//! The form for a game's zones, counters, phases, turns and mulligans.

use iced::widget::{column, row};
use iced::{Element, Fill};

use crate::gui::action::Action;
use crate::gui::context::Context;
use crate::gui::drafts::TableBox;
use crate::gui::widget::icon::Icon;
use crate::gui::widget::style::{GAP, SMALL, WIDE};
use crate::gui::widget::{
    Input, Tone, body, cell, check, hstack, input, labelled, panel, picker, primary, scroll,
    secondary, small, strong, toned, tool, vstack,
};
use crate::gui::window_settings::SettingsEdit;
use crate::input::{Start, TableEdit};
use crate::model::{Game, Redraw, Section, SeenBy, Text, ZoneKind, tr};

#[derive(Debug, Clone)]
pub enum Message {
    Typed(TableBox, String),
    /// Saves what has been typed, and then makes this edit.
    Save(Option<TableEdit>),
    Discard,
    Saved(Vec<(TableBox, String)>),
}

fn edit_for((place, typed): (TableBox, String)) -> TableEdit {
    match place {
        TableBox::Phases => TableEdit::Phases(typed),
        TableBox::NewZone => TableEdit::Zone(typed, SeenBy::Everyone),
        TableBox::NewCounter => TableEdit::Counter(typed, String::new()),
        TableBox::Counter(name) => TableEdit::Counter(name, typed),
        TableBox::FaceDown(section) => TableEdit::FaceDown(section, typed),
        TableBox::Admits(section) => TableEdit::Admits(section, typed),
        TableBox::Redraws => TableEdit::Redraws(typed),
        TableBox::Condition => TableEdit::Condition(typed),
    }
}

pub fn update(message: Message, context: &Context) -> Action<Message> {
    let mut drafts = context.drafts().cloned().unwrap_or_default();
    let action = update_draft(message, &mut drafts.table, context);
    action.with(Action::remember(SettingsEdit::Drafts(drafts.into())))
}

fn update_draft(
    message: Message,
    typed: &mut Vec<(TableBox, String)>,
    context: &Context,
) -> Action<Message> {
    let id = context.game().to_owned();

    match message {
        Message::Typed(place, text) => {
            typed.retain(|(other, _)| *other != place);
            typed.push((place, text));
        }
        Message::Discard => typed.clear(),
        Message::Saved(saved) => typed.retain(|entry| !saved.contains(entry)),
        Message::Save(edit) => {
            if matches!(edit, Some(TableEdit::Redraw(_))) {
                typed.retain(|(place, _)| *place != TableBox::Condition);
            }
            let edits = typed.clone().into_iter().map(edit_for).chain(edit);
            let saved = Message::Saved(typed.clone());
            return Action::write_then(
                move |library| {
                    library.games().edit(&id, |game| {
                        for edit in edits {
                            edit.apply(game)?;
                        }
                        Ok(())
                    })
                },
                |done| done.is_ok().then_some(saved),
            );
        }
    }
    Action::none()
}

#[derive(Clone, Copy)]
struct TableForm<'a> {
    game: &'a Game,
    typed: &'a [(TableBox, String)],
}

fn saving(edit: TableEdit) -> Message {
    Message::Save(Some(edit))
}

impl<'a> TableForm<'a> {
    fn typed_in(self, place: &TableBox) -> Option<&'a String> {
        self.typed.iter().find(|(other, _)| other == place).map(|(_, typed)| typed)
    }

    fn entry(self, place: TableBox, hint: &str, saved: String) -> Input<'a, Message> {
        input(hint, self.typed_in(&place).unwrap_or(&saved), move |typed| {
            Message::Typed(place.clone(), typed)
        })
        .on_submit(Message::Save(None))
    }

    fn zones(self) -> iced::widget::Column<'a, Message> {
        let table = &self.game.table;
        let zones = table.zones.iter().map(|zone| {
            let onlookers = [
                (SeenBy::Nobody, tr!("setup.seen-by-nobody")),
                (SeenBy::Owner, tr!("setup.seen-by-owner")),
                (SeenBy::Everyone, tr!("setup.seen-by-everyone")),
            ];
            hstack![
                cell(body(&zone.name), Fill),
                picker(onlookers, &zone.seen_by, |seen_by| saving(TableEdit::Zone(
                    zone.id.clone(),
                    seen_by
                )))
                .compact()
                .width(170),
                tool(
                    Icon::Cross,
                    tr!("window.remove"),
                    false,
                    saving(TableEdit::DropZone(zone.id.clone()))
                ),
            ]
            .into()
        });
        let counters = table.counters.iter().map(|counter| {
            let name = counter.name.to_string();
            hstack![
                cell(body(&name), Fill),
                small(tr!("setup.starts-at")),
                self.entry(TableBox::Counter(name.clone()), "", counter.start.to_string())
                    .compact()
                    .width(64),
                tool(
                    Icon::Cross,
                    tr!("window.remove"),
                    false,
                    saving(TableEdit::DropCounter(name))
                ),
            ]
            .into()
        });
        vstack![
            strong(tr!("setup.zones")),
            small(tr!("setup.zones-how")),
            column(zones).spacing(2),
            self.entry(TableBox::NewZone, &tr!("setup.new-zone"), String::new()).id("new-zone"),
            strong(tr!("setup.counters")),
            column(counters).spacing(2),
            self.entry(TableBox::NewCounter, &tr!("setup.new-counter"), String::new())
                .id("new-counter"),
        ]
    }

    fn start(self, section: &'a Section) -> Element<'a, Message> {
        let zones = self.game.table.zones.iter().filter(|zone| zone.kind == ZoneKind::Pile);
        let starts = [
            (Start::OwnPile, tr!("setup.own-pile")),
            (Start::Hand, tr!("play.hand")),
            (Start::Play, tr!("play.in-play")),
        ];
        let starts = starts
            .into_iter()
            .chain(zones.map(|zone| (Start::Zone(zone.id.clone()), zone.name.to_string())));
        let face_down =
            if section.face_down > 0 { section.face_down.to_string() } else { String::new() };
        hstack![
            cell(body(&section.name), Fill),
            picker(starts, &Start::of(section, self.game), |start| saving(TableEdit::Start(
                section.id.clone(),
                start
            )))
            .compact()
            .width(170),
            self.entry(TableBox::FaceDown(section.id.clone()), "0", face_down).compact().width(100),
        ]
        .into()
    }

    fn admits(self, section: &'a Section) -> Element<'a, Message> {
        let entry = self.entry(
            TableBox::Admits(section.id.clone()),
            &tr!("setup.any-card"),
            section.admits.clone(),
        );
        hstack![cell(body(&section.name), Fill), entry.compact().width(276)].into()
    }

    fn turns(self) -> iced::widget::Column<'a, Message> {
        let opening = &self.game.opening;
        // A condition has to be typed before it can be saved.
        let redraw = if self.typed_in(&TableBox::Condition).is_some() {
            Redraw::Conditional
        } else {
            opening.redraw()
        };
        let condition = opening
            .mulligan
            .as_ref()
            .map(|rule| format!("{} {}", rule.at_most, rule.of))
            .unwrap_or_default();
        let choose = |redraw| match redraw {
            Redraw::Conditional if opening.mulligan.is_none() => {
                Message::Typed(TableBox::Condition, String::new())
            }
            redraw => saving(TableEdit::Redraw(redraw)),
        };
        let limit = opening.redraws.map(|limit| limit.to_string()).unwrap_or_default();
        vstack![
            hstack![
                strong(tr!("setup.where-sections-start")).width(Fill),
                small(tr!("setup.face-down")).width(100)
            ],
            column(self.game.sections.iter().map(|section| self.start(section))).spacing(4),
            strong(tr!("setup.admits")),
            small(tr!("setup.admits-how")),
            column(self.game.sections.iter().map(|section| self.admits(section))).spacing(4),
            strong(tr!("deal.mulligan")),
            picker(Redraw::ALL.map(|(_, redraw)| (redraw, Text::from(redraw))), &redraw, choose)
                .width(Fill),
            redraw.is_repeatable().then(|| labelled(
                tr!("setup.redraws"),
                self.entry(TableBox::Redraws, "", limit).width(80)
            )),
            (redraw == Redraw::Conditional).then(|| labelled(
                tr!("setup.condition"),
                self.entry(TableBox::Condition, "1 type:character", condition)
            )),
            strong(tr!("play.next-turn")),
            check(tr!("setup.straighten"), !opening.stay_turned, |straighten| saving(
                TableEdit::Straighten(straighten)
            )),
            check(tr!("setup.refill"), opening.refill, |refill| saving(TableEdit::Refill(refill))),
            labelled(
                tr!("setup.phases"),
                self.entry(TableBox::Phases, "", Text::list(&self.game.table.phases).to_string())
            ),
        ]
    }
}

pub fn view(context: &Context) -> Element<'_, Message> {
    let form = TableForm {
        game: &context.cards.game,
        typed: context.drafts().map_or(&[], |drafts| &drafts.table),
    };
    let unsaved = !form.typed.is_empty();
    vstack![
        row([form.turns(), form.zones()].map(|part| panel(scroll(part))
            .padding(WIDE)
            .width(Fill)
            .height(Fill)
            .into()))
        .spacing(GAP),
        hstack![
            primary(tr!("window.save"), unsaved.then_some(Message::Save(None))),
            unsaved.then(|| secondary(tr!("window.discard"), Message::Discard)),
            unsaved.then(|| toned(tr!("window.unsaved"), Tone::Warn).size(SMALL)),
        ],
    ]
    .into()
}
