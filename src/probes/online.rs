//! What a move costs between two players on loopback.

use std::path::Path;
use std::sync::mpsc::{Sender, channel};
use std::time::{Duration, Instant};

use crate::library::{Library, MatchId};
use crate::model::Dice;
use crate::net::Listen;
use crate::online::{
    FromHost, HostPlan, JoinPlan, OnlineCommand, OnlineEvent, OnlineSession, Profile, ToHost,
    encode,
};

/// How long a player looks at a position before moving, in which the other side's arrives.
const THINKING: Duration = Duration::from_millis(60);

pub struct MoveCost {
    /// Until the other player had the new position, unless the move showed them nothing.
    pub delay: Option<Duration>,
    /// Of the frames between the two, both ways.
    pub bytes: usize,
}

fn open(
    library: &Library,
    id: MatchId,
    place: usize,
    events: Sender<(usize, OnlineEvent, Instant)>,
) -> OnlineSession {
    OnlineSession::open(library.path().into(), id, false, move |event| {
        drop(events.send((place, event, Instant::now())));
    })
}

/// Plays one game of random moves with a starter deck, between two libraries in `folder`.
pub fn costs_of_moves(folder: &Path, deck: &str, seed: u64) -> Vec<MoveCost> {
    let [host, guest] =
        ["host", "guest"].map(|name| Library::open(&folder.join(name)).expect("a database"));
    let listen = Listen::At(([127, 0, 0, 1], 0).into());
    let plan = HostPlan {
        deck: deck.into(),
        table: None,
        profile: Profile::default(),
        listen,
        relay: None,
        lends_decks: false,
    };
    let (sender, events) = channel();
    let mut sessions = vec![open(&host, plan.store(&host).expect("a starter"), 0, sender.clone())];

    let mut dice = Dice::new(seed);
    let mut costs = Vec::<MoveCost>::new();
    let mut last_move = None;
    let mut choices = [None; 2];
    loop {
        let Ok((place, event, at)) = events.recv_timeout(THINKING) else {
            if let Some((place, (position, offers))) =
                (0..2).find_map(|place| Some((place, choices[place].take()?)))
            {
                let request = ToHost::Move { position, offer: dice.below(offers) };
                costs.push(MoveCost { delay: None, bytes: place * encode(&request).len() });
                last_move = Some((place, Instant::now()));
                sessions[place].send(request);
            }
            continue;
        };
        match event {
            OnlineEvent::Invited(invitations) => {
                let plan = JoinPlan {
                    invitation: invitations.seats[0].clone(),
                    profile: Profile::default(),
                    listen: Some(listen),
                };
                sessions.push(open(
                    &guest,
                    plan.store(&guest).expect("a database"),
                    1,
                    sender.clone(),
                ));
            }
            OnlineEvent::OwnDecks(_) => sessions[1].ask(OnlineCommand::Starter(deck.into())),
            OnlineEvent::Ended(_) => return costs,
            OnlineEvent::Failed(error) => panic!("{error}"),
            OnlineEvent::Message(message @ FromHost::Position(_)) => {
                if let Some((cost, (mover, made))) = costs.last_mut().zip(last_move) {
                    cost.bytes += place * encode(&message).len();
                    cost.delay = cost.delay.or((place != mover).then(|| at - made));
                }
                if let FromHost::Position(shown) = message {
                    choices[place] = Some((shown.number, shown.view.offers.len()))
                        .filter(|&(_, offers)| offers > 0);
                    if !shown.view.pause.is_empty() {
                        sessions[place].send(ToHost::Continue);
                    }
                }
            }
            _ => {}
        }
    }
}
