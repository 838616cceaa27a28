//! A drawing that is kept until what it shows changes. The software renderer takes a fresh one for
//! a change, and would repaint it, and leave stray lines around it, at every blink of a cursor.

use std::cell::Cell;

use iced::widget::canvas::{Cache, Frame, Geometry};
use iced::{Renderer, Size};

pub struct Sketch<Shown> {
    cache: Cache,
    shown: Cell<Option<Shown>>,
}

impl<Shown> Default for Sketch<Shown> {
    fn default() -> Self {
        Self { cache: Cache::new(), shown: Cell::new(None) }
    }
}

impl<Shown: Copy + PartialEq> Sketch<Shown> {
    pub fn of(
        &self,
        shown: Shown,
        renderer: &Renderer,
        size: Size,
        draw: impl FnOnce(&mut Frame),
    ) -> Vec<Geometry> {
        if self.shown.replace(Some(shown)) != Some(shown) {
            self.cache.clear();
        }
        vec![self.cache.draw(renderer, size, draw)]
    }
}
