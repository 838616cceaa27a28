//! How the window reaches the game that is open with friends.

use super::{Left, OnlineScreen};
use crate::gui::{Action, Context, Message, Screen, Window};
use crate::model::tr;

impl Window {
    pub(in crate::gui) fn in_online_game(
        &mut self,
        act: impl FnOnce(&mut OnlineScreen, &Context) -> Action<super::Message, Left>,
    ) -> Action<Message> {
        let Some(online) = &mut self.online else { return Action::none() };
        act(online, &self.context).on_event(Message::Online, |Left| {
            self.online = None;
            // The lists of games have changed.
            Action::quietly(|_| Ok(()))
        })
    }

    pub(in crate::gui) fn online_in_sight(&self) -> Option<&OnlineScreen> {
        self.online.as_ref().filter(|_| self.context.settings.screen == Screen::Play)
    }

    /// The one that has the cards which are on the screen.
    pub(in crate::gui) fn context_in_sight(&self) -> &Context {
        self.online_in_sight().and_then(OnlineScreen::context).unwrap_or(&self.context)
    }

    pub(in crate::gui) fn title(&self) -> String {
        let is_called = self.online.as_ref().is_some_and(OnlineScreen::waits_for_user);
        if is_called { tr!("online.window-title") } else { "Shoebox".into() }
    }
}
