//! Starting the window, and what it shows when the database cannot be used.

use std::path::{Path, PathBuf};

use iced::widget::center;
use iced::{Element, Task};

use super::look::{
    self, Tone, bar, body, notice, panel, pile, primary, secondary, small, style, title,
};
use super::memory::{Memory, SMALLEST};
use super::{Message, Request, Window, shortcuts};
use crate::library::{Backup, Backups, Library, system_language};
use crate::model::{Error, Lang, Result, Text, error, tr};

enum App {
    Open(Box<Window>),
    Unusable { database: PathBuf, why: Error, backup: Option<Backup> },
}

impl App {
    fn new(database: &Path, library: Result<Library>) -> (Self, Task<Message>) {
        match library.and_then(Window::new) {
            Ok((window, task)) => (Self::Open(Box::new(window)), task),
            Err(why) => (
                Self::Unusable {
                    database: database.to_owned(),
                    why,
                    backup: Backups::of(database).newest_good(),
                },
                Task::none(),
            ),
        }
    }

    fn update(&mut self, message: Message) -> Task<Message> {
        match (&mut *self, message) {
            (Self::Open(window), Message::Request(Request::Restore(backup))) => {
                let database = window.shelf.library.path().to_owned();
                self.restore(database, &backup)
            }
            (Self::Unusable { database, .. }, Message::Request(Request::Restore(backup))) => {
                let database = database.clone();
                self.restore(database, &backup)
            }
            (Self::Open(window), message) => window.update(message),
            (Self::Unusable { .. }, Message::Close) => iced::exit(),
            (Self::Unusable { .. }, _) => Task::none(),
        }
    }

    fn restore(&mut self, database: PathBuf, backup: &Path) -> Task<Message> {
        let memory =
            if let Self::Open(window) = self { Some(window.shelf.memory.clone()) } else { None };
        // Our own connection is closed first, since a damaged file has to be moved aside.
        *self =
            Self::Unusable { database: database.clone(), why: Text::from("").into(), backup: None };
        let report = Library::restore(&database, backup);
        let task;
        // The backup has the window as it was then, which nobody asked to have back.
        let library = Library::open(&database).and_then(|library| {
            memory.iter().try_for_each(|memory| library.set_setting(Memory::KEY, memory))?;
            Ok(library)
        });
        (*self, task) = Self::new(&database, library);
        match (self, report) {
            (Self::Open(window), report) => window.status = Some(report),
            (Self::Unusable { why, .. }, Err(error)) => *why = error,
            (Self::Unusable { .. }, Ok(_)) => {}
        }
        task
    }

    fn view(&self) -> Element<'_, Message> {
        let (why, backup) = match self {
            Self::Open(window) => return window.view(),
            Self::Unusable { why, backup, .. } => (why, backup.as_ref()),
        };
        let restore = backup.map(|backup| Message::Request(Request::Restore(backup.path.clone())));
        let content = pile![
            title(tr!("window.unusable")),
            notice(body(why.text()), Tone::Bad),
            body(Backup::offer(backup)),
            small(tr!("window.restore-keeps")),
            bar![
                primary(tr!("window.restore"), restore),
                secondary(tr!("window.quit"), Message::Close)
            ],
        ];
        look::tab_group(center(panel(content).padding(24).max_width(620)))
    }

    fn backdrop(&self, theme: &iced::Theme) -> iced::theme::Style {
        style::backdrop(theme, if let Self::Open(window) = self { window.beat } else { 0 })
    }

    fn scale(&self) -> f32 {
        match self {
            Self::Open(window) => window.shelf.memory.scale(),
            Self::Unusable { .. } => 1.0,
        }
    }

    fn theme(&self) -> iced::Theme {
        match self {
            Self::Open(window) => window.themes[usize::from(window.shelf.memory.dark)].clone(),
            Self::Unusable { .. } => style::theme(false),
        }
    }
}

/// Runs the window until it is closed.
pub fn open(database: PathBuf, language: Option<Lang>) -> Result<()> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
    {
        return Err(error!("window.no-display"));
    }
    // Listing the fonts takes as long as loading the cards, so the two overlap.
    let fonts = std::thread::spawn(style::japanese_family);
    let library = Library::open(&database);
    let saved = library.as_ref().ok().and_then(|library| {
        Some((library.setting::<Memory>(Memory::KEY).ok()?, library.preferences().ok()?))
    });
    let (memory, preferences) = saved.unwrap_or_default();
    language.or(preferences.language).unwrap_or_else(system_language).activate();
    if let Ok(library) = &library {
        // This only fills the cache; the window reports any error when it asks again.
        library.shelf(&memory.game).ok();
    }
    fonts.join().ok();

    let settings = iced::window::Settings {
        // The toolkit multiplies this by the zoom.
        size: memory.room().max(SMALLEST),
        min_size: Some(SMALLEST),
        icon: look::icon::application(),
        exit_on_close_request: false,
        #[cfg(target_os = "linux")]
        platform_specific: iced::window::settings::PlatformSpecific {
            application_id: "shoebox".into(),
            ..Default::default()
        },
        ..Default::default()
    };
    let first = std::cell::Cell::new(Some(library));
    let boot =
        move || App::new(&database, first.take().unwrap_or_else(|| Library::open(&database)));
    let application = iced::application(boot, App::update, App::view)
        .title("Shoebox")
        .theme(App::theme)
        .style(App::backdrop)
        .scale_factor(App::scale)
        .subscription(|_| shortcuts::listen())
        .default_font(style::regular())
        .window(settings);
    without_panic(|| application.run().map_err(|cause| cause.to_string()))
        .map_err(|cause| error!("window.failed", cause = cause))
}

/// The toolkit panics where a display or a library is missing; that becomes an ordinary error.
/// A panic in our own code is still printed, so that it can be reported.
fn without_panic(run: impl FnOnce() -> Result<(), String>) -> Result<(), String> {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if panic.location().is_none_or(|place| {
            !["winit", "xkb", "x11"].iter().any(|toolkit| place.file().contains(toolkit))
        }) {
            usual(panic);
        }
    }));
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(run)).unwrap_or_else(|panic| {
        let cause = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or_else(|| panic.downcast_ref::<&str>().copied());
        // Only the end of the toolkit's message is of use; the rest is a path in its source.
        Err(cause
            .unwrap_or_default()
            .rsplit("error: ")
            .next()
            .unwrap_or_default()
            .trim_matches([' ', '}', ')'])
            .to_owned())
    })
}
