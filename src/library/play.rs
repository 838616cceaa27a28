//! Dealing and playing with stored decks.

use super::{FinishedGame, MatchId, MatchResult, Play, UnfinishedGame};
use crate::games;
use crate::host::{MatchSave, MatchSetup};
use crate::model::{Deck, GameId, Result, SectionRef, Text, error, msg};
use crate::referee::{Dealer, Opponent, Options, Player, Replay, Seat, Setup};

/// Who plays whom, and how often.
#[derive(Debug, Clone, PartialEq)]
pub struct Matchup {
    pub deck: String,
    /// The goldfish, if not given.
    pub against: Option<String>,
    pub players: [Player; 2],
    pub games: u64,
    pub seed: u64,
    /// Options for this matchup only, over the saved ones.
    pub options: Vec<(String, String)>,
}

impl Matchup {
    /// One game between a person and the goldfish.
    pub fn against_goldfish(deck: &str) -> Self {
        Self {
            deck: deck.into(),
            against: None,
            players: [Player::Person, Player::Greedy],
            games: 1,
            seed: super::fresh_seed(),
            options: Vec::new(),
        }
    }
}

impl From<&UnfinishedGame> for Text {
    fn from(game: &UnfinishedGame) -> Self {
        let against = game.against.as_ref().map_or_else(|| msg!("table.the-goldfish"), Self::from);
        msg!("table.unfinished", deck = &game.deck, against = against, n = game.moves)
    }
}

impl From<&FinishedGame> for Text {
    fn from(game: &FinishedGame) -> Self {
        let against = game.against.as_ref().map_or_else(|| msg!("table.the-goldfish"), Self::from);
        msg!("table.finished", deck = &game.deck, against = against, result = game.result)
    }
}

impl Play<'_> {
    pub fn dealer(
        &self,
        name: &str,
        seat: Option<&str>,
        section: Option<SectionRef<'_>>,
    ) -> Result<Dealer> {
        let deck = self.library.decks().named(name)?;
        let section = section.map(|SectionRef(typed)| typed);
        Dealer::new(&deck, &*self.library.catalogue(&deck.game)?, seat, section)
    }

    pub fn options(&self, game: &GameId) -> Result<Options> {
        self.library.settings().get(&format!("options:{game}"))
    }

    fn options_with(&self, game: &GameId, changes: &[(String, String)]) -> Result<Options> {
        let ruleset = games::require_ruleset(&self.library.games().get(game)?)?;
        let specs = &ruleset.description().options;
        let mut options = self.options(game)?;

        for (id, value) in changes {
            options.set(specs, id, value)?;
        }
        Ok(options)
    }

    pub fn set_options(&self, game: &GameId, changes: &[(String, String)]) -> Result<()> {
        self.library.settings().set(&format!("options:{game}"), &self.options_with(game, changes)?)
    }

    pub fn setup(&self, matchup: &Matchup) -> Result<Setup> {
        self.library.store.snapshot(|| {
            let deck = self.library.decks().legal(self.library.decks().id_of(&matchup.deck)?)?;
            let other = matchup
                .against
                .as_deref()
                .map(|name| self.library.decks().legal(self.library.decks().id_of(name)?))
                .transpose()?;
            Setup::new(
                &deck,
                other.as_ref().map_or(Opponent::Goldfish, Opponent::Deck),
                self.options_with(&deck.deck().game, &matchup.options)?,
            )
        })
    }

    /// Refuses a deck that no referee would take: an illegal one, or one with unknown values.
    pub fn require_playable(&self, deck: &str) -> Result<()> {
        let setup = self.setup(&Matchup::against_goldfish(deck))?;
        games::require_ruleset(&setup.game)?.arena(&setup).map(drop)
    }

    /// Why the game's referee would refuse a deck, though it is legal.
    pub fn unplayable(&self, deck: &Deck) -> Result<Option<Text>> {
        let is_refereed = games::ruleset(&self.library.catalogue(&deck.game)?.game).is_some();
        if !is_refereed || !self.library.decks().check(deck, None)?.status.passes() {
            return Ok(None);
        }
        Ok(self.require_playable(&deck.name).err().map(|error| error.text()))
    }

    pub fn match_setup(&self, matchup: &Matchup, first: Option<Seat>) -> Result<MatchSetup> {
        let players = if matchup.against.is_some() {
            matchup.players
        } else {
            [matchup.players[0], Player::Greedy]
        };
        let setup = Setup {
            by_hand: players.map(|player| player == Player::Person),
            ..self.setup(matchup)?
        };
        Ok(MatchSetup { setup, players, first, seed: matchup.seed })
    }

    /// The games that were left before their end, the one played last first.
    pub fn unfinished_games(&self, game: Option<&GameId>) -> Result<Vec<UnfinishedGame>> {
        self.library.store.unfinished_games(game)
    }

    pub fn unfinished_replay(&self, token: MatchId) -> Result<Replay> {
        self.library.store.unfinished_replay(token)?.ok_or_else(|| error!("table.nothing-saved"))
    }

    /// The latest comes first.
    pub fn finished_games(&self, game: Option<&GameId>) -> Result<Vec<FinishedGame>> {
        self.library.store.finished_games(game)
    }

    pub fn finished_replay(&self, token: MatchId) -> Result<Replay> {
        self.library.store.finished_replay(token)?.ok_or_else(|| error!("table.nothing-saved"))
    }

    /// A take-back can make a finished game unfinished again.
    pub fn save_match(&self, id: MatchId, save: &MatchSave) -> Result<()> {
        self.library.store.write_without_undo(|tx| {
            tx.drop_finished(id)?;
            match save {
                MatchSave::Unfinished(replay) => tx.keep_unfinished(id, replay),
                MatchSave::Finished(replay, outcome) => {
                    tx.drop_unfinished(id)?;
                    let seat =
                        if replay.players[Seat::A] == Player::Person { Seat::A } else { Seat::B };
                    tx.keep_finished(id, replay, *outcome, seat)
                }
            }
        })
    }

    pub fn delete_match(&self, id: MatchId) -> Result<()> {
        self.library.store.write_without_undo(|tx| {
            tx.drop_finished(id).and(tx.drop_unfinished(id)).and(tx.drop_online(id))
        })
    }
}

/// A deck's wins, draws and losses against other decks. None if it has played none.
pub fn record_of(deck: &str, games: &[FinishedGame]) -> Option<Text> {
    let own = games.iter().filter(|game| game.deck == deck && game.against.is_some());
    let count = |result| own.clone().filter(|game| game.result == result).count();
    own.clone().next()?;
    Some(msg!(
        "table.record",
        wins = count(MatchResult::Win),
        draws = count(MatchResult::Draw),
        losses = count(MatchResult::Loss)
    ))
}
