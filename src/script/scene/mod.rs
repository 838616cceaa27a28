//! Scenes: a position, some moves, and what must then be true. `docs/scenes.md` has the notation.

mod checks;
mod moves;
mod position;

use rayon::prelude::*;

use super::manifest::SceneSettings;
use super::{Move, ScriptedGame, interpreter};
use crate::host::MatchSetup;
use crate::model::{Catalogue, Error, Lang, Result, Scripts, Text, bail, error, msg};
use crate::referee::{Log, Narrator, NotationWord, Player, Referee, Seat};

/// A scene always starts the same way.
const SEED: u64 = 1;
const MOST_COPIES: usize = 200;

#[derive(Debug, Clone, PartialEq)]
pub struct Scene {
    pub file: String,
    /// That of its heading.
    pub line: usize,
    pub title: String,
    /// All that follows the heading.
    pub text: String,
}

#[derive(Debug, Clone, PartialEq)]
pub struct SceneFailure {
    pub scene: Scene,
    /// With the file and line.
    pub error: Error,
    /// What had happened, and what could be done next.
    pub story: Vec<Text>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct SceneResults {
    pub passed: usize,
    pub failed: Vec<SceneFailure>,
}

impl SceneResults {
    pub fn of(scenes: &[Scene], cards: &Catalogue) -> Result<Self> {
        if scenes.is_empty() {
            bail!("scene.none");
        }
        require_scripts(cards)?;
        let failed: Vec<_> = scenes
            .par_iter()
            .filter_map(|scene| scene.run(cards).err().map(|failure| *failure))
            .collect();
        Ok(Self { passed: scenes.len() - failed.len(), failed })
    }

    pub fn summary(&self) -> Text {
        msg!("scene.results", passed = self.passed, failed = self.failed.len())
    }
}

fn require_scripts(cards: &Catalogue) -> Result<()> {
    if cards.game.scripts.is_empty() {
        Err(error!("scene.no-scripts", game = &cards.game.name))
    } else {
        Ok(())
    }
}

fn is_instruction(line: &str) -> bool {
    !line.is_empty() && !line.starts_with("--")
}

impl Scene {
    /// Those of some files, by name. Lines above a file's first heading are a scene with no title.
    pub fn all_in(files: &Scripts) -> Vec<Self> {
        let mut scenes = Vec::new();
        for (file, text) in files {
            let scene = |line, title: &str| Self {
                file: file.clone(),
                line,
                title: title.trim().into(),
                text: String::new(),
            };
            let mut open = scene(0, "");
            for (line, number) in text.lines().zip(1..) {
                match line.trim_start().strip_prefix('#') {
                    Some(title) => scenes.push(std::mem::replace(&mut open, scene(number, title))),
                    None => open.text += &format!("{line}\n"),
                }
            }
            scenes.push(open);
        }
        scenes.retain(|scene| scene.line > 0 || scene.instructions().next().is_some());
        scenes
    }

    /// Each with its line in the file.
    fn instructions(&self) -> impl Iterator<Item = (usize, &str)> {
        (self.line + 1..)
            .zip(self.text.lines().map(str::trim))
            .filter(|(_, line)| is_instruction(line))
    }

    fn placed(&self, error: Error, line: usize) -> Error {
        Error::from(error.text())
            .with_traceback(error.traceback().into())
            .in_file(&self.file)
            .on_line(line.max(1))
    }

    /// Its position, for a person to play on from as `a`.
    pub fn match_setup(&self, cards: &Catalogue, opponent: Player) -> Result<MatchSetup> {
        require_scripts(cards)?;
        Ok(MatchSetup {
            setup: position::setup(self, cards)?,
            players: [Player::Person, opponent],
            first: Some(Seat::A),
            seed: SEED,
        })
    }

    pub fn run(&self, cards: &Catalogue) -> Result<(), Box<SceneFailure>> {
        let failure = |error, story| Box::new(SceneFailure { scene: self.clone(), error, story });
        let mut trial = SceneTrial::new(self, cards).map_err(|error| failure(error, Vec::new()))?;
        let mut has_checked = false;
        for (number, line) in
            self.instructions().skip_while(|(_, line)| position::sets_position(line))
        {
            has_checked |= line.starts_with('?');
            let followed = match line.strip_prefix('?') {
                Some(claim) => trial.check(claim.trim()),
                None => trial.make_named_move(line),
            };
            let outcome = trial.game.failure().cloned().map_or(followed, Err);
            let quoted = |error: Error| {
                Error::from(msg!("scene.at-line", line = line, cause = error.text()))
                    .with_traceback(error.traceback().into())
            };
            outcome.map_err(|error| failure(self.placed(quoted(error), number), trial.story()))?;
        }
        if has_checked {
            Ok(())
        } else {
            Err(failure(self.placed(error!("scene.checks-nothing"), self.line), Vec::new()))
        }
    }
}

/// A scene that is being played.
#[derive(Clone)]
struct SceneTrial {
    game: ScriptedGame,
    log: Log,
    /// The card that `Filler` stands for.
    filler: String,
}

impl SceneTrial {
    fn new(scene: &Scene, cards: &Catalogue) -> Result<Self> {
        let setup = position::setup(scene, cards)?;
        let at_heading = |error| scene.placed(error, scene.line);
        let prepared = ScriptedGame::prepare(&setup).map_err(at_heading)?;
        let mut log = Log::kept();
        let game = ScriptedGame::start(&prepared, Some(Seat::A), SEED, &mut log);
        game.failure().cloned().map_or(Ok(()), Err).map_err(at_heading)?;
        let settings = &interpreter::manifest(&cards.game.scripts)?.scenes;
        Ok(Self { game, log, filler: position::usual_filler(cards, settings)? })
    }

    fn names(&self) -> CardNames<'_> {
        CardNames { settings: &self.game.shared.prepared.manifest.scenes, filler: &self.filler }
    }

    fn legal(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.game.legal(&mut moves);
        moves
    }

    fn story(&self) -> Vec<Text> {
        let moves = Text::list(self.legal().into_iter().map(|choice| self.game.describe(choice)));
        let next = self
            .game
            .mover()
            .map(|_| msg!("scene.could-do", prompt = self.game.prompt(), moves = moves));
        self.log.entries().iter().map(|entry| entry.text.clone()).chain(next).collect()
    }
}

/// Reads cards' names, and lists of them.
#[derive(Clone, Copy)]
struct CardNames<'a> {
    settings: &'a SceneSettings,
    filler: &'a str,
}

impl CardNames<'_> {
    fn full(self, name: &str) -> String {
        let name = name.trim();
        let short = self.settings.names.get(name).map(String::as_str);
        short.unwrap_or(if name == position::FILLER { self.filler } else { name }).into()
    }

    /// `Owl; Wolf*2`, or `none`.
    fn list(self, text: &str) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for item in text.split(';').map(str::trim).filter(|item| !["", "none"].contains(item)) {
            let counted = item
                .rsplit_once('*')
                .and_then(|(name, copies)| Some((name, copies.trim().parse().ok()?)));
            let (name, copies) = counted.unwrap_or((item, 1));
            if copies > MOST_COPIES {
                bail!("scene.too-many", most = MOST_COPIES);
            }
            names.extend(vec![self.full(name); copies]);
        }
        Ok(names)
    }
}

fn seat(word: &str) -> Option<Seat> {
    NotationWord::read(&word.to_lowercase())
}

/// The first word, and the rest.
fn split(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).map_or((line, ""), |(first, rest)| (first, rest.trim()))
}

fn number<T: std::str::FromStr>(text: &str) -> Result<T> {
    text.trim().parse().map_err(|_| error!("scene.no-number", text = text.trim()))
}

/// Scenes are written in the scripts' own words, whatever the reader's language.
fn in_english(text: &Text) -> String {
    let language = Lang::current();
    Lang::En.activate();
    let words = text.to_string();
    language.activate();
    words
}
