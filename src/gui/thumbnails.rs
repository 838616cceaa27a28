//! Scans, decoded on a pool of threads and kept while they are in sight or there is room.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use iced::Task;
use iced::futures::channel::mpsc::{UnboundedSender, unbounded};
use iced::widget::image::Handle;
use lru::LruCache;

use crate::library::{Library, THUMBNAIL};
use crate::model::ImageId;

/// Bytes of pixels. What is in sight is kept beyond this, or it would be decoded for ever.
const ROOM: usize = 96 << 20;
/// The longer side of the pictures in grids and hands.
const SMALL: u32 = 240;

/// A picture, and its longer side.
type Key = (ImageId, u32);

#[derive(Debug, Clone)]
pub struct Decoded {
    key: Key,
    picture: Handle,
    bytes: usize,
}

#[derive(Default)]
struct Entry {
    /// None while it is being decoded, or if it cannot be.
    picture: Option<Handle>,
    bytes: usize,
    /// The frame in which it was last wanted.
    frame: u64,
}

pub struct Thumbnails {
    cache: RefCell<LruCache<Key, Entry>>,
    bytes: usize,
    frame: Cell<u64>,
    /// A stack, so that what has just scrolled into sight comes first.
    wanted: Arc<Mutex<Vec<Key>>>,
    pool: Option<rayon::ThreadPool>,
    database: PathBuf,
    done: UnboundedSender<Decoded>,
}

impl Thumbnails {
    pub fn new(database: PathBuf) -> (Self, Task<Decoded>) {
        let (done, decoded) = unbounded();
        // Not the global pool, which a simulation may keep busy for minutes.
        let pool = rayon::ThreadPoolBuilder::new().build().ok();
        let cache = LruCache::unbounded().into();
        (
            Self {
                cache,
                bytes: 0,
                frame: Cell::new(0),
                wanted: Arc::default(),
                pool,
                database,
                done,
            },
            Task::stream(decoded),
        )
    }

    pub fn next_frame(&self) {
        self.frame.update(|frame| frame + 1);
    }

    /// A picture to draw so many pixels tall, once it has been decoded; asking is what starts that.
    pub fn get(&self, id: ImageId, height: f32) -> Option<Handle> {
        let key = (id, if height <= SMALL as f32 { SMALL } else { THUMBNAIL });
        let mut cache = self.cache.borrow_mut();
        let entry = cache.get_or_insert_mut(key, || {
            self.decode(key);
            Entry::default()
        });
        entry.frame = self.frame.get();
        // The small one stands in meanwhile.
        entry.picture.clone().or_else(|| cache.peek(&(id, SMALL))?.picture.clone())
    }

    fn decode(&self, key: Key) {
        let (Some(pool), Ok(mut wanted)) = (&self.pool, self.wanted.lock()) else { return };
        wanted.push(key);
        let (wanted, database, done) =
            (self.wanted.clone(), self.database.clone(), self.done.clone());
        pool.spawn(move || {
            let mut library = None;
            while !done.is_closed()
                && let Some(key) = wanted.lock().ok().and_then(|mut wanted| wanted.pop())
            {
                let opened = library.get_or_insert_with(|| Library::open(&database));
                if let Ok(Ok(Some(picture))) =
                    opened.as_ref().map(|library| library.thumbnail(key.0, key.1))
                {
                    let bytes = picture.len();
                    let picture =
                        Handle::from_rgba(picture.width(), picture.height(), picture.into_raw());
                    done.unbounded_send(Decoded { key, picture, bytes }).ok();
                }
            }
        });
    }

    pub fn receive(&mut self, Decoded { key, picture, bytes }: Decoded) {
        let cache = self.cache.get_mut();
        if let Some(entry) = cache.peek_mut(&key) {
            self.bytes = self.bytes - entry.bytes + bytes;
            entry.picture = Some(picture);
            entry.bytes = bytes;
        }
        let is_out_of_sight = |(_, entry): (_, &Entry)| entry.frame < self.frame.get();
        while self.bytes > ROOM
            && cache.peek_lru().map(|(key, entry)| (*key, entry)).is_some_and(is_out_of_sight)
        {
            self.bytes -= cache.pop_lru().map_or(0, |(_, entry)| entry.bytes);
        }
    }
}

impl Drop for Thumbnails {
    fn drop(&mut self) {
        self.done.close_channel();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_in_sight_stays_however_much_it_is_and_the_rest_makes_room() {
        let (mut thumbnails, _) = Thumbnails::new(PathBuf::new());
        thumbnails.pool = None;
        let mut show = |ids: std::ops::Range<i64>| {
            thumbnails.next_frame();
            let missing: Vec<_> =
                ids.map(ImageId).filter(|&id| thumbnails.get(id, 100.0).is_none()).collect();
            for &id in &missing {
                let picture = Handle::from_rgba(1, 1, vec![0; 4]);
                thumbnails.receive(Decoded { key: (id, SMALL), picture, bytes: ROOM / 100 });
            }
            missing.len()
        };
        assert_eq!([show(0..300), show(0..300), show(300..310), show(0..300)], [300, 0, 10, 210]);
    }
}
