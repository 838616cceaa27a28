//! Finding, adding, editing, merging and deleting cards.

use super::Library;
use crate::exchange::deck::read_line;
use crate::games;
use crate::model::{
    Card, CardRef, Catalogue, Deck, Face, Game, Holding, HoldingKind, PrintingId, Result, Row,
    Text, bail, closest, error, fold, msg,
};
use crate::query::{Query, search};
use crate::store::{Origin, StoredCard};

/// Fields with their new values. Only these are written, so another process's edit of others stands.
pub type Edits = [(String, String)];

impl Library {
    /// The printings that match, best first, without the practice cards if those are hidden.
    pub fn search(&self, cards: &Catalogue, owned: &[u32], query: &str) -> Result<Vec<Row>> {
        let mut rows = search(cards, &Query::parse(query, cards)?, owned);
        if cards.game.sets.iter().any(|set| set.unofficial) && self.preferences()?.hide_practice {
            rows.retain(|&row| !cards.is_unofficial(row));
        }
        Ok(rows)
    }

    /// What somebody means by a name, `Name (SET) 12`, or a number that only one card has.
    pub fn identify(cards: &Catalogue, typed: &str) -> CardRef {
        let line = read_line(typed.trim(), cards);
        let card = if line.quantity.is_none() { line.card } else { CardRef::named(typed) };
        match (cards.resolve(&card), cards.numbered(typed)) {
            (Some(found), _) if found.doubt.is_none() && card.names_a_printing() => {
                cards.reference(found.row)
            }
            (Some(found), _) => CardRef { name: cards.name(found.row).into(), ..card },
            (None, &[row]) => cards.reference(row),
            (None, _) => card,
        }
    }

    pub fn find_card(cards: &Catalogue, typed: &str) -> Result<Row> {
        let card = Self::identify(cards, typed);
        match cards.resolve(&card) {
            Some(found) if found.doubt.is_some() => {
                Err(error!("card.no-such-printing", card = card.label()))
            }
            Some(found) => Ok(found.row),
            None => Err(error!(
                "card.unknown",
                card = typed,
                hint = closest(typed, cards.suggestions(typed).iter().map(String::as_str))
            )),
        }
    }

    /// Another printing with this card's name, or with its set and number.
    pub fn duplicate_warning(cards: &Catalogue, card: &Card, itself: Option<Row>) -> Option<Text> {
        let numbered =
            cards.numbered(&card.number).iter().filter(|&&row| cards.is_in_set(row, &card.set));
        let &row =
            cards.named(&card.name).iter().chain(numbered).find(|&&row| Some(row) != itself)?;
        Some(msg!("card.duplicate", card = cards.reference(row).label()))
    }

    /// The card after these edits, tidied, or what is wrong with them.
    pub fn edited_card(cards: &Catalogue, mut card: Card, edits: &Edits) -> Result<Card> {
        for (typed, value) in edits {
            let ids = || cards.columns().map(|column| cards.field(column).id.as_str());
            let column = cards.column(typed).ok_or_else(|| {
                error!(
                    "card.no-field",
                    field = typed,
                    hint = closest(typed, ids()),
                    fields = Text::list(ids())
                )
            })?;
            card.set_field(&cards.field(column).id, value);
        }
        cards.game.tidy(&mut card);
        if card.name.is_empty() || card.name.contains(char::is_control) {
            bail!("card.needs-name");
        } else if let Some(oddity) = cards.game.oddity(&card) {
            return Err(oddity.into());
        } else if let Some(field) = cards
            .game
            .field("type")
            .filter(|field| !field.values.is_empty() && card.get("type").is_empty())
        {
            bail!(
                "card.needs-type",
                known = Text::list(field.values.iter().map(|choice| &choice.id))
            );
        }
        games::ruleset(&cards.game)
            .map_or(Ok(()), |ruleset| ruleset.check_effect(&card, cards))
            .map(|()| card)
    }

    pub fn add_card(&self, game: &str, edits: &Edits) -> Result<Text> {
        let card = Self::edited_card(&*self.catalogue(game)?, Card::default(), edits)?;
        self.change(msg!("card.added", card = &card.name), || {
            let cards = self.catalogue(game)?;
            if cards.named(&card.name).iter().any(|&row| {
                cards.name(row) == card.name
                    && cards.set(row) == card.set
                    && cards.number(row) == card.number
            }) {
                bail!("card.exists", card = &card.name);
            }
            self.store.add_cards(game, &[&card], Origin::Own)?;
            self.follow_cards(&cards.game, &[])
        })
    }

    fn stored_card(&self, id: PrintingId) -> Result<StoredCard> {
        self.store.card(id)?.ok_or_else(|| error!("card.gone"))
    }

    pub fn edit_card(&self, game: &str, id: PrintingId, edits: &Edits) -> Result<Text> {
        self.change(msg!("card.edited", card = self.stored_card(id)?.card.name), || {
            let (cards, old) = (self.catalogue(game)?, self.stored_card(id)?);
            let card = Self::edited_card(&cards, old.card.clone(), edits)?;
            self.store.save_card(&old.edited(card.clone()))?;
            self.follow_cards(&cards.game, &[(old.card, card)])
        })
    }

    /// Holdings and deck lines of a deleted card stay, as unknown cards.
    pub fn delete_card(&self, game: &str, id: PrintingId) -> Result<Text> {
        self.change(msg!("card.deleted", card = self.stored_card(id)?.card.name), || {
            let cards = self.catalogue(game)?;
            self.store.save_card(&StoredCard { removed: true, ..self.stored_card(id)? })?;
            self.store.holdings_of(game, Some(id))?.into_iter().try_for_each(|holding| {
                self.store.save_holding(&Holding {
                    printing: None,
                    card: holding.reference(&cards),
                    ..holding
                })
            })
        })
    }

    /// Makes two entries one. `kept` gains the other's holdings, deck lines and name (as an alias),
    /// and any values and scans that it lacks.
    pub fn merge_cards(&self, game: &str, gone: PrintingId, kept: PrintingId) -> Result<Text> {
        if gone == kept {
            bail!("card.same");
        }
        self.change(
            msg!(
                "card.merged",
                gone = self.stored_card(gone)?.card.name,
                kept = self.stored_card(kept)?.card.name
            ),
            || {
                let (game, gone, kept) =
                    (self.game(game)?, self.stored_card(gone)?, self.stored_card(kept)?);
                let mut card = kept.card.clone();
                gone.card
                    .fields
                    .iter()
                    .filter(|(field, _)| matches!(kept.card.get(field), "" | "?"))
                    .for_each(|(field, value)| card.set_field(field, value));
                if fold(&gone.card.name) != fold(&card.name) {
                    card.set_field(
                        "aliases",
                        format!("{}|{}", card.get("aliases"), gone.card.name)
                            .trim_start_matches('|'),
                    );
                }
                self.store.save_card(&kept.edited(card.clone()))?;
                self.store.save_card(&StoredCard { removed: true, ..gone.clone() })?;
                for face in [Face::Front, Face::Back] {
                    self.store.set_scan(
                        kept.id,
                        face,
                        self.store.scan(kept.id, face)?.or(self.store.scan(gone.id, face)?),
                    )?;
                }
                for holding in self.store.holdings_of(&game.id, Some(gone.id))? {
                    self.store.save_holding(&Holding { printing: Some(kept.id), ..holding })?;
                }
                self.follow_cards(&game, &[(gone.card, card)])
            },
        )
    }

    /// After cards were added or changed, each given as it was and as it is: decks and wants follow
    /// new names, and holdings of unknown cards find their printings.
    pub(super) fn follow_cards(&self, game: &Game, changed: &[(Card, Card)]) -> Result<()> {
        let reference = |card: &Card| CardRef {
            name: card.name.clone(),
            set: card.set.clone(),
            number: card.number.clone(),
            source_id: card.source_id.clone(),
        };
        let moved: Vec<_> = changed
            .iter()
            .map(|(old, new)| (reference(old), reference(new)))
            .filter(|(old, new)| old != new)
            .collect();
        let waiting = self.store.unsettled_holdings(&game.id)?;
        if moved.is_empty() && waiting.is_empty() {
            return Ok(());
        }
        let cards = self.store.catalogue(game.clone())?;
        for old in waiting.into_iter().filter(|holding| holding.kind == HoldingKind::Card) {
            let mut holding = old.clone();
            if holding
                .resolve(&cards)
                .is_some_and(|found| old.printing.is_none() || found.doubt.is_none())
            {
                self.store.save_holding(&holding)?;
            }
        }
        // A bare name follows only once no printing has it any more.
        let is_gone =
            |name: &str| cards.named(name).iter().all(|&row| cards.folded_name(row) != fold(name));
        let renamed = |name: &str| {
            moved
                .iter()
                .find(|(old, _)| fold(&old.name) == fold(name) && is_gone(name))
                .map(|(_, new)| new)
        };
        let follow = |card: &CardRef| {
            let new = moved
                .iter()
                .find(|(old, _)| old == card)
                .map(|(_, new)| new)
                .or_else(|| renamed(&card.name));
            new.and_then(|new| cards.resolve(new))
                .map_or_else(|| card.clone(), |found| cards.pin(found.row))
        };
        for old in self.store.decks(Some(&game.id))? {
            let mut deck = Deck { lines: Vec::new(), ..old.clone() };
            old.lines
                .iter()
                .try_for_each(|line| deck.add(&line.section, follow(&line.card), line.quantity))?;
            for placed in &mut deck.lineup {
                placed.card = follow(&CardRef::named(&placed.card)).name;
            }
            self.store.save_deck(&deck, Some(&old))?;
        }
        self.store
            .wants(&game.id)?
            .iter()
            .filter_map(|(name, quantity)| Some((name, renamed(name)?, *quantity)))
            .try_for_each(|(old, new, quantity)| {
                self.store
                    .set_want(&game.id, old, 0)
                    .and_then(|()| self.store.set_want(&game.id, &new.name, quantity))
            })
    }
}
