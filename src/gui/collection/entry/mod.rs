//! Rapid entry: a number or part of a name, then Enter.

mod view;

use std::collections::BTreeMap;

use super::boxes;
use crate::gui::action::{Action, Shortcut};
use crate::gui::context::Context;
use crate::gui::database::JobReply;
use crate::gui::widget::Tone;
use crate::gui::window_settings::SettingsEdit;
use crate::input::FromSet;
use crate::input::QuickEntry;
use crate::library::{Direction, Revision};
use crate::model::{
    CardRef, Error, Holding, HoldingField, HoldingKind, PrintingId, Result, Row, Text, fold,
};
use crate::query::Reach;

const ENTRY: &str = "entry";

#[derive(Debug, Clone)]
pub enum Message {
    Typed(String),
    /// What goes with every copy.
    Default(boxes::Message),
    /// Enter, in a box beside the binder, whose keys are then free.
    LeaveBox,
    Sealed(bool),
    /// Take cards from this set only, or from any.
    Lock(Option<String>),
    /// As [`Self::Lock`], by a click, after which typing goes on.
    LockAndType(Option<String>),
    /// Enter, or a click on one of the candidates.
    Add(Option<usize>),
    Entered(Entered),
    /// A line that could not be entered after all.
    Refused(String),
    /// Put a line that is waiting back in the box.
    TakeUp(usize),
    ForgetWaiting,
    Undo,
}

#[derive(Debug, Clone)]
pub struct Entered {
    what: Text,
    printing: Option<PrintingId>,
    copies: i64,
    /// A warning, for a card that is not in the catalogue.
    tone: Tone,
}

/// How far a line that may mean several printings has been settled.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum PrintingChoice {
    #[default]
    Open,
    /// Enter was pressed, and the line was not taken.
    Asked,
    Made,
}

#[derive(Default)]
pub struct QuickEntryPane {
    typed: String,
    reading: QuickEntry,
    error: Option<Error>,
    chosen: usize,
    choice: PrintingChoice,
    /// Lines that were not taken, and were then typed over by somebody who did not look up.
    waiting: Vec<String>,
    defaults: BTreeMap<HoldingField, String>,
    open_list: Option<HoldingField>,
    sealed: bool,
    /// The codes of the game's sets, and the revision of the cards that they are from.
    sets: (Vec<String>, Option<i64>),
    /// What has been entered since the game was opened.
    tally: Vec<Entered>,
    /// The revision at which the tally last followed an undo.
    undone: Option<Revision>,
}

impl QuickEntryPane {
    pub fn is_typing(&self) -> bool {
        !self.typed.is_empty()
    }

    pub fn chosen_row(&self) -> Option<Row> {
        self.reading.candidates.get(self.chosen).copied()
    }

    /// A lock on a set that has gone is none.
    pub fn source<'a>(&self, context: &'a Context) -> &'a FromSet {
        match &context.game_settings().from_set {
            FromSet::Only(set) if !self.sets.0.contains(set) => &FromSet::Any,
            from => from,
        }
    }

    pub fn refresh(&mut self, context: &Context) {
        if self.sets.1 != Some(context.revision.cards) {
            self.sets = (context.cards.set_codes(), Some(context.revision.cards));
        }
        self.read_line(self.source(context), context);
    }

    fn read_line(&mut self, from: &FromSet, context: &Context) {
        let from = if self.sealed { &FromSet::Any } else { from };
        let reading = if self.is_typing() {
            QuickEntry::read(&self.typed, context.search(Reach::Names), from)
        } else {
            Ok(QuickEntry::default())
        };
        self.error = reading.as_ref().err().cloned();
        self.reading = reading.unwrap_or_default();
        if self.sealed {
            self.reading.candidates.clear();
            self.reading.is_ambiguous = false;
        }
        self.chosen = self.chosen.min(self.choices() - 1);
        // The tally follows an undo, wherever it was asked for.
        if self
            .tally
            .last()
            .is_some_and(|last| Some(&last.what) == context.undo_and_redo[1].as_ref())
            && self.undone.replace(context.revision) != Some(context.revision)
        {
            self.tally.pop();
        }
    }

    /// The candidates, and then the name as typed, which is no use beside them in a removal.
    fn choices(&self) -> usize {
        let QuickEntry { change, candidates, .. } = &self.reading;
        candidates.len() + usize::from(*change > 0 || candidates.is_empty())
    }

    fn retype(&mut self, typed: String) {
        self.typed = typed;
        self.chosen = 0;
        self.choice = PrintingChoice::Open;
    }

    pub fn key(&mut self, key: Shortcut, context: &Context) -> Action<Message> {
        if let Some(chosen) = key.moved(self.chosen, self.choices(), 1) {
            self.chosen = chosen;
            self.choice = PrintingChoice::Made;
            return Action::none();
        } else if key == Shortcut::Escape && self.open_list.take().is_none() {
            self.retype(String::new());
            self.refresh(context);
        }
        Action::focus(ENTRY)
    }

    /// Copies of a card, with whatever the boxes say.
    pub fn holding(&self, card: CardRef, copies: u32) -> Result<Holding> {
        let mut holding = Holding::of(card, copies);
        for (field, value) in &self.defaults {
            field.set(&mut holding, value)?;
        }
        Ok(holding)
    }

    /// Sends the line off, and clears the box at once for the next.
    fn add(&mut self, choice: usize, context: &Context) -> Result<Action<Message>> {
        let game = context.game().to_owned();
        let copies = self.reading.change;
        let kind = if self.sealed { HoldingKind::Sealed } else { HoldingKind::Card };
        let mut holding = Holding {
            kind,
            ..self.holding(
                self.reading.card_at(choice, &context.cards),
                copies.unsigned_abs() as u32,
            )?
        };
        let graded = Vec::from_iter(
            self.reading.condition.clone().map(|word| (HoldingField::Condition, word)),
        );
        for (field, word) in &graded {
            holding.set_word(*field, word);
        }
        let row = self.reading.candidates.get(choice).copied();
        let mut remembering = Action::none();
        if let Some(row) =
            row.filter(|_| copies > 0 && !matches!(self.source(context), FromSet::Only(_)))
        {
            let set = context.cards.set(row).to_owned();
            remembering = Action::remember(SettingsEdit::FromSet(FromSet::Last(set)));
        }
        let tone = if self.sealed || row.is_some() { Tone::Good } else { Tone::Warn };
        let line = self.typed.clone();
        let printing = row.map(|row| context.cards.id(row));
        self.retype(String::new());
        if let Some(at) = self.waiting.iter().position(|waiting| fold(waiting) == fold(&line)) {
            self.waiting.remove(at);
        }
        let saving = Action::write_then(
            move |library| {
                if copies < 0 {
                    library.collection().remove_copies(
                        &game,
                        &holding.card,
                        holding.quantity,
                        &graded,
                    )
                } else {
                    library.collection().add(&game, holding)
                }
            },
            move |done| {
                Some(done.clone().map_or(Message::Refused(line), |what| {
                    Message::Entered(Entered { what, printing, copies, tone })
                }))
            },
        );
        Ok(saving.with(remembering))
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message> {
        let mut action = Action::none();
        match message {
            Message::Typed(typed) => {
                let is_mended = typed.is_empty()
                    || typed.len() > self.typed.len() && typed.starts_with(&self.typed);
                if self.choice == PrintingChoice::Asked && !is_mended {
                    self.waiting.push(self.typed.clone());
                }
                self.retype(typed);
            }
            Message::Default(boxes::Message::Typed(field, value)) => {
                self.defaults.insert(field, value);
                self.open_list = None;
            }
            Message::Default(boxes::Message::List(field)) => self.open_list = field,
            Message::LeaveBox => action = Action::unfocus(),
            Message::Sealed(sealed) => self.sealed = sealed,
            Message::LockAndType(set) => {
                return self.update(Message::Lock(set), context).with(Action::focus(ENTRY));
            }
            Message::ForgetWaiting => self.waiting.clear(),
            Message::Lock(set) => {
                self.choice = PrintingChoice::Open;
                let from = set.map_or(FromSet::Any, FromSet::Only);
                self.read_line(&from, context);
                return Action::remember(SettingsEdit::FromSet(from));
            }
            Message::Undo => {
                return Action::job(|state| JobReply {
                    report: Some(state.undo_or_redo(Direction::Undo).map(|(report, _)| report)),
                    message: None,
                });
            }
            Message::Add(_) if !self.is_typing() => return Action::focus(ENTRY),
            Message::Add(choice)
                if self.error.is_some()
                    || choice.is_none()
                        && self.reading.is_ambiguous
                        && self.choice == PrintingChoice::Open =>
            {
                self.choice = PrintingChoice::Asked;
            }
            Message::Add(choice) => {
                let adding = self.add(choice.unwrap_or(self.chosen), context);
                if adding.is_err() {
                    self.choice = PrintingChoice::Asked;
                }
                action = Action::focus_at_end(ENTRY)
                    .with(adding.unwrap_or_else(|error| Action::none().and(Err(error))));
            }
            Message::Entered(entered) => {
                self.tally.push(entered);
                return action;
            }
            Message::Refused(line) if self.is_typing() => self.waiting.push(line),
            Message::Refused(line) => self.retype(line),
            Message::TakeUp(at) if at < self.waiting.len() => {
                let line = self.waiting.remove(at);
                if self.is_typing() {
                    self.waiting.push(self.typed.clone());
                }
                self.retype(line);
                action = Action::focus_at_end(ENTRY);
            }
            Message::TakeUp(_) => {}
        }
        self.refresh(context);
        action
    }
}
