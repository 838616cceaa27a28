//! Odds, simulations and tuning.

use std::path::PathBuf;
use std::time::Duration;

use super::json::lab::{
    BatchJson, ComparisonJson, LeagueJson, OddsJson, SimulatedJson, TuneJson, WantJson, WorthJson,
};
use super::reply::{Force, Reply, aligned, bar, note, strings, with_progress};
use super::{Seed, assignment, one_of};
use crate::export::Exports;
use crate::lab::{
    Chance, Comparison, Estimate, Occurrence, Proposal, Stop, Swap, USUAL_SWAPS, Worth,
};
use crate::library::{Library, Matchup};
use crate::model::{DeckChange, Result, Text, bail, tr};
use crate::referee::Player;
use crate::simulation::Against;
use crate::simulation::OddsQuestion;
use crate::simulation::Simulations;
use crate::simulation::TuneRequest;

pub const BOTS: [(&str, Player); 3] =
    [("random", Player::Random), ("greedy", Player::Greedy), ("search", Player::Search)];

#[derive(clap::Subcommand)]
pub enum LabCommand {
    #[command(about = tr!("cli.odds"))]
    Odds {
        deck: String,
        #[arg(long = "want", required = true, num_args = 1.., value_name = "N QUERY", help = tr!("cli.want"))]
        wants: Vec<String>,
        #[arg(long, default_value_t = 0, value_name = "T", help = tr!("cli.turn"))]
        turn: u32,
        #[arg(long, value_name = "S")]
        seat: Option<String>,
        #[arg(long, help = tr!("cli.mulligan"))]
        mulligan: bool,
        #[arg(long, value_name = "DECK", help = tr!("cli.of-clock-deck"))]
        against: Option<String>,
        #[command(flatten)]
        seed: Seed,
    },
    #[command(about = tr!("cli.goldfish"))]
    Goldfish {
        deck: String,
        #[arg(long, default_value = "greedy", value_parser = one_of(BOTS))]
        bot: Player,
        #[command(flatten)]
        series: SeriesFlags,
        #[command(flatten)]
        keep: SaveFlags,
    },
    #[command(about = tr!("cli.match"))]
    Match {
        deck: String,
        #[arg(value_name = "DECK")]
        against: String,
        #[arg(long, default_value = "greedy,greedy", value_delimiter = ',', value_parser = one_of(BOTS), help = tr!("cli.of-bots"))]
        bots: Vec<Player>,
        #[command(flatten)]
        series: SeriesFlags,
        #[command(flatten)]
        keep: SaveFlags,
    },
    #[command(about = tr!("cli.league"))]
    League {
        #[arg(required = true, num_args = 2..)]
        decks: Vec<String>,
        #[command(flatten)]
        series: SeriesFlags,
    },
    #[command(about = tr!("cli.compare"))]
    Compare {
        deck: String,
        #[arg(value_name = "DECK")]
        other: String,
        #[arg(long, value_name = "DECK", help = tr!("cli.against-each"))]
        against: Vec<String>,
        #[arg(long, conflicts_with = "against", help = tr!("cli.against-field"))]
        field: bool,
        #[arg(long, help = tr!("cli.all-games"))]
        all_games: bool,
        #[command(flatten)]
        series: SeriesFlags,
    },
    #[command(about = tr!("cli.worth"))]
    Worth {
        deck: String,
        #[command(flatten)]
        opponents: OpponentFlags,
        #[arg(long, default_value_t = 1000, value_name = "N")]
        games: u64,
        #[command(flatten)]
        seed: Seed,
    },
    #[command(about = tr!("cli.tune"))]
    Tune {
        deck: String,
        #[command(flatten)]
        opponents: OpponentFlags,
        #[arg(long, default_value_t = USUAL_SWAPS, value_name = "N", help = tr!("cli.swaps"))]
        swaps: u32,
        #[arg(long, value_name = "CARD", help = tr!("cli.lock"))]
        lock: Vec<String>,
        #[arg(long, help = tr!("cli.owned"))]
        owned: bool,
        #[arg(long, default_value_t = 60, value_name = "N", help = tr!("cli.seconds"))]
        seconds: u32,
        #[arg(long, value_name = "N", help = tr!("cli.rounds"))]
        rounds: Option<u32>,
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(50..=1_000_000), help = tr!("cli.tune-games"))]
        games: Option<u64>,
        #[arg(long, help = tr!("cli.apply"))]
        apply: bool,
        #[arg(long, value_name = "DECK", conflicts_with = "apply", help = tr!("cli.save-as"))]
        save_as: Option<String>,
        #[arg(long, value_name = "N", value_delimiter = ',', help = tr!("cli.take"))]
        take: Vec<usize>,
        #[command(flatten)]
        seed: Seed,
    },
}

#[derive(clap::Args)]
pub struct OpponentFlags {
    #[arg(long, value_name = "DECK", help = tr!("cli.field"))]
    against: Vec<String>,
    #[arg(long, conflicts_with = "against", help = tr!("cli.against-goldfish"))]
    goldfish: bool,
}

impl From<OpponentFlags> for Against {
    fn from(OpponentFlags { against, goldfish }: OpponentFlags) -> Self {
        match against[..] {
            _ if goldfish => Self::Goldfish,
            [] => Self::TheField,
            _ => Self::Decks(against),
        }
    }
}

#[derive(clap::Args)]
pub struct SeriesFlags {
    #[arg(long, default_value_t = 1000, value_name = "N")]
    games: u64,
    #[command(flatten)]
    table: MatchFlags,
}

#[derive(clap::Args)]
pub struct MatchFlags {
    #[arg(long = "option", value_name = "OPTION=VALUE", value_parser = assignment, help = tr!("cli.option"))]
    options: Vec<(String, String)>,
    #[command(flatten)]
    seed: Seed,
}

#[derive(clap::Args)]
pub struct SaveFlags {
    #[arg(long, value_name = "FILE", help = tr!("cli.save-replay"))]
    save: Option<PathBuf>,
    #[arg(long, default_value_t = 0, value_name = "N", requires = "save", help = tr!("cli.which-game"))]
    game: u64,
    #[command(flatten)]
    force: Force,
}

impl MatchFlags {
    pub fn matchup(
        self,
        deck: String,
        against: Option<String>,
        players: [Player; 2],
        games: u64,
    ) -> Matchup {
        Matchup { deck, against, players, games, seed: self.seed.get(), options: self.options }
    }
}

impl SeriesFlags {
    fn matchup(self, deck: String, against: Option<String>, players: [Player; 2]) -> Matchup {
        self.table.matchup(deck, against, players, self.games)
    }
}

pub fn seed_line(seed: u64) -> String {
    tr!("cli.seed-used", seed = seed)
}

fn odds(library: &Library, question: &OddsQuestion) -> Result<Reply> {
    let answer = Simulations::new(library).odds(question)?;
    let cards = library.catalogue(&library.decks().named(&question.deck)?.game)?;
    let simulated = match answer.chance {
        Chance::Exact(_) => None,
        Chance::Simulated(Estimate { low, high, .. }) => {
            Some(SimulatedJson { interval: [low, high], seed: question.seed })
        }
    };
    let mut lines = vec![answer.headline().to_string()];
    lines.extend(strings(&answer.assumptions));
    lines.extend(answer.wants.iter().map(|matches| matches.summary(&cards).to_string()));
    if simulated.is_some() {
        lines.push(seed_line(question.seed));
    }
    let wants = answer.wants.iter().map(|matches| WantJson {
        cards: matches.cards.iter().map(|&(row, _)| cards.name(row)).collect(),
        copies: matches.copies(),
        instead: matches.instead.as_deref(),
    });
    let json = OddsJson {
        probability: answer.chance.value(),
        exact: simulated.is_none(),
        by_turn: &answer.by_turn,
        by_copies: &answer.by_copies,
        half_length: &answer.half_length,
        unknown: answer.undecided,
        wants: wants.collect(),
        assumes: strings(&answer.assumptions),
        simulated,
    };

    let remarks = answer.warning().into_iter().chain(answer.half_summary(question.turn));
    lines.extend(remarks.map(|remark| remark.to_string()));
    let rows = answer.by_turn.iter().zip(0_u32..).map(|(&chance, turn)| {
        [tr!("lab.turn-n", n = turn), Text::percent(chance).to_string(), bar(chance)]
    });
    Ok(Reply::new(json, [lines, aligned(&rows.collect::<Vec<_>>())].concat()))
}

fn simulate(library: &Library, matchup: &Matchup, keep: SaveFlags) -> Result<Reply> {
    let batch = Simulations::new(library).batch(matchup)?;
    if keep.save.is_some() && keep.game >= batch.games {
        bail!("cli.no-such-game", game = keep.game, games = batch.games);
    }
    let to = keep.save.map(|path| keep.force.at(path));
    if let Some(to) = &to {
        Exports::new(library).require_writable(to, "json")?;
    }
    let report = with_progress(|progress| {
        progress.expect(batch.games);
        batch.run(progress)
    })?;
    if let Some(to) = &to {
        Exports::new(library).write_file(
            to,
            "json",
            batch.replay(keep.game)?.to_json().as_bytes(),
        )?;
    }

    let mut lines = strings(&report.summary());
    let row = |label: String, seen: Option<Occurrence>| {
        let count = seen.map_or(0, |seen| seen.count);
        [
            format!("  {label}"),
            count.to_string(),
            seen.map(|seen| tr!("cli.example", n = seen.game)).unwrap_or_default(),
            bar(count as f64 / report.games as f64),
        ]
    };
    lines.extend(aligned(
        &report
            .endings
            .iter()
            .map(|(how, seen)| row(how.to_string(), Some(*seen)))
            .collect::<Vec<_>>(),
    ));
    for (at, figure) in report.figures.iter().enumerate() {
        lines.push(format!("{}: {}", figure.name, figure.mean.as_number()));
        lines.extend(aligned(
            &figure
                .bars
                .iter()
                .filter(|_| at == 0)
                .map(|(value, seen)| row(value.to_string(), *seen))
                .collect::<Vec<_>>(),
        ));
    }
    let heading = [tr!("lab.card"), tr!("lab.dead")];
    let cards = report
        .cards
        .iter()
        .map(|card| [card.name.to_string(), Text::percent(card.dead).to_string()]);
    lines.extend(
        aligned(&[heading].into_iter().chain(cards).collect::<Vec<_>>())
            .into_iter()
            .chain([seed_line(batch.seed)]),
    );
    Ok(Reply::new(BatchJson::of(&report, batch.seed), lines))
}

fn comparison_lines(result: &Comparison, names: [String; 2], seed: u64) -> Vec<String> {
    let verdict = strings(&result.verdict(&names));
    let rows: Vec<_> = names
        .into_iter()
        .zip(result.merit)
        .map(|(name, merit)| [name, result.measure.show(merit).to_string()])
        .collect();
    [aligned(&rows), verdict, vec![seed_line(seed)]].concat()
}

fn worth(worth: &Worth, seed: u64) -> Reply {
    let json = WorthJson::of(worth, seed);

    let rows = worth.cards.iter().map(|card| {
        [
            format!("{} {}", card.copies, card.name),
            worth.measure.show(card.difference).to_string(),
            Text::percent(card.dead).to_string(),
            Text::from(card.advice).to_string(),
        ]
    });
    let rows: Vec<_> = [[tr!("lab.card"), tr!("lab.worth"), tr!("lab.dead"), tr!("lab.play-with")]]
        .into_iter()
        .chain(rows)
        .collect();
    Reply::new(json, [aligned(&rows), vec![worth.summary().to_string(), seed_line(seed)]].concat())
}

fn tuned(proposal: &Proposal, taken: &[DeckChange], seed: u64) -> Reply {
    let json = TuneJson::of(proposal, taken, seed);
    proposal.warning().into_iter().for_each(note);
    let lines = comparison_lines(&proposal.confirmed, [tr!("lab.before"), tr!("lab.after")], seed);

    let rows = proposal.swaps.iter().zip(1..).map(|(Swap { edits, worth }, number)| {
        let [out, added] =
            edits.each_ref().map(|edit| format!("{:+} {}", edit.change, edit.card.label()));
        [format!("{number}."), out, added, proposal.measure.show(*worth).to_string()]
    });
    Reply::new(
        json,
        [aligned(&rows.collect::<Vec<_>>()), vec![proposal.summary().to_string()], lines].concat(),
    )
}

impl LabCommand {
    pub fn run(self, library: &Library) -> Result<Reply> {
        let greedy = [Player::Greedy; 2];
        match self {
            Self::Odds { deck, wants, turn, seat, mulligan, against, seed } => odds(
                library,
                &OddsQuestion { deck, wants, turn, seat, mulligan, against, seed: seed.get() },
            ),
            Self::Goldfish { deck, bot, series, keep } => {
                simulate(library, &series.matchup(deck, None, [bot, Player::Greedy]), keep)
            }
            Self::Match { deck, against, bots, series, keep } => {
                let ([a, b] | [a @ b]) = bots[..] else { bail!("cli.two-bots") };
                simulate(library, &series.matchup(deck, Some(against), [a, b]), keep)
            }
            Self::League { decks, series } => {
                let matchup = series.matchup(String::new(), None, greedy);
                let league = with_progress(|progress| {
                    Simulations::new(library).league(&decks, &matchup, progress)
                })?;
                let row =
                    |((deck, overall), scores): ((&String, &Estimate), &Vec<Option<Estimate>>)| {
                        let each = scores.iter().map(|score| {
                            score.map_or("-".into(), |score| Text::percent(score.value).to_string())
                        });
                        [deck.clone(), overall.as_percent().to_string()]
                            .into_iter()
                            .chain(each)
                            .collect::<Vec<_>>()
                    };
                let rows: Vec<_> =
                    league.decks.iter().zip(&league.overall).zip(&league.scores).map(row).collect();
                let json = LeagueJson {
                    seed: matchup.seed,
                    games: matchup.games,
                    decks: &league.decks,
                    overall: &league.overall,
                    scores: &league.scores,
                };
                Ok(Reply::new(json, aligned(&rows).into_iter().chain([seed_line(matchup.seed)])))
            }
            Self::Compare { deck, other, against, field, all_games, series } => {
                let stop = if all_games { Stop::AtTheEnd } else { Stop::WhenClear };
                let matchup = series.matchup(deck, against.first().cloned(), greedy);
                let simulations = Simulations::new(library);
                let result = with_progress(|progress| match against[..] {
                    _ if field => simulations.compare_against(
                        &matchup,
                        &other,
                        &Against::TheField,
                        stop,
                        progress,
                    ),
                    [] | [_] => simulations.compare(&matchup, &other, stop, progress),
                    _ => simulations.compare_against(
                        &matchup,
                        &other,
                        &Against::Decks(against),
                        stop,
                        progress,
                    ),
                })?;
                let json = ComparisonJson::of(&result, matchup.seed);
                let lines = comparison_lines(&result, [matchup.deck, other], matchup.seed);
                Ok(Reply::new(json, lines))
            }
            Self::Worth { deck, opponents, games, seed } => {
                let seed = seed.get();
                let measured = with_progress(|progress| {
                    Simulations::new(library).worth(&deck, &opponents.into(), games, seed, progress)
                })?;
                Ok(worth(&measured, seed))
            }
            Self::Tune {
                deck,
                opponents,
                swaps,
                lock,
                owned,
                seconds,
                rounds,
                games,
                apply,
                save_as,
                take,
                seed,
            } => {
                if let Some(name) = &save_as {
                    library.decks().require_free_name(name)?;
                }
                let request = TuneRequest {
                    deck,
                    against: opponents.into(),
                    swaps,
                    owned_only: owned,
                    locked: lock,
                    budget: Duration::from_secs(seconds.into()),
                    rounds,
                    games,
                    seed: seed.get(),
                };
                let proposal =
                    with_progress(|progress| Simulations::new(library).tune(&request, progress))?;
                let n = proposal.swaps.len();
                if let Some(&number) = take.iter().find(|number| !(1..=n).contains(number)) {
                    bail!("lab.no-such-swap", number = number, n = n);
                }
                let taken = proposal.edits(|at| take.is_empty() || take.contains(&(at + 1)));
                match save_as {
                    Some(name) => note(
                        library
                            .decks()
                            .copy_with(library.decks().id_of(&request.deck)?, &name, &taken)?
                            .what,
                    ),
                    None if apply && !taken.is_empty() => {
                        note(
                            library
                                .decks()
                                .apply(library.decks().id_of(&request.deck)?, &taken)?
                                .what,
                        );
                    }
                    None => {}
                }
                Ok(tuned(&proposal, &taken, request.seed))
            }
        }
    }
}
