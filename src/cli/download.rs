//! The `shoebox game` commands that import a game, update it and fetch its pictures.

use std::path::PathBuf;

use super::import::ImportFlags;
use super::json::imports::{CountJson, FailedPictureJson, FetchedJson};
use super::reply::{Reply, note, with_progress};
use crate::download::Access;
use crate::exchange::Hints;
use crate::library::{
    Commit, Extras, Fetching, GameFiles, Guesses, ImportReport, InSight, Library, few_of,
};
use crate::model::{GameId, OriginPlace, Result, Role, msg, tr, web_link};

/// Further failures are counted rather than listed, unless JSON is asked for.
const LISTED: usize = 20;

#[derive(clap::Args)]
pub struct AccessFlags {
    #[arg(long, value_name = "HOST", help = tr!("cli.allow-host"))]
    allow_host: Vec<String>,
    #[arg(long, value_name = "N", default_value_t = Access::USUAL_RATE, help = tr!("cli.rate"))]
    rate: u32,
}

impl AccessFlags {
    fn access(&self) -> Access {
        Access::at_rate(self.rate).allowing(self.allow_host.iter().map(String::as_str))
    }
}

#[derive(clap::Args)]
pub struct GameImport {
    #[arg(help = tr!("cli.of-game-source"))]
    path: PathBuf,
    #[arg(long, value_name = "GAME", help = tr!("cli.game-id"))]
    id: GameId,
    #[arg(long, help = tr!("cli.game-name"))]
    name: Option<String>,
    #[arg(long, help = tr!("cli.with-preset"))]
    preset: bool,
    #[arg(long, help = tr!("cli.with-decks"))]
    decks: bool,
    #[arg(long, help = tr!("cli.pattern"))]
    pattern: Option<String>,
    #[command(flatten)]
    flags: ImportFlags,
    #[command(flatten)]
    access: AccessFlags,
}

fn import(
    library: &Library,
    files: GameFiles,
    id: &GameId,
    hints: &Hints,
    extras: Extras,
    commit: Commit,
) -> Result<ImportReport> {
    let receipt = with_progress(|progress| {
        library.imports().run_showing(commit, progress, |library| {
            library.imports().plan_game(files, id, hints, extras, progress)
        })
    })?;
    if commit == Commit::Undoable && !receipt.picture_hosts.is_empty() {
        note(tr!("cli.fetch-offer", game = id));
    }
    Ok(receipt)
}

fn tell_of_guesses(Guesses { game, knows_hand }: &Guesses) {
    let field = |role| {
        game.field_with(role)
            .map_or_else(|| msg!("cli.unknown-field"), |field| (&field.name).into())
    };
    note(tr!(
        "cli.guessed",
        name = &game.name,
        kind = field(Role::Type),
        cost = field(Role::Cost),
        game = &game.id
    ));
    if !knows_hand {
        note(tr!("cli.guessed-hand", n = game.opening.hand, game = &game.id));
    }
}

impl GameImport {
    pub fn run(self, library: &Library) -> Result<Reply> {
        let Self { path, id, name, preset, decks, pattern, flags, access } = self;
        let files = match path.to_str().and_then(web_link) {
            Some(link) => with_progress(|progress| {
                GameFiles::at(OriginPlace::TypedLink(link), &access.access(), progress)
            })?,
            None => GameFiles::OnDisk(path),
        };
        let hints = Hints { name, pattern, ..flags.hints() };
        let receipt =
            import(library, files, &id, &hints, Extras { preset, decks }, flags.commit())?;
        if let Some(scans) = &receipt.notes.scans {
            note(tr!("cli.read-by-pattern", pattern = &scans.pattern));
        }

        if let Some(twin) = &receipt.twin {
            note(tr!("cli.twin", name = &twin.name, id = &twin.id));
        }
        if let Some(offered) = receipt.preset.as_ref().filter(|_| !preset) {
            note(if offered.has_referee() {
                tr!("cli.referee-offer", name = &offered.name, game = &id, id = &offered.id)
            } else {
                tr!("cli.preset-offer", name = &offered.name, game = &id, id = &offered.id)
            });
        }
        let guesses = receipt.guesses.clone();
        let reply = flags.report(receipt, CountJson::Printings);
        if let Some(guesses) = &guesses {
            tell_of_guesses(guesses);
        }
        Ok(reply)
    }
}

pub fn update(
    library: &Library,
    game: &GameId,
    flags: &ImportFlags,
    access: &AccessFlags,
) -> Result<Reply> {
    let origin = library.games().require_origin(game)?;
    note(tr!("cli.updating-from", place = origin.place.as_str()));
    let files =
        with_progress(|progress| GameFiles::at(origin.place.clone(), &access.access(), progress))?;
    let hints = flags.over(Hints::of_origin(&origin));
    let receipt = import(library, files, game, &hints, Extras::of_origin(&origin), flags.commit())?;
    Ok(flags.report(receipt, CountJson::Printings))
}

pub fn pictures(library: &Library, game: &GameId, access: &AccessFlags) -> Result<Reply> {
    let hosts = library.pictures().waiting_pictures(game)?.hosts;
    if !hosts.is_empty() {
        note(tr!("cli.fetching-from", hosts = few_of(&hosts)));
    }
    let fetched = with_progress(|progress| {
        library.pictures().fetch(
            game,
            Fetching::All,
            &access.access(),
            &InSight::default(),
            progress,
        )
    })?;
    let failed = library.pictures().waiting_pictures(game)?.failed;
    let lacking = library.pictures().lacking(game)?;
    for picture in failed.iter().take(LISTED) {
        note(tr!("error.file", file = &picture.name, text = &picture.cause));
    }
    if failed.len() > LISTED {
        note(tr!("cli.and-more", n = failed.len() - LISTED));
    }
    let summary = msg!("download.fetched", n = fetched, failed = failed.len(), lacking = lacking);
    let json = FetchedJson {
        fetched,
        failed: failed.iter().map(FailedPictureJson::of).collect(),
        lacking,
    };
    Ok(Reply::new(json, [summary]))
}
