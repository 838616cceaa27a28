//! Games that are over: the list of them, and the review of one.

use super::json::play::{FinishedJson, MistakeJson, ReviewJson};
use super::reply::{Output, Reply, aligned};
use crate::games;
use crate::host::Mistake;
use crate::library::{FinishedGame, Library, local_time, record_of};
use crate::model::{GameId, Result, Text, error, tr};
use crate::referee::Replay;

#[derive(clap::Args)]
pub struct FinishedFlags {
    game: Option<GameId>,
    #[arg(long, value_name = "N", help = tr!("cli.finished-replay"))]
    replay: Option<i64>,
    #[arg(long, value_name = "N", conflicts_with = "replay", help = tr!("cli.delete-finished"))]
    delete: Option<i64>,
    #[command(flatten)]
    output: Output,
}

impl FinishedFlags {
    pub fn run(self, library: &Library) -> Result<Reply> {
        self.game.as_ref().map(|id| library.games().get(id)).transpose()?;
        let games = library.play().finished_games(self.game.as_ref())?;
        let numbered = |number| {
            games
                .iter()
                .find(|game| game.number == number)
                .ok_or_else(|| error!("table.no-such-finished", number = number))
        };
        if let Some(game) = self.delete.map(numbered).transpose()? {
            library.play().delete_match(game.token)?;
            return Ok(Reply::done(tr!("table.dropped", game = game)));
        }
        match self.replay.map(numbered).transpose()? {
            Some(game) => self.output.send(
                library,
                "json",
                library.play().finished_replay(game.token)?.to_json(),
            ),
            None if self.output.is_given() => Err(error!("table.which-finished")),
            None => Ok(listing(&games)),
        }
    }
}

fn listing(games: &[FinishedGame]) -> Reply {
    let json = games.iter().map(|game| FinishedJson {
        number: game.number,
        deck: &game.deck,
        against: game.against.as_deref(),
        result: game.result.id(),
        saved_at: game.saved_at.to_string(),
    });
    let row = |game: &FinishedGame| {
        [game.number.to_string(), local_time(game.saved_at), Text::from(game).to_string()]
    };
    let mut lines = aligned(&games.iter().map(row).collect::<Vec<_>>());
    let decks: std::collections::BTreeSet<_> = games.iter().map(|game| &game.deck).collect();
    lines.extend(
        decks.into_iter().filter_map(|deck| Some(format!("{deck}: {}", record_of(deck, games)?))),
    );
    Reply::new(json.collect::<Vec<_>>(), lines)
}

pub fn review(replay: &Replay) -> Result<Reply> {
    let mistakes = games::verify(replay)?.review();
    let json = |mistake: &Mistake| MistakeJson {
        number: mistake.after + 1,
        seat: mistake.seat,
        played: mistake.played.label.to_string(),
        better: mistake.better.label.to_string(),
        loss: mistake.loss(),
    };
    let mut lines: Vec<_> =
        mistakes.iter().map(|mistake| Text::from(mistake).to_string()).collect();
    if lines.is_empty() {
        lines.push(tr!("table.no-mistakes"));
    }
    Ok(Reply::new(ReviewJson { mistakes: mistakes.iter().map(json).collect() }, lines))
}
