//! Playing with people at other computers.
//!
//! The hosting computer runs the game ([`hosting`]). Every person, the host's own too, is a
//! [`client`] that sends [`ToHost`] and is sent [`FromHost`]. A guest's client is wrapped in
//! [`guest`], which checks the game afterwards. None of these three touches the network: [`runner`]
//! joins them to it, on a thread of its own, and is all that a front end talks to.

mod client;
mod decks;
mod fairness;
mod guest;
mod hosting;
mod invitation;
mod numbering;
mod parts;
mod protocol;
mod record;
mod runner;
#[cfg(test)]
pub mod tests;
mod wire;

pub use client::{Ending, Link, OnlineCommand, OnlineEvent};
pub use guest::JoinPlan;
pub use hosting::{HostPlan, MOST_SEATS};
pub use invitation::{Invitation, Invitations, Role, contacts_of_host};
pub use protocol::{
    ChatLine, FromHost, MatchPosition, PictureOf, Profile, Proposal, Room, Stage, TablePosition,
    ToHost, Welcome,
};
pub use record::OnlineSettings;
pub use runner::OnlineSession;
#[cfg(feature = "probes")]
pub use wire::{encode, fuzz};
