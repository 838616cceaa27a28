//! The table's header, its counters, and how its parts are laid out.

use iced::widget::{column, container, row};
use iced::{Element, Fill};

use super::command::TableCommand;
use super::{ANSWER, CardLink, Message, TableMenu, TableSeatScreen};
use crate::gui::context::Context;
use crate::gui::widget::icon::Icon;
use crate::gui::widget::style::{self, GAP, SMALL, TIGHT};
use crate::gui::widget::{
    Tone, body, cell, chip, flow, hstack, icon_button, input, menu_chip, panel, picker, primary,
    secondary, small, strong, tip, title, vstack,
};
use crate::model::{Text, tr};
use crate::table::{SeatId, TableAction, TableCounter, ZoneId};

impl TableSeatScreen {
    fn header<'a>(&self, context: &Context) -> Element<'a, Message> {
        let (phases, phase) = self.view.phases();
        let phases = (!phases.is_empty()).then(|| {
            picker(phases.iter().enumerate(), &phase, |phase| {
                Message::Act(TableAction::Phase(phase))
            })
            .compact()
        });
        let turn = match self.view.turn() {
            0 => tr!("lab.opening-hand"),
            n if self.view.active() == self.seat => tr!("lab.turn-n", n = n),
            _ if self.is_online => {
                tr!("online.turn-of", name = &self.view[self.view.active()].name)
            }
            _ => tr!("playtest.their-turn"),
        };
        let menu = if self.menu == Some(TableMenu::Decks) {
            TableMenu::Decks
        } else {
            TableMenu::Table(None)
        };
        let can_take_back = self.can_take_back;
        let can_redo = self.can_redo;
        hstack![
            cell(title(&self.view[self.seat].name).size(16), Fill),
            strong(turn),
            container(phases),
            (self.has_two_sides() && !self.is_online).then(|| secondary(
                TableCommand::SwitchSides.label(),
                Message::Do(TableCommand::SwitchSides)
            )),
            primary(TableCommand::NextTurn.label(), Message::Do(TableCommand::NextTurn)),
            self.with_menu(
                menu,
                menu_chip(
                    tr!("playtest.actions"),
                    false,
                    Message::Menu(Some(TableMenu::Table(None)))
                ),
                context
            ),
            icon_button(
                Icon::Undo,
                TableCommand::TakeBack.label(),
                can_take_back.then_some(Message::Do(TableCommand::TakeBack))
            ),
            icon_button(
                Icon::Redo,
                TableCommand::Redo.label(),
                can_redo.then_some(Message::Do(TableCommand::Redo))
            ),
            secondary(tr!("play.leave"), Message::Leave),
        ]
        .into()
    }

    /// What can be seen of another seat's hand, piles and counters.
    fn other_side<'a>(&self, far: SeatId) -> Element<'a, Message> {
        let zones = self
            .view
            .zones(far)
            .filter(|&zone| self.view[zone].seat.is_some() && !self.view[zone].pieces.is_empty());
        let zones = zones.map(|zone| {
            if self.view.is_open(zone, self.seat) {
                chip(self.counted(zone), false, Message::Open(Some(zone))).into()
            } else if self.is_online {
                let look = Message::Act(TableAction::Look(zone, u32::MAX));
                tip(chip(self.counted(zone), false, look), tr!("online.ask-to-look"))
            } else {
                small(self.counted(zone)).into()
            }
        });
        let tallies = self.view.tallies(far).filter(|(_, tally)| tally.seat.is_some());
        let tallies =
            Text::list(tallies.map(|(_, tally)| format!("{} {}", tally.name, tally.value)));
        hstack![strong(&self.view[far].name).size(SMALL)]
            .extend(zones)
            .push(cell(small(tallies), Fill))
            .height(24)
            .into()
    }

    fn tally<'a>((at, tally): (usize, &TableCounter)) -> Element<'a, Message> {
        let change = |shape, hint, by| {
            icon_button(shape, hint, Message::Act(TableAction::Tally { tally: at, by }))
        };
        let content = hstack![
            small(&tally.name),
            change(Icon::Minus, "−1", -1),
            strong(tally.value).size(SMALL),
            change(Icon::Plus, "+1", 1)
        ];
        container(content.spacing(2)).padding(iced::padding::left(6)).style(style::well).into()
    }

    /// The game's own counter, for the cards that are selected in play.
    fn card_counter<'a>(&self, name: &str) -> Element<'a, Message> {
        let are_in_play = self
            .selected
            .first()
            .is_some_and(|&piece| self.view.zone_of(piece) == Some(ZoneId::PLAY));
        let change = |shape, by: i32| {
            let action =
                TableAction::Count { pieces: self.selected.clone(), name: name.into(), by };
            icon_button(
                shape,
                tr!("playtest.on-selected", name = name, by = format!("{by:+}")),
                are_in_play.then_some(Message::Act(action)),
            )
        };
        let content = hstack![small(name), change(Icon::Minus, -1), change(Icon::Plus, 1)];
        container(content.spacing(2)).padding(iced::padding::left(6)).style(style::panel).into()
    }

    /// What the table is waiting for, if anything.
    fn asking(&self) -> Option<Element<'_, Message>> {
        let cancel = || chip(tr!("window.cancel"), false, Message::Cancel);
        let content = match (&self.question, &self.linking, self.view.owed(self.seat)) {
            (Some((question, typed)), ..) => hstack![
                strong(question.label()).size(SMALL),
                input(question.hint(), typed, Message::Typed)
                    .id(ANSWER)
                    .on_submit(Message::Answer)
                    .compact(),
                chip(tr!("window.apply"), true, Message::Answer),
                cancel(),
            ],
            (_, Some((link, _)), _) => {
                let how = match link {
                    CardLink::Attach => tr!("playtest.attach-how"),
                    CardLink::Point => tr!("playtest.point-how"),
                };
                hstack![body(how).size(SMALL).width(Fill), cancel()]
            }
            (.., owed @ 1..) => {
                hstack![body(tr!("playtest.owes", n = owed)).size(SMALL).width(Fill)]
            }
            _ => return None,
        };
        Some(container(content).padding([4, 8]).style(style::washed(Tone::Accent)).into())
    }

    pub fn view<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        // Over the play area, so that its cards stay where they are.
        let asking = self
            .asking()
            .map(|asking| container(container(asking).max_width(560)).center_x(Fill).padding(GAP));
        let parts = row(self.small_piles(context))
            .extend(self.view.tallies(self.seat).map(Self::tally))
            .extend(
                context.cards.game.table.card_counters.iter().map(|name| self.card_counter(name)),
            );
        let table = column![
            column(
                self.view
                    .seats()
                    .filter(|&seat| seat != self.seat)
                    .map(|seat| self.other_side(seat))
            ),
            iced::widget::stack![self.field(context), asking.map(iced::widget::opaque)],
            container(self.open_pile(context)),
            flow(parts),
            self.hand(context),
        ];
        let width = (context.settings.pane() * 0.8).round();
        let side = panel(self.side(width - 20.0, context)).width(width).height(Fill);
        vstack![self.header(context), row![table.spacing(TIGHT), side].spacing(GAP)]
            .spacing(6)
            .into()
    }
}
