//! `shoebox booster`.

use super::Seed;
use super::json::cards::PrintingJson;
use super::json::games::{BoosterJson, BoostersJson, RecipeJson};
use super::lab::seed_line;
use super::reply::{Reply, aligned, note};
use crate::input;
use crate::library::Library;
use crate::model::GameId;
use crate::model::{Booster, PrintingId, Result, Text, tr};
use crate::table::BoosterRecipe;
use crate::table::OpenedBoosters;
use crate::table::open_boosters;

#[derive(clap::Subcommand)]
pub enum BoosterCommand {
    #[command(about = tr!("cli.booster-list"))]
    List { game: GameId },
    #[command(about = tr!("cli.booster-open"))]
    Open {
        game: GameId,
        #[arg(help = tr!("cli.of-booster"))]
        name: String,
        #[arg(long, default_value_t = 1, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000), help = tr!("cli.boosters"))]
        count: u32,
        #[arg(long, value_name = "DECK", help = tr!("cli.pool"))]
        pool: Option<String>,
        #[command(flatten)]
        seed: Seed,
    },
    #[command(about = tr!("cli.booster-new"))]
    New {
        game: GameId,
        #[arg(help = tr!("cli.of-booster"))]
        name: String,
        #[arg(long = "slot", required = true, value_name = "N QUERY", help = tr!("cli.slot"))]
        slots: Vec<String>,
        #[arg(long, default_value = "", hide_default_value = true, value_name = "QUERY", help = tr!("booster.from"))]
        from: String,
        #[arg(long, help = tr!("booster.doubles"))]
        doubles: bool,
    },
    #[command(about = tr!("cli.booster-delete"))]
    Delete {
        game: GameId,
        #[arg(help = tr!("cli.of-booster"))]
        name: String,
    },
}

fn list(library: &Library, game: &GameId) -> Result<Reply> {
    let cards = library.catalogue(game)?;
    let mut json = Vec::new();
    let mut rows = Vec::new();
    for booster in &cards.game.boosters {
        let shortfall =
            BoosterRecipe::new(booster, &cards)?.shortfall().map(|text| text.to_string());
        json.push(RecipeJson { name: &booster.name, problem: shortfall.clone() });
        rows.push([booster.name.clone(), shortfall.unwrap_or_default()]);
    }
    Ok(Reply::new(json, aligned(&rows)))
}

impl BoosterCommand {
    pub fn run(self, library: &Library) -> Result<Reply> {
        match self {
            Self::List { game } => list(library, &game),
            Self::Delete { game, name } => {
                library.games().delete_booster(&game, &name).map(Reply::changed)
            }
            Self::New { game, name, slots, from, doubles } => {
                let slots =
                    slots.iter().map(|slot| input::read_slot(slot)).collect::<Result<_>>()?;
                let booster = Booster {
                    name: name.trim().into(),
                    pool: from,
                    doubles,
                    slots,
                    ..Booster::default()
                };
                if let Some(shortfall) =
                    BoosterRecipe::new(&booster, &*library.catalogue(&game)?)?.shortfall()
                {
                    note(shortfall);
                }

                library.games().save_booster(&game, booster).map(Reply::changed)
            }
            Self::Open { game, name, count, pool, seed } => {
                let cards = library.catalogue(&game)?;
                let seed = seed.get();
                let OpenedBoosters { packs, shortfall } =
                    open_boosters(&cards, &name, count, seed)?;
                if let Some(deck) = pool {
                    note(library.decks().add_to_pool(&game, &deck, &packs.concat())?.what);
                }
                note(seed_line(seed));
                if let Some(shortfall) = shortfall {
                    note(shortfall);
                }
                let rows = |pack: &Vec<PrintingId>| {
                    pack.iter().filter_map(|&id| cards.row(id)).collect::<Vec<_>>()
                };
                let packs: Vec<_> = packs.iter().map(rows).collect();
                let named = cards.clone();
                let listed = packs.clone();
                let lines = listed.into_iter().map(move |pack| {
                    Text::list(pack.into_iter().map(|row| named.name(row))).to_string()
                });
                let entries = packs.into_iter().map(move |pack| BoosterJson {
                    cards: pack.into_iter().map(|row| PrintingJson::of(&cards, row)).collect(),
                });

                Ok(Reply::streamed(entries, lines).within(BoostersJson { seed }, "boosters"))
            }
        }
    }
}
