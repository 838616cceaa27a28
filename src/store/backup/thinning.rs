//! Which backups to keep as they age.

use std::collections::BTreeSet;

use jiff::Timestamp;

pub(super) const NEWEST_KEPT: usize = 5;

/// Which backups to keep, given newest first: the latest few, then one an hour for a day, one a
/// day for a month, and one every thirty days for good.
pub(super) fn survivors(times: &[Timestamp], now: Timestamp) -> Vec<bool> {
    const HOUR: i64 = 3600;
    const DAY: i64 = 24 * HOUR;
    const MONTH: i64 = 30 * DAY;
    let mut filled = BTreeSet::new();
    let keep = |(rank, time): (usize, &Timestamp)| {
        let period = match now.as_second() - time.as_second() {
            ..DAY => HOUR,
            DAY..MONTH => DAY,
            _ => MONTH,
        };
        filled.insert((period, time.as_second() / period)) || rank < NEWEST_KEPT
    };
    times.iter().enumerate().map(keep).collect()
}

#[cfg(test)]
mod tests {
    use jiff::SignedDuration;

    use super::*;

    #[test]
    fn a_year_of_hourly_backups_thins_to_a_few_dozen_that_still_span_it() {
        let now = Timestamp::from_second(1_800_000_000).unwrap();
        let times: Vec<_> =
            (0..24 * 365).map(|hours| now - SignedDuration::from_hours(hours)).collect();
        let kept = survivors(&times, now);
        assert!(kept[..24].iter().all(|&kept| kept));
        assert!((60..75).contains(&kept.iter().filter(|&&kept| kept).count()));
        assert!(kept[24 * 334..].contains(&true));
    }
}
