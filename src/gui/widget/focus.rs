//! Keyboard focus for buttons, menus and ticks, which the toolkit gives only to text boxes, and the
//! keys that it gives to nothing.

use std::sync::LazyLock;
use std::time::Instant;

use iced::advanced::widget::operation::Focusable;
use iced::advanced::widget::{Operation, Tree, tree};
use iced::advanced::{
    Clipboard, Layout, Renderer as _, Shell, Widget, layout, mouse, overlay, renderer,
};
use iced::keyboard::{self, key::Named};
use iced::{Color, Element, Event, Length, Rectangle, Renderer, Size, Theme, Vector, window};

use super::style::{self, ColourRoles, Tone};
use super::tab_order;
use super::typing::{HasFocus, History, SelectAll, Typing, TypingStep};

/// What a control sends while it has the focus. One that sends nothing is skipped by Tab.
pub struct KeyBindings<M> {
    /// For Enter and Space.
    pub press: Option<M>,
    pub up: Option<M>,
    pub down: Option<M>,
}

impl<M> KeyBindings<M> {
    pub fn pressing(press: Option<M>) -> Self {
        Self { press, up: None, down: None }
    }

    fn are_live(&self) -> bool {
        self.press.is_some() || self.up.is_some() || self.down.is_some()
    }
}

/// A widget at which Tab stops.
pub struct Control<W, M> {
    pub(super) widget: W,
    pub(super) keys: KeyBindings<M>,
}

impl<W, M> Control<W, M> {
    pub fn map(self, change: impl FnOnce(W) -> W) -> Self {
        Self { widget: change(self.widget), ..self }
    }

    /// The widget alone, for where there are so many that Tab should pass them by.
    pub fn pointer_only(self) -> W {
        self.widget
    }
}

impl<'a, W: Into<Element<'a, M>>, M: Clone + 'a> From<Control<W, M>> for Element<'a, M> {
    fn from(Control { widget, keys }: Control<W, M>) -> Self {
        Element::new(Focusing { content: widget.into(), role: ControlKind::Stop(keys) })
    }
}

/// Keeps Tab among the controls of `content`. It moves the focus at once, not by a message, so that
/// the keys of a fast typist land in the right box.
pub fn tab_group<'a, M: Clone + 'a>(content: impl Into<Element<'a, M>>) -> Element<'a, M> {
    Element::new(Focusing { content: content.into(), role: ControlKind::Group })
}

/// A text box whose typing can be taken back.
pub struct UndoableInput<'a, W, M> {
    pub(super) widget: W,
    pub(super) typing: Typing<'a, M>,
}

impl<W, M> UndoableInput<'_, W, M> {
    pub fn map(self, change: impl FnOnce(W) -> W) -> Self {
        Self { widget: change(self.widget), ..self }
    }
}

impl<'a, W: Into<Element<'a, M>>, M: Clone + 'a> From<UndoableInput<'a, W, M>> for Element<'a, M> {
    fn from(UndoableInput { widget, typing }: UndoableInput<'a, W, M>) -> Self {
        Element::new(Focusing { content: widget.into(), role: ControlKind::Text(typing) })
    }
}

enum ControlKind<'a, M> {
    Stop(KeyBindings<M>),
    Text(Typing<'a, M>),
    Group,
}

struct Focusing<'a, M> {
    content: Element<'a, M>,
    role: ControlKind<'a, M>,
}

/// No later than any box's first frame.
static LONG_AGO: LazyLock<Instant> = LazyLock::new(Instant::now);

/// A key that is pressed alone or with Shift, and whether with Shift.
fn named_key(event: &Event) -> Option<(Named, bool)> {
    match event {
        Event::Keyboard(keyboard::Event::KeyPressed {
            key: keyboard::Key::Named(key),
            modifiers,
            ..
        }) if !modifiers.command() && !modifiers.alt() => Some((*key, modifiers.shift())),
        _ => None,
    }
}

struct Focused(bool);

impl Focusable for Focused {
    fn is_focused(&self) -> bool {
        self.0
    }

    fn focus(&mut self) {
        self.0 = true;
    }

    fn unfocus(&mut self) {
        self.0 = false;
    }
}

impl<M: Clone> Widget<M, Theme, Renderer> for Focusing<'_, M> {
    fn tag(&self) -> tree::Tag {
        match self.role {
            ControlKind::Text(_) => tree::Tag::of::<History>(),
            _ => tree::Tag::of::<Focused>(),
        }
    }

    fn state(&self) -> tree::State {
        match &self.role {
            ControlKind::Text(typing) => {
                let mut history = History::default();
                history.observe(&typing.text);
                tree::State::new(history)
            }
            _ => tree::State::new(Focused(false)),
        }
    }

    fn children(&self) -> Vec<Tree> {
        vec![Tree::new(&self.content)]
    }

    fn diff(&self, tree: &mut Tree) {
        match &self.role {
            ControlKind::Text(typing) => tree.state.downcast_mut::<History>().observe(&typing.text),
            ControlKind::Stop(keys) => tree.state.downcast_mut::<Focused>().0 &= keys.are_live(),
            ControlKind::Group => tree.state.downcast_mut::<Focused>().0 = false,
        }
        tree.diff_children(std::slice::from_ref(&self.content));
    }

    fn size(&self) -> Size<Length> {
        self.content.as_widget().size()
    }

    fn layout(
        &mut self,
        tree: &mut Tree,
        renderer: &Renderer,
        limits: &layout::Limits,
    ) -> layout::Node {
        self.content.as_widget_mut().layout(&mut tree.children[0], renderer, limits)
    }

    fn operate(
        &mut self,
        tree: &mut Tree,
        layout: Layout<'_>,
        renderer: &Renderer,
        operation: &mut dyn Operation,
    ) {
        if matches!(&self.role, ControlKind::Stop(keys) if keys.are_live()) {
            operation.focusable(None, layout.bounds(), tree.state.downcast_mut::<Focused>());
        }
        self.content.as_widget_mut().operate(&mut tree.children[0], layout, renderer, operation);
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        renderer: &Renderer,
        clipboard: &mut dyn Clipboard,
        shell: &mut Shell<'_, M>,
        viewport: &Rectangle,
    ) {
        let content = self.content.as_widget_mut();
        let inner = &mut tree.children[0];
        if let ControlKind::Text(typing) = &self.role {
            let history: &mut History = tree.state.downcast_mut();
            if let Some(step) = TypingStep::of(event) {
                let mut has_focus = HasFocus::default();
                content.operate(inner, layout, renderer, &mut has_focus);
                if has_focus.0 && history.is_begun(&typing.text) {
                    if let Some(text) = history.step(step, &typing.text) {
                        shell.publish((typing.restore)(text));
                    }
                    shell.capture_event();
                }
                return;
            }
            if let Event::Window(window::Event::RedrawRequested(_)) = event {
                // For the box, time stands still: each blink of its caret would cost a whole frame.
                let still = Event::Window(window::Event::RedrawRequested(*LONG_AGO));
                let asked = shell.redraw_request();
                content.update(inner, &still, layout, cursor, renderer, clipboard, shell, viewport);
                return Shell::replace_redraw_request(shell, asked);
            }
            if let Some(message) = &typing.on_tab
                && let Some((Named::Tab, false)) = named_key(event)
            {
                let mut has_focus = HasFocus::default();
                content.operate(inner, layout, renderer, &mut has_focus);
                if has_focus.0 {
                    shell.publish(message.clone());
                    return shell.capture_event();
                }
            }
            if let Some((Named::Escape, _)) = named_key(event) {
                // The box only gives up the focus, so the key goes on to close what the box is in.
                let mut unheard = Vec::new();
                let aside = &mut Shell::new(&mut unheard);
                content.update(inner, event, layout, cursor, renderer, clipboard, aside, viewport);
                return shell.request_redraw();
            }
            let was_free = !shell.is_event_captured();
            content.update(inner, event, layout, cursor, renderer, clipboard, shell, viewport);
            let used = was_free && shell.is_event_captured();
            // At once, not by a message: a scanner's next letters come before the box is cleared.
            if used && typing.is_submitted_by(event) {
                content.operate(inner, layout, renderer, &mut SelectAll);
            }
            return history.note(event, used, typing);
        }
        let Focused(focused) = tree.state.downcast_mut();
        let (key, backwards) =
            named_key(event).map_or((None, false), |(key, shift)| (Some(key), shift));
        let is_menu = matches!(&self.role, ControlKind::Stop(keys) if keys.up.is_some() || keys.down.is_some());
        let keeps_focus = match event {
            Event::Mouse(mouse::Event::ButtonPressed(_)) => {
                is_menu && cursor.is_over(layout.bounds())
            }
            _ => *focused && key != Some(Named::Escape),
        };
        if std::mem::replace(focused, keeps_focus) != keeps_focus {
            shell.request_redraw();
        }
        if is_menu && key.is_some() {
            // An open menu knows no keys, but closes at a click elsewhere. The key then goes on.
            let click = Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left));
            let mut unheard = Vec::new();
            let aside = &mut Shell::new(&mut unheard);
            content.update(
                inner,
                &click,
                layout,
                mouse::Cursor::Unavailable,
                renderer,
                clipboard,
                aside,
                viewport,
            );
            if aside.is_event_captured() {
                shell.invalidate_layout();
                shell.request_redraw();
                // Escape has closed the menu, and must not close what is behind it too.
                if key == Some(Named::Escape) {
                    return shell.capture_event();
                }
            }
        }
        let message = match (&self.role, key) {
            (ControlKind::Group, Some(Named::Tab)) => {
                content.update(inner, event, layout, cursor, renderer, clipboard, shell, viewport);
                if shell.is_event_captured() {
                    return;
                }
                tab_order::advance(backwards, |operation| {
                    content.operate(inner, layout, renderer, operation);
                });
                shell.request_redraw();
                return shell.capture_event();
            }
            (ControlKind::Stop(keys), Some(Named::Enter | Named::Space)) if *focused => &keys.press,
            (ControlKind::Stop(keys), Some(Named::ArrowUp)) if *focused => &keys.up,
            (ControlKind::Stop(keys), Some(Named::ArrowDown)) if *focused => &keys.down,
            _ => &None,
        };
        match message {
            Some(message) => {
                shell.publish(message.clone());
                shell.capture_event();
            }
            None => {
                content.update(inner, event, layout, cursor, renderer, clipboard, shell, viewport);
            }
        }
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        theme: &Theme,
        style: &renderer::Style,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        viewport: &Rectangle,
    ) {
        self.content.as_widget().draw(
            &tree.children[0],
            renderer,
            theme,
            style,
            layout,
            cursor,
            viewport,
        );
        if matches!(self.role, ControlKind::Stop(_)) && tree.state.downcast_ref::<Focused>().0 {
            let ring = renderer::Quad {
                bounds: layout.bounds().expand(1.0),
                border: style::outline(ColourRoles::of(theme).tone(Tone::Plain), 2.0),
                snap: true,
                ..Default::default()
            };
            renderer.fill_quad(ring, Color::TRANSPARENT);
        }
    }

    fn mouse_interaction(
        &self,
        tree: &Tree,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        viewport: &Rectangle,
        renderer: &Renderer,
    ) -> mouse::Interaction {
        self.content.as_widget().mouse_interaction(
            &tree.children[0],
            layout,
            cursor,
            viewport,
            renderer,
        )
    }

    fn overlay<'b>(
        &'b mut self,
        tree: &'b mut Tree,
        layout: Layout<'b>,
        renderer: &Renderer,
        viewport: &Rectangle,
        translation: Vector,
    ) -> Option<overlay::Element<'b, M, Theme, Renderer>> {
        self.content.as_widget_mut().overlay(
            &mut tree.children[0],
            layout,
            renderer,
            viewport,
            translation,
        )
    }
}
