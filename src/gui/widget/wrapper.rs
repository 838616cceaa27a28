//! A widget that is its content, but for a few things that it does differently.

use iced::advanced::widget::{Operation, Tree};
use iced::advanced::{Clipboard, Layout, Shell, Widget, layout, mouse, overlay, renderer};
use iced::{Element, Event, Length, Rectangle, Renderer, Size, Theme, Vector};

use super::style::ColourRoles;

/// Where a wrapper is, and where the pointer is.
#[derive(Clone, Copy)]
pub struct PointerPlace {
    pub bounds: Rectangle,
    pub cursor: mouse::Cursor,
    pub viewport: Rectangle,
}

impl PointerPlace {
    pub fn is_pointed_at(self) -> bool {
        self.cursor.is_over(self.bounds) && self.cursor.is_over(self.viewport)
    }
}

pub trait Behaviour<'a, M> {
    fn size(&self, content: Size<Length>) -> Size<Length> {
        content
    }

    /// `lay_out` lays out the content, which must be the one child of the result.
    fn layout(
        &self,
        limits: &layout::Limits,
        lay_out: impl FnOnce(&layout::Limits) -> layout::Node,
    ) -> layout::Node {
        let content = lay_out(limits);
        layout::Node::with_children(content.size(), vec![content])
    }

    /// Its place, as its content should see it.
    fn inside(&self, place: PointerPlace) -> PointerPlace {
        place
    }

    /// Comes after the content has had the event.
    fn update(&mut self, _event: &Event, _place: PointerPlace, _shell: &mut Shell<'_, M>) {}

    fn draw(
        &self,
        renderer: &mut Renderer,
        _roles: &ColourRoles,
        _place: PointerPlace,
        content: impl FnOnce(&mut Renderer),
    ) {
        content(renderer);
    }

    /// Names whatever it draws by itself, so that it can be found.
    fn operate(&self, _bounds: Rectangle, _operation: &mut dyn Operation) {}

    /// A second element, for [`Self::float`] to show above everything.
    fn floating(&self) -> Option<&Element<'a, M>> {
        None
    }

    fn float<'b>(
        &'b mut self,
        _tree: &'b mut Tree,
        _anchor: Rectangle,
    ) -> Option<overlay::Element<'b, M, Theme, Renderer>> {
        None
    }
}

pub fn wrap<'a, M: 'a>(
    content: impl Into<Element<'a, M>>,
    behaviour: impl Behaviour<'a, M> + 'a,
) -> Element<'a, M> {
    Element::new(Wrapper { content: content.into(), behaviour })
}

struct Wrapper<'a, M, B> {
    content: Element<'a, M>,
    behaviour: B,
}

impl<'a, M, B: Behaviour<'a, M>> Wrapper<'a, M, B> {
    fn elements(&self) -> Vec<&Element<'a, M>> {
        [&self.content].into_iter().chain(self.behaviour.floating()).collect()
    }
}

impl<'a, M, B: Behaviour<'a, M>> Widget<M, Theme, Renderer> for Wrapper<'a, M, B> {
    fn children(&self) -> Vec<Tree> {
        self.elements().into_iter().map(Tree::new).collect()
    }

    fn diff(&self, tree: &mut Tree) {
        tree.diff_children_custom(
            &self.elements(),
            |tree, element| tree.diff(*element),
            |element| Tree::new(*element),
        );
    }

    fn size(&self) -> Size<Length> {
        self.behaviour.size(self.content.as_widget().size())
    }

    fn layout(
        &mut self,
        tree: &mut Tree,
        renderer: &Renderer,
        limits: &layout::Limits,
    ) -> layout::Node {
        let content = self.content.as_widget_mut();
        self.behaviour
            .layout(limits, |limits| content.layout(&mut tree.children[0], renderer, limits))
    }

    fn operate(
        &mut self,
        tree: &mut Tree,
        layout: Layout<'_>,
        renderer: &Renderer,
        operation: &mut dyn Operation,
    ) {
        self.behaviour.operate(layout.bounds(), operation);
        self.content.as_widget_mut().operate(
            &mut tree.children[0],
            layout.child(0),
            renderer,
            operation,
        );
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
        let place = PointerPlace { bounds: layout.bounds(), cursor, viewport: *viewport };
        let PointerPlace { cursor, viewport, .. } = self.behaviour.inside(place);
        let content = self.content.as_widget_mut();
        let tree = &mut tree.children[0];
        content.update(tree, event, layout.child(0), cursor, renderer, clipboard, shell, &viewport);
        self.behaviour.update(event, place, shell);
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
        let place = PointerPlace { bounds: layout.bounds(), cursor, viewport: *viewport };
        let PointerPlace { cursor, viewport, .. } = self.behaviour.inside(place);
        let content = self.content.as_widget();
        let tree = &tree.children[0];
        self.behaviour.draw(renderer, ColourRoles::of(theme), place, |renderer| {
            content.draw(tree, renderer, theme, style, layout.child(0), cursor, &viewport);
        });
    }

    fn mouse_interaction(
        &self,
        tree: &Tree,
        layout: Layout<'_>,
        cursor: mouse::Cursor,
        viewport: &Rectangle,
        renderer: &Renderer,
    ) -> mouse::Interaction {
        let inside = self.behaviour.inside(PointerPlace {
            bounds: layout.bounds(),
            cursor,
            viewport: *viewport,
        });
        let content = self.content.as_widget();
        let tree = &tree.children[0];
        content.mouse_interaction(tree, layout.child(0), inside.cursor, &inside.viewport, renderer)
    }

    fn overlay<'b>(
        &'b mut self,
        tree: &'b mut Tree,
        layout: Layout<'b>,
        renderer: &Renderer,
        viewport: &Rectangle,
        translation: Vector,
    ) -> Option<overlay::Element<'b, M, Theme, Renderer>> {
        match &mut tree.children[..] {
            [_, floating] => self.behaviour.float(floating, layout.bounds() + translation),
            [content, ..] => self.content.as_widget_mut().overlay(
                content,
                layout.child(0),
                renderer,
                viewport,
                translation,
            ),
            [] => None,
        }
    }
}
