//! Two windows that play each other on loopback.

use std::time::{Duration, Instant};

use iced::futures::stream::{BoxStream, SelectAll};
use iced::futures::{FutureExt, StreamExt};

use super::*;
use crate::net::Listen;
use crate::online::{HostPlan, Profile};

/// What has not come by then never will.
const PATIENCE: Duration = Duration::from_secs(60);

/// A window whose background work, unlike a [`Person`]'s, may never end.
struct Friend {
    person: Person,
    tasks: SelectAll<BoxStream<'static, Action<Message>>>,
    copied: Option<String>,
}

impl Friend {
    fn new(person: Person) -> Self {
        Self { person, tasks: SelectAll::new(), copied: None }
    }

    fn sends(&mut self, message: Message) -> &mut Self {
        self.tasks.extend(task::into_stream(self.person.window.update(message)));
        self.person.carries_state_over();
        self
    }

    #[track_caller]
    fn waits_until(&mut self, has_come: impl Fn(&Self) -> bool) -> &mut Self {
        let started = Instant::now();
        while !has_come(self) {
            assert!(started.elapsed() < PATIENCE, "the status is {:?}", self.person.window.status);
            std::thread::sleep(Duration::from_millis(20));
            while let Some(Some(action)) = self.tasks.next().now_or_never() {
                match action {
                    Action::Output(message) => drop(self.sends(message)),
                    Action::Clipboard(iced_test::runtime::clipboard::Action::Write {
                        contents,
                        ..
                    }) => self.copied = Some(contents),
                    _ => {}
                }
            }
        }
        self
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        self.waits_until(|friend| friend.person.can_see(text))
    }

    #[track_caller]
    fn clicks(&mut self, text: &str) -> &mut Self {
        let mut screen = self.sees(text).person.looks();
        screen.click(text).unwrap();
        screen.into_messages().collect::<Vec<_>>().into_iter().fold(self, Self::sends)
    }
}

#[test]
fn a_friend_who_lacks_the_game_pastes_an_invitation_and_plays() {
    let mut host = Friend::new(Person::new());
    let mut guest = Friend::new(Person::with(crate::library::tests::without_built_in_games()));
    // The dialog would listen on every network.
    let plan = HostPlan {
        deck: "Clock Rows".into(),
        table: None,
        profile: Profile { name: "North".into(), ..Profile::default() },
        listen: Listen::At(([127, 0, 0, 1], 0).into()),
        relay: None,
        lends_decks: false,
    };
    let id = plan.store(&host.person.library()).unwrap();
    host.sends(Message::Request(WindowRequest::OpenOnline(id)))
        .clicks("Copy")
        .waits_until(|host| host.copied.is_some());

    guest
        .sends(Message::Pasted(host.copied.take()))
        .sees("Joining contacts only the host, at 127.0.0.1.");
    guest.clicks("Connect").clicks("Wing Wishes").sees("North: Connected");
    host.sees("Guest 1: Connected").sees("Leave");

    guest.clicks("This game").clicks("Concede…").clicks("Concede").sees("Shuffle verified");
    host.clicks("Rematch");
    guest.sees("North asks for a rematch.");
    assert_eq!(guest.person.window.context.games.len(), 1);
}

#[test]
fn no_number_that_a_host_sends_can_stop_the_window() {
    use crate::gui::online::table::{OnlineSeat, OnlineTable};
    use crate::gui::play::refereed::seat::SeatScreen;
    use crate::online::FromHost;

    fn draw<M>(mut view: iced::Element<'_, M>, renderer: &mut iced::Renderer) {
        let mut tree = Tree::new(&view);
        let node = view.as_widget_mut().layout(
            &mut tree,
            renderer,
            &iced::advanced::layout::Limits::new(Size::ZERO, ROOM),
        );
        let (layout, window) =
            (iced::advanced::Layout::new(&node), iced::Rectangle::with_size(ROOM));
        iced::advanced::Renderer::reset(renderer, window);
        view.as_widget().draw(
            &tree,
            renderer,
            &iced::Theme::Light,
            &Default::default(),
            layout,
            mouse::Cursor::Unavailable,
            &window,
        );
    }

    let person = Person::new();
    let window = &person.window.context;
    let renderer = &mut renderer();
    for (deck, seats) in
        [("Clock Rows", None), ("Quarry Counter", None), ("Low Tide", None), ("Low Tide", Some(2))]
    {
        let (start, positions) = crate::online::tests::untrusted::wild_positions(deck, seats);
        assert!(positions.len() > 10, "{deck}");
        // Drawing every one would take minutes.
        for position in positions.iter().step_by(7) {
            match (start.clone(), position.clone()) {
                (FromHost::Match(info), FromHost::Position(position)) => {
                    let mut table = OnlineTable::new(
                        OnlineSeat::Match(SeatScreen::new((*info).clone()).into()),
                        info.game.into(),
                        window,
                    );
                    table.show_match(*position);
                    let OnlineSeat::Match(screen) = &table.seat else { panic!("no match") };
                    draw(screen.view(&table.context), renderer);
                }
                (FromHost::Table(game), FromHost::TablePosition(position)) => {
                    let mut table =
                        OnlineTable::new(OnlineSeat::Table(None), (*game).into(), window);
                    table.show_table(*position);
                    let OnlineSeat::Table(Some(screen)) = &table.seat else { panic!("no table") };
                    draw(screen.view(&table.context), renderer);
                }
                _ => panic!("no position"),
            }
        }
    }
}
