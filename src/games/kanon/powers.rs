//! A summary of what a card can do while it is face up.

use super::effects::{Action, KanonClause, Timing, ToCards, ToPlayer};

/// What a face-up card can do, so that play can pass over the many that do nothing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Powers(u8);

impl Powers {
    pub const NONE: Self = Self(0);
    /// It has an ability to activate, or text to resolve by hand.
    pub const ACTS: Self = Self(1);
    pub const BOOSTS: Self = Self(1 << 1);
    pub const PROTECTS: Self = Self(1 << 2);
    pub const WINS_TIES: Self = Self(1 << 3);
    pub const DRAWS: Self = Self(1 << 4);
    pub const STACKS: Self = Self(1 << 5);

    pub(super) fn of(clauses: &[KanonClause], unscripted: bool) -> Self {
        let of_action = |timing: &Timing, action: &Action| match action {
            _ if matches!(timing, Timing::Activate { .. }) => Self::ACTS,
            _ if !timing.is_continuous() => Self::NONE,
            Action::Cards(ToCards::Boost(_), _) => Self::BOOSTS,
            Action::Cards(ToCards::Protect, _) => Self::PROTECTS,
            Action::WinTies => Self::WINS_TIES,
            Action::Player(ToPlayer::ExtraDraw, ..) => Self::DRAWS,
            Action::Player(ToPlayer::ExtraStack, ..) => Self::STACKS,
            _ => Self::NONE,
        };
        let each = clauses.iter().flat_map(|clause| {
            clause.actions.iter().map(|action| of_action(&clause.timing, action))
        });
        each.fold(if unscripted { Self::ACTS } else { Self::NONE }, Self::with)
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub fn include(self, power: Self) -> bool {
        self.0 & power.0 != 0
    }
}
