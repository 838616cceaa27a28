//! The visual language: colours, sizes, and the widgets that every screen is made of.

pub mod chart;
pub mod face;
pub mod icon;
pub mod list;
pub mod style;
mod widgets;

pub use style::Tone;
pub use widgets::*;
