//! The real window with no display, for benchmarks to time.

use std::path::Path;
use std::time::{Duration, Instant};

use iced::advanced::renderer::{Headless, Style};
use iced::advanced::widget::Tree;
use iced::advanced::{Layout, Renderer as _, Shell, clipboard, layout};
use iced::{Rectangle, Renderer, Size, mouse};

use super::collection::{self, holdings};
use super::memory::SMALLEST;
use super::{Action, Key, Message, Request, Screen, Window, look};
use crate::library::{Direction, Heading, Library};
use crate::model::HoldingField;

#[derive(Debug, Clone, Copy)]
pub enum Edit {
    Copies,
    Location,
    Undo,
}

#[derive(Debug, Default)]
pub struct Cost {
    /// Handling the key and then the result, and laying out the screen after each.
    pub window: Duration,
    pub painting: Duration,
    /// Until the change is on the disk and its result is ready; the window is free meanwhile.
    pub waiting: Duration,
}

pub struct Probe {
    window: Window,
    renderer: Renderer,
    tree: Tree,
    edits: usize,
}

fn at_holdings(message: holdings::Message) -> Message {
    Message::Collection(collection::Message::Holdings(message))
}

impl Probe {
    pub fn at_the_collection(database: &Path, game: &str) -> Option<Self> {
        let (window, _) = Window::new(Library::open(database).ok()?).ok()?;
        let renderer =
            <Renderer as Headless>::new(look::style::regular(), 14.into(), Some("tiny-skia"));
        let mut probe = Self {
            window,
            renderer: iced::futures::executor::block_on(renderer)?,
            tree: Tree::empty(),
            edits: 0,
        };
        let steps = [
            Message::Resized(SMALLEST),
            Message::Request(Request::OpenGame(game.into())),
            Message::Show(Screen::Collection),
            at_holdings(holdings::Message::Click(3)),
        ];
        for message in steps {
            probe.send(message);
        }
        (probe.window.shelf.game() == game).then_some(probe)
    }

    pub fn sort_by_name(&mut self) {
        self.send(at_holdings(holdings::Message::Sort(Heading::Name)));
        self.send(at_holdings(holdings::Message::Click(3)));
    }

    pub fn edit(&mut self, edit: Edit) -> Cost {
        self.edits += 1;
        let before = self.window.shelf.revision;
        let cost = match edit {
            Edit::Copies => self.send(Message::Key(Key::Copies(1))),
            Edit::Undo => self.send(Message::Flip(Direction::Undo)),
            Edit::Location => {
                let typed =
                    holdings::Message::Typed(HoldingField::Location, self.edits.to_string());
                self.send(at_holdings(typed));
                self.send(at_holdings(holdings::Message::Apply))
            }
        };
        assert_ne!(self.window.shelf.revision, before, "nothing was edited");
        cost
    }

    fn send(&mut self, message: Message) -> Cost {
        let asking = self.frame(message);
        let (started, (done, waiting)) = (Instant::now(), std::sync::mpsc::channel());
        let signal = Action::quietly(move |_| {
            done.send(()).ok();
            Ok(())
        });
        drop(self.window.carry_out(signal));
        waiting.recv().ok();
        let waiting = started.elapsed();
        let showing = self.frame(Message::Delivered);
        Cost { window: asking.window + showing.window, painting: showing.painting, waiting }
    }

    fn frame(&mut self, message: Message) -> Cost {
        let started = Instant::now();
        drop(self.window.update(message));
        let mut view = self.window.view();
        self.tree.diff(&view);
        let (tree, renderer, screen) =
            (&mut self.tree, &mut self.renderer, Rectangle::with_size(SMALLEST));
        let node =
            view.as_widget_mut().layout(tree, renderer, &layout::Limits::new(Size::ZERO, SMALLEST));
        let (redraw, cursor) = (
            iced::Event::Window(iced::window::Event::RedrawRequested(started)),
            mouse::Cursor::Unavailable,
        );
        view.as_widget_mut().update(
            tree,
            &redraw,
            Layout::new(&node),
            cursor,
            renderer,
            &mut clipboard::Null,
            &mut Shell::new(&mut Vec::new()),
            &screen,
        );
        let window = started.elapsed();

        renderer.reset(screen);
        view.as_widget().draw(
            tree,
            renderer,
            &self.window.themes[0],
            &Style::default(),
            Layout::new(&node),
            cursor,
            &screen,
        );
        renderer.screenshot(
            Size::new(SMALLEST.width as u32, SMALLEST.height as u32),
            1.0,
            iced::Color::WHITE,
        );
        Cost { window, painting: started.elapsed() - window, waiting: Duration::ZERO }
    }
}
