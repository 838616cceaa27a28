//! Decks from files: one by itself, or those that come with a game.

use super::{ImportPlan, ImportReport, stale};
use crate::exchange::{Hints, Notes, Source, deck};
use crate::library::Imports;
use crate::model::{
    CardRef, Catalogue, Deck, DeckLine, GameId, Link, Result, Row, Text, fold, msg, practice_name,
    tr,
};
use crate::store::Transaction;

/// The practice card whose name a real card has too, whether or not the two have been parted yet.
fn practice_namesake(name: &str, cards: &Catalogue) -> Option<Row> {
    let (practice, real): (Vec<Row>, Vec<Row>) =
        cards.named(name).iter().partition(|&&row| cards.is_unofficial(row));
    let unparted = practice.first().filter(|_| !real.is_empty());
    cards.named(&practice_name(name)).first().or(unparted).copied()
}

/// A deck that comes with its game. With no title, it takes its file's name.
pub(super) fn read_sample(source: &Source, cards: &Catalogue, notes: &mut Notes) -> Result<Deck> {
    let mut deck = deck::read(source, cards, &Hints::default(), notes)?;
    // The cards have no ids yet, so each printing is spelt out, to be linked once they have.
    for line in &mut deck.lines {
        let pinned = match line.card.link {
            Some(Link::Printing(id)) => cards.row(id),
            // A game's own deck means the practice card, even where a real one has taken its name.
            _ if cards.game.has_practice_cards() => practice_namesake(&line.card.name, cards),
            _ => None,
        };
        line.card = CardRef {
            link: None,
            ..pinned.map_or_else(|| line.card.clone(), |row| cards.reference(row))
        };
    }
    let name = if deck.name.is_empty() { source.stem() } else { deck.name };
    Ok(Deck { name: name.replace(char::is_control, " ").trim().into(), sample: true, ..deck })
}

/// Whether two decks differ in their printings at most.
pub(super) fn have_same_cards(one: &Deck, other: &Deck) -> bool {
    let by_name = |deck: &Deck| -> Vec<_> {
        deck.lines
            .iter()
            .map(|line| DeckLine { card: CardRef::named(&line.card.name), ..line.clone() })
            .collect()
    };
    Deck::difference(&by_name(one), &by_name(other)).is_empty()
}

/// Stores a planned deck, unless its name has been taken since.
pub(super) fn store(tx: &Transaction, deck: &Deck) -> Result<()> {
    if tx.deck_names()?.iter().any(|name| fold(name) == fold(&deck.name)) {
        return Err(stale());
    }
    tx.save_deck(deck, None)
}

/// Gives a sample that the user has not made their own the cards that its pack now has.
pub(super) fn revise_sample(tx: &Transaction, revised: &Deck) -> Result<()> {
    let is_untouched =
        |deck: &Deck| deck.sample && deck.game == revised.game && deck.pool.is_empty();
    let Some(stored) = tx.deck(&revised.name)?.filter(is_untouched) else { return Ok(()) };
    if have_same_cards(&stored, revised) {
        return Ok(());
    }
    tx.save_deck(&Deck { lines: revised.lines.clone(), ..stored.clone() }, Some(&stored))
}

impl Imports<'_> {
    /// Adds a sample to those planned, unless its game has a deck of that name.
    pub(super) fn plan_sample(&self, mut deck: Deck, planned: &mut Vec<Deck>) -> Result<()> {
        if self.library.decks().named(&deck.name).is_ok_and(|other| other.game != deck.game) {
            deck.name = format!("{} ({})", deck.name, deck.game);
        }
        let is_planned = planned.iter().any(|other| fold(&other.name) == fold(&deck.name));
        if !is_planned && self.library.decks().free_name(&deck.name)? == deck.name {
            planned.push(deck);
        }
        Ok(())
    }

    /// A referee's own decks, but for any that names a card which this game lacks.
    pub(super) fn plan_starters(
        &self,
        files: &[Source],
        cards: &Catalogue,
        planned: &mut Vec<Deck>,
    ) -> Result<()> {
        for file in files {
            let mut notes = Notes::default();
            let deck = read_sample(file, cards, &mut notes)?;
            if notes.unresolved.is_empty() {
                self.plan_sample(deck, planned)?;
            }
        }
        Ok(())
    }

    /// The game that has most of a deck file's cards, or else `usual`.
    pub fn game_of_deck(&self, source: &Source, usual: &GameId) -> Result<GameId> {
        let mut best = (0, true, usual.clone());
        for game in self.library.games().all()? {
            let cards = self.library.catalogue(&game.id)?;
            let lines = deck::read(source, &cards, &Hints::default(), &mut Notes::default())
                .map(|deck| deck.lines)
                .unwrap_or_default();
            let known = lines.iter().filter(|line| line.row(&cards).is_some()).count();
            best = best.max((known, game.id == *usual, game.id));
        }
        Ok(best.2)
    }

    /// With no name given, the deck takes its file's title or name, numbered if that is taken.
    pub fn plan_deck(
        &self,
        game: &GameId,
        source: &Source,
        name: Option<&str>,
        hints: &Hints,
    ) -> Result<ImportPlan> {
        let mut receipt = ImportReport::default();
        let cards = self.library.catalogue(game)?;
        let mut deck = deck::read(source, &cards, hints, &mut receipt.notes)?;
        let titles = [deck.name.clone(), source.stem(), tr!("deck.imported-name")];
        let title = titles.into_iter().find(|name| !name.trim().is_empty()).unwrap_or_default();
        deck.name = match name {
            Some(name) => name.trim().into(),
            None => self.library.decks().free_name(title.replace(char::is_control, " ").trim())?,
        };
        self.library.decks().require_free_name(&deck.name)?;
        deck.format.take_if(|format| {
            self.library.rulebook(game).is_ok_and(|book| book.format(Some(format)).is_err())
        });
        let sizes =
            deck.section_ids(&cards.game).into_iter().filter(|id| deck.size(id) > 0).map(|id| {
                msg!("deck.section-size", section = cards.game.section_name(id), n = deck.size(id))
            });
        receipt.summary.push(msg!(
            "import.deck",
            name = &deck.name,
            copies = deck.copies(),
            sections = Text::list(sizes)
        ));
        receipt.count = deck.copies().into();
        receipt.name.clone_from(&deck.name);
        self.plan(msg!("deck.imported", name = &deck.name), receipt, move |tx| store(tx, &deck))
    }
}
