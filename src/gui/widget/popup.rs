//! A menu that opens beside something, and may hold any controls.

use iced::advanced::widget::{Operation, Tree};
use iced::advanced::{Clipboard, Layout, Overlay, Shell, layout, mouse, overlay, renderer};
use iced::keyboard::{self, key::Named};
use iced::widget::container;
use iced::{Element, Event, Point, Rectangle, Renderer, Size, Theme};

use super::style::{self, GAP, TIGHT};
use super::wrapper::{Behaviour, wrap};
use super::{scroll, tab_group, tab_order};

const WIDTH: f32 = 270.0;
const TALLEST: f32 = 480.0;

/// `menu`, while there is one, lies beside `anchor`. A click elsewhere sends `on_close`; Escape is
/// left to the screen, which knows where the focus should go next.
pub fn popup<'a, M: Clone + 'a>(
    anchor: impl Into<Element<'a, M>>,
    menu: Option<Element<'a, M>>,
    on_close: M,
) -> Element<'a, M> {
    let sheet = |menu| {
        let sheet = container(scroll(container(menu).padding(2)))
            .padding(GAP)
            .width(WIDTH)
            .max_height(TALLEST);
        tab_group(sheet.style(style::floating))
    };
    wrap(anchor, Popup { menu: menu.map(sheet), on_close })
}

struct Popup<'a, M> {
    menu: Option<Element<'a, M>>,
    on_close: M,
}

impl<'a, M: Clone> Behaviour<'a, M> for Popup<'a, M> {
    fn floating(&self) -> Option<&Element<'a, M>> {
        self.menu.as_ref()
    }

    fn float<'b>(
        &'b mut self,
        tree: &'b mut Tree,
        anchor: Rectangle,
    ) -> Option<overlay::Element<'b, M, Theme, Renderer>> {
        let open = OpenPopup { menu: self.menu.as_mut()?, on_close: &self.on_close, tree, anchor };
        Some(overlay::Element::new(Box::new(open)))
    }
}

struct OpenPopup<'a, 'b, M> {
    menu: &'b mut Element<'a, M>,
    on_close: &'b M,
    tree: &'b mut Tree,
    anchor: Rectangle,
}

impl<M: Clone> Overlay<M, Theme, Renderer> for OpenPopup<'_, '_, M> {
    fn layout(&mut self, renderer: &Renderer, window: Size) -> layout::Node {
        let node = self.menu.as_widget_mut().layout(
            self.tree,
            renderer,
            &layout::Limits::new(Size::ZERO, window),
        );
        let size = node.size();
        let anchor = self.anchor;
        let last = Point::new(window.width - size.width - GAP, window.height - size.height - GAP);
        let below = anchor.y + anchor.height + TIGHT;
        let right = anchor.x + anchor.width + TIGHT;
        let corner = if below <= last.y {
            Point::new(anchor.x.min(last.x), below)
        } else {
            let x = if right <= last.x { right } else { anchor.x - size.width - TIGHT };
            Point::new(x, anchor.y.min(last.y))
        };
        node.move_to(Point::new(corner.x.max(0.0).round(), corner.y.max(0.0).round()))
    }

    fn draw(
        &self,
        renderer: &mut Renderer,
        theme: &Theme,
        style: &renderer::Style,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
    ) {
        self.menu.as_widget().draw(
            self.tree,
            renderer,
            theme,
            style,
            layout,
            cursor,
            &layout.bounds(),
        );
    }

    fn operate(&mut self, layout: Layout<'_>, renderer: &Renderer, operation: &mut dyn Operation) {
        self.menu.as_widget_mut().operate(self.tree, layout, renderer, operation);
    }

    fn update(
        &mut self,
        event: &Event,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        renderer: &Renderer,
        clipboard: &mut dyn Clipboard,
        shell: &mut Shell<'_, M>,
    ) {
        let menu = self.menu.as_widget_mut();
        let bounds = layout.bounds();
        menu.update(self.tree, event, layout, cursor, renderer, clipboard, shell, &bounds);
        match event {
            _ if shell.is_event_captured() => {}
            Event::Mouse(mouse::Event::ButtonPressed(_) | mouse::Event::WheelScrolled { .. }) => {
                if !cursor.is_over(bounds) {
                    shell.publish(self.on_close.clone());
                }
                // Or the anchor would open it again.
                if cursor.is_over(bounds) || cursor.is_over(self.anchor) {
                    shell.capture_event();
                }
            }
            Event::Keyboard(keyboard::Event::KeyPressed {
                key: keyboard::Key::Named(arrow @ (Named::ArrowUp | Named::ArrowDown)),
                modifiers,
                ..
            }) if modifiers.is_empty() => {
                tab_order::advance(*arrow == Named::ArrowUp, |operation| {
                    menu.operate(self.tree, layout, renderer, operation);
                });
                shell.request_redraw();
                shell.capture_event();
            }
            _ => {}
        }
    }

    fn mouse_interaction(
        &self,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        renderer: &Renderer,
    ) -> mouse::Interaction {
        let bounds = layout.bounds();
        let own =
            self.menu.as_widget().mouse_interaction(self.tree, layout, cursor, &bounds, renderer);
        // Anything but none keeps the pointer from what lies beneath.
        if cursor.is_over(bounds) { own.max(mouse::Interaction::Idle) } else { own }
    }
}
