//! The table's menus, which also teach its keys.

use iced::widget::column;
use iced::{Element, Fill};

use super::command::{
    FOR_ANY_CARD, FOR_CARDS_IN_PLAY, FOR_PILES, FOR_THE_TABLE, TableCommand, TablePrompt,
};
use super::{Message, TableMenu, TableSeatScreen};
use crate::gui::context::Context;
use crate::gui::shortcuts::COMMAND;
use crate::gui::widget::style::{SMALL, TINY};
use crate::gui::widget::{Tone, body, cell, hstack, item, popup, small, strong, toned};
use crate::model::tr;
use crate::table::ZoneId;

fn line<'a>(label: String, key: &str, is_on: bool, command: TableCommand) -> Element<'a, Message> {
    let is_capital = key.len() == 1 && key != key.to_lowercase();
    let key = match key.chars().count() {
        1 if is_capital => format!("Shift+{key}"),
        1 => key.to_uppercase(),
        _ => key.replace("Ctrl", COMMAND),
    };
    let content = hstack![cell(body(label).size(SMALL + 0.5), Fill), small(key).size(TINY)];
    item(content, is_on, Message::Do(command)).map(|button| button.padding([2, 6])).into()
}

impl TableSeatScreen {
    /// `anchor`, with this menu beside it while it is open.
    pub(super) fn with_menu<'a>(
        &self,
        menu: TableMenu,
        anchor: impl Into<Element<'a, Message>>,
        context: &Context,
    ) -> Element<'a, Message> {
        popup(
            anchor,
            (self.menu == Some(menu)).then(|| self.entries(menu, context)),
            Message::Menu(None),
        )
    }

    fn is_offered(&self, command: TableCommand) -> bool {
        let zone = self.selected.first().and_then(|&piece| self.view.zone_of(piece));
        match command {
            TableCommand::Play | TableCommand::PlayFaceDown => zone != Some(ZoneId::PLAY),
            TableCommand::ToHand => zone != Some(self.view[self.seat].hand),
            TableCommand::NextPhase => !self.view.phases().0.is_empty(),
            TableCommand::Ask(TablePrompt::Tally) => self.view.tallies(self.seat).next().is_some(),
            TableCommand::SecondDeck | TableCommand::SwitchSides | TableCommand::HideHands
                if self.is_online =>
            {
                false
            }
            TableCommand::SecondDeck => !self.has_two_sides(),
            TableCommand::SwitchSides | TableCommand::HideHands | TableCommand::TakeControl => {
                self.has_two_sides()
            }
            _ => true,
        }
    }

    fn entry<'a>(&self, (key, command): (&str, TableCommand)) -> Element<'a, Message> {
        if let TableCommand::Mulligan = command
            && let Err(why) = self.view.may_mulligan(self.seat)
        {
            return column![
                toned(command.label(), Tone::Muted).size(SMALL + 0.5),
                small(why.text()).size(TINY)
            ]
            .padding([2, 6])
            .into();
        }
        line(command.label(), key, command == TableCommand::HideHands && self.hides_hands, command)
    }

    fn entries<'a>(&self, menu: TableMenu, context: &Context) -> Element<'a, Message> {
        let lines = |commands: &[(&str, TableCommand)]| {
            column(
                commands
                    .iter()
                    .filter(|(_, command)| self.is_offered(*command))
                    .map(|&entry| self.entry(entry)),
            )
        };
        match menu {
            TableMenu::Cards(piece) => {
                let in_play = if self.view.zone_of(piece) == Some(ZoneId::PLAY) {
                    &FOR_CARDS_IN_PLAY[..]
                } else {
                    &[]
                };
                let further = self.further_zones().enumerate().map(|(at, zone)| {
                    let key = if at < 9 { TableCommand::ToZone(at).label() } else { String::new() };
                    line(
                        tr!("window.move-to", section = &self.view[zone].name),
                        &key,
                        false,
                        TableCommand::ToZone(at),
                    )
                });
                lines(&[in_play, &FOR_ANY_CARD].concat()).extend(further)
            }
            TableMenu::Pile(zone) => {
                column![strong(&self.view[zone].name).size(SMALL), lines(&FOR_PILES)]
            }
            TableMenu::Table(_) => lines(&FOR_THE_TABLE),
            TableMenu::Decks => {
                let decks = context.deck_choices().map(|(name, label)| {
                    item(cell(body(label), Fill), false, Message::Join(name)).into()
                });
                column![small(tr!("play.their-deck"))].extend(decks)
            }
        }
        .into()
    }
}
