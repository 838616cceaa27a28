//! Pointing at cards and dragging them. Cards and places of any screen tell one [`Pointer`], which
//! the frame around the whole window reads, so a drag sends no message until it ends.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use iced::advanced::{Renderer as _, Shell};
use iced::keyboard::{self, key::Named};
use iced::{Element, Event, Point, Rectangle, Renderer, Size, Vector, mouse};

use super::face::{CardFace, RING};
use super::pictures::PictureCache;
use super::style::{self, ColourRoles, Tone};
use super::wrapper::{Behaviour, PointerPlace, wrap};
use crate::model::{CardRef, PrintingId};
use crate::table::PieceId;

/// A press that moves less than this is a click.
const SLACK: f32 = 6.0;

/// What is being dragged.
#[derive(Debug, Clone, PartialEq)]
pub struct DraggedCard {
    pub card: CardRef,
    /// The section of the deck that it comes from, if it does.
    pub section: Option<String>,
}

enum Payload {
    Card(DraggedCard),
    Pieces(Vec<PieceId>),
}

struct Drag {
    load: Payload,
    /// Each with the way from the pointer to its corner.
    faces: Vec<(CardFace, Vector)>,
    /// Where it was pressed. Only the stage knows, since a card may be in something that scrolls.
    from: Option<Point>,
    has_moved: bool,
}

impl Drag {
    fn new(load: Payload, faces: Vec<(CardFace, Vector)>) -> Self {
        Self { load, faces, from: None, has_moved: false }
    }
}

#[derive(Default)]
pub struct Pointer {
    /// The card that has said, during this event, that the pointer is on it.
    over: Cell<Option<PrintingId>>,
    /// The card that was clicked. It is not shown large again until the pointer has left it, since
    /// that would cover whatever the click opened.
    clicked: Cell<Option<PrintingId>>,
    grip: RefCell<Option<Drag>>,
}

impl Pointer {
    fn is_dragging(&self) -> bool {
        self.grip.borrow().as_ref().is_some_and(|grip| grip.has_moved)
    }

    /// Pointing at `content` shows this printing large.
    pub fn showing<'a, M: 'a>(
        self: &Rc<Self>,
        printing: Option<PrintingId>,
        content: impl Into<Element<'a, M>>,
    ) -> Element<'a, M> {
        wrap(content, HoverPreview { pointer: self.clone(), printing })
    }

    /// `content` can be dragged, as the face that `pick_up` gives.
    pub fn source<'a, M: 'a>(
        self: &Rc<Self>,
        content: impl Into<Element<'a, M>>,
        pick_up: impl Fn() -> (DraggedCard, CardFace) + 'a,
    ) -> Element<'a, M> {
        let grip = move || {
            let (cargo, face) = pick_up();
            let corner = Vector::new(-face.extent().width / 2.0, -16.0);
            Drag::new(Payload::Card(cargo), vec![(face, corner)])
        };
        wrap(content, DragSource { pointer: self.clone(), grip })
    }

    /// As [`Self::source`]. It is one widget either way, so its content keeps its state.
    pub fn source_if<'a, M: 'a>(
        self: &Rc<Self>,
        is_live: bool,
        content: impl Into<Element<'a, M>>,
        pick_up: impl Fn() -> (DraggedCard, CardFace) + 'a,
    ) -> Element<'a, M> {
        let pointer = if is_live { self } else { &Rc::default() };
        pointer.source(content, pick_up)
    }

    /// As [`Self::source`], for cards on a table, which are carried by their middles.
    pub fn source_of_pieces<'a, M: 'a>(
        self: &Rc<Self>,
        content: impl Into<Element<'a, M>>,
        pick_up: impl Fn() -> Vec<(PieceId, CardFace)> + 'a,
    ) -> Element<'a, M> {
        let grip = move || {
            let carry = |((piece, face), number): ((PieceId, CardFace), u16)| {
                let Size { width, height } = face.extent();
                (piece, (face, Vector::new(f32::from(number) * 16.0 - width / 2.0, -height / 2.0)))
            };
            let (pieces, faces) = pick_up().into_iter().zip(0..u16::MAX).map(carry).unzip();
            Drag::new(Payload::Pieces(pieces), faces)
        };
        wrap(content, DragSource { pointer: self.clone(), grip })
    }

    /// For something that draws its own cards, when one of them is pressed.
    pub fn pick_up(&self, pieces: Vec<PieceId>, faces: Vec<(CardFace, Vector)>) {
        self.grip.replace(Some(Drag::new(Payload::Pieces(pieces), faces)));
    }

    /// For something that draws its own cards, when the pointer has moved over one of them.
    pub fn is_over(&self, printing: Option<PrintingId>) {
        self.over.update(|inner| inner.or(printing));
    }

    /// As [`Self::target`]. `on_drop` is also told where the middle of the first card is, in `content`.
    pub fn target_of_pieces<'a, M: 'a>(
        self: &Rc<Self>,
        content: impl Into<Element<'a, M>>,
        on_drop: impl Fn(&[PieceId], Point) -> Option<M> + 'a,
    ) -> Element<'a, M> {
        let on_drop = move |grip: &Drag, place: PointerPlace| {
            let Payload::Pieces(pieces) = &grip.load else {
                return None;
            };
            let (face, corner) = grip.faces.first()?;
            on_drop(
                pieces,
                place.cursor.position_in(place.bounds)?
                    + *corner
                    + Vector::from(face.extent()) * 0.5,
            )
        };
        wrap(content, DropTarget { pointer: self.clone(), on_drop })
    }

    /// A place to drop on. `on_drop` gives no message for what it does not take.
    pub fn target<'a, M: 'a>(
        self: &Rc<Self>,
        content: impl Into<Element<'a, M>>,
        on_drop: impl Fn(&DraggedCard) -> Option<M> + 'a,
    ) -> Element<'a, M> {
        let on_drop = move |grip: &Drag, _| match &grip.load {
            Payload::Card(cargo) => on_drop(cargo),
            Payload::Pieces(_) => None,
        };
        wrap(content, DropTarget { pointer: self.clone(), on_drop })
    }

    /// Goes around the whole window. `on_point` is sent when another card than `shown` is pointed at.
    pub fn stage<'a, M: 'a>(
        self: &Rc<Self>,
        content: impl Into<Element<'a, M>>,
        pictures: &Rc<PictureCache>,
        shown: Option<PrintingId>,
        on_point: fn(Option<PrintingId>) -> M,
    ) -> Element<'a, M> {
        wrap(
            content,
            DragLayer { pointer: self.clone(), pictures: pictures.clone(), shown, on_point },
        )
    }
}

struct HoverPreview {
    pointer: Rc<Pointer>,
    printing: Option<PrintingId>,
}

impl<M> Behaviour<'_, M> for HoverPreview {
    fn update(&mut self, event: &Event, place: PointerPlace, _: &mut Shell<'_, M>) {
        if matches!(event, Event::Mouse(mouse::Event::CursorMoved { .. })) && place.is_pointed_at()
        {
            self.pointer.is_over(self.printing);
        }
    }
}

struct DragSource<F> {
    pointer: Rc<Pointer>,
    grip: F,
}

impl<M, F: Fn() -> Drag> Behaviour<'_, M> for DragSource<F> {
    fn update(&mut self, event: &Event, place: PointerPlace, _: &mut Shell<'_, M>) {
        if *event == Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left))
            && place.is_pointed_at()
        {
            self.pointer.grip.replace(Some((self.grip)()));
        }
    }
}

struct DropTarget<F> {
    pointer: Rc<Pointer>,
    on_drop: F,
}

impl<F> DropTarget<F> {
    fn message<M>(&self, place: PointerPlace) -> Option<M>
    where
        F: Fn(&Drag, PointerPlace) -> Option<M>,
    {
        let grip = self.pointer.grip.borrow();
        (self.on_drop)(grip.as_ref().filter(|grip| grip.has_moved && place.is_pointed_at())?, place)
    }
}

impl<M, F: Fn(&Drag, PointerPlace) -> Option<M>> Behaviour<'_, M> for DropTarget<F> {
    fn update(&mut self, event: &Event, place: PointerPlace, shell: &mut Shell<'_, M>) {
        if *event == Event::Mouse(mouse::Event::ButtonReleased(mouse::Button::Left))
            && let Some(message) = self.message(place)
        {
            // Before any target around this one can have it.
            self.pointer.grip.take();
            shell.publish(message);
        }
    }

    fn draw(
        &self,
        renderer: &mut Renderer,
        roles: &ColourRoles,
        place: PointerPlace,
        content: impl FnOnce(&mut Renderer),
    ) {
        if self.message(place).is_some() {
            style::frame_lightly(renderer, place.bounds, roles.tone(Tone::Accent));
        }
        content(renderer);
    }
}

struct DragLayer<M> {
    pointer: Rc<Pointer>,
    pictures: Rc<PictureCache>,
    shown: Option<PrintingId>,
    on_point: fn(Option<PrintingId>) -> M,
}

impl<M> Behaviour<'_, M> for DragLayer<M> {
    fn update(&mut self, event: &Event, place: PointerPlace, shell: &mut Shell<'_, M>) {
        let was_dragging = self.pointer.is_dragging();
        let pointed = match event {
            Event::Mouse(mouse::Event::CursorMoved { position }) => {
                let over = self.pointer.over.take();
                if let Some(grip) = self.pointer.grip.borrow_mut().as_mut() {
                    grip.has_moved |=
                        grip.from.is_some_and(|from| from.distance(*position) > SLACK);
                    return shell.request_redraw();
                }
                self.pointer.clicked.update(|clicked| clicked.filter(|_| clicked == over));
                return self.point_at(over.filter(|_| self.pointer.clicked.get().is_none()), shell);
            }
            Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left)) => {
                if let Some(grip) = self.pointer.grip.borrow_mut().as_mut() {
                    grip.from = place.cursor.position();
                }
                return;
            }
            Event::Mouse(mouse::Event::ButtonReleased(_)) => {
                self.pointer.clicked.update(|clicked| self.shown.or(clicked));
                None
            }
            // What was under the pointer has moved, or the keyboard has taken over.
            Event::Mouse(mouse::Event::WheelScrolled { .. }) => return self.point_at(None, shell),
            Event::Keyboard(keyboard::Event::KeyPressed { key, .. }) => match key {
                keyboard::Key::Named(Named::F9 | Named::Shift) => return,
                _ => None,
            },
            Event::Mouse(mouse::Event::CursorLeft) if !was_dragging => None,
            _ => return,
        };
        if self.pointer.grip.take().is_some() {
            shell.request_redraw();
        }
        self.point_at(pointed, shell);
    }

    fn draw(
        &self,
        renderer: &mut Renderer,
        roles: &ColourRoles,
        place: PointerPlace,
        content: impl FnOnce(&mut Renderer),
    ) {
        content(renderer);
        if let Some(Drag { faces, has_moved: true, .. }) = &*self.pointer.grip.borrow()
            && let Some(at) = place.cursor.land().position()
        {
            let placed = faces.iter().map(|(face, corner)| (face, at + *corner));
            let extents =
                placed.clone().map(|(face, corner)| Rectangle::new(corner, face.extent()));
            let bounds =
                extents.reduce(|all, one| all.union(&one)).unwrap_or_default().expand(RING);
            renderer.with_layer(bounds, |renderer| {
                CardFace::paint_all(renderer, roles, placed, &bounds);
            });
        }
        self.pictures.end_frame();
    }
}

impl<M> DragLayer<M> {
    fn point_at(&mut self, printing: Option<PrintingId>, shell: &mut Shell<'_, M>) {
        if std::mem::replace(&mut self.shown, printing) != printing {
            shell.publish((self.on_point)(printing));
        }
    }
}
