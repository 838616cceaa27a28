//! Text that ends in an ellipsis where it does not fit, rather than in half a letter.

use iced::advanced::graphics::text::Paragraph;
use iced::advanced::text::{Paragraph as _, Renderer as _};
use iced::advanced::widget::{Operation, Tree, text::State, tree};
use iced::advanced::{self, Layout, Widget, layout, mouse, renderer};
use iced::widget::Text;
use iced::{Element, Length, Point, Rectangle, Renderer, Shrink, Size, Theme, Vector};

/// Layout rounds sizes, so text may exceed its own bounds by this much and still fit.
const SLACK: f32 = 0.75;

struct Elided<'a, M>(Element<'a, M>);

pub fn elided<'a, M: 'a>(text: Text<'a>) -> Element<'a, M> {
    Element::new(Elided(text.into()))
}

/// The part of the last line in sight that leaves space for an ellipsis; `None` if all fits.
fn last_words(paragraph: &Paragraph, room: Size) -> Option<Rectangle> {
    let mut lines = paragraph.buffer().layout_runs().peekable();
    let mut last = lines.next()?;
    while let Some(line) =
        lines.next_if(|line| line.line_top + line.line_height <= room.height + SLACK)
    {
        last = line;
    }
    if lines.peek().is_none() && last.line_w <= room.width + SLACK {
        return None;
    }
    let ends = last.glyphs.iter().map(|glyph| glyph.x + glyph.w);
    let width = ends.filter(|&end| end + paragraph.size().0 <= room.width).fold(0.0, f32::max);
    Some(Rectangle { x: 0.0, y: last.line_top, width, height: last.line_height })
}

impl<M> Widget<M, Theme, Renderer> for Elided<'_, M> {
    fn tag(&self) -> tree::Tag {
        self.0.as_widget().tag()
    }

    fn state(&self) -> tree::State {
        self.0.as_widget().state()
    }

    fn size(&self) -> Size<Length> {
        Size::new(Shrink, Shrink)
    }

    fn layout(
        &mut self,
        tree: &mut Tree,
        renderer: &Renderer,
        limits: &layout::Limits,
    ) -> layout::Node {
        let endless = layout::Limits::new(Size::ZERO, Size::new(limits.max().width, f32::INFINITY));
        let whole = self.0.as_widget_mut().layout(tree, renderer, &endless);
        layout::Node::new(limits.resolve(Shrink, Shrink, whole.size()))
    }

    fn operate(
        &mut self,
        tree: &mut Tree,
        layout: Layout<'_>,
        renderer: &Renderer,
        operation: &mut dyn Operation,
    ) {
        self.0.as_widget_mut().operate(tree, layout, renderer, operation);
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
        let paragraph = tree.state.downcast_ref::<State<Paragraph>>().raw();
        let bounds = layout.bounds();
        let mut draw_within = |part: Rectangle| {
            if let Some(part) = part.intersection(viewport) {
                self.0.as_widget().draw(tree, renderer, theme, style, layout, cursor, &part);
            }
        };
        let Some(last) = last_words(paragraph, bounds.size()) else {
            return draw_within(*viewport);
        };
        draw_within(Rectangle { height: last.y, ..bounds });
        let last = last + Vector::new(bounds.x, bounds.y);
        draw_within(last);

        let ellipsis = advanced::Text {
            content: "…".to_owned(),
            bounds: Size::new(2.0 * paragraph.size().0, last.height),
            size: paragraph.size(),
            line_height: paragraph.line_height(),
            font: paragraph.font(),
            align_x: paragraph.align_x(),
            align_y: paragraph.align_y(),
            shaping: paragraph.shaping(),
            wrapping: paragraph.wrapping(),
        };
        if let Some(clip) = bounds.intersection(viewport) {
            renderer.fill_text(
                ellipsis,
                Point::new(last.x + last.width, last.y),
                style.text_color,
                clip,
            );
        }
    }
}
