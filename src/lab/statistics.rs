//! Figures with their 95% intervals.

use crate::model::{Text, msg};

pub const Z: f64 = 1.959_964;

#[derive(Debug, Clone, Copy, Default, PartialEq, serde::Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// A share, with Wilson's interval, which holds up near 0 and 1. Counting draws as halves
    /// makes it a little wider than it need be.
    pub fn share(successes: f64, trials: u64) -> Self {
        Self::share_within(successes, trials, Z)
    }

    /// With an interval of so many standard errors.
    pub fn share_within(successes: f64, trials: u64, z: f64) -> Self {
        if trials == 0 {
            return Self { value: 0.0, low: 0.0, high: 1.0 };
        }
        let n = trials as f64;
        let p = successes / trials as f64;
        let centre = p + z * z / (2.0 * n);
        let spread = z * (p * (1.0 - p) / n + z * z / (4.0 * n * n)).sqrt();
        let scale = 1.0 + z * z / n;
        Self {
            value: p,
            low: ((centre - spread) / scale).max(0.0),
            high: ((centre + spread) / scale).min(1.0),
        }
    }

    /// The mean of values, each given with how often it came up.
    pub fn mean(values: impl Iterator<Item = (f64, u64)> + Clone) -> Self {
        let n = values.clone().map(|(_, times)| times).sum::<u64>().max(1) as f64;
        let mean = values.clone().map(|(value, times)| value * times as f64).sum::<f64>() / n;
        let squares: f64 = values.map(|(value, times)| (value - mean).powi(2) * times as f64).sum();
        let spread = Z * (squares / (n - 1.0).max(1.0) / n).sqrt();
        Self { value: mean, low: mean - spread, high: mean + spread }
    }

    /// With an interval of so many standard errors, for a mean.
    pub fn widened(self, z: f64) -> Self {
        let spread = (self.high - self.value) * z / Z;
        Self { value: self.value, low: self.value - spread, high: self.value + spread }
    }

    pub fn times(self, factor: f64) -> Self {
        let [one, other] = [self.low, self.high].map(|end| end * factor);
        Self { value: self.value * factor, low: one.min(other), high: one.max(other) }
    }

    pub fn as_percent(self) -> Text {
        Self::with_interval([self.value, self.low, self.high].map(Text::percent))
    }

    pub fn as_number(self) -> Text {
        Self::with_interval(
            [self.value, self.low, self.high].map(|number| format!("{number:.2}").into()),
        )
    }

    fn with_interval([value, low, high]: [Text; 3]) -> Text {
        msg!("lab.interval", value = value, low = low, high = high)
    }
}
