//! Fetching the pictures that a game has only as links.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use url::Url;

use super::Pictures;
use crate::download::{Access, Client};
use crate::exchange::{cut_sheet, downloaded_picture};
use crate::model::{Face, GameId, PictureLink, PrintingId, Progress, Result, Text, limits, tr};
use crate::store::{FetchFailure, StoredLink};

const CONNECTIONS: usize = 4;
/// Pictures are stored together, since each commit waits for the disk and reloads the catalogue.
const GATHERING: Duration = Duration::from_millis(400);
const BATCH_BYTES: usize = 16 << 20;

/// The printings that have been shown without their pictures, the latest last.
#[derive(Debug, Default)]
pub struct InSight(Mutex<VecDeque<PrintingId>>);

impl InSight {
    /// About what the largest window shows.
    const MOST: usize = 200;

    pub fn note(&self, id: PrintingId) {
        let mut ids = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        ids.retain(|other| *other != id);
        ids.push_back(id);
        if ids.len() > Self::MOST {
            ids.pop_front();
        }
    }

    fn take_latest(&self) -> Option<PrintingId> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).pop_back()
    }
}

/// A picture that could not be fetched.
#[derive(Debug, Clone, PartialEq)]
pub struct FailedPicture {
    pub name: String,
    pub link: PictureLink,
    pub cause: Text,
    /// Allowing its host would mend it.
    pub is_private: bool,
}

/// A game's pictures that are still only links.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct WaitingPictures {
    /// Those that have not been tried.
    pub untried: usize,
    pub failed: Vec<FailedPicture>,
    pub hosts: Vec<String>,
}

/// One file to ask for, and the pictures that it gives.
struct Request {
    url: Url,
    links: Vec<StoredLink>,
}

impl Request {
    fn run(self, client: &Client) -> Vec<(StoredLink, Result<Vec<u8>>)> {
        let whole = client.get(&self.url, limits::IMAGE_BYTES).and_then(downloaded_picture);
        let cells: Vec<_> = self.links.iter().filter_map(|stored| stored.link.cell).collect();
        let mut faces = match &whole {
            Ok(sheet) if !cells.is_empty() => cut_sheet(sheet, cells).map(Vec::into_iter),
            _ => Ok(Vec::new().into_iter()),
        };
        let picture = |stored: StoredLink| {
            let face = stored.link.cell.and_then(|_| {
                faces.as_mut().map_or_else(|error| Some(Err(error.clone())), Iterator::next)
            });
            (stored, face.unwrap_or_else(|| whole.clone()))
        };
        self.links.into_iter().map(picture).collect()
    }
}

/// The requests that are yet to be made.
struct Queue {
    /// By their places in the catalogue's order.
    requests: BTreeMap<usize, Request>,
    places: BTreeMap<PrintingId, usize>,
}

impl Queue {
    fn of(links: Vec<StoredLink>) -> Self {
        let mut queue = Self { requests: BTreeMap::new(), places: BTreeMap::new() };
        let mut by_url = BTreeMap::new();
        for stored in links {
            let url = stored.link.url.clone();
            let next = by_url.len();
            let place = *by_url.entry(url.clone()).or_insert(next);
            queue.places.extend(
                stored.printing.filter(|_| stored.face == Face::Front).map(|id| (id, place)),
            );
            queue
                .requests
                .entry(place)
                .or_insert(Request { url, links: Vec::new() })
                .links
                .push(stored);
        }
        queue
    }

    fn next(&mut self, in_sight: &InSight) -> Option<Request> {
        while let Some(id) = in_sight.take_latest() {
            if let Some(request) =
                self.places.get(&id).and_then(|place| self.requests.remove(place))
            {
                return Some(request);
            }
        }
        self.requests.pop_first().map(|(_, request)| request)
    }
}

/// Which of the waiting pictures to fetch.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fetching {
    Untried,
    /// Those that have failed too.
    All,
}

type Arrival = (StoredLink, Result<Vec<u8>>);

/// What arrives within a short while of the next arrival; nothing once all have come.
fn gather(arrivals: &Receiver<Arrival>) -> Option<Vec<Arrival>> {
    let mut batch = vec![arrivals.recv().ok()?];
    let end = Instant::now() + GATHERING;
    let mut bytes = 0;
    while bytes < BATCH_BYTES
        && let Ok(next) = arrivals.recv_timeout(end.saturating_duration_since(Instant::now()))
    {
        bytes += next.1.as_ref().map_or(0, Vec::len);
        batch.push(next);
        if Instant::now() > end {
            break;
        }
    }
    Some(batch)
}

impl Pictures<'_> {
    fn waiting(&self, game: &GameId) -> Result<Vec<StoredLink>> {
        let mut links = self.library.store.picture_links(game)?;
        links.retain(|link| link.is_waiting);
        Ok(links)
    }

    /// For a pack, in which they stand in for the pictures.
    pub fn waiting_links(
        &self,
        game: &GameId,
    ) -> Result<BTreeMap<(PrintingId, Face), PictureLink>> {
        let links = self.waiting(game)?.into_iter();
        Ok(links
            .filter_map(|stored| Some(((stored.printing?, stored.face), stored.link)))
            .collect())
    }

    pub fn waiting_pictures(&self, game: &GameId) -> Result<WaitingPictures> {
        let links = self.waiting(game)?;
        if links.is_empty() {
            return Ok(WaitingPictures::default());
        }
        let cards = self.library.catalogue(game)?;
        let hosts: BTreeSet<_> = links.iter().map(|stored| stored.link.host()).collect();
        let failed = |stored: &StoredLink| {
            let FetchFailure { cause, is_private } = stored.failure.clone()?;
            let row = stored.printing.and_then(|id| cards.row(id));
            let name = row.map_or_else(|| tr!("download.card-back"), |row| cards.name(row).into());
            Some(FailedPicture { name, link: stored.link.clone(), cause, is_private })
        };
        let failed: Vec<_> = links.iter().filter_map(failed).collect();
        Ok(WaitingPictures {
            untried: links.len() - failed.len(),
            failed,
            hosts: hosts.into_iter().map(str::to_owned).collect(),
        })
    }

    /// How many of a game's printings have no picture.
    pub fn lacking(&self, game: &GameId) -> Result<usize> {
        let cards = self.library.catalogue(game)?;
        Ok(cards.rows().filter(|&row| cards.scan(row, Face::Front).is_none()).count())
    }

    /// Stores pictures as they come, so that a later call goes on from there. Gives the number that came.
    pub fn fetch(
        &self,
        game: &GameId,
        which: Fetching,
        access: &Access,
        in_sight: &InSight,
        progress: &Progress,
    ) -> Result<usize> {
        self.library.games().get(game)?;
        let store = &self.library.store;
        // Another game may have fetched the same links.
        store.write_fetched(|tx| tx.show_all_fetched())?;
        let mut links = self.waiting(game)?;
        links.retain(|link| which == Fetching::All || link.failure.is_none());
        progress.begin(links.len() as u64);

        let origin = store.origin(game)?;
        let access =
            access.clone().allowing(origin.as_ref().and_then(|origin| origin.place.typed_host()));
        let client = &Client::new(&access, progress);
        let queue = &Mutex::new(Queue::of(links));
        let next_request = || queue.lock().unwrap_or_else(PoisonError::into_inner).next(in_sight);
        let fetched = std::thread::scope(|scope| {
            let (arrived, arrivals) = mpsc::sync_channel(CONNECTIONS * 4);
            for arrived in std::iter::repeat_n(arrived, CONNECTIONS) {
                scope.spawn(move || {
                    while let Some(request) = next_request() {
                        let pictures = request.run(client);
                        // Being cancelled is no fault of the link.
                        if progress.advance(0).is_err()
                            || pictures.into_iter().any(|one| arrived.send(one).is_err())
                        {
                            return;
                        }
                    }
                });
            }
            // The next batch is gathered while this one is stored.
            let (gathered, batches) = mpsc::sync_channel(0);
            scope.spawn(move || {
                std::iter::from_fn(|| gather(&arrivals))
                    .try_for_each(|batch| gathered.send(batch))
                    .ok();
            });
            self.store_batches(batches, progress)
        })?;
        if fetched > 0 {
            // The pictures stand, and the next automatic backup tells of any lasting trouble.
            self.library.upkeep().back_up().ok();
        }
        Ok(fetched)
    }

    /// Returning drops `batches`, which stops those who fetch.
    fn store_batches(&self, batches: Receiver<Vec<Arrival>>, progress: &Progress) -> Result<usize> {
        let mut fetched = 0;
        for batch in batches {
            self.library.store.write_fetched(|tx| {
                for (link, picture) in &batch {
                    let image = match picture {
                        Ok(bytes) => Ok(tx.add_image(bytes)?),
                        Err(error) => Err(error),
                    };
                    tx.note_fetched(link, image)?;
                }
                Ok(())
            })?;
            fetched += batch.iter().filter(|(_, picture)| picture.is_ok()).count();
            progress.advance(batch.len() as u64)?;
        }
        progress.advance(0).map(|()| fetched)
    }
}

#[cfg(test)]
mod tests {
    use super::{InSight, Queue};
    use crate::library::tests::fresh;
    use crate::library::{Commit, Extras};

    #[test]
    fn what_came_into_sight_last_is_fetched_first() {
        let (folder, library) = fresh();
        let rows: String = (1..=4).map(|n| format!("Card {n},http://a.invalid/{n}\n")).collect();
        let table = folder.path().join("cards.csv");
        std::fs::write(&table, format!("name,image\n{rows}")).unwrap();
        let game = "g".into();
        let plan = |library: &super::super::Library| {
            library.imports().plan_game(
                &table,
                &game,
                &Default::default(),
                Extras::default(),
                &Default::default(),
            )
        };
        library.imports().run(Commit::Undoable, plan).unwrap();

        let cards = library.catalogue(&game).unwrap();
        let in_sight = InSight::default();
        for name in ["Card 3", "Card 4", "Card 3"] {
            in_sight.note(cards.id(cards.named(name)[0]));
        }
        let mut queue = Queue::of(library.pictures().waiting(&game).unwrap());
        let order: String = std::iter::from_fn(|| queue.next(&in_sight))
            .map(|request| request.url.path().to_owned())
            .collect();
        assert_eq!(order, "/3/4/1/2");
    }
}
