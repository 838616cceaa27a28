//! `shoebox photo`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::collection::HoldingFlags;
use super::json::cards::{
    CutOutJson, PhotoJson, PhotoProblemJson, PhotoTallyJson, PrintingJson, RecognisedJson,
};
use super::reply::{Force, Reply, aligned, note, with_progress};
use crate::exchange::{file_name, photos_at};
use crate::export::Exports;
use crate::input::FromSet;
use crate::library::{Library, PhotoBatch, PhotoFile, RecognisedCard, Recogniser};
use crate::model::GameId;
use crate::model::{CardRef, Catalogue, Error, Face, Problem, Result, Row, Text, error, tr};
use crate::photo::{Index, Outline};

#[derive(clap::Subcommand)]
pub enum PhotoCommand {
    #[command(about = tr!("cli.photo-cut"))]
    Cut {
        #[command(flatten)]
        photos: PhotoFlags,
        #[arg(long, short, value_name = "DIR", help = tr!("cli.of-cut-outs"))]
        output: PathBuf,
        #[command(flatten)]
        force: Force,
    },
    #[command(about = tr!("cli.photo-match"))]
    Match(MatchingFlags),
    #[command(about = tr!("cli.photo-add"))]
    Add {
        #[command(flatten)]
        matching: MatchingFlags,
        #[arg(long, help = tr!("cli.dry-run"))]
        dry_run: bool,
        #[arg(long, help = tr!("cli.photo-again"))]
        again: bool,
        #[command(flatten)]
        details: HoldingFlags,
    },
    #[command(about = tr!("cli.photo-deck"))]
    Deck {
        #[command(flatten)]
        matching: MatchingFlags,
        #[arg(long, value_name = "DECK")]
        name: String,
    },
}

#[derive(clap::Args)]
pub struct PhotoFlags {
    #[arg(required = true, value_name = "FILE", help = tr!("cli.of-photos"))]
    files: Vec<PathBuf>,
}

#[derive(clap::Args)]
pub struct MatchingFlags {
    game: GameId,
    #[command(flatten)]
    photos: PhotoFlags,
    #[arg(long, help = tr!("cli.photo-set"))]
    set: Option<String>,
}

/// What became of one photograph.
struct PhotoOutcome<T> {
    photo: String,
    cards: Vec<T>,
    problem: Option<Problem>,
}

impl<T> PhotoOutcome<T> {
    fn json<Card>(&self, card: impl Fn(&T) -> Card) -> PhotoJson<'_, Card> {
        let problem = self.problem.as_ref().map(|problem| problem.message.to_string());
        PhotoJson { photo: &self.photo, cards: self.cards.iter().map(card).collect(), problem }
    }
}

impl PhotoFlags {
    /// A photograph that cannot be read, or that `work` refuses with its inner result, is reported and
    /// the rest go on. It is an error if none can be read.
    fn each<T>(
        &self,
        library: &Library,
        mut work: impl FnMut(&PhotoFile) -> Result<Result<Vec<T>>>,
    ) -> Result<Vec<PhotoOutcome<T>>> {
        let mut outcomes = Vec::new();
        let mut unread = Vec::<Error>::new();
        let expanded = |given: &PathBuf| match photos_at(given) {
            Ok(paths) => paths.into_iter().map(|path| (path, Ok(()))).collect(),
            Err(error) => vec![(given.clone(), Err(error))],
        };
        for (path, listed) in self.files.iter().flat_map(expanded) {
            let cards = match listed.and_then(|()| library.pictures().read_photo(&path)) {
                Ok(file) => work(&file)?.and_then(|cards| {
                    if cards.is_empty() { Err(file.no_cards()) } else { Ok(cards) }
                }),
                Err(error) => {
                    unread.push(error.clone());
                    Err(error)
                }
            };
            let problem = cards.as_ref().err().cloned().map(Problem::from);
            let photo = path.display().to_string();
            let cards = cards.unwrap_or_default();
            outcomes.push(PhotoOutcome { photo, cards, problem });
        }
        let failure = (unread.len() == outcomes.len()).then(|| unread.pop()).flatten();
        let told = outcomes.len() - usize::from(failure.is_some());
        for line in outcomes[..told].iter().filter_map(|outcome| outcome.problem.as_ref()) {
            note(line);
        }
        failure.map_or(Ok(outcomes), Err)
    }
}

fn cut(library: &Library, photos: &PhotoFlags, folder: &Path, force: &Force) -> Result<Reply> {
    let mut stems = BTreeSet::new();
    let outcomes = photos.each(library, |file| {
        let stem =
            file_name(&Path::new(&file.name).file_stem().unwrap_or_default().to_string_lossy());
        // Two folders may each have a `page.jpg`.
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        let stem = [stem.clone()]
            .into_iter()
            .chain(numbered)
            .find(|stem| stems.insert(stem.to_lowercase()));
        let cards = file.photo.cards(&Index::default());
        let scans: Vec<_> = cards.par_iter().map(|card| file.cut_out(&card.outline)).collect();
        let mut written = Vec::new();
        for ((card, scan), number) in cards.iter().zip(scans).zip(1..) {
            let file =
                folder.join(format!("{}_{number:02}.jpg", stem.as_deref().unwrap_or_default()));
            std::fs::create_dir_all(folder).map_err(|cause| Error::io(folder, &cause))?;
            Exports::new(library).write_file(&force.at(&file), "jpg", &scan?)?;
            written.push((card.outline, file.display().to_string()));
        }
        Ok(Ok(written))
    })?;
    let card = |(outline, file): &(Outline, String)| CutOutJson {
        corners: outline.into(),
        file: file.clone(),
    };
    let files = outcomes.iter().flat_map(|outcome| &outcome.cards).map(|(_, file)| file);
    Ok(Reply::new(outcomes.iter().map(|outcome| outcome.json(card)).collect::<Vec<_>>(), files))
}

/// A game, ready to be recognised.
struct Matcher {
    cards: Arc<Catalogue>,
    recogniser: Recogniser,
    from: FromSet,
}

impl Matcher {
    fn new(library: &Library, MatchingFlags { game, set, .. }: &MatchingFlags) -> Result<Self> {
        let cards = library.catalogue(game)?;
        let code = |set: &String| {
            let row = cards.rows().find(|&row| cards.is_in_set(row, set));
            row.map(|row| FromSet::Only(cards.set(row).into())).ok_or_else(|| {
                error!("photo.no-such-set", set = set, sets = Text::list(cards.set_codes()))
            })
        };
        let from = set.as_ref().map_or(Ok(FromSet::Any), code)?;
        if cards.rows().all(|row| cards.scan(row, Face::Front).is_none()) {
            note(tr!("photo.no-pictures-cli"));
        }
        let recogniser = with_progress(|progress| library.pictures().recogniser(game, progress))?;
        Ok(Self { cards, recogniser, from })
    }

    fn settled(&self, found: &RecognisedCard) -> Option<Row> {
        found.settled(&self.cards, &self.from)
    }

    fn json(&self, found: &RecognisedCard) -> RecognisedJson {
        let candidates = found.choices(&self.cards, &self.from).into_iter();
        RecognisedJson {
            corners: (&found.outline).into(),
            sure: self.settled(found).is_some(),
            candidates: candidates.map(|row| PrintingJson::of(&self.cards, row)).collect(),
        }
    }

    /// A line for each card, or for each that is in doubt.
    fn lines(&self, outcomes: &[PhotoOutcome<RecognisedCard>], with_sure: bool) -> Vec<String> {
        let label = |&row: &Row| self.cards.reference(row).label();
        let mut rows = Vec::new();
        for PhotoOutcome { photo, cards, .. } in outcomes {
            for (found, number) in cards.iter().zip(1..) {
                let choices: Vec<_> =
                    found.choices(&self.cards, &self.from).iter().map(label).collect();
                let (verdict, what) = match self.settled(found) {
                    Some(_) if !with_sure => continue,
                    Some(row) => (tr!("photo.sure"), label(&row)),
                    None => (tr!("photo.doubtful"), choices.join(" / ")),
                };
                rows.push([photo.clone(), format!("{number}."), verdict, what]);
            }
        }
        aligned(&rows)
    }

    fn sure_cards(&self, outcomes: &[PhotoOutcome<RecognisedCard>]) -> Vec<CardRef> {
        let found = outcomes.iter().flat_map(|outcome| &outcome.cards);
        found.filter_map(|found| self.settled(found)).map(|row| self.cards.reference(row)).collect()
    }

    /// How many cards were taken, and which were not.
    fn tally(&self, outcomes: &[PhotoOutcome<RecognisedCard>]) -> Reply {
        let copies = self.sure_cards(outcomes).len();
        let doubtful = outcomes.iter().map(|outcome| outcome.cards.len()).sum::<usize>() - copies;
        let problems = outcomes.iter().filter_map(|outcome| outcome.problem.as_ref());
        let problems = problems
            .map(|problem| PhotoProblemJson {
                file: &problem.file,
                message: problem.message.to_string(),
            })
            .collect();
        let summary = tr!("photo.tally", copies = copies, doubtful = doubtful);
        let json = PhotoTallyJson { copies, doubtful, problems };
        Reply::new(json, self.lines(outcomes, false).into_iter().chain([summary]))
    }
}

impl PhotoCommand {
    pub fn run(self, library: &Library) -> Result<Reply> {
        match self {
            Self::Cut { photos, output, force } => cut(library, &photos, &output, &force),
            Self::Match(matching) => {
                let matcher = Matcher::new(library, &matching)?;
                let outcomes = matching
                    .photos
                    .each(library, |file| Ok(Ok(matcher.recogniser.cards_in(&file.photo))))?;
                let json = outcomes.iter().map(|outcome| outcome.json(|found| matcher.json(found)));
                Ok(Reply::new(json.collect::<Vec<_>>(), matcher.lines(&outcomes, true)))
            }
            Self::Add { matching, dry_run, again, details } => {
                details.one_copy_of(CardRef::default())?;
                let matcher = Matcher::new(library, &matching)?;
                let mut batch = PhotoBatch::default();
                let outcomes = matching.photos.each(library, |file| {
                    let is_counted = batch.photos.contains(&file.digest)
                        || library.collection().has_counted(&matching.game, file)?;
                    if is_counted && !again {
                        return Ok(Err(error!("photo.counted-cli").in_file(&file.name)));
                    }
                    let cards = matcher.recogniser.cards_in(&file.photo);
                    let is_counted = cards.iter().any(|found| matcher.settled(found).is_some());
                    if is_counted {
                        batch.photos.push(file.digest.clone());
                    }
                    Ok(Ok(cards))
                })?;
                let copies =
                    matcher.sure_cards(&outcomes).into_iter().map(|card| details.one_copy_of(card));
                batch.copies = copies.collect::<Result<_>>()?;
                if !dry_run && !batch.copies.is_empty() {
                    note(library.collection().add_photo_batch(&matching.game, &batch)?.what);
                }
                Ok(matcher.tally(&outcomes))
            }
            Self::Deck { matching, name } => {
                library.decks().require_free_name(&name)?;
                let matcher = Matcher::new(library, &matching)?;
                let outcomes = matching
                    .photos
                    .each(library, |file| Ok(Ok(matcher.recogniser.cards_in(&file.photo))))?;
                let cards = matcher.sure_cards(&outcomes);
                if !cards.is_empty() {
                    note(library.decks().create_from_cards(&matching.game, &name, &cards)?.what);
                }
                Ok(matcher.tally(&outcomes).answering(!cards.is_empty()))
            }
        }
    }
}
