//! The real window with no display, for benchmarks to time.

use std::path::Path;
use std::time::{Duration, Instant};

use iced::advanced::renderer::{Headless, Style};
use iced::advanced::widget::Tree;
use iced::advanced::{Layout, Renderer as _, Shell, clipboard, layout};
use iced::{Rectangle, Renderer, Size, mouse};

use super::collection::{self, boxes, holdings};

use super::{Action, Message, Screen, Shortcut, Window, WindowRequest, widget};
use crate::library::{Direction, HoldingsColumn, Library};
use crate::model::GameId;
use crate::model::HoldingField;

const ROOM: Size = Size::new(1100.0, 700.0);

#[derive(Debug, Clone, Copy)]
pub enum ProbeEdit {
    Copies,
    Location,
    Undo,
}

#[derive(Debug, Default)]
pub struct FrameCost {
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
            <Renderer as Headless>::new(widget::style::regular(), 14.into(), Some("tiny-skia"));
        let mut probe = Self {
            window,
            renderer: iced::futures::executor::block_on(renderer)?,
            tree: Tree::empty(),
            edits: 0,
        };
        let steps = [
            Message::Resized(ROOM),
            Message::Request(WindowRequest::OpenGame(GameId::from(game))),
            Message::Show(Screen::Collection),
            at_holdings(holdings::Message::Click(3)),
        ];
        for message in steps {
            probe.send(message);
        }
        (probe.window.context.game().as_str() == game).then_some(probe)
    }

    pub fn sort_by_name(&mut self) {
        self.send(at_holdings(holdings::Message::Sort(HoldingsColumn::Name)));
        self.send(at_holdings(holdings::Message::Click(3)));
    }

    pub fn edit(&mut self, edit: ProbeEdit) -> FrameCost {
        self.edits += 1;
        let before = self.window.context.revision;
        let cost = match edit {
            ProbeEdit::Copies => self.send(Message::Key(Shortcut::Copies(1))),
            ProbeEdit::Undo => self.send(Message::UndoOrRedo(Direction::Undo)),
            ProbeEdit::Location => {
                let typed = holdings::Message::Detail(boxes::Message::Typed(
                    HoldingField::Location,
                    self.edits.to_string(),
                ));
                self.send(at_holdings(typed));
                self.send(at_holdings(holdings::Message::Apply))
            }
        };
        assert_ne!(self.window.context.revision, before, "nothing was edited");
        cost
    }

    fn send(&mut self, message: Message) -> FrameCost {
        let asking = self.frame(message);
        let started = Instant::now();
        let (done, waiting) = std::sync::mpsc::channel();
        let signal = Action::quietly(move |_| {
            done.send(()).ok();
            Ok(())
        });
        drop(self.window.carry_out(signal));
        waiting.recv().ok();
        let waiting = started.elapsed();
        let showing = self.frame(Message::JobsDone);
        FrameCost { window: asking.window + showing.window, painting: showing.painting, waiting }
    }

    fn frame(&mut self, message: Message) -> FrameCost {
        let started = Instant::now();
        drop(self.window.update(message));
        let mut view = self.window.view();
        self.tree.diff(&view);
        let tree = &mut self.tree;
        let renderer = &mut self.renderer;
        let screen = Rectangle::with_size(ROOM);
        let node =
            view.as_widget_mut().layout(tree, renderer, &layout::Limits::new(Size::ZERO, ROOM));
        let redraw = iced::Event::Window(iced::window::Event::RedrawRequested(started));
        let cursor = mouse::Cursor::Unavailable;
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
            Size::new(ROOM.width as u32, ROOM.height as u32),
            1.0,
            iced::Color::WHITE,
        );
        FrameCost { window, painting: started.elapsed() - window, waiting: Duration::ZERO }
    }
}
