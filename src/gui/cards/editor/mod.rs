//! The card form, made from the game's fields and built for typing in hundreds of cards.

mod effect;
mod view;

use std::sync::Arc;

use iced::widget::image;

use crate::effect::{Outline, OutlineEdit};
use crate::gui::action::Action;
use crate::gui::context::Context;
use crate::gui::drafts::CardDraft;
use crate::input;
use crate::library::Renaming;
use crate::model::{
    Card, CardRef, Catalogue, Choice, Error, Field, FieldKind, GameId, PrintingId, Quantity,
    Result, Role, Row, Text, error, fold, plain_digits,
};

const FIRST_BOX: &str = "card-name";
/// The first box whose value is unknown.
const UNKNOWN_BOX: &str = "card-unknown";
/// In a draft, beside the fields. No field can have this id.
const OWNED: &str = "I own";

#[derive(Debug, Clone)]
pub enum Message {
    Typed(String, String),
    /// Open the list beside the box of the field with this id, or close it.
    List(Option<String>),
    Effect(OutlineEdit),
    ShowSource(bool),
    Renaming(Renaming),
    /// The name of a field to add to the game, as it is typed.
    NewField(String),
    AddField,
    Save {
        and_next: bool,
    },

    Discard,
    Close,
}

#[derive(Debug, Clone)]
pub struct ScanEdit {
    pub file: Arc<[u8]>,
    pub shown: image::Handle,
    /// Says which it is.
    pub caption: String,
}

pub enum Event {
    /// The form is ready for the next card already, if there is to be one.
    Submitted {
        card: Box<SubmittedCard>,
        and_next: bool,
    },
    Closed,
}

/// A card that has passed the form's checks, and is yet to be stored.
pub struct SubmittedCard {
    pub reference: CardRef,
    game: GameId,
    edits: Vec<(String, String)>,
    owned: Option<u32>,
    form: CardEditor,
}

#[derive(Debug, Clone)]
pub enum SaveOutcome {
    Added,
    Edited(PrintingId),
    /// It could not be saved after all. This is the form that it came from.
    Refused(Box<CardEditor>),
}

impl SaveOutcome {
    pub fn refusal(self) -> Option<Self> {
        matches!(self, Self::Refused(_)).then_some(self)
    }
}

impl SubmittedCard {
    /// The printing that was edited, unless the card is new.
    pub fn edited(&self) -> Option<PrintingId> {
        self.form.id()
    }

    pub fn save<M: Send + 'static>(self, then: fn(SaveOutcome) -> Option<M>) -> Action<M> {
        let Self { game, edits, owned, form, .. } = self;
        let id = form.id();
        let renaming = form.renaming;
        let scan = form.picture.as_ref().map(|picture| Arc::clone(&picture.file));
        Action::write_then(
            move |library| match id {
                Some(id) => library.cards().edit_with(&game, id, &edits, renaming, owned),
                None => library.cards().add_with(&game, &edits, scan.as_deref(), owned),
            },
            move |saved| {
                then(match saved {
                    Ok(_) => id.map_or(SaveOutcome::Added, SaveOutcome::Edited),
                    Err(error) => SaveOutcome::Refused(
                        CardEditor { error: Some(error.clone()), ..form }.into(),
                    ),
                })
            },
        )
    }
}

#[derive(Debug, Clone)]
pub struct CardEditor {
    /// The printing being edited, as it was when the form opened.
    editing: Option<(PrintingId, Card)>,
    /// What the form held before anything was typed.
    start: CardDraft,
    typed: CardDraft,
    renaming: Renaming,
    /// What a new card is being typed in from, which becomes its scan.
    pub picture: Option<ScanEdit>,
    open_list: Option<String>,
    new_field: String,
    /// Cards are being typed in one after another, so Enter opens the next.
    goes_on: bool,
    /// The effect as its menus last left it, with any choice that its source cannot hold yet.
    outline: Option<Outline>,
    shows_source: bool,
    /// The kinds of card that an effect's menus offer, each with its words.
    simple_queries: Arc<Vec<(String, String)>>,
    error: Option<Error>,
    saved: usize,
}

fn starting_with<'a>(field: &'a Field, typed: &str) -> impl Iterator<Item = &'a Choice> + use<'a> {
    let start = fold(typed);
    field.values.iter().filter(move |choice| {
        !start.is_empty() && choice.spellings().any(|name| name.starts_with(&start))
    })
}

/// What a few letters stand for: the one declared value that starts with them.
fn completed(field: &Field, typed: &str) -> String {
    let one = |part: &str| {
        let mut fitting = starting_with(field, part);
        field
            .choice(part.trim())
            .or_else(|| fitting.next().filter(|_| fitting.next().is_none()))
            .map_or(part, |choice| &choice.id)
            .to_owned()
    };
    if field.kind == FieldKind::List {
        typed.split('+').map(one).collect::<Vec<_>>().join("+")
    } else {
        one(typed)
    }
}

/// `P09` becomes `P10`.
fn next_number(number: &str) -> Option<String> {
    let stem = number.trim_end_matches(|c: char| c.is_ascii_digit());
    let digits = &number[stem.len()..];
    Some(format!("{stem}{:01$}", digits.parse::<u64>().ok()?.checked_add(1)?, digits.len()))
}

impl CardEditor {
    /// A form for a new card, with whatever was last left half typed in it. `typed` is its name or its number.
    pub fn new(typed: &str, context: &Context) -> Self {
        let mut editor = Self::open(None, [(OWNED.into(), "1".into())].into(), context);
        let number = plain_digits(typed);
        if !number.is_empty() && number.chars().all(|c| c.is_ascii_digit()) {
            editor.typed.insert("number".into(), number);
        } else if !number.is_empty() {
            editor.typed.insert("name".into(), typed.trim().into());
        }
        editor
    }

    pub fn of(row: Row, context: &Context) -> Self {
        let is_from_scans = context.origin.as_ref().is_some_and(|origin| origin.pattern.is_some());
        Self {
            goes_on: is_from_scans && context.cards.value(row, Role::Text).is_empty(),
            ..Self::of_stored(row, context)
        }
    }

    fn of_stored(row: Row, context: &Context) -> Self {
        let cards = &context.cards;
        let stored =
            |column| (cards.field(column).id.clone(), cards.stored(row, column).to_owned());
        Self::open(
            Some((cards.id(row), cards.card(row))),
            cards
                .columns()
                .map(stored)
                .chain([(OWNED.into(), context.owned[row.index()].to_string())])
                .collect(),
            context,
        )
    }

    fn open(editing: Option<(PrintingId, Card)>, start: CardDraft, context: &Context) -> Self {
        let mut editor = Self {
            editing,
            typed: start.clone(),
            start,
            renaming: Renaming::Card,
            picture: None,
            open_list: None,
            new_field: String::new(),
            goes_on: false,
            outline: None,
            shows_source: false,
            simple_queries: effect::kinds_of_card(context).into(),
            error: None,
            saved: 0,
        };
        editor.typed.extend(
            context
                .drafts()
                .and_then(|drafts| drafts.card(editor.id()))
                .cloned()
                .unwrap_or_default(),
        );
        editor
    }

    fn id(&self) -> Option<PrintingId> {
        self.editing.as_ref().map(|(id, _)| *id)
    }

    pub fn has_draft(&self, context: &Context) -> bool {
        context.drafts().is_some_and(|drafts| drafts.card(self.id()).is_some())
    }

    /// An edit keeps only what differs from the card; a new card keeps what was carried over too.
    pub fn keep_draft<M: Send + 'static, E>(&self, context: &Context) -> Action<M, E> {
        let differs =
            |(id, value): &(String, String)| self.start.get(id).map_or("", String::as_str) != value;
        let changed: CardDraft = self.typed.clone().into_iter().filter(differs).collect();
        let draft = if self.editing.is_none() && !changed.is_empty() {
            self.typed.clone()
        } else {
            changed
        };
        Action::remember(context.edited_drafts(|drafts| drafts.set_card(self.id(), draft)))
    }

    pub fn focus() -> Action<Message> {
        Action::focus(FIRST_BOX)
    }

    /// Goes to the first value that is unknown, if there is one.
    pub fn focus_unknown(&self, context: &Context) -> Action<Message> {
        if self.first_unknown(&context.cards).is_some() {
            Action::focus(UNKNOWN_BOX)
        } else {
            Self::focus()
        }
    }

    fn first_unknown<'a>(&self, cards: &'a Catalogue) -> Option<&'a Field> {
        let value = |field: &Field| self.start.get(&field.id).map_or("", String::as_str);
        let fields = self.fields(cards);
        // A card that came as a picture has no text yet, and starts at the first value that it lacks.
        let is_blank = self.editing.is_some()
            && cards.game.field_with(Role::Text).is_some_and(|text| value(text).is_empty());
        let is_missing = |field: &&Field| {
            is_blank && value(field).is_empty() && !Card::CORE.contains(&field.id.as_str())
        };
        fields
            .iter()
            .copied()
            .find(|field| value(field) == "?")
            .or_else(|| fields.iter().copied().find(is_missing))
    }

    /// Closes any open list, and says whether there was one.
    pub fn close_list(&mut self) -> bool {
        self.open_list.take().is_some()
    }

    pub fn focus_for_next() -> Action<Message> {
        Action::focus_at_end(FIRST_BOX)
    }

    fn value(&self, field: &Field) -> String {
        let typed = self.typed(&field.id);
        // A card's own value stays as it is, even if a declared one starts with it.
        if self.editing.as_ref().is_some_and(|(_, card)| card.get(&field.id) == typed) {
            return typed.into();
        }
        completed(field, typed)
    }

    fn typed(&self, id: &str) -> &str {
        self.typed.get(id).map_or("", String::as_str)
    }

    /// The card as the form has it, unchecked.
    fn draft(&self, cards: &Catalogue) -> Card {
        let mut draft = self.editing.as_ref().map(|(_, card)| card.clone()).unwrap_or_default();
        for (id, value) in &self.edits(cards) {
            draft.set_field(id, value);
        }
        cards.game.tidy(&mut draft);
        draft
    }

    /// The copies owned, if saving is to set them. A card from a photograph is counted there.
    fn owned(&self) -> Result<Option<u32>> {
        let is_unchanged = self.editing.is_some() && self.start.get(OWNED) == self.typed.get(OWNED);
        match plain_digits(self.typed(OWNED)).as_str() {
            _ if is_unchanged || self.picture.is_some() => Ok(None),
            "" => Ok(None),
            "0" => Ok(Some(0)),
            count => Ok(Some(count.parse::<Quantity>()?.get())),
        }
    }

    /// The fields that this type of card has, and any others that this card has a value for.
    fn fields<'a>(&self, cards: &'a Catalogue) -> Vec<&'a Field> {
        let kind =
            cards.game.field_with(Role::Type).map(|field| self.value(field)).unwrap_or_default();
        let had = |field: &Field| {
            self.editing.as_ref().is_some_and(|(_, card)| !card.get(&field.id).is_empty())
        };
        cards
            .columns()
            .map(|column| cards.field(column))
            .filter(|field| field.applies_to(&kind) || had(field))
            .collect()
    }

    /// Letters that could start several of a field's values must not be saved as a new one.
    fn ambiguity(&self, cards: &Catalogue) -> Option<Error> {
        self.fields(cards).into_iter().find_map(|field| {
            let value = self.value(field);
            let mut parts = value.split('+').filter(|part| field.choice(part.trim()).is_none());
            let part = parts.find(|part| starting_with(field, part).count() > 1)?;
            let known = Text::list(starting_with(field, part).map(|choice| &choice.name));
            Some(error!("card.ambiguous-value", field = &field.name, value = part, known = known))
        })
    }

    /// Only what differs from the card as it was, so that others' edits of other fields stand.
    fn edits(&self, cards: &Catalogue) -> Vec<(String, String)> {
        let values =
            self.fields(cards).into_iter().map(|field| (field.id.clone(), self.value(field)));
        values
            .filter(|(id, value)| {
                self.editing.as_ref().is_none_or(|(_, card)| card.get(id) != value)
            })
            .collect()
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message, Event> {
        match message {
            Message::Typed(field, value) => {
                self.typed.insert(field, value);
                self.open_list = None;
            }
            Message::List(field) => {
                self.open_list = field;
                return Action::none();
            }
            Message::ShowSource(shows_source) => {
                self.shows_source = shows_source;
                return Action::none();
            }
            Message::Effect(edit) => {
                if let Err(error) = self.edit_effect(edit, context) {
                    return Action::none().and(Err(error));
                }
            }
            Message::NewField(name) => {
                self.new_field = name;
                return Action::none();
            }
            Message::AddField => {
                let name = std::mem::take(&mut self.new_field);
                let game = context.game().clone();
                return Action::write(move |library| {
                    library.games().edit(&game, |game| game.require_field_for(&name).map(drop))
                });
            }
            Message::Discard => self.typed = self.start.clone(),
            Message::Renaming(renaming) => {
                self.renaming = renaming;
                return Action::none();
            }
            Message::Save { and_next } => return self.submit(and_next, context),
            Message::Close => return Action::event(Event::Closed),
        }
        self.error = None;
        self.keep_draft(context)
    }

    /// Hands the card over to be saved, and readies the form for the next at once. A fault shows in the form.
    fn submit(&mut self, and_next: bool, context: &Context) -> Action<Message, Event> {
        let edits = self.edits(&context.cards);
        let original = self.editing.as_ref().map(|(_, card)| card.clone()).unwrap_or_default();
        let edited = input::edited_card(&context.cards, original, &edits);
        self.error = self.ambiguity(&context.cards).or(edited.clone().err()).or(self.owned().err());
        let Some(Card { name, set, number, .. }) = edited.ok().filter(|_| self.error.is_none())
        else {
            return Action::none();
        };
        let card = Box::new(SubmittedCard {
            reference: CardRef { name, set, number, ..CardRef::default() },
            game: context.game().to_owned(),
            edits,
            owned: self.owned().unwrap_or_default(),
            form: self.clone(),
        });

        // The next card is most likely from the same set and of the same kind.
        let number = self.typed.get("number").and_then(|number| next_number(number));
        self.typed.retain(|id, _| {
            id == "set"
                || context.cards.game.field(id).is_some_and(|field| field.kind == FieldKind::Choice)
        });
        self.typed.extend(number.map(|number| ("number".into(), number)));
        // Somebody who is typing in a list, and not their own cards, goes on owning none.
        let next_owned = if card.owned == Some(0) { "0" } else { "1" };
        self.typed.insert(OWNED.into(), next_owned.into());
        self.start = self.typed.clone();
        self.saved += 1;
        self.keep_draft(context).with(Action::event(Event::Submitted { card, and_next }))
    }
}
