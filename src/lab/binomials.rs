//! Counting the ways in which cards can fall.

/// Logarithms of factorials, since the counts themselves overflow.
pub(super) struct Binomials(Vec<f64>);

impl Binomials {
    pub(super) fn up_to(n: usize) -> Self {
        Self(
            (0..=n)
                .scan(0.0, |sum, k| {
                    *sum += (k.max(1) as f64).ln();
                    Some(*sum)
                })
                .collect(),
        )
    }

    pub(super) fn ln(&self, n: usize, k: usize) -> f64 {
        if k > n { f64::NEG_INFINITY } else { self.0[n] - self.0[k] - self.0[n - k] }
    }

    /// The chance that `drawn` of `total` cards include exactly `hits` of `marked` ones.
    pub(super) fn hits(&self, total: usize, marked: usize, drawn: usize, hits: usize) -> f64 {
        if hits > drawn {
            0.0
        } else {
            (self.ln(marked, hits) + self.ln(total - marked, drawn - hits) - self.ln(total, drawn))
                .exp()
        }
    }
}
