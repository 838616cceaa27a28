//! Starting the window, and what it shows when the database cannot be used.

use std::path::{Path, PathBuf};

use iced::widget::center;
use iced::{Element, Subscription, Task};

use super::widget::{
    self, Tone, body, hstack, notice, panel, primary, secondary, small, style, title, vstack,
};
use super::window_settings::{SMALLEST, WindowSettings};
use super::{Message, Screen, Window, WindowRequest, opening, panics, shortcuts, worker};
use crate::library::{Backup, Backups, Inbox, Library, is_outdated, system_language};
use crate::model::{Error, ErrorKind, Lang, Result, Text, error, msg, tr};

enum App {
    Open(Box<Window>),
    /// Another thread is restoring or upgrading the database.
    Waiting {
        database: PathBuf,
        settings: Box<WindowSettings>,
        doing: Text,
    },
    Unusable {
        database: PathBuf,
        why: Error,
        backup: Option<Backup>,
    },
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

    /// `language` is the one that was asked for, if any was.
    fn upgrading(database: PathBuf, language: Option<Lang>) -> (Self, Task<Message>) {
        let upgrade = worker::with_library(&database, move |library| {
            Ok(language
                .or(library.settings().preferences()?.language)
                .unwrap_or_else(system_language))
        });
        (
            Self::Waiting { database, settings: Box::default(), doing: msg!("window.upgrading") },
            upgrade.map(Message::Upgraded),
        )
    }

    fn update(&mut self, message: Message) -> Task<Message> {
        match (&mut *self, message) {
            (Self::Waiting { database, .. }, Message::Restored(report)) => {
                let (app, task) = Self::new(database, Library::open(database));
                *self = app;
                match (self, report) {
                    (Self::Open(window), report) => window.status = Some(report),
                    (Self::Unusable { why, .. }, Err(error)) => *why = error,
                    _ => {}
                }
                task
            }
            (Self::Waiting { database, .. }, Message::Upgraded(language)) => {
                let library = language.and_then(|language| {
                    language.activate();
                    Library::open(database)
                });
                let (app, task) = Self::new(database, library);
                *self = app;
                task
            }
            (Self::Waiting { .. }, _) => Task::none(),
            (_, Message::Request(WindowRequest::Restore(backup))) => self.restore(backup),
            (Self::Open(window), message) => window.update(message),
            (Self::Unusable { .. }, Message::Close) => iced::exit(),
            (Self::Unusable { database, .. }, Message::StartAfresh) => {
                let report = crate::library::start_afresh(database);
                *self = Self::Waiting {
                    database: database.clone(),
                    settings: Box::default(),
                    doing: msg!("window.working"),
                };
                Task::done(Message::Restored(report))
            }
            (Self::Unusable { database, .. }, Message::TryAgain) => {
                let (app, task) = Self::new(database, Library::open(database));
                *self = app;
                task
            }
            (Self::Unusable { .. }, _) => Task::none(),
        }
    }

    fn restore(&mut self, backup: PathBuf) -> Task<Message> {
        let (database, settings) = match self {
            Self::Open(window) => {
                // Settings lists the copy from before the restore, which is the way back.
                let settings =
                    WindowSettings { screen: Screen::Settings, ..window.context.settings.clone() };
                (window.context.database.clone(), Some(settings))
            }
            Self::Unusable { database, .. } | Self::Waiting { database, .. } => {
                (database.clone(), None)
            }
        };
        let restoring = Self::Waiting {
            database: database.clone(),
            settings: settings.clone().unwrap_or_default().into(),
            doing: msg!("window.working"),
        };
        let database_thread = match std::mem::replace(self, restoring) {
            Self::Open(window) => Some(window.database_thread),
            _ => None,
        };
        let restore = move || {
            // Our own connection is closed first, since a damaged file has to be moved aside.
            if let Some(thread) = database_thread {
                thread.stop();
            }
            let report = crate::library::restore(&database, &backup)?;
            let library = Library::open(&database)?;
            // The backup has the window as it was then, which nobody asked to have back.
            if let Some(settings) = &settings {
                library.settings().set(WindowSettings::KEY, settings)?;
            }
            Ok(report)
        };
        worker::spawn(restore).map(Message::Restored)
    }

    fn settings(&self) -> Option<&WindowSettings> {
        match self {
            Self::Open(window) => Some(&window.context.settings),
            Self::Waiting { settings, .. } => Some(settings),
            Self::Unusable { .. } => None,
        }
    }

    fn view(&self) -> Element<'_, Message> {
        let (why, backup) = match self {
            Self::Open(window) => return window.view(),
            Self::Waiting { doing, .. } => return center(body(doing)).into(),
            Self::Unusable { why, backup, .. } => (why, backup.as_ref()),
        };
        let restore =
            backup.map(|backup| Message::Request(WindowRequest::Restore(backup.path.clone())));
        let is_lost = why.kind() == ErrorKind::Lost;
        let content = vstack![
            title(tr!("window.unusable")),
            notice(body(why.text()), Tone::Bad),
            body(Backup::offer(backup)),
            (!is_lost).then(|| small(tr!("window.restore-keeps"))),
            hstack![
                primary(tr!("window.restore"), restore),
                secondary(tr!("window.try-again"), Message::TryAgain),
                is_lost.then(|| secondary(tr!("window.start-afresh"), Message::StartAfresh)),
                secondary(tr!("window.quit"), Message::Close)
            ],
        ];
        widget::tab_group(center(panel(content).padding(24).max_width(720)))
    }

    fn backdrop(&self, theme: &iced::Theme) -> iced::theme::Style {
        style::backdrop(theme, if let Self::Open(window) = self { window.repaint_count } else { 0 })
    }

    fn subscription(&self) -> Subscription<Message> {
        let files = if let Self::Open(window) = self {
            opening::listen(window.context.database.clone())
        } else {
            Subscription::none()
        };
        Subscription::batch([shortcuts::listen(), files])
    }

    fn scale(&self) -> f32 {
        self.settings().map_or(1.0, WindowSettings::scale)
    }

    fn title(&self) -> String {
        if let Self::Open(window) = self { window.title() } else { "Shoebox".into() }
    }

    fn theme(&self) -> iced::Theme {
        match self {
            Self::Open(window) => window.theme().clone(),
            _ => style::theme(self.settings().is_some_and(|settings| settings.dark)),
        }
    }
}

/// Runs the window until it is closed. A window that is open already gets `file` instead.
pub fn open(database: PathBuf, language: Option<Lang>, file: Option<&Path>) -> Result<()> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
    {
        return Err(error!("window.no-display"));
    }
    if let Some(file) = file
        && Inbox::of(&database).add(file)?
    {
        return Ok(());
    }

    // Listing the fonts takes as long as loading the cards, so the two overlap.
    let fonts = std::thread::spawn(style::regular);
    // An upgrade waits for the window, which can then say what is taking so long.
    let library = if is_outdated(&database) { None } else { Some(Library::open(&database)) };
    let saved = library.iter().flatten().next().and_then(|library| {
        Some((
            library.settings().get::<WindowSettings>(WindowSettings::KEY).ok()?,
            library.settings().preferences().ok()?,
        ))
    });
    let (settings, preferences) = saved.unwrap_or_default();
    language.or(preferences.language).unwrap_or_else(system_language).activate();
    if let Some(Ok(library)) = &library {
        // This only fills the cache; the window reports any error when it asks again.
        library.cards_and_copies(&settings.game).ok();
    }
    fonts.join().ok();

    let settings = iced::window::Settings {
        // The toolkit multiplies this by the zoom.
        size: settings.room().max(SMALLEST),
        min_size: Some(SMALLEST),
        icon: widget::icon::application(),
        exit_on_close_request: false,
        #[cfg(target_os = "linux")]
        platform_specific: iced::window::settings::PlatformSpecific {
            application_id: "shoebox".into(),
            ..Default::default()
        },
        ..Default::default()
    };
    let first = std::cell::Cell::new(library);
    let boot = move || match first.take() {
        Some(library) => App::new(&database, library),
        None => App::upgrading(database.clone(), language),
    };
    let application = iced::application(boot, App::update, App::view)
        .title(App::title)
        .theme(App::theme)
        .style(App::backdrop)
        .scale_factor(App::scale)
        .subscription(App::subscription)
        .default_font(style::regular())
        .window(settings);
    without_panic(|| application.run().map_err(|cause| cause.to_string()))
        .map_err(|cause| error!("window.failed", cause = cause))
}

pub(super) fn is_on_wayland() -> bool {
    cfg!(target_os = "linux")
        && std::env::var_os("WAYLAND_DISPLAY").is_some_and(|name| !name.is_empty())
}

/// Shrinks a window that has opened larger than its screen has room for.
pub(super) fn fit_to_screen(window: iced::window::Id, settings: &WindowSettings) -> Task<Message> {
    // There the toolkit would shrink the frame and not the contents. The compositor sets the bounds.
    if is_on_wayland() {
        return Task::none();
    }
    let (size, scale) = (settings.room(), settings.scale());
    iced::window::monitor_size(window).and_then(move |screen| {
        shrunk(size, screen, scale)
            .map_or_else(Task::none, |size| iced::window::resize(window, size))
    })
}

/// The toolkit gives the screen's size at the window's zoom, as it does the window's.
fn shrunk(size: iced::Size, screen: iced::Size, scale: f32) -> Option<iced::Size> {
    /// For a title bar and a task bar.
    const BARS: f32 = 70.0;
    let room = iced::Size::new(screen.width, screen.height - BARS / scale);
    Some(size.min(room).max(SMALLEST)).filter(|shrunk| *shrunk != size)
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
        // Only the end of the toolkit's message is of use; the rest is a path in its source.
        Err(panics::message_of(&*panic)
            .rsplit("error: ")
            .next()
            .unwrap_or_default()
            .trim_matches([' ', '}', ')'])
            .to_owned())
    })
}

#[cfg(test)]
mod tests {
    use iced::Size;

    #[test]
    fn a_zoomed_window_is_shrunk_only_if_its_screen_has_no_room_for_it() {
        let screen = Size::new(1536.0, 864.0);
        assert_eq!(super::shrunk(Size::new(1536.0, 800.0), screen, 1.25), None);
        assert_eq!(super::shrunk(screen, screen, 1.25), Some(Size::new(1536.0, 808.0)));
    }
}
