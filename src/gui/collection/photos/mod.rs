//! Reviewing the cards that were found in photographs, before they are added.

mod adding;
mod canvas;
mod history;
mod naming;
mod outlining;
mod reading;
mod sheet;
mod view;

use std::path::PathBuf;

pub use canvas::Pointing;
use canvas::{Canvas, OutlineDrag};
use history::ReviewStep;
pub use history::ReviewUndo;
use iced::widget::image::Handle;
use reading::{PhotoReading, ReadingStep};
use sheet::{CutOut, CutOutId, ReviewedPhoto};

use super::entry::QuickEntryPane;
use crate::gui::action::{Action, Shortcut};
use crate::gui::cards::editor::{self, CardEditor};
use crate::gui::context::Context;
use crate::gui::request::WindowRequest;
use crate::gui::widget::list::VirtualList;
use crate::input::FromSet;
use crate::model::{CardRef, Error, PrintingId, Result, Row, Text, error};
use crate::photo::Outline;

pub const SEARCH: &str = "photo-search";
/// The longer side of the selected cut-out, in pixels.
const ENLARGED: u32 = 900;

#[derive(Debug, Clone)]
pub enum Message {
    Read(Option<Result<ReadingStep>>),
    StopReading,
    ForgetProblems,
    /// To the photograph at this position.
    Turn(usize),
    Select(usize),
    NextUnknown,
    Tick(usize, bool),
    /// Count a photograph that has been counted before.
    CountAgain,
    Pointing(Pointing),
    AddMissed,
    Rotate,
    Remove,
    /// A card, cut out anew along this outline.
    Recut(CutOutId, Outline, Result<Box<CutOut>>),
    Typed(String),
    Choose(PrintingId),
    /// Enter in the search box.
    Submit,
    /// These unknown cut-outs show the card that has just been named.
    Twins(CardRef, Vec<CutOutId>),
    NewCard,
    Editor(editor::Message),
    Add,
    /// These cards were added by this change, unless it failed.
    Added(Vec<CutOutId>, Option<Text>),
    MakeDeck,
    MadeDeck(String),
    Close,
}

#[derive(Default)]
pub struct Review {
    reading: PhotoReading,
    sheets: Vec<ReviewedPhoto>,
    problems: Vec<Error>,
    /// The photograph in sight, and its selected card.
    page: usize,
    selected: usize,
    list: VirtualList,
    canvas: Option<Canvas>,
    enlarged: Option<Handle>,
    /// With the outline as it was when it was taken hold of.
    grip: Option<(OutlineDrag, Outline)>,
    typed: String,
    results: Vec<Row>,
    highlighted: usize,
    editor: Option<CardEditor>,
    /// Cuts and additions that are under way. Nothing is added until they are done.
    pending: usize,
    history: Vec<ReviewStep>,
    /// The review after an addition that has been undone.
    undone: Option<ReviewStep>,
    /// Discard has been pressed once, with edits to lose.
    is_discarding: bool,
}

impl Review {
    pub fn is_open(&self) -> bool {
        !self.sheets.is_empty() || !self.problems.is_empty() || self.reading.job().is_some()
    }

    pub fn take(&mut self, path: PathBuf, context: &Context) -> Action<Message> {
        self.reading.take(path, context).map(Message::Read).into()
    }

    fn sheet(&self) -> Option<&ReviewedPhoto> {
        self.sheets.get(self.page)
    }

    fn cut(&self) -> Option<&CutOut> {
        self.sheet()?.cuts.get(self.selected)
    }

    fn cut_mut(&mut self) -> Option<&mut CutOut> {
        self.sheets.get_mut(self.page)?.cuts.get_mut(self.selected)
    }

    /// Every card of every photograph, with its place.
    fn cuts(&self) -> impl Iterator<Item = ((usize, usize), &ReviewedPhoto, &CutOut)> + Clone {
        self.sheets.iter().enumerate().flat_map(|(page, sheet)| {
            sheet.cuts.iter().enumerate().map(move |(at, cut)| ((page, at), sheet, cut))
        })
    }

    pub fn refresh(&mut self, context: &Context) {
        self.search(context);
        self.show_in_the_form();
        let Some(canvas) = &mut self.canvas else {
            return;
        };
        let Some(sheet) = self.sheets.get(self.page) else {
            return;
        };
        let is_known =
            |cut: &CutOut| cut.row(&context.cards, &context.game_settings().from_set).is_some();
        let outlines: Vec<_> =
            sheet.cuts.iter().map(|cut| (cut.found.outline, is_known(cut))).collect();
        canvas.draw(sheet, &outlines, self.selected);
    }

    fn select(&mut self, (page, at): (usize, usize)) -> Action<Message> {
        if std::mem::replace(&mut self.page, page) != page || self.canvas.is_none() {
            self.canvas = self.sheet().map(Canvas::of);
        }
        self.selected = at.min(self.sheet().map_or(0, |sheet| sheet.cuts.len().saturating_sub(1)));
        self.enlarged = self.cut().map(|cut| sheet::handle(&cut.scan, ENLARGED));
        self.typed.clear();
        self.highlighted = 0;
        self.list.reveal(self.selected);
        if self.editor.is_some() {
            CardEditor::focus_for_next().map(Message::Editor)
        } else {
            Action::focus_at_end(SEARCH)
        }
    }

    /// The next card that is not yet known, going round to the first.
    fn next_unknown(
        &self,
        start: (usize, usize),
        context: &Context,
        from: &FromSet,
    ) -> Option<(usize, usize)> {
        let is_open =
            |cut: &CutOut| cut.chosen.is_none() && cut.row(&context.cards, from).is_none();
        let mut unknown = self.cuts().filter(|(.., cut)| is_open(cut)).map(|(place, ..)| place);
        unknown.clone().find(|&place| place >= start).or(unknown.next())
    }

    fn receive(
        &mut self,
        sheet: Result<ReviewedPhoto>,
        context: &Context,
        from: &FromSet,
    ) -> Action<Message> {
        match sheet {
            Ok(sheet) if self.sheets.iter().any(|known| known.digest == sheet.digest) => {
                self.problems.push(error!("photo.twice").in_file(&sheet.name()));
            }
            Ok(sheet) => {
                for step in self.history.iter_mut().chain(&mut self.undone) {
                    step.sheets.push(sheet.clone());
                }
                self.sheets.push(sheet);
            }
            Err(error) => self.problems.push(error),
        }
        if self.canvas.is_some() {
            Action::none()
        } else {
            self.select(self.next_unknown((0, 0), context, from).unwrap_or_default())
        }
    }

    pub fn key(
        &mut self,
        key: Shortcut,
        entry: &QuickEntryPane,
        context: &Context,
    ) -> Action<Message> {
        let count = self.sheet().map_or(0, |sheet| sheet.cuts.len());
        let message = match key {
            Shortcut::Escape if self.editor.is_some() => {
                return self.after_editor(editor::Event::Closed, entry.source(context), context);
            }
            Shortcut::Page(_) if self.editor.is_some() => Message::NextUnknown,
            _ if self.editor.is_some() => return Action::none(),
            Shortcut::Step(by) if !self.typed.is_empty() => {
                self.highlighted =
                    self.highlighted.saturating_add_signed(by).min(self.results.len());
                return Action::none();
            }
            Shortcut::Step(by) => Message::Select(Shortcut::cycled(Some(self.selected), by, count)),
            Shortcut::Page(by) => {
                Message::Turn(Shortcut::cycled(Some(self.page), by, self.sheets.len()))
            }
            Shortcut::Line(by) => return self.step_candidates(by, entry.source(context), context),
            Shortcut::New => Message::NewCard,
            Shortcut::Enter => Message::Submit,
            Shortcut::Escape => Message::Typed(String::new()),
            Shortcut::Find => return Action::focus(SEARCH),
            _ => return Action::none(),
        };
        self.update(message, entry, context)
    }

    pub fn update(
        &mut self,
        message: Message,
        entry: &QuickEntryPane,
        context: &Context,
    ) -> Action<Message> {
        use Message::{AddMissed, Choose, CountAgain, Remove, Rotate, Tick};
        if matches!(message, AddMissed | Choose(_) | CountAgain | Remove | Rotate | Tick(..)) {
            self.remember();
        }
        self.is_discarding &= matches!(message, Message::Close | Message::Read(_));
        let redraws =
            !matches!(message, Message::Read(None) | Message::Typed(_) | Message::Editor(_));
        let action = self.react(message, entry, &entry.source(context).clone(), context);
        if redraws {
            self.refresh(context);
        }
        action
    }

    fn react(
        &mut self,
        message: Message,
        entry: &QuickEntryPane,
        from: &FromSet,
        context: &Context,
    ) -> Action<Message> {
        match message {
            Message::Read(None) => {}
            Message::Read(Some(read)) => {
                let shown =
                    self.reading.receive(read).map(|sheet| self.receive(sheet, context, from));
                let next = Action::from(self.reading.go_on(context).map(Message::Read));
                return next.with(shown.unwrap_or_else(Action::none));
            }
            Message::StopReading => self.reading.cancel(),
            Message::ForgetProblems => self.problems.clear(),
            Message::Turn(page) => return self.select((page, 0)),
            Message::Select(at) => return self.select((self.page, at)),
            Message::Tick(at, is_ticked) => {
                let action = self.select((self.page, at));
                if let Some(cut) = self.cut_mut() {
                    cut.ticked = Some(is_ticked);
                }
                return action;
            }
            Message::CountAgain => {
                if let Some(sheet) = self.sheets.get_mut(self.page) {
                    sheet.is_counted = false;
                }
            }
            Message::Pointing(pointing) => return self.point(pointing, context),
            Message::AddMissed => return self.add_missed(context),
            Message::Rotate => return self.rotate(context),
            Message::Remove => return self.remove(),
            Message::Recut(id, outline, new) => self.take_recut(id, outline, new),
            Message::Twins(card, ids) => return self.name_twins(&card, &ids, from, context),
            Message::Typed(typed) => {
                self.typed = typed;
                self.highlighted = 0;
                self.search(context);
                self.highlighted = self.likeliest(context);
            }
            Message::NextUnknown => {
                let after = (self.page, self.selected + 1);
                return self
                    .next_unknown(after, context, from)
                    .map_or_else(Action::none, |place| self.select(place));
            }
            Message::Choose(id) => return self.choose(context.cards.row(id), context, from),
            Message::Submit if self.typed.trim().is_empty() => {
                return self.add(entry, from, context);
            }
            Message::Submit => {
                return match self.results.get(self.highlighted) {
                    Some(&row) => {
                        self.update(Message::Choose(context.cards.id(row)), entry, context)
                    }
                    None => self.open_editor(context),
                };
            }
            Message::NewCard => return self.open_editor(context),
            Message::Editor(message) => {
                let Some(editor) = &mut self.editor else { return Action::none() };
                return editor.update(message, context).on_event(Message::Editor, |event| {
                    let action = self.after_editor(event, from, context);
                    self.refresh(context);
                    action
                });
            }
            Message::Add => return self.add(entry, from, context),
            Message::Added(ids, change) => return self.drop_added(&ids, change, context, from),
            Message::MakeDeck => return self.make_deck(from, context),
            Message::MadeDeck(name) => return WindowRequest::OpenDeck(name).into(),
            Message::Close if self.has_edits() && !self.is_discarding => self.is_discarding = true,
            Message::Close => *self = Self::default(),
        }
        Action::none()
    }
}
