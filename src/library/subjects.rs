//! The library's methods are grouped by subject. Each subject is a handle that borrows the library.

use super::Library;

macro_rules! subjects {
    ($($(#[$doc:meta])* $method:ident: $subject:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $subject<'a> {
            pub(super) library: &'a Library,
        }

        impl Library {
            $(#[$doc])*
            pub fn $method(&self) -> $subject<'_> {
                $subject { library: self }
            }
        }
    )*};
}

subjects! {
    /// Games: their set-up, rules, referees, boosters and saved searches.
    games: Games,
    /// The cards of a game's catalogue.
    cards: Cards,
    /// Scans, thumbnails and photographs.
    pictures: Pictures,
    /// The copies that are owned, and the lists that are made from them.
    collection: Collection,
    /// Decks, their history, and what the collection lacks for them.
    decks: Decks,
    /// Setting games up, and those that are saved unfinished.
    play: Play,
    /// Planning an import, and carrying it out.
    imports: Imports,
    /// Preferences, and what the window remembers.
    settings: Settings,
    /// Backups and tidying.
    upkeep: Upkeep,
}
