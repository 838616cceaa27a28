//! Colours, sizes, and the widgets that every screen is made of.

pub mod arrow;
pub mod chart;
mod controls;
mod elided;
pub mod face;
mod focus;
pub mod icon;
mod keys;
pub mod list;

pub mod motion;
pub mod picture_spec;
pub mod pictures;
pub mod pitch;
pub mod pointer;
mod popup;
pub mod shirt;
mod software_renderer;
pub mod style;
mod suggest;
mod tab_order;
mod typing;
mod widgets;
pub mod wrapper;

pub use controls::*;
pub use elided::elided;
pub use focus::tab_group;
pub use keys::meant_key;

pub use popup::popup;
pub use style::Tone;
pub use suggest::{Suggestion, likeliest_first, suggesting};
pub use widgets::*;
