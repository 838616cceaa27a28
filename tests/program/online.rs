//! Games between two processes on loopback.

use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

use super::relay::Relay;
use super::{User, words};

/// A game that has not ended by then never will.
const PATIENCE: Duration = Duration::from_secs(180);

/// A running program, which is killed when this is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

impl User {
    fn starts(&self, line: &str) -> Running {
        let file = |name| std::fs::File::create(self.path(name)).unwrap();
        let mut command =
            self.command(&words(&format!("--json {line} --save replay.json --force")));
        Running(
            command.stdin(Stdio::null()).stdout(file("out")).stderr(file("log")).spawn().unwrap(),
        )
    }

    fn log(&self) -> String {
        String::from_utf8_lossy(&self.read("log")).into_owned()
    }

    /// The answer of the program, once it has ended.
    fn answer(&self, running: &mut Running) -> Option<Value> {
        let status = running.0.try_wait().unwrap()?;
        assert!(status.success(), "{}", self.log());
        Some(serde_json::from_slice(&self.read("out")).unwrap())
    }

    fn invitation(&self, running: &mut Running) -> String {
        while !self.path("invitation.txt").exists() {
            assert_eq!(self.answer(running), None);
            std::thread::sleep(Duration::from_millis(20));
        }
        String::from_utf8(self.read("invitation.txt")).unwrap().trim().into()
    }
}

/// Two bots play, while the game is interrupted `troubles` times. Gives how many of those fell within it.
fn play(deck: &str, relay: Option<&Relay>, troubles: usize, seed: u64) -> usize {
    let users = [User::new(), User::new()];
    let way = relay.map_or("--listen 127.0.0.1".into(), |relay| {
        format!("--listen none --relay {}", relay.url)
    });
    let mut host =
        users[0].starts(&format!("host '{deck}' --bot greedy {way} --invitation invitation.txt"));
    let listen = if relay.is_some() { "none" } else { "127.0.0.1" };
    let join =
        format!("join {} '{deck}' --bot greedy --listen {listen}", users[0].invitation(&mut host));
    let mut running = [host, users[1].starts(&join)];

    let mut dice = ChaCha8Rng::seed_from_u64(seed);
    let mut caused = 0;
    let mut lines_until_trouble = dice.random_range(0..40);
    let mut lines_before = 0;
    let started = Instant::now();
    loop {
        let answers = [0, 1].map(|side| users[side].answer(&mut running[side]));
        if let [Some(ours), Some(theirs)] = answers {
            assert_eq!(
                (&ours["over"], &theirs["shuffle_verified"]),
                (&true.into(), &true.into()),
                "{}",
                users[1].log()
            );
            assert_eq!((&ours["winner"], &ours["moves"]), (&theirs["winner"], &theirs["moves"]));
            assert!(
                users[0].read("replay.json") == users[1].read("replay.json"),
                "the replays differ"
            );
            return caused;
        }
        assert!(
            started.elapsed() < PATIENCE,
            "game {seed} stopped:\n{}\n{}",
            users[0].log(),
            users[1].log()
        );

        // The log is told again from its start at each connection, so its length tells how far the game is.
        let lines = users.iter().map(|user| user.log().lines().count()).min().unwrap();
        if caused < troubles
            && answers == [None, None]
            && lines >= lines_before + lines_until_trouble
        {
            match (dice.random_range(0..3), relay) {
                (0, Some(relay)) => relay.cut(),
                (0 | 1, _) => {
                    running[0].0.kill().unwrap();
                    running[0].0.wait().unwrap();
                    running[0] = users[0].starts("host --resume");
                }
                _ => {
                    running[1].0.kill().unwrap();
                    running[1].0.wait().unwrap();
                    running[1] = users[1].starts(&join);
                }
            }
            caused += 1;
            (lines_before, lines_until_trouble) = (lines, dice.random_range(0..40));
        }
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn two_programs_finish_a_game_though_they_are_killed() {
    assert!(play("Clock Rows", None, 2, 1) > 0);
}

#[test]
fn two_programs_finish_a_game_through_a_relay_alone() {
    assert!(play("Quarry Counter", Some(&Relay::start()), 2, 2) > 0);
}

#[test]
#[ignore = "it takes many minutes"]
fn two_hundred_interrupted_games_all_end_alike() {
    const AT_ONCE: u64 = 8;
    let series = |first: u64| {
        let relay = Relay::start();
        let games = (first..200).step_by(AT_ONCE as usize);
        games
            .map(|seed| {
                play(
                    ["Clock Rows", "Quarry Counter"][seed as usize % 2],
                    Some(&relay).filter(|_| seed % 4 < 2),
                    3,
                    seed,
                )
            })
            .sum::<usize>()
    };
    let troubles: usize = std::thread::scope(|scope| {
        let threads: Vec<_> =
            (0..AT_ONCE).map(|first| scope.spawn(move || series(first))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).sum()
    });
    println!("{troubles} cuts and kills");
}

#[test]
fn a_host_needs_a_way_to_be_reached_and_replaces_no_other_file() {
    let user = User::new();
    assert!(user.refusal("host 'Clock Rows' --listen none").contains("nobody could join"));

    user.write("notes.txt", "Mine");
    user.refusal("host 'Clock Rows' --listen 127.0.0.1 --invitation notes.txt");
    assert_eq!(user.read("notes.txt"), b"Mine");
    assert!(user.refusal("join shoebox:0123456789abcdef0123 'Clock Rows'").contains("cut short"));
}
