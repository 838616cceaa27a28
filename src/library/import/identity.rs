//! Whether an import is a version of a game that is stored, or a different game.

use std::collections::HashSet;

use crate::exchange::catalogue::Imported;
use crate::library::Imports;
use crate::model::{Game, GameId, Result, Role, bail, fold};

/// By what they say of themselves.
pub(super) fn claim_to_be_one_game(stored: &Game, incoming: &Game) -> bool {
    let agree = |one: &Option<String>, other| one.is_some() && one == other;
    agree(&stored.octgn_id, &incoming.octgn_id)
        || agree(&stored.lackey_id, &incoming.lackey_id)
        || stored.name.is(&fold(&incoming.name.en))
}

/// Whether most of the fields that the incoming cards use are new to the game.
fn has_other_fields(stored: &Game, imported: &Imported) -> bool {
    /// A new set may well bring a field or two.
    const FEW: usize = 2;
    let is_used = |id: &str| imported.cards.iter().any(|card| !card.get(id).is_empty());
    let fields = imported.game.fields.iter();
    // Nearly every game has these, so they show nothing.
    let telling =
        fields.filter(|field| !matches!(field.role, Some(Role::Type | Role::Text | Role::Rarity)));
    let (known, new): (Vec<_>, Vec<_>) = telling
        .filter(|field| is_used(&field.id))
        .partition(|field| stored.field(&field.id).is_some());
    new.len() > FEW && new.len() > known.len()
}

impl Imports<'_> {
    pub(super) fn require_same_game(&self, id: &GameId, imported: &Imported) -> Result<()> {
        let Some((stored, base)) = self.library.store.game(id)? else { return Ok(()) };
        let incoming = &imported.game;
        if [Some(&stored), base.as_ref()]
            .into_iter()
            .flatten()
            .any(|known| claim_to_be_one_game(known, incoming))
        {
            return Ok(());
        }
        let cards = self.library.catalogue(id)?;
        let ours: HashSet<_> = cards.rows().map(|row| fold(cards.printed_name(row))).collect();
        let theirs: HashSet<_> =
            imported.cards.iter().map(|card| fold(card.printed_name())).collect();
        let shared = theirs.iter().filter(|name| ours.contains(name.as_str())).count();
        if shared * 2 >= ours.len().min(theirs.len())
            && (!theirs.is_empty() || incoming.id == *id || ours.is_empty())
        {
            return Ok(());
        }
        // A bare table of other cards may be a new set.
        let names_its_game =
            imported.is_pack || incoming.lackey_id.is_some() || incoming.octgn_id.is_some();
        if names_its_game || !ours.is_empty() && has_other_fields(&stored, imported) {
            bail!("import.different-game", incoming = &incoming.name, stored = &stored.name);
        }
        Ok(())
    }
}
