//! Inviting a friend, and accepting an invitation. Each says whom it will contact before it does.

use iced::widget::{column, row};
use iced::{Element, Fill};

use crate::gui::action::Action;
use crate::gui::context::Context;
use crate::gui::request::WindowRequest;
use crate::gui::widget::style::{GAP, SMALL};
use crate::gui::widget::{
    Tone, body, check, fault, hstack, input, labelled, notice, picker, primary, secondary, small,
    spacer, tabs, title, vstack,
};
use crate::library::{Library, MatchId};
use crate::model::{Error, Result, tr};
use crate::net::Listen;
use crate::online::{
    HostPlan, Invitation, JoinPlan, MOST_SEATS, OnlineSettings, Profile, Role, contacts_of_host,
};

type StoreGame = Box<dyn FnOnce(&Library) -> Result<MatchId> + Send>;

pub const NAME: &str = "your-name";
pub const INVITATION: &str = "invitation";

#[derive(Debug, Clone)]
pub enum Message {
    Name(String),
    Deck(String),
    /// The seats of a free table, or none for the referee.
    Table(Option<usize>),
    UsesRelay(bool),
    Relay(String),
    Lends(bool),
    Invitation(String),
    Watches(bool),
    Start,
    Stored(Result<MatchId>),
    Cancel,
}

enum FriendsForm {
    Invite { deck: String, table: Option<usize>, uses_relay: bool, lends_decks: bool },
    Join { text: String, watches: bool },
}

pub struct FriendsDialog {
    form: FriendsForm,
    settings: OnlineSettings,
    error: Option<Error>,
}

impl FriendsDialog {
    pub fn invite(context: &Context) -> Self {
        let table = context.ruleset.is_none().then_some(2);
        let form = FriendsForm::Invite {
            deck: context.settings.deck.clone(),
            table,
            uses_relay: false,
            lends_decks: false,
        };
        Self { form, settings: context.online_settings.clone(), error: None }
    }

    pub fn join(text: String, context: &Context) -> Self {
        let text = Invitation::find(&text).map_or(text, |invitation| invitation.to_string());
        Self {
            form: FriendsForm::Join { text, watches: false },
            settings: context.online_settings.clone(),
            error: None,
        }
    }

    fn start(&self, context: &Context) -> Result<Action<Message>> {
        let settings = self.settings.clone();
        let profile = Profile {
            name: settings.name.clone(),
            bot: None,
            stops_always: context.settings.stops_always,
        };
        let store: StoreGame = match &self.form {
            FriendsForm::Invite { deck, table, uses_relay, lends_decks } => {
                let relay = uses_relay.then(|| settings.relay()).transpose()?;
                let plan = HostPlan {
                    deck: deck.clone(),
                    table: *table,
                    profile,
                    listen: Listen::default(),
                    relay,
                    lends_decks: *lends_decks,
                };
                Box::new(|library| plan.store(library))
            }
            FriendsForm::Join { text, watches } => {
                let mut invitation = Invitation::find(text)?;
                if *watches {
                    invitation.role = Role::Spectator;
                }
                Box::new(|library| JoinPlan { invitation, profile, listen: None }.store(library))
            }
        };
        Ok(Action::read(move |library| {
            Message::Stored(settings.save(library).and_then(|()| store(library)))
        }))
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message> {
        self.error = None;
        match (message, &mut self.form) {
            (Message::Name(name), _) => self.settings.name = name,
            (Message::Relay(relay), _) => self.settings.relay = relay,
            (Message::Deck(chosen), FriendsForm::Invite { deck, .. }) => *deck = chosen,
            (Message::Table(chosen), FriendsForm::Invite { table, .. }) => *table = chosen,
            (Message::UsesRelay(uses), FriendsForm::Invite { uses_relay, .. }) => {
                *uses_relay = uses;
            }
            (Message::Lends(lends), FriendsForm::Invite { lends_decks, .. }) => {
                *lends_decks = lends;
            }
            (Message::Invitation(typed), FriendsForm::Join { text, .. }) => *text = typed,
            (Message::Watches(chosen), FriendsForm::Join { watches, .. }) => *watches = chosen,
            (Message::Start, _) => match self.start(context) {
                Ok(action) => return action,
                Err(error) => self.error = Some(error),
            },
            (Message::Stored(Ok(id)), _) => return WindowRequest::OpenOnline(id).into(),
            (Message::Stored(Err(error)), _) => self.error = Some(error),
            (Message::Cancel, _) => return WindowRequest::CloseDialog.into(),
            _ => {}
        }
        Action::none()
    }

    fn name_box(&self) -> Element<'_, Message> {
        labelled(
            tr!("online.your-name"),
            input("", &self.settings.name, Message::Name).id(NAME).on_submit(Message::Start),
        )
        .width(Fill)
        .into()
    }

    fn connection(&self, uses_relay: bool) -> Element<'_, Message> {
        let ways = tabs(
            [(false, tr!("online.on-this-network")), (true, tr!("online.over-the-internet"))],
            uses_relay,
            Message::UsesRelay,
        );
        let relay = uses_relay.then(|| {
            labelled(
                tr!("online.relay"),
                input(tr!("online.public-relays"), &self.settings.relay, Message::Relay)
                    .id("relay"),
            )
        });
        let contacts = match uses_relay.then(|| self.settings.relay()).transpose() {
            Ok(relay) => notice(body(contacts_of_host(relay.as_ref())).size(SMALL), Tone::Accent),
            Err(error) => fault(&error),
        };
        vstack![ways, relay, contacts].into()
    }

    pub fn view<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let (form, start) = match &self.form {
            FriendsForm::Invite { deck, table, uses_relay, lends_decks } => {
                let refereed = context.ruleset.as_ref().map(|_| (None, tr!("play.refereed")));
                let tables = refereed
                    .into_iter()
                    .chain((2..=MOST_SEATS).map(|n| (Some(n), tr!("online.table-for", n = n))));
                let has_starters = context.decks.iter().any(|(deck, _)| deck.sample);
                let form = vstack![
                    title(tr!("online.invite")),
                    row![
                        self.name_box(),
                        labelled(
                            tr!("online.your-deck"),
                            picker(context.deck_choices(), deck, Message::Deck).width(Fill)
                        )
                        .width(Fill),
                        labelled(
                            tr!("online.way-to-play"),
                            picker(tables, table, Message::Table).width(Fill)
                        )
                        .width(Fill)
                    ]
                    .spacing(GAP),
                    column![
                        check(tr!("online.lend"), *lends_decks, Message::Lends),
                        small(if has_starters {
                            tr!("online.lend-how")
                        } else {
                            tr!("online.lend-needed")
                        })
                    ]
                    .spacing(2),
                    self.connection(*uses_relay)
                ];
                (form, primary(tr!("online.make-invitation"), Message::Start))
            }
            FriendsForm::Join { text, watches } => {
                let invitation = Some(text)
                    .filter(|text| !text.trim().is_empty())
                    .map(|text| Invitation::find(text));
                let contacts = invitation.as_ref().map(|invitation| match invitation {
                    Ok(invitation) => notice(body(invitation.contacts()).size(SMALL), Tone::Accent),
                    Err(error) => fault(error),
                });
                let role = invitation.and_then(Result::ok).map(|invitation| invitation.role);
                let form = vstack![
                    title(tr!("online.join")),
                    labelled(
                        tr!("online.invitation"),
                        input("shoebox:…", text, Message::Invitation)
                            .id(INVITATION)
                            .taking_invitations()
                            .on_submit(Message::Start)
                    ),
                    self.name_box(),
                    (role == Some(Role::Player)).then(|| check(
                        tr!("online.only-watch"),
                        *watches,
                        Message::Watches
                    )),
                    contacts,
                    small(tr!("online.join-how"))
                ];
                (form, primary(tr!("online.connect"), role.map(|_| Message::Start)))
            }
        };
        vstack![
            form,
            self.error.as_ref().map(fault),
            hstack![spacer(), secondary(tr!("window.cancel"), Message::Cancel), start]
        ]
        .into()
    }
}
