//! What people type into a box or a command, read against a game. Nothing here is stored.

mod basic_rules;
mod cards;
mod counts;
mod quick_entry;
mod table_edit;

pub use basic_rules::BasicRules;
pub use cards::{
    FieldEdits, card_joined, duplicate_warning, edited_card, find_card, find_column, identify_card,
    read_grouping,
};
pub use counts::{Counted, read_slot};
pub use quick_entry::{FromSet, QuickEntry};
pub use table_edit::{Start, TableEdit};
