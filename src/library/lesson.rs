//! The guided first game. It is played with a pack's own cards and decks, whatever the user has made of theirs.

use std::sync::Arc;

use crate::exchange::catalogue::pack::BuiltIn;
use crate::exchange::{Hints, Notes, deck};
use crate::games::require_ruleset;
use crate::host::MatchSetup;
use crate::model::GameId;
use crate::model::{Catalogue, Deck, Result, error};
use crate::referee::{Opponent, Options, Player, Seat, Setup};
use crate::rules::Rulebook;

pub fn first_game(game: &GameId) -> Result<MatchSetup> {
    let none = || error!("lesson.none");
    let pack = BuiltIn::all().find(|pack| pack.id() == game.as_str()).ok_or_else(none)?;
    let pack = pack.read(&mut Notes::default())?;
    let lesson = require_ruleset(&pack.game)?.description().lesson.clone().ok_or_else(none)?;
    let cards = Arc::new(Catalogue::of_cards(pack.game.into(), &pack.cards));
    let read = |source| deck::read(source, &cards, &Hints::default(), &mut Notes::default());
    let decks = pack.decks.iter().map(read).collect::<Result<Vec<Deck>>>()?;
    let book = Rulebook::of(&cards)?;
    let [own, other] = lesson.decks.map(|name| {
        book.format(None)?
            .admit(decks.iter().find(|deck| deck.name == name).ok_or_else(none)?, &cards)
    });
    Ok(MatchSetup {
        setup: Setup::new(&own?, Opponent::Deck(&other?), Options::default())?,
        players: [Player::Person, Player::Greedy],
        first: Some(Seat::A),
        seed: lesson.seed,
    })
}
