//! Building a deck from its sealed pool.

use super::Simulations;
use crate::games;
use crate::lab::best_of;
use crate::model::{Deck, DeckId, Result, bail};
use crate::rules::{Repair, SealedPool, Stock};

/// For a game whose rules do not say.
const USUAL_SIZE: u32 = 40;

impl Simulations<'_> {
    /// The likeliest of several decks or, under a referee, the one that wins most.
    pub fn build_from_pool(&self, deck: DeckId) -> Result<Repair> {
        let library = self.library;
        let deck = library.decks().get(deck)?;
        let cards = library.catalogue(&deck.game)?;
        let Some(mut pool) = deck.pool_by_row(&cards) else {
            bail!("booster.no-pool", deck = &deck.name)
        };
        let book = library.rulebook(&deck.game)?;
        let format = book.format_of(&deck)?;
        let ruleset = games::ruleset(&cards.game);
        let mended = |draft: &Deck, pool: &[u32]| -> Result<Option<Deck>> {
            let repair = format.repair_quickly(
                draft,
                &cards,
                Stock { owned: Some(pool), hide_unofficial: false },
            )?;
            let mut mended = draft.clone();
            mended.apply(&repair.edits)?;
            Ok(repair.unmet.is_empty().then_some(mended))
        };

        // The plainest legal deck gives the sizes, and the cards of the other sections.
        let empty = Deck { lines: Vec::new(), ..deck.clone() };
        let mut playable = pool.clone();
        if let Some(ruleset) =
            ruleset.as_ref().filter(|ruleset| ruleset.description().refuses_unscripted())
        {
            cards
                .rows()
                .filter(|&row| ruleset.description().is_unscripted(&cards, row))
                .for_each(|row| playable[row.index()] = 0);
        }
        if mended(&empty, &playable)?.is_some() {
            pool = playable;
        }
        let Some(plain) = mended(&empty, &pool)? else {
            return library.decks().repair(deck.id, false);
        };
        let sections =
            cards.game.sections.iter().filter(|section| !cards.game.is_side(&section.id));
        let Some(main) = sections.min_by_key(|section| std::cmp::Reverse(plain.size(&section.id)))
        else {
            bail!("booster.no-pool", deck = &deck.name)
        };
        let sealed = SealedPool::new(
            &cards,
            Stock { owned: Some(&pool), hide_unofficial: false },
            &main.id,
        )?;
        let size = plain.size(&main.id).max(USUAL_SIZE.min(sealed.copies()));

        let mut legal = Vec::new();
        for draft in sealed.drafts(&plain, size) {
            legal.extend(mended(&draft, &pool)?);
            if ruleset.is_none() && !legal.is_empty() {
                break;
            }
        }
        legal.push(plain);
        let admitted = legal.iter().filter_map(|deck| format.admit(deck, &cards).ok()).collect();
        // Where the referee cannot play these cards, the likeliest deck will do.
        let winner = ruleset
            .and_then(|_| best_of(admitted, library.play().options(&deck.game).ok()?).ok()?);
        let built = winner.as_ref().map_or(&legal[0], |winner| winner.deck());
        Ok(Repair {
            edits: Deck::difference(&deck.lines, &built.lines),
            proven: false,
            unmet: Vec::new(),
            replaced: 0,
            is_built: true,
            lacks_resources: sealed.lacks_resources(),
        })
    }
}
