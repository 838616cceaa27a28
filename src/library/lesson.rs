//! The guided first game.

use std::sync::Arc;

use super::Library;
use crate::exchange::catalogue::pack::BuiltIn;
use crate::exchange::{Hints, Notes, deck};
use crate::games::require_ruleset;
use crate::host::MatchSetup;
use crate::model::GameId;
use crate::model::{Catalogue, Deck, Result, error};
use crate::referee::{Opponent, Options, Player, Seat, Setup};
use crate::rules::Rulebook;

pub fn first_game(library: &Library, game: &GameId) -> Result<MatchSetup> {
    let (cards, decks) = match BuiltIn::all().find(|pack| pack.id() == game.as_str()) {
        Some(pack) => as_built_in(pack)?,
        None => (library.catalogue(game)?, library.decks().all(Some(game))?),
    };
    let lesson = require_ruleset(&cards.game)?
        .description()
        .lesson
        .clone()
        .ok_or_else(|| error!("lesson.none"))?;
    let book = Rulebook::of(&cards)?;
    let [own, other] = lesson.decks.map(|name| {
        let deck = decks.iter().find(|deck| deck.name == name);
        book.format(None)?
            .admit(deck.ok_or_else(|| error!("lesson.no-deck", deck = &name))?, &cards)
    });
    Ok(MatchSetup {
        setup: Setup::new(&own?, Opponent::Deck(&other?), Options::default())?,
        players: [Player::Person, Player::Greedy],
        first: Some(Seat::A),
        seed: lesson.seed,
    })
}

/// The pack's own cards and decks, whatever the user has made of theirs.
fn as_built_in(pack: BuiltIn) -> Result<(Arc<Catalogue>, Vec<Deck>)> {
    let pack = pack.read(&mut Notes::default())?;
    let cards = Arc::new(Catalogue::of_cards(pack.game.into(), &pack.cards));
    let read = |source| deck::read(source, &cards, &Hints::default(), &mut Notes::default());
    let decks = pack.decks.iter().map(read).collect::<Result<_>>()?;
    Ok((cards, decks))
}
