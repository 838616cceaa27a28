//! The visual language: colours, sizes, and the widgets that every screen is made of.

pub mod chart;
mod controls;
mod elided;
pub mod face;
mod focus;
pub mod icon;
pub mod list;
mod sketch;
pub mod style;
mod tab_order;
mod typing;
mod widgets;

pub use controls::*;
pub use elided::elided;
pub use focus::tab_group;
pub use style::Tone;
pub use widgets::*;
