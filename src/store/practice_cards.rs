//! Keeping invented practice cards apart from real ones. Where both have a name, the real card keeps it.

use super::{GAME, Store, StoredPrinting, Transaction, to_json};
use crate::model::{
    Card, CardId, CardRef, Deck, DeckLine, Game, Link, Renamed, Result, Role, WantedCard, fold,
    practice_name,
};

impl Store {
    /// The practice cards that have a real card's name, or one of its other names.
    pub fn practice_namesakes(&self, game: &Game) -> Result<Vec<CardId>> {
        if !game.has_practice_cards() {
            return Ok(Vec::new());
        }
        let sets = game.sets.iter().filter(|set| set.unofficial).map(|set| &set.code);
        let sql = format!(
            "WITH practice_set AS (SELECT value FROM json_each(?2))
            SELECT DISTINCT card.id FROM printing JOIN card ON card.id = card_id
            WHERE printing.game_id = {GAME} AND set_code IN practice_set AND NOT removed AND (
                EXISTS (
                    SELECT 1 FROM card AS namesake JOIN printing AS real ON real.card_id = namesake.id
                    WHERE namesake.game_id = card.game_id AND namesake.key = card.key
                        AND real.set_code NOT IN practice_set AND NOT real.removed
                ) OR card.key IN (
                    SELECT value FROM printing AS real INDEXED BY printing_by_alias, json_each(other_names)
                    WHERE real.game_id = {GAME} AND other_names IS NOT NULL
                        AND real.set_code NOT IN practice_set AND NOT real.removed
                )
            )"
        );
        let sets = to_json(&sets.collect::<Vec<_>>());
        self.list(&sql, (&game.id, sets), |row| Ok(CardId(row.get(0)?)))
    }

    /// Whether a deck was made with this practice card among others, as a copy of a starter is.
    fn began_with_practice_cards(&self, deck: &Deck, game: &Game, card: CardId) -> Result<bool> {
        let Some(first) = self.deck_versions(deck.id)?.into_iter().next() else { return Ok(false) };
        let wanted: Vec<_> = first.lines.iter().map(|line| line.card.clone()).collect();
        let cards = self.catalogue_near(game.clone(), &wanted)?;
        let rows = first.lines.iter().filter_map(|line| line.row(&cards));
        let (same, others): (Vec<_>, Vec<_>) = rows.partition(|&row| cards.card_id(row) == card);
        Ok(!same.is_empty() && others.iter().any(|&row| cards.is_unofficial(row)))
    }
}

impl Transaction<'_> {
    /// Renames each practice card that has a real card's name, and parts the two if they are one.
    pub fn rename_practice_namesakes(&self, game: &Game) -> Result<Vec<Renamed>> {
        let mut renamed = Vec::new();
        for card in self.practice_namesakes(game)? {
            let (practice, real): (Vec<_>, Vec<_>) = self
                .printings_of(card)?
                .into_iter()
                .partition(|printing| game.is_unofficial(&printing.card.set));
            let referrers = if real.is_empty() { None } else { Some(self.referrers(game, card)?) };
            self.place(game, &real.iter().collect::<Vec<_>>())?;
            let practice: Vec<_> =
                practice.iter().map(|old| with_practice_name(game, old)).collect();
            renamed.extend(self.save_printings(game, &practice)?);
            if let Some(referrers) = referrers
                && let Some(real) = real.first()
            {
                self.refer_to_real_card(game, card, real, referrers)?;
            }
        }
        Ok(renamed)
    }

    /// What asked for a merged card by its name, and will have meant the real one.
    fn referrers(&self, game: &Game, card: CardId) -> Result<Referrers> {
        let is_by_name = |line: &DeckLine| line.card.link == Some(Link::Card(card));
        let mut decks = Vec::new();
        for deck in self.decks(Some(&game.id))? {
            if !deck.sample
                && deck.lines.iter().any(is_by_name)
                && !self.began_with_practice_cards(&deck, game, card)?
            {
                decks.push(deck);
            }
        }
        let wanted =
            self.wants(&game.id)?.into_iter().find(|want| want.card.link == Some(Link::Card(card)));
        Ok(Referrers { decks, wanted })
    }

    fn refer_to_real_card(
        &self,
        game: &Game,
        practice: CardId,
        real: &StoredPrinting,
        referrers: Referrers,
    ) -> Result<()> {
        let link = self.printing(real.id)?.map(|placed| Link::Card(placed.card_id));
        let real = CardRef { link, ..CardRef::named(&real.card.name) };
        for deck in &referrers.decks {
            self.rewrite_cards(deck, |card| match card.link {
                Some(Link::Card(id)) if id == practice => {
                    CardRef { link, name: real.name.clone(), ..card.clone() }
                }
                _ => card.clone(),
            })?;
        }
        if let Some(want) = referrers.wanted {
            let practice = CardRef::named(&practice_name(&real.name));
            self.set_wants(
                &game.id,
                &[WantedCard::new(practice, 0), WantedCard { card: real, ..want }],
            )?;
        }
        Ok(())
    }
}

struct Referrers {
    decks: Vec<Deck>,
    wanted: Option<WantedCard>,
}

/// The old name stays as an alias, by which a list that gives the set still finds it.
fn with_practice_name(game: &Game, old: &StoredPrinting) -> StoredPrinting {
    let mut card = Card { name: practice_name(&old.card.name), ..old.card.clone() };
    if let Some(field) = game.field_with(Role::Aliases) {
        let aliases = old.card.get(&field.id);
        if aliases.split('|').all(|alias| fold(alias) != fold(&old.card.name)) {
            card.set_field(
                &field.id,
                format!("{aliases}|{}", old.card.name).trim_start_matches('|'),
            );
        }
    }
    old.edited(card)
}
