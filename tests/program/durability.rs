//! Nothing confirmed is lost: not to a kill, nor to other writers.

use std::process::Stdio;
use std::time::Instant;

use rand::{RngExt, SeedableRng};

use sha2::{Digest, Sha256};

use crate::{User, files_under, total, words};

const ROWS: u64 = 400;
const PICTURES: u32 = 100;

/// `SHOEBOX_KILLS=500` gives the long run that `docs/measurements.md` reports.
#[test]
fn kills_at_random_moments_lose_no_confirmed_write_and_leave_no_half_import() {
    let kills = std::env::var("SHOEBOX_KILLS").map_or(12, |kills| kills.parse().unwrap());
    let user = User::new();
    let mut dice = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    user.write(
        "rows.csv",
        (0..ROWS).fold("name,qty,notes\n".to_owned(), |table, row| {
            table + &format!("Hourglass,1,{row}\n")
        }),
    );
    let jobs = [
        ("collection import kanon rows.csv --add", "hourglass", ROWS),
        ("collection add kanon 61", "number:61", 1),
    ];
    let mut killed = 0;
    let mut confirmed = 0;
    let mut held = [0; 2];
    let mut took = [None; 2];
    while killed < kills {
        let at = dice.random_range(0..jobs.len());
        let (line, query, step) = jobs[at];
        let started = Instant::now();
        let mut child =
            user.command(&words(line)).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        // A run that is left alone shows how long the window for a kill is.
        let window = took[at].filter(|_| dice.random_range(0..5) > 0);
        if let Some(usual) = window {
            std::thread::sleep(std::time::Duration::mul_f64(usual, dice.random_range(0.0..1.1)));
            child.kill().unwrap();
        }
        let succeeded = child.wait().unwrap().success();
        assert!(succeeded || window.is_some(), "{line} failed by itself");
        took[at] = if succeeded { Some(started.elapsed()) } else { took[at] };
        killed += u32::from(!succeeded);
        confirmed += u32::from(succeeded);

        let now = total(&user.json(&format!("collection list kanon {query}")));
        assert!(
            now == held[at] + step || now == held[at] && !succeeded,
            "{line}: {} became {now}",
            held[at]
        );
        assert_eq!(user.json("doctor")["ok"], true);
        held[at] = now;
        // Undoing keeps the database small, and shows that the journal survived too.
        if now >= 3 * ROWS && at == 0 {
            user.json("undo");
            held[at] -= ROWS;
        }
    }
    println!("{killed} kills, {confirmed} confirmed writes");
}

#[test]
fn eight_writers_at_once_lose_no_update_even_on_a_new_database() {
    let user = User::new();
    let each = std::env::var("SHOEBOX_WRITES").map_or(4, |writes| writes.parse().unwrap());
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                for _ in 0..each {
                    drop(
                        [
                            "collection add kanon 61",
                            "deck add 'Clock Rows' Hourglass --section spare",
                        ]
                        .map(|line| user.exits(0, line)),
                    );
                }
            });
        }
    });
    assert_eq!(
        [
            total(&user.json("collection list kanon")),
            total(&user.json("deck show 'Clock Rows'")["sections"]["spare"])
        ],
        [8 * each; 2]
    );
}

/// A database as the first release wrote it, with some megabytes of pictures inside.
fn released_with_pictures(path: &std::path::Path) {
    std::fs::write(path, include_bytes!("../fixtures/format-1-scans.sqlite")).unwrap();
    let db = rusqlite::Connection::open(path).unwrap();
    for number in 0..PICTURES {
        let bytes = [number as u8, 7].repeat(10_000);
        let digest: String =
            Sha256::digest(&bytes).iter().map(|byte| format!("{byte:02x}")).collect();
        db.execute("INSERT INTO image (digest, bytes) VALUES (?1, ?2)", (digest, bytes)).unwrap();
        db.execute("UPDATE printing SET back = last_insert_rowid() WHERE id = ?1", [number + 1])
            .unwrap();
    }
    db.pragma_update(None, "journal_mode", "WAL").unwrap();
}

#[test]
fn a_migration_that_is_killed_at_any_moment_loses_nothing_and_is_finished_by_the_next_run() {
    let kills = std::env::var("SHOEBOX_KILLS").map_or(6, |kills| kills.parse().unwrap());
    let mut dice = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let contents = |user: &User| {
        ["deck show Mine", "collection list wolves", "collection wants wolves", "undo"]
            .map(|line| user.json(line))
    };
    let undisturbed = User::new();
    released_with_pictures(&undisturbed.path("db.sqlite"));
    let started = Instant::now();
    undisturbed.json("game list");
    let usual = started.elapsed();
    let expected = contents(&undisturbed);

    for _ in 0..kills {
        let user = User::new();
        released_with_pictures(&user.path("db.sqlite"));
        // The second kill lands on whatever the first has left.
        for _ in 0..2 {
            let mut child = user.command(&["game", "list"]).stdout(Stdio::null()).spawn().unwrap();
            std::thread::sleep(usual.mul_f64(dice.random_range(0.0..1.0)));
            child.kill().and(child.wait()).unwrap();
        }
        user.json("tidy");
        assert_eq!((contents(&user), &user.json("doctor")["ok"]), (expected.clone(), &true.into()));
        assert_eq!(files_under(&user.path("db.sqlite.pictures")).len() as u32, PICTURES + 5);
        // The pictures alone are twice that.
        assert!(user.path("db.sqlite").metadata().unwrap().len() < 1_000_000);
        let backups = files_under(&user.path("db.sqlite.backups"));
        let has = |part| backups.iter().any(|path| path.to_string_lossy().contains(part));
        assert!(has("before-upgrade") && !has(".draft"));
    }
}
