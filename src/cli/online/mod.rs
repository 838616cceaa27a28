//! `shoebox host` and `shoebox join`: games with people at other computers.

mod talk;

use std::io::Write;
use std::path::{Path, PathBuf};

use super::json::play::{OnlineGameJson, OnlineOutcomeJson};
use super::lab::BOTS;
use super::one_of;
use super::reply::{Force, Reply, aligned, note};
use super::terminal::Terminal;
use crate::export::Exports;
use crate::library::{Library, MatchId, OnlineGame, local_time};
use crate::model::{Error, Result, bail, error, tr};
use crate::net::{Listen, Relay};
use crate::online::{
    HostPlan, Invitation, Invitations, JoinPlan, OnlineSettings, Profile, Role, contacts_of_host,
};
use crate::referee::Player;
use talk::OnlineTerminal;

#[derive(clap::Subcommand)]
pub enum OnlineCommand {
    #[command(about = tr!("cli.host"))]
    Host {
        #[arg(required_unless_present = "resume")]
        deck: Option<String>,
        #[arg(long, conflicts_with = "bot", help = tr!("cli.host-table"))]
        table: bool,
        #[arg(long, value_name = "N", requires = "table", help = tr!("cli.host-seats"))]
        seats: Option<usize>,
        #[arg(long, value_name = "public|URL", help = tr!("cli.host-relay"))]
        relay: Option<Relay>,
        #[arg(long, value_name = "FILE", help = tr!("cli.host-invitation"))]
        invitation: Option<PathBuf>,
        #[arg(long, help = tr!("online.lend"))]
        lend: bool,
        #[arg(long, help = tr!("cli.host-resume"))]
        resume: bool,
        #[arg(long, value_name = "N", requires = "resume", help = tr!("cli.which-online"))]
        number: Option<i64>,
        #[command(flatten)]
        seat: SeatFlags,
    },
    #[command(about = tr!("cli.join"))]
    Join {
        #[arg(help = tr!("cli.of-invitation"))]
        invitation: String,
        #[arg(help = tr!("cli.of-guest-deck"))]
        deck: Option<String>,
        #[arg(long, conflicts_with_all = ["deck", "bot"], help = tr!("cli.join-watch"))]
        watch: bool,
        #[command(flatten)]
        seat: SeatFlags,
    },
    #[command(about = tr!("cli.online-games"))]
    Online {
        #[arg(long, value_name = "N", help = tr!("cli.delete-unfinished"))]
        delete: Option<i64>,
    },
}

#[derive(clap::Args)]
pub struct SeatFlags {
    #[arg(long, value_name = "ADDRESS", help = tr!("cli.listen"))]
    listen: Option<Listen>,
    #[arg(long, value_parser = one_of(BOTS), help = tr!("cli.online-bot"))]
    bot: Option<Player>,
    #[arg(long, help = tr!("cli.online-name"))]
    name: Option<String>,
    #[arg(long, help = tr!("play.stop-always"))]
    stop_always: bool,
    #[arg(long, value_name = "FILE", help = tr!("cli.save-replay"))]
    save: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl SeatFlags {
    fn profile(&self, library: &Library) -> Result<Profile> {
        let name = self
            .name
            .clone()
            .map_or_else(|| OnlineSettings::load(library).map(|settings| settings.name), Ok)?;
        Ok(Profile { name, bot: self.bot, stops_always: self.stop_always })
    }

    fn play(self, library: &Library, id: MatchId, talk: OnlineTerminal) -> Result<Reply> {
        let ending = talk.run(library.path(), id)?;
        if let Some((path, replay)) =
            self.save.zip(ending.as_ref().and_then(|ending| ending.replay.as_ref()))
        {
            Exports::new(library).write_file(
                &self.force.at(path),
                "json",
                replay.to_json().as_bytes(),
            )?;
        }
        let verified =
            ending.as_ref().and_then(|ending| ending.verdict.as_ref()).map(Result::is_ok);
        let json = OnlineOutcomeJson {
            over: ending.is_some(),
            winner: ending.as_ref().and_then(|ending| ending.outcome.winner),
            moves: ending.as_ref().map(|ending| ending.moves),
            shuffle_verified: verified,
        };
        Ok(Reply::verbatim(json, String::new()).answering(verified != Some(false)))
    }
}

fn numbered(games: Vec<OnlineGame>, number: i64) -> Result<OnlineGame> {
    games
        .into_iter()
        .find(|game| game.number == number)
        .ok_or_else(|| error!("table.no-such-unfinished", number = number))
}

/// The hosted game with this number, or else the last that was played.
fn to_resume(library: &Library, number: Option<i64>) -> Result<MatchId> {
    let mut games = library.play().online_games()?;
    games.retain(|game| game.invitation.is_none());
    let game = match number {
        Some(number) => numbered(games, number)?,
        None => games.into_iter().next().ok_or_else(|| error!("table.nothing-saved"))?,
    };
    Ok(game.token)
}

/// Only an earlier invitation is replaced.
fn require_replaceable(library: &Library, path: &Path) -> Result<()> {
    let old = path.exists().then(|| library.read_source(path)).transpose()?;
    if old.is_some_and(|old| {
        !old.bytes.is_empty() && !Invitation::is_in(&String::from_utf8_lossy(&old.bytes))
    }) {
        return Err(error!("online.not-an-invitation").in_file(&path.display().to_string()));
    }
    Ok(())
}

/// One for each seat, a line each. The file appears whole, and only its owner can read it.
fn write_invitations(path: &Path, invitations: &Invitations) -> Result<()> {
    let write = || {
        let mut file =
            tempfile::NamedTempFile::new_in(std::path::absolute(path)?.parent().unwrap_or(path))?;
        invitations.seats.iter().try_for_each(|invitation| writeln!(file, "{invitation}"))?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|cause| Error::io(path, &cause))
}

fn list(library: &Library, delete: Option<i64>) -> Result<Reply> {
    let games = library.play().online_games()?;
    if let Some(number) = delete {
        let game = numbered(games, number)?;
        return library
            .play()
            .delete_match(game.token)
            .map(|()| Reply::done(tr!("table.dropped", game = &game.title)));
    }
    let json = games.iter().map(|game| OnlineGameJson {
        number: game.number,
        title: game.title.to_string(),
        hosted: game.invitation.is_none(),
        over: game.is_over,
        saved_at: game.saved_at.to_string(),
    });
    let rows: Vec<_> = games
        .iter()
        .map(|game| [game.number.to_string(), local_time(game.saved_at), game.title.to_string()])
        .collect();
    Ok(Reply::new(json.collect::<Vec<_>>(), aligned(&rows)))
}

impl OnlineCommand {
    pub fn run(self, library: &Library, terminal: Terminal) -> Result<Reply> {
        match self {
            Self::Online { delete } => list(library, delete),
            Self::Host { deck, table, seats, relay, invitation, lend, resume, number, seat } => {
                if let Some(path) = &invitation {
                    require_replaceable(library, path)?;
                }
                let id = match deck.filter(|_| !resume) {
                    None => to_resume(library, number)?,
                    Some(deck) => {
                        note(contacts_of_host(relay.as_ref()));
                        let table = table.then(|| seats.unwrap_or(2));
                        HostPlan {
                            deck,
                            table,
                            profile: seat.profile(library)?,
                            listen: seat.listen.unwrap_or_default(),
                            relay,
                            lends_decks: lend,
                        }
                        .store(library)?
                    }
                };
                seat.play(library, id, OnlineTerminal::new(terminal, None, invitation))
            }
            Self::Join { invitation, deck, watch, seat } => {
                let path = Path::new(&invitation);
                let text = if !Invitation::is_in(&invitation) && path.is_file() {
                    String::from_utf8_lossy(&library.read_source(path)?.bytes).into_owned()
                } else {
                    invitation
                };
                let mut invitation = Invitation::find(&text)?;
                if watch {
                    invitation.role = Role::Spectator;
                }
                note(invitation.contacts());
                if terminal.is_interactive() && !terminal.confirms(tr!("cli.connect-now"))? {
                    bail!("lab.cancelled");
                }
                let id =
                    JoinPlan { invitation, profile: seat.profile(library)?, listen: seat.listen }
                        .store(library)?;
                seat.play(library, id, OnlineTerminal::new(terminal, deck, None))
            }
        }
    }
}
