//! `shoebox game`.

use std::path::PathBuf;

use super::json::games::{GameJson, RulesJson};
use super::reply::{Force, Reply, aligned, note};
use super::{Seed, assignment, download, import, referee, variant_named};
use crate::exchange::catalogue::Preset;
use crate::exchange::{Hints, Notes};
use crate::export::{Exports, PackDecks};
use crate::games;
use crate::input::BasicRules;
use crate::library::Library;
use crate::model::{
    CardSize, FieldKind, Game, GameId, Label, Result, Section, Text, bail, closest, error, tr,
};
use crate::referee::OptionSpec;

#[derive(clap::Subcommand)]
pub enum GameCommand {
    #[command(about = tr!("cli.game-list"))]
    List,
    #[command(about = tr!("cli.game-import"))]
    Import(download::GameImport),
    #[command(about = tr!("cli.game-update"))]
    Update {
        game: GameId,
        #[command(flatten)]
        flags: import::ImportFlags,
        #[command(flatten)]
        access: download::AccessFlags,
    },
    #[command(about = tr!("cli.game-pictures"))]
    Pictures {
        game: GameId,
        #[command(flatten)]
        access: download::AccessFlags,
    },
    #[command(about = tr!("cli.game-export"))]
    Export {
        game: GameId,
        dir: PathBuf,
        #[arg(long, help = tr!("export.my-decks"))]
        my_decks: bool,
        #[command(flatten)]
        force: Force,
    },
    #[command(about = tr!("cli.game-new"))]
    New {
        #[arg(help = tr!("cli.of-new-id"))]
        game: GameId,
        name: Option<String>,
    },
    #[command(about = tr!("cli.game-delete"))]
    Delete { game: GameId },
    #[command(about = tr!("cli.game-set"))]
    Set {
        game: GameId,
        #[command(flatten)]
        settings: Box<GameFlags>,
    },
    #[command(about = tr!("cli.game-rules"))]
    Rules {
        game: GameId,
        #[arg(help = tr!("cli.rules-file"))]
        file: Option<PathBuf>,
        #[arg(long, conflicts_with = "file", value_parser = clap::builder::PossibleValuesParser::new(Preset::all().into_iter().map(|preset| preset.id)), help = tr!("cli.of-preset"))]
        preset: Option<String>,
    },
    #[command(about = tr!("cli.game-referee"))]
    Referee {
        game: GameId,
        #[arg(group = "source", help = tr!("cli.of-scripts"))]
        dir: Option<PathBuf>,
        #[arg(long, group = "source", value_name = "ID", value_parser = one_preset_referee(), help = tr!("cli.of-preset-referee"))]
        preset: Option<String>,
        #[arg(long, group = "source", help = tr!("cli.remove-referee"))]
        remove: bool,
    },
    #[command(about = tr!("cli.game-check"))]
    Check {
        game: GameId,
        #[arg(long, value_name = "N", default_value_t = 500)]
        games: u64,
        #[command(flatten)]
        seed: Seed,
        #[arg(long, value_name = "DIR", help = tr!("cli.replays-to"))]
        replays: Option<PathBuf>,
    },
    #[command(about = tr!("cli.game-test"))]
    Test {
        game: GameId,
        #[arg(help = tr!("cli.of-scenes"))]
        path: Option<PathBuf>,
        #[arg(long, value_name = "WORDS", default_value = "", hide_default_value = true, help = tr!("cli.scene-title"))]
        title: String,
    },
    #[command(about = tr!("cli.game-options"))]
    Options {
        game: GameId,
        #[arg(value_name = "OPTION=VALUE", value_parser = assignment)]
        changes: Vec<(String, String)>,
    },
    #[command(about = tr!("cli.game-guide"))]
    Guide { game: GameId },
}

fn one_preset_referee() -> clap::builder::PossibleValuesParser {
    Preset::all().into_iter().filter(Preset::has_referee).map(|preset| preset.id).into()
}

#[derive(clap::Args)]
pub struct GameFlags {
    #[arg(long)]
    name: Option<String>,
    #[arg(long, value_name = "NAME")]
    add_section: Vec<String>,
    #[arg(long, value_name = "NAME=KIND", value_parser = assignment, help = tr!("cli.add-field"))]
    field: Vec<(String, String)>,
    #[arg(long, value_name = "FIELD=ROLE", value_parser = assignment, help = tr!("cli.role"))]
    role: Vec<(String, String)>,
    #[arg(long, value_name = "SECTION=MIN..MAX", value_parser = assignment, help = tr!("cli.size"))]
    size: Vec<(String, String)>,
    #[arg(long, value_name = "N", help = tr!("cli.copies"))]
    copies: Option<u32>,
    #[arg(long, value_name = "FIELD", help = tr!("cli.count-by"))]
    count_by: Option<String>,
    #[arg(long, value_name = "N", help = tr!("cli.hand-size"))]
    hand: Option<u32>,
    #[arg(long, value_name = "N", help = tr!("cli.draw"))]
    draw: Option<u32>,
    #[arg(long, value_name = "SECTION[+SECTION]")]
    deal_from: Option<String>,
    #[arg(long, value_name = "WxH", help = tr!("cli.card-size"))]
    card_size: Option<CardSize>,
    #[arg(long, value_name = "CODE=NAME", value_parser = assignment, help = tr!("cli.set-name"))]
    set_name: Vec<(String, String)>,
    #[arg(long, value_name = "MARK=NAME", value_parser = assignment, help = tr!("cli.symbol"))]
    symbol: Vec<(String, String)>,
    #[command(flatten)]
    table: super::table_flags::TableSettings,
}

impl GameFlags {
    /// `codes` are those of the sets that the game's cards are in.
    fn apply(self, game: &mut Game, codes: &[String]) -> Result<()> {
        if let Some(name) = self.name {
            game.name = Label::new(name);
        }
        game.sections.extend(
            self.add_section.iter().map(|name| Section { added: true, ..Section::named(name) }),
        );
        for (name, kind) in self.field {
            let kind: FieldKind = variant_named(&kind).ok_or_else(|| error!("cli.add-field"))?;
            game.require_field_for(&name)?.kind = kind;
        }
        for (name, role) in self.role {
            let role = match role.as_str() {
                "none" => None,
                role => Some(variant_named(role).ok_or_else(|| error!("cli.role"))?),
            };

            let id = game.require_field_for(&name)?.id.clone();
            game.set_role(&id, role);
        }
        for (code, name) in &self.set_name {
            if game.sets.iter().all(|set| set.code != *code) && !codes.contains(code) {
                bail!(
                    "holding.no-set",
                    set = code,
                    hint = closest(code, codes.iter().map(String::as_str))
                );
            }
            game.name_set(code, name);
        }
        for (mark, name) in &self.symbol {
            game.name_symbol(mark, name);
        }
        if let Some(field) = self.count_by {
            game.count_by = game.field_named(&field).map_or(field, |field| field.id.clone());
        }
        let mut basics = BasicRules::of(game);
        for (section, range) in self.size {
            let id = &game.require_section(&section)?.id;
            let (least, most) = range.split_once("..").unwrap_or((&range, &range));
            if let Some(at) = game.section_index(id) {
                basics.sizes[at] = [BasicRules::number(least)?, BasicRules::number(most)?];
            }
        }
        if let Some(copies) = self.copies {
            basics.copies = (copies > 0).then_some(copies);
        }
        basics.apply(game)?;
        game.card_size = self.card_size.unwrap_or(game.card_size);
        game.opening.hand = self.hand.unwrap_or(game.opening.hand);
        game.opening.draw = self.draw.unwrap_or(game.opening.draw);
        if let Some(section) = self.deal_from {
            game.deal_from(&game.named_pile(&section)?);
        }
        self.table.apply(game)
    }
}

impl GameCommand {
    pub fn run(self, library: &Library) -> Result<Reply> {
        match self {
            Self::List => {
                let games = library.games().all()?;
                let json: Vec<_> = games
                    .iter()
                    .map(|game| GameJson {
                        id: &game.id,
                        name: game.name.get(),
                        referee: game.has_referee(),
                    })
                    .collect();
                Ok(Reply::new(
                    json,
                    aligned(
                        &games
                            .iter()
                            .map(|game| [game.id.to_string(), game.name.to_string()])
                            .collect::<Vec<_>>(),
                    ),
                ))
            }
            Self::Import(import) => import.run(library),
            Self::Update { game, flags, access } => {
                download::update(library, &game, &flags, &access)
            }
            Self::Pictures { game, access } => download::pictures(library, &game, &access),
            Self::Export { game, dir, my_decks, force } => {
                let decks = if my_decks { PackDecks::All } else { PackDecks::Samples };
                let remarks = Exports::new(library).write_pack(&game, decks, &force.at(&dir))?;
                for line in &remarks {
                    note(line);
                }
                Ok(Reply::done(tr!("export.wrote", path = dir.as_path())))
            }

            Self::New { game, name } => {
                library.games().create(&game, name.as_deref().unwrap_or(&game)).map(Reply::changed)
            }
            Self::Delete { game } => library.games().delete(&game).map(Reply::changed),
            Self::Set { game, settings } => {
                let codes = library.catalogue(&game)?.set_codes();
                library.games().edit(&game, |game| settings.apply(game, &codes)).map(Reply::changed)
            }
            Self::Rules { game, file: Some(file), .. } => {
                let source = library.read_source(&file)?;
                let rules = source.text(&Hints::default(), &mut Notes::default())?;
                library.games().get(&game)?;
                let saved = library
                    .games()
                    .set_rules(&game, &rules)
                    .map_err(|error| error.in_file(&source.name))?;
                if let Some(warning) = library.rulebook(&game)?.warning(&*library.catalogue(&game)?)
                {
                    note(warning);
                }
                Ok(Reply::changed(saved))
            }
            Self::Rules { game, preset: Some(id), .. } => {
                library.games().use_preset(&game, &id).map(Reply::changed)
            }
            Self::Rules { game, .. } => library
                .games()
                .get(&game)
                .map(|game| Reply::verbatim(RulesJson { rules: &game.rules }, game.rules.clone())),
            Self::Referee { game, dir: Some(dir), .. } => {
                library.games().load_referee(&game, &dir).map(Reply::changed)
            }
            Self::Referee { game, remove: true, .. } => {
                library.games().remove_referee(&game).map(Reply::changed)
            }
            Self::Referee { game, preset, .. } => {
                match Preset::all().iter().find(|known| Some(&known.id) == preset.as_ref()) {
                    Some(preset) => {
                        library.games().use_preset_referee(&game, preset).map(Reply::changed)
                    }
                    None => referee::describe(&*library.catalogue(&game)?),
                }
            }
            Self::Check { game, games, seed, replays } => {
                referee::check(library, &game, games, seed.get(), replays)
            }
            Self::Test { game, path, title } => {
                referee::test(library, &game, path.as_deref(), &title)
            }
            Self::Options { game, changes } => {
                library.play().set_options(&game, &changes)?;
                let ruleset = games::require_ruleset(&library.games().get(&game)?)?;
                let specs = &ruleset.description().options;
                let options = library.play().options(&game)?;
                let row = |spec: &OptionSpec| {
                    [
                        format!("{}={}", spec.id, options.value(spec)),
                        spec.name.to_string(),
                        Text::list(spec.value_ids()).to_string(),
                    ]
                };
                Ok(Reply::new(&options, aligned(&specs.iter().map(row).collect::<Vec<_>>())))
            }
            Self::Guide { game } => {
                let ruleset = games::require_ruleset(&library.games().get(&game)?)?;
                let text = ruleset.description().guide.get();
                Ok(Reply::text(text.into()))
            }
        }
    }
}
