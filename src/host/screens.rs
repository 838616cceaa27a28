//! Handing one screen from person to person.

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum ScreenUse {
    /// Everybody sits at one computer.
    #[default]
    Shared,
    /// Each seat has a screen of its own.
    Separate,
}

/// Which seats may act and be shown their cards. `S` is the type of a seat.
#[derive(Debug, Clone, Copy)]
pub(super) struct HandOver<S> {
    screen_use: ScreenUse,
    /// Who has the shared screen, or is about to.
    viewer: S,
    is_covered: bool,
}

impl<S: Copy + PartialEq> HandOver<S> {
    pub fn new(screen_use: ScreenUse, viewer: S) -> Self {
        Self { screen_use, viewer, is_covered: false }
    }

    pub fn is_shared(&self) -> bool {
        self.screen_use == ScreenUse::Shared
    }

    pub fn viewer(&self) -> S {
        self.viewer
    }

    pub fn has_screen(&self, seat: S) -> bool {
        !self.is_shared() || seat == self.viewer && !self.is_covered
    }

    /// Gives the shared screen to a seat, and says whether another had it.
    pub fn pass_to(&mut self, seat: S) -> bool {
        self.is_shared() && std::mem::replace(&mut self.viewer, seat) != seat
    }

    pub fn cover(&mut self) {
        self.is_covered = self.is_shared();
    }

    /// Only the seat that the screen is being passed to can uncover it.
    pub fn uncover(&mut self, seat: S) {
        if seat == self.viewer {
            self.is_covered = false;
        }
    }
}
