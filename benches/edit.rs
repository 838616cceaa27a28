//! What one edit costs the window's thread. `benches/peers edits` runs this on a million holdings.
#![allow(clippy::expect_used, reason = "a benchmark reports failure by panicking")]

use std::time::Duration;

use shoebox::probes::window::{Probe, ProbeEdit};

/// Each with the number of times that it is made.
const EDITS: [(ProbeEdit, usize); 7] = [
    (ProbeEdit::Copies, 100),
    (ProbeEdit::Location, 100),
    (ProbeEdit::Undo, 100),
    (ProbeEdit::Loan, 10),
    (ProbeEdit::Filter, 5),
    (ProbeEdit::Lists, 2),
    (ProbeEdit::Trade, 3),
];

fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    format!("median {:.1?}, slowest {:.1?}", times[times.len() / 2], times[times.len() - 1])
}

fn main() {
    let database = std::env::var_os("SHOEBOX_DB").expect("run this through benches/peers");
    let mut window =
        Probe::at_the_collection(database.as_ref(), "bench").expect("a game called bench");
    for sorted in [false, true] {
        if sorted {
            window.sort_by_name();
        }
        for (edit, times) in EDITS {
            let costs: Vec<_> = (0..times).flat_map(|_| window.edit(edit)).collect();
            let of = |part: fn(&_) -> Duration| spread(costs.iter().map(part).collect());
            println!("{edit:?}, sorted: {sorted}");
            println!("  on the window's thread, up to painting: {}", of(|cost| cost.window));
            println!("  painting once: {}", of(|cost| cost.painting));
            println!("  waiting for other threads: {}", of(|cost| cost.waiting));
        }
    }
}
