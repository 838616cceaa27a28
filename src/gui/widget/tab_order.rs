//! What Tab does: it focuses the next control, scrolls it into sight and selects its text.

use iced::advanced::widget::operation::scrollable::AbsoluteOffset;
use iced::advanced::widget::operation::{Focusable, Scrollable, TextInput};
use iced::advanced::widget::{Id, Operation};
use iced::{Rectangle, Vector};

use super::style::WIDE;

/// `visit` runs an operation over the controls, in their order on the screen.
pub(super) fn advance(backwards: bool, mut visit: impl FnMut(&mut dyn Operation)) {
    let mut survey = FocusSurvey::default();
    visit(&mut survey);
    let Some(last) = survey.stops.len().checked_sub(1) else { return };
    let next = match (survey.focused, backwards) {
        (Some(at), false) if at < last => at + 1,
        (_, false) => 0,
        (Some(at @ 1..), true) => at - 1,
        (_, true) => last,
    };
    visit(&mut FocusMove { to: survey.stops[next], index: next, passed: 0 });
    visit(&mut Select(survey.stops[next]));
}

#[derive(Default)]
struct FocusSurvey {
    stops: Vec<Rectangle>,
    focused: Option<usize>,
}

impl Operation for FocusSurvey {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation)) {
        operate(self);
    }

    fn focusable(&mut self, _: Option<&Id>, bounds: Rectangle, state: &mut dyn Focusable) {
        if state.is_focused() {
            self.focused = Some(self.stops.len());
        }
        self.stops.push(bounds);
    }
}

struct FocusMove {
    to: Rectangle,
    index: usize,
    passed: usize,
}

impl Operation for FocusMove {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation)) {
        operate(self);
    }

    fn focusable(&mut self, _: Option<&Id>, _: Rectangle, state: &mut dyn Focusable) {
        if self.passed == self.index {
            state.focus();
        } else {
            state.unfocus();
        }
        self.passed += 1;
    }

    fn scrollable(
        &mut self,
        _: Option<&Id>,
        bounds: Rectangle,
        content: Rectangle,
        scrolled: Vector,
        state: &mut dyn Scrollable,
    ) {
        if self.passed <= self.index && content.contains(self.to.center()) {
            let wanted = self.to.expand(WIDE);
            let top = bounds.y + scrolled.y;
            let above = (wanted.y - top).min(0.0);
            let below = (wanted.y + wanted.height - top - bounds.height).max(0.0);
            state.scroll_by(AbsoluteOffset { x: 0.0, y: above + below }, bounds, content);
        }
    }
}

/// A pass of its own, since taking the focus clears a box's selection.
struct Select(Rectangle);

impl Operation for Select {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation)) {
        operate(self);
    }

    fn text_input(&mut self, _: Option<&Id>, bounds: Rectangle, state: &mut dyn TextInput) {
        if bounds == self.0 {
            state.select_all();
        }
    }
}
