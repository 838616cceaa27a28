//! Refereed games in a terminal.

use std::path::PathBuf;

use super::json::play::{OutcomeJson, ReplayJson, UnfinishedJson};
use super::lab::{BOTS, MatchFlags, seed_line};
use super::one_of;
use super::reply::{Force, Reply, aligned, note};
use super::terminal::Terminal;
use crate::exchange::Source;
use crate::export::Exports;
use crate::games;
use crate::host::{
    Intent, LogLine, MatchHost, MatchOptions, ReplayPlayer, Request, SeatState, SeatView, Update,
};
use crate::library::{Library, MatchId, UnfinishedGame, local_time};
use crate::model::{GameId, Result, Text, error, tr};
use crate::referee::{Player, Replay, Seat};

#[derive(clap::Subcommand)]
pub enum PlayCommand {
    #[command(about = tr!("cli.play"))]
    Play {
        deck: String,
        #[arg(long, value_name = "DECK", help = tr!("cli.against"))]
        against: Option<String>,
        #[arg(long, default_value = "greedy", value_parser = one_of([&BOTS[..], &[("person", Player::Person)]].concat()))]
        bot: Player,
        #[arg(long, value_name = "S")]
        seat: Option<String>,
        #[arg(long, conflicts_with_all = ["against", "bot", "seat", "seed", "options"], help = tr!("cli.resume"))]
        resume: bool,
        #[arg(long, value_name = "N", requires = "resume", help = tr!("cli.which-unfinished"))]
        number: Option<i64>,
        #[arg(long, value_name = "FILE", help = tr!("cli.save-replay"))]
        save: Option<PathBuf>,
        #[arg(long, help = tr!("play.stop-always"))]
        stop_always: bool,
        #[command(flatten)]
        force: Force,
        #[command(flatten)]
        table: MatchFlags,
    },
    #[command(about = tr!("cli.play-scene"))]
    Scene {
        game: GameId,
        #[arg(help = tr!("cli.of-scenes"))]
        path: Option<PathBuf>,
        #[arg(long, value_name = "WORDS", default_value = "", hide_default_value = true, help = tr!("cli.scene-title"))]
        title: String,
        #[arg(long, default_value = "greedy", value_parser = one_of([&BOTS[..], &[("person", Player::Person)]].concat()))]
        bot: Player,
    },
    #[command(about = tr!("cli.unfinished"))]
    Unfinished {
        game: Option<GameId>,
        #[arg(long, value_name = "N", help = tr!("cli.delete-unfinished"))]
        delete: Option<i64>,
    },
    #[command(about = tr!("cli.finished"))]
    Finished(super::finished::FinishedFlags),
    #[command(about = tr!("cli.replay"))]
    Replay {
        file: PathBuf,
        #[arg(long, help = tr!("cli.step"))]
        step: bool,
        #[arg(long, conflicts_with = "step", help = tr!("cli.review"))]
        review: bool,
    },
}

pub fn log_line(line: &LogLine) -> String {
    format!("[{}] {}", line.rule, line.text)
}

/// What a person has typed at a prompt.
#[derive(Debug, PartialEq)]
enum TypedCommand {
    Quit,
    Hint,
    Send(Intent),
    /// A move that loses the game at once.
    Fatal(Intent),
}

fn read_command(typed: Option<&str>, view: &SeatView) -> TypedCommand {
    let typed = match typed {
        None | Some("quit" | "q") => return TypedCommand::Quit,
        Some("hint") => return TypedCommand::Hint,
        Some("back") => return TypedCommand::Send(Intent::TakeBack),
        Some("cancel") => return TypedCommand::Send(Intent::Cancel),
        Some(typed) => typed,
    };
    let numbered =
        typed.parse::<usize>().ok().and_then(|number| view.offers.get(number.checked_sub(1)?));
    match numbered.or_else(|| view.offers.iter().find(|offer| offer.notation == typed)) {
        Some(offer) if offer.is_fatal() => {
            TypedCommand::Fatal(Intent::Move(offer.notation.clone()))
        }
        Some(offer) => TypedCommand::Send(Intent::Move(offer.notation.clone())),
        None => TypedCommand::Send(Intent::Move(typed.into())),
    }
}

/// A numbered line for each.
pub fn moves_of(view: &SeatView) -> impl Iterator<Item = String> {
    view.offers.iter().zip(1..).map(|(offer, number)| {
        let warning =
            if offer.is_fatal() { format!("  ({})", tr!("play.fatal")) } else { String::new() };
        format!("{number:4}  {}{warning}", offer.label)
    })
}

/// Shows a person the table and the moves, and reads the answer.
fn ask_for_command(view: &SeatView, terminal: Terminal) -> Result<TypedCommand> {
    terminal.say([""])?;
    terminal.say(view.picture.iter().chain(&view.prompt))?;
    terminal.say(moves_of(view))?;
    if view.is_midway {
        terminal.say([tr!("cli.may-cancel")])?;
    }
    Ok(read_command(terminal.ask(tr!("cli.play-help"))?.as_deref(), view))
}

/// What the person at the terminal wants next, or none to leave.
fn next_intent(host: &MatchHost, state: &SeatState, terminal: Terminal) -> Result<Option<Intent>> {
    if let Some(seat) = state.handing_over {
        terminal.hand_over(state.info.names[seat].clone())?;
        return Ok(Some(Intent::Reveal));
    }
    let Some(view) = &state.view else { return Ok(None) };
    if !view.pause.is_empty() {
        // The log has told it, and stays in sight.
        return Ok(Some(Intent::Continue));
    }
    match &view.offers[..] {
        [] => return Ok(None),
        // Piped input answers only real choices.
        [only] if view.is_midway && !terminal.is_interactive() => {
            return Ok(Some(Intent::Move(only.notation.clone())));
        }
        _ => {}
    }
    loop {
        match ask_for_command(view, terminal)? {
            TypedCommand::Quit => {
                terminal.say([tr!("cli.saved")])?;
                return Ok(None);
            }
            TypedCommand::Hint => {
                let Some(hint) = host.hint(view.seat).and_then(|hint| hint()) else { continue };
                let at = view.offers.iter().position(|offer| offer.notation == hint.best.notation);
                let what = format!("{} {}", at.unwrap_or(0) + 1, hint.best.label);
                terminal.say([tr!("table.hint", what = what)])?;
                terminal.say(hint.reasons())?;
            }

            TypedCommand::Fatal(_)
                if terminal.is_interactive() && !terminal.confirms(tr!("cli.lose-anyway"))? => {}
            TypedCommand::Send(intent) | TypedCommand::Fatal(intent) => return Ok(Some(intent)),
        }
    }
}

/// Passes requests and updates until the game is over or the person leaves.
fn play(library: &Library, id: MatchId, host: &mut MatchHost, terminal: Terminal) -> Result<()> {
    let mut state = SeatState::new(host.info());
    loop {
        host.run_bots();
        if let Some(save) = host.take_save() {
            library.play().save_match(id, &save)?;
        }
        for update in host.take_updates(host.viewer()) {
            let is_position = matches!(update, Update::Position { .. });
            state.apply(update);
            if is_position {
                terminal.say(state.new_lines().iter().map(log_line))?;
            }
            terminal.say(&state.refusal)?;
        }
        let Some(intent) = next_intent(host, &state, terminal)? else { return Ok(()) };
        host.handle(Request { seat: host.viewer(), intent });
    }
}

/// Shows a replay position by position. Gives how many lines of its log were shown.
fn step_through(mut player: ReplayPlayer, terminal: Terminal) -> Result<usize> {
    let mut state = SeatState::new(player.info());
    for moves in 1..=player.length() {
        state.apply(player.seek(moves)?);
        if let Some(view) = &state.view
            && !state.new_lines().is_empty()
        {
            terminal.say(&view.picture)?;
            terminal.say(state.new_lines().iter().map(log_line))?;
            if terminal.ask("[Enter]")?.is_none_or(|typed| typed.starts_with('q')) {
                break;
            }
        }
    }
    Ok(state.log.len())
}

fn read_replay(file: &std::path::Path) -> Result<Replay> {
    let source = Source::read(file)?;
    Replay::read(&String::from_utf8_lossy(&source.bytes))
        .map_err(|error| error.in_file(&source.name))
}

fn replay(replay: &Replay, step: bool, terminal: Terminal) -> Result<Reply> {
    let game = games::verify(replay).inspect_err(|error| note(error)).ok();
    let verified = game.is_some();
    let log: Vec<_> = replay.log.iter().map(|entry| log_line(&entry.into())).collect();
    let outcome = game.as_ref().map(OutcomeJson::of);
    let shown = match game {
        Some(game) if step => step_through(ReplayPlayer::new(game), terminal)?,
        _ => 0,
    };
    let rest = log.get(shown..).unwrap_or_default().to_vec();
    Ok(Reply::new(ReplayJson { outcome, verified, log }, rest).answering(verified))
}

fn numbered(games: &[UnfinishedGame], number: i64) -> Result<&UnfinishedGame> {
    games
        .iter()
        .find(|game| game.number == number)
        .ok_or_else(|| error!("table.no-such-unfinished", number = number))
}

/// The game with this number, else the last that was played with this deck, else the last of its card game.
fn to_resume(library: &Library, deck: &str, number: Option<i64>) -> Result<MatchId> {
    let deck = library.decks().named(deck)?;
    let games = library.play().unfinished_games(Some(&deck.game))?;
    let last = || {
        games
            .iter()
            .find(|game| game.deck == deck.name)
            .or(games.first())
            .ok_or_else(|| error!("table.nothing-saved"))
    };
    number.map_or_else(last, |number| numbered(&games, number)).map(|game| game.token)
}

fn unfinished(library: &Library, game: Option<&GameId>, delete: Option<i64>) -> Result<Reply> {
    game.map(|id| library.games().get(id)).transpose()?;
    let games = library.play().unfinished_games(game)?;
    if let Some(number) = delete {
        let game = numbered(&games, number)?;
        library.play().delete_match(game.token)?;
        return Ok(Reply::done(tr!("table.dropped", game = game)));
    }
    let json = games.iter().map(|game| UnfinishedJson {
        number: game.number,
        game: &game.game,
        deck: &game.deck,
        against: game.against.as_deref(),
        moves: game.moves,
        saved_at: game.saved_at.to_string(),
    });

    let rows: Vec<_> = games
        .iter()
        .map(|game| {
            [game.number.to_string(), local_time(game.saved_at), Text::from(game).to_string()]
        })
        .collect();
    Ok(Reply::new(json.collect::<Vec<_>>(), aligned(&rows)))
}

impl PlayCommand {
    pub fn run(self, library: &Library, json: bool) -> Result<Reply> {
        let terminal = Terminal { json };
        match self {
            Self::Unfinished { game, delete } => unfinished(library, game.as_ref(), delete),
            Self::Play {
                deck,
                against,
                bot,
                seat,
                resume,
                number,
                save,
                stop_always,
                force,
                table,
            } => {
                let token =
                    if resume { to_resume(library, &deck, number)? } else { MatchId::fresh() };
                let game = if resume {
                    games::resume(&library.play().unfinished_replay(token)?)?
                } else {
                    let first = seat
                        .map(|seat| library.play().dealer(&deck, Some(&seat), None))
                        .transpose()?
                        .map(|dealer| Seat::BOTH[dealer.seat.min(1)]);
                    let matchup = table.matchup(deck, against, [Player::Person, bot], 1);
                    games::start(library.play().match_setup(&matchup, first)?)?
                };
                note(seed_line(game.replay().seed));
                if let Some(warning) = game.info().warning {
                    note(warning);
                }
                let options = MatchOptions { stops_always: [stop_always; 2], ..Default::default() };
                let mut host = MatchHost::new(game, options);
                play(library, token, &mut host, terminal)?;
                let game = host.game();
                if let Some(path) = save {
                    Exports::new(library).write_file(
                        &force.at(path),
                        "json",
                        game.replay().to_json().as_bytes(),
                    )?;
                }

                Ok(Reply::verbatim(OutcomeJson::of(game), String::new()))
            }

            Self::Scene { game, path, title, bot } => {
                let scenes = library.games().scenes(&game, path.as_deref(), &title)?;
                let match_setup = scenes[0].match_setup(&*library.catalogue(&game)?, bot)?;
                let mut host = MatchHost::new(games::start(match_setup)?, MatchOptions::default());
                play(library, MatchId::fresh(), &mut host, terminal)?;
                Ok(Reply::verbatim(OutcomeJson::of(host.game()), String::new()))
            }
            Self::Finished(flags) => flags.run(library),
            Self::Replay { file, review: true, .. } => {
                super::finished::review(&read_replay(&file)?)
            }
            Self::Replay { file, step, .. } => replay(&read_replay(&file)?, step, terminal),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::{MoveWeight, Offer};
    use crate::referee::Status;

    #[test]
    fn a_fatal_move_is_known_by_its_number_and_by_its_notation() {
        let offer = |notation: &str, weight| Offer {
            notation: notation.into(),
            label: notation.into(),
            gesture: (None, None),
            details: Vec::new(),
            weight,
        };
        let view = SeatView {
            seat: Seat::A,
            status: Status::ToMove(Seat::A),
            prompt: None,
            offers: vec![offer("pass", MoveWeight::Whole), offer("play 3", MoveWeight::Fatal)],
            is_midway: false,
            pause: Vec::new(),
            board: Default::default(),
            picture: Vec::new(),
            figures: Vec::new(),
            coach: None,
        };
        for typed in ["2", "play 3"] {
            assert_eq!(
                read_command(Some(typed), &view),
                TypedCommand::Fatal(Intent::Move("play 3".into()))
            );
        }
        assert_eq!(read_command(Some("1"), &view), TypedCommand::Send(Intent::Move("pass".into())));
        assert_eq!(read_command(Some("cancel"), &view), TypedCommand::Send(Intent::Cancel));
    }
}
