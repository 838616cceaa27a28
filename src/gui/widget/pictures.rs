//! Cards' pictures, made on a pool of threads and kept while they are in sight or there is room.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex};

use iced::Task;
use iced::futures::channel::mpsc::{UnboundedSender, unbounded};
use iced::widget::image::Handle;
use image::RgbaImage;
use lru::LruCache;

use super::picture_spec::{Art, PictureSpec, Pose};
use crate::exchange::print::Fonts;
use crate::library::Library;
use crate::model::ImageId;

/// Bytes of pixels. What is in sight is kept beyond this, or it would be made for ever.
const ROOM: usize = 64 << 20;

/// From the toolkit's list of fonts, which saves listing them again.
static FONT: LazyLock<Option<Fonts>> = LazyLock::new(|| {
    let fonts = iced::advanced::graphics::text::font_system().write().ok()?.raw().db().clone();
    Some(Fonts::among(fonts))
});

#[derive(Debug, Clone)]
pub struct Bitmap {
    pub handle: Handle,
    pub size: (u32, u32),
}

impl Bitmap {
    fn new(pixels: RgbaImage) -> Self {
        let (width, height) = pixels.dimensions();
        Self { handle: Handle::from_rgba(width, height, pixels.into_raw()), size: (width, height) }
    }

    fn bytes(&self) -> usize {
        4 * self.size.0 as usize * self.size.1 as usize
    }
}

/// How a scan has turned out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ScanState {
    Tall,
    Wide,
    Unreadable,
}

#[derive(Debug, Clone)]
struct RenderedPicture {
    spec: PictureSpec,
    picture: Option<Bitmap>,
    scan: ScanState,
}

#[derive(Default)]
struct CacheEntry {
    /// None while it is being made, or if it cannot be.
    picture: Option<Bitmap>,
    /// The frame in which it was last wanted.
    frame: u64,
}

#[derive(Default)]
struct CachedPictures {
    bytes: usize,
    /// The last whole picture of each card, which stands in while another size is made.
    latest: HashMap<(Art, Pose), PictureSpec>,
    scans: HashMap<ImageId, ScanState>,
}

pub struct PictureCache {
    cache: RefCell<LruCache<PictureSpec, CacheEntry>>,
    kept: RefCell<CachedPictures>,
    frame: Cell<u64>,
    /// Pixels in a unit of layout.
    pub density: Cell<f32>,
    queue: Arc<Queue>,
    pool: Option<rayon::ThreadPool>,
    database: PathBuf,
}

/// What the window shares with the threads that make pictures.
struct Queue {
    /// A stack, so that what has just scrolled into sight comes first.
    wanted: Mutex<Vec<PictureSpec>>,
    made: Mutex<Vec<RenderedPicture>>,
    /// A picture in sight is lacking. Others are no reason to draw a frame.
    is_awaited: AtomicBool,
    wake: UnboundedSender<()>,
}

impl Queue {
    fn wake_if_awaited(&self) {
        if self.made.lock().is_ok_and(|made| !made.is_empty())
            && self.is_awaited.swap(false, Ordering::SeqCst)
        {
            self.wake.unbounded_send(()).ok();
        }
    }
}

fn make(spec: PictureSpec, library: Option<&Library>) -> RenderedPicture {
    let made = match &spec.art {
        Art::Scan(id) => library.and_then(|library| spec.of_scan(*id, library)),
        Art::Uncropped(id) => {
            library.and_then(|library| Some((spec.of_uncropped(*id, library)?, false)))
        }
        Art::Received(picture) => spec.of_received(picture),
        Art::PlainBack => Some((spec.of_plain_back(), false)),
        Art::Drawn(card) => {
            FONT.as_ref().and_then(|font| Some((spec.of_portrait(card, font)?, false)))
        }
    };
    let scan = match made {
        Some((_, true)) => ScanState::Wide,
        Some(_) => ScanState::Tall,
        None => ScanState::Unreadable,
    };
    RenderedPicture { spec, picture: made.map(|(pixels, _)| Bitmap::new(pixels)), scan }
}

impl PictureCache {
    /// The task fires when [`Self::take_made`] has something for the next frame.
    pub fn new(database: PathBuf) -> (Self, Task<()>) {
        let (wake, woken) = unbounded();
        let pictures = Self {
            cache: LruCache::unbounded().into(),
            kept: RefCell::default(),
            frame: Cell::new(0),
            density: Cell::new(1.0),
            queue: Arc::new(Queue {
                wanted: Mutex::default(),
                made: Mutex::default(),
                is_awaited: false.into(),
                wake,
            }),
            // Not the global pool, which a simulation may keep busy for minutes.
            pool: rayon::ThreadPoolBuilder::new().build().ok(),
            database,
        };
        (pictures, Task::stream(woken))
    }

    /// Ends a frame. What was asked for earlier, and not in this one, is no longer made.
    pub fn end_frame(&self) {
        let frame = self.frame.replace(self.frame.get() + 1);
        let mut cache = self.cache.borrow_mut();
        if let Ok(mut wanted) = self.queue.wanted.lock() {
            wanted.retain(|spec| {
                let is_in_sight = cache.peek(spec).is_some_and(|entry| entry.frame == frame);
                is_in_sight || cache.pop(spec).is_none()
            });
        }
    }

    /// Known once it has been shown.
    pub fn scan(&self, id: ImageId) -> Option<ScanState> {
        self.kept.borrow().scans.get(&id).copied()
    }

    /// Asks for a picture that is about to come into sight. Gives it if it has been made.
    pub fn prepare(&self, spec: &PictureSpec) -> Option<Bitmap> {
        let mut cache = self.cache.borrow_mut();
        let entry = cache.get_or_insert_mut_ref(spec, || {
            self.order(spec.clone());
            CacheEntry::default()
        });
        entry.frame = self.frame.get();
        entry.picture.clone()
    }

    /// The picture or, until it has been made, another size of it. Asking is what starts the making.
    pub fn get(&self, spec: &PictureSpec) -> Option<Bitmap> {
        self.prepare(spec).or_else(|| {
            self.queue.is_awaited.store(true, Ordering::SeqCst);
            self.queue.wake_if_awaited();

            let cache = self.cache.borrow();
            let kept = self.kept.borrow();
            let other = kept.latest.get(&(spec.art.clone(), spec.pose))?;
            let shape = |(width, height): (u32, u32)| height as f32 / width as f32;
            let is_alike = (shape(other.size) - shape(spec.size)).abs() < 0.05;
            cache.peek(other).filter(|_| is_alike)?.picture.clone()
        })
    }

    fn order(&self, spec: PictureSpec) {
        let Some(pool) = &self.pool else { return };
        let Ok(mut wanted) = self.queue.wanted.lock() else { return };
        wanted.push(spec);
        let queue = Arc::clone(&self.queue);
        let database = self.database.clone();
        pool.spawn(move || {
            let library = std::cell::LazyCell::new(|| Library::open_existing(&database).ok());
            while !queue.wake.is_closed()
                && let Some(spec) = queue.wanted.lock().ok().and_then(|mut wanted| wanted.pop())
            {
                let library = if let Art::Scan(_) | Art::Uncropped(_) = spec.art {
                    library.as_ref()
                } else {
                    None
                };
                let picture = make(spec, library);
                if let Ok(mut made) = queue.made.lock() {
                    made.push(picture);
                }
                queue.wake_if_awaited();
            }
        });
    }

    /// Takes in all the pictures that have been made since the last time.
    pub fn take_made(&self) {
        let made = self.queue.made.lock().map(|mut made| std::mem::take(&mut *made));
        for picture in made.unwrap_or_default() {
            self.receive(picture);
        }
    }

    fn receive(&self, RenderedPicture { spec, picture, scan }: RenderedPicture) {
        let mut cache = self.cache.borrow_mut();
        let mut kept = self.kept.borrow_mut();
        if let Art::Scan(id) = spec.art {
            kept.scans.insert(id, scan);
        }
        if let Some(entry) = cache.peek_mut(&spec).filter(|entry| entry.picture.is_none()) {
            kept.bytes += picture.as_ref().map_or(0, Bitmap::bytes);
            entry.picture = picture;
            kept.latest.insert((spec.art.clone(), spec.pose), spec);
        }
        while kept.bytes > ROOM
            && cache.peek_lru().is_some_and(|(_, entry)| entry.frame + 1 < self.frame.get())
            && let Some((gone, entry)) = cache.pop_lru()
        {
            kept.bytes -= entry.picture.as_ref().map_or(0, Bitmap::bytes);
            kept.latest.remove(&(gone.art, gone.pose));
        }
    }
}

impl Drop for PictureCache {
    fn drop(&mut self) {
        self.queue.wake.close_channel();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_in_sight_stays_however_much_it_is_and_the_rest_makes_room() {
        let (mut pictures, _) = PictureCache::new(PathBuf::new());
        pictures.pool = None;
        let size = (1, (ROOM / 400) as u32);
        let spec = |id| PictureSpec {
            art: Art::Scan(ImageId(id)),
            pose: Pose::Upright,
            size,
            is_grey: false,
        };
        let show = |ids: std::ops::Range<i64>| {
            let missing: Vec<_> = ids.map(spec).filter(|one| pictures.get(one).is_none()).collect();
            pictures.end_frame();
            for spec in missing.iter().cloned() {
                let picture = Some(Bitmap { handle: Handle::from_rgba(1, 1, vec![0; 4]), size });
                pictures.receive(RenderedPicture { spec, picture, scan: ScanState::Tall });
            }
            missing.len()
        };
        assert_eq!([show(0..300), show(0..300), show(300..310), show(0..300)], [300, 0, 10, 210]);
    }
}
