//! The real window with no display, for benchmarks to time.

use std::path::Path;
use std::time::{Duration, Instant};

use iced::advanced::renderer::{Headless, Style};
use iced::advanced::widget::Tree;
use iced::advanced::{Layout, Renderer as _, Shell, clipboard, layout};
use iced::futures::StreamExt;
use iced::{Rectangle, Renderer, Size, Task, mouse};

use super::browser::finder;
use super::collection::trades::{self, SideMessage, TradeSide};
use super::collection::{self, CollectionTab, boxes, holdings};

use super::{Message, Screen, Shortcut, Window, WindowRequest, widget};
use crate::library::{Direction, HoldingsColumn, Library};
use crate::model::GameId;
use crate::model::HoldingField;

const ROOM: Size = Size::new(1100.0, 700.0);

#[derive(Debug, Clone, Copy)]
pub enum ProbeEdit {
    Copies,
    Location,
    Undo,
    /// Lending one copy, and getting it back.
    Loan,
    /// Filtering by a location, and no longer.
    Filter,
    /// Opening the summary, the wants and the spares.
    Lists,
    Trade,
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

    /// The cost of each key or click that the edit takes.
    pub fn edit(&mut self, edit: ProbeEdit) -> Vec<FrameCost> {
        self.edits += 1;
        let before = self.window.context.revision;
        let costs = self.steps(edit).into_iter().map(|message| self.send(message)).collect();
        let only_looks = matches!(edit, ProbeEdit::Filter | ProbeEdit::Lists);
        assert!(only_looks || self.window.context.revision != before, "{edit:?} changed nothing");
        costs
    }

    fn steps(&self, edit: ProbeEdit) -> Vec<Message> {
        use holdings::Message::{Apply, Click, Detail, Finder, Returned, Take};
        let typed = |field, value: String| Detail(boxes::Message::Typed(field, value));
        let tab = |tab| Message::Collection(collection::Message::Tab(tab));
        let trading = |message| Message::Collection(collection::Message::Trades(message));
        let getting = |message| trading(trades::Message::Side(TradeSide::Get, message));
        let holdings = |steps: Vec<_>| steps.into_iter().map(at_holdings).collect();
        match edit {
            ProbeEdit::Copies => vec![Message::Key(Shortcut::Copies(1))],
            ProbeEdit::Undo => vec![Message::UndoOrRedo(Direction::Undo)],
            ProbeEdit::Location => {
                holdings(vec![typed(HoldingField::Location, self.edits.to_string()), Apply])
            }
            ProbeEdit::Loan => holdings(vec![
                Click(3),
                Take("1".into()),
                typed(HoldingField::Borrower, format!("club {}", self.edits)),
                Apply,
                Click(0),
                Returned,
            ]),
            ProbeEdit::Filter => holdings(
                ["location:none", ""]
                    .map(|query| Finder(finder::Message::Typed(query.into())))
                    .into(),
            ),
            ProbeEdit::Lists => [
                CollectionTab::Summary,
                CollectionTab::Wants,
                CollectionTab::Spares,
                CollectionTab::Holdings,
            ]
            .map(tab)
            .into(),
            ProbeEdit::Trade => {
                let cards = &self.window.context.cards;
                let name = cards.rows().next().map(|row| cards.name(row)).unwrap_or_default();
                vec![
                    tab(CollectionTab::Trades),
                    getting(SideMessage::Typed(name.into())),
                    getting(SideMessage::Add(0)),
                    trading(trades::Message::Partner("club".into())),
                    trading(trades::Message::Record),
                    tab(CollectionTab::Holdings),
                ]
            }
        }
    }

    /// Handles a message, and every one that comes of it.
    fn send(&mut self, message: Message) -> FrameCost {
        let (mut cost, task) = self.frame(message);
        let started = Instant::now();
        let output = |action| async {
            if let iced_runtime::Action::Output(message) = action { Some(message) } else { None }
        };
        let results: Vec<_> = iced_runtime::task::into_stream(task)
            .map_or_else(Vec::new, |stream| {
                iced::futures::executor::block_on(stream.filter_map(output).collect())
            });
        cost.waiting = started.elapsed();
        for result in results {
            let further = self.send(result);
            cost.window += further.window;
            cost.waiting += further.waiting;
            cost.painting = further.painting;
        }
        cost
    }

    fn frame(&mut self, message: Message) -> (FrameCost, Task<Message>) {
        let started = Instant::now();
        let task = self.window.update(message);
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
            self.window.theme(),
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
        (FrameCost { window, painting: started.elapsed() - window, waiting: Duration::ZERO }, task)
    }
}
