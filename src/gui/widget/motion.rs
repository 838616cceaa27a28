//! Things on a table glide from where they were to where they are. It sends no message, so each frame
//! repaints only what moves.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::time::{Duration, Instant};

use iced::advanced::{Renderer as _, Shell};
use iced::{Element, Event, Point, Renderer, Vector, keyboard, mouse, window};

use super::face::RING;
use super::style::ColourRoles;
use super::wrapper::{Behaviour, PointerPlace, wrap};

pub const GLIDE: Duration = Duration::from_millis(260);
/// The software renderer does not wait for the screen, and would draw far more frames than it shows.
const FRAME: Duration = Duration::from_millis(16);

/// Names one thing from one position to the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct MotionKey(u64);

impl MotionKey {
    pub fn of(name: impl Hash) -> Self {
        Self(BuildHasherDefault::<DefaultHasher>::default().hash_one(name))
    }
}

#[derive(Default)]
pub struct Motion {
    /// The middle of each thing, as it was last drawn.
    places: RefCell<HashMap<MotionKey, Point>>,
    origins: HashMap<MotionKey, Point>,
    started: Cell<Option<Instant>>,
    /// From 0 to 1. It changes once a frame, so that everything is drawn at the same moment.
    remaining: Cell<f32>,
}

impl Motion {
    /// Everything glides from its own last place, except these, which come from another thing's.
    pub fn start(&mut self, arrivals: impl IntoIterator<Item = [MotionKey; 2]>) {
        let places = self.places.take();
        if places.is_empty() {
            return self.skip();
        }
        self.origins.clone_from(&places);
        self.origins
            .extend(arrivals.into_iter().filter_map(|[from, to]| Some((to, *places.get(&from)?))));
        self.started.set(Some(Instant::now()));
        self.remaining.set(1.0);
    }

    pub fn skip(&self) {
        self.started.set(None);
        self.remaining.set(0.0);
    }

    pub fn gliding<'a, M: 'a>(
        &'a self,
        key: MotionKey,
        content: impl Into<Element<'a, M>>,
    ) -> Element<'a, M> {
        wrap(content, Glide { motion: self, key })
    }

    /// Goes around the table. It asks for frames while anything moves, and a click or a key ends that.
    pub fn timed<'a, M: 'a>(&'a self, content: impl Into<Element<'a, M>>) -> Element<'a, M> {
        wrap(content, Timer(self))
    }
}

struct Timer<'a>(&'a Motion);

impl<M> Behaviour<'_, M> for Timer<'_> {
    fn update(&mut self, event: &Event, _: PointerPlace, shell: &mut Shell<'_, M>) {
        let Some(started) = self.0.started.get() else { return };
        match event {
            Event::Window(window::Event::RedrawRequested(now)) if *now < started + GLIDE => {
                let left = 1.0 - now.saturating_duration_since(started).div_duration_f32(GLIDE);
                self.0.remaining.set(left * left);
                return shell.request_redraw_at(*now + FRAME);
            }
            Event::Window(window::Event::RedrawRequested(_))
            | Event::Mouse(mouse::Event::ButtonPressed(_))
            | Event::Keyboard(keyboard::Event::KeyPressed { .. }) => self.0.skip(),
            _ => return,
        }
        shell.request_redraw();
    }
}

struct Glide<'a> {
    motion: &'a Motion,
    key: MotionKey,
}

impl<M> Behaviour<'_, M> for Glide<'_> {
    fn draw(
        &self,
        renderer: &mut Renderer,
        _: &ColourRoles,
        place: PointerPlace,
        content: impl FnOnce(&mut Renderer),
    ) {
        let middle = place.bounds.center();
        self.motion.places.borrow_mut().insert(self.key, middle);
        let way =
            self.motion.origins.get(&self.key).map_or(Vector::ZERO, |&origin| origin - middle)
                * self.motion.remaining.get();
        let offset = Vector::new(way.x.round(), way.y.round());
        if offset == Vector::ZERO {
            return content(renderer);
        }
        // A layer of its own lies above the rest. It has room for a card that its neighbour covers.
        let room =
            place.bounds.expand(iced::Padding::new(2.0 * RING).right(place.bounds.height * 0.5));
        renderer.with_layer(room + offset, |renderer| renderer.with_translation(offset, content));
    }
}
