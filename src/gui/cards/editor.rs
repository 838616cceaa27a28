//! The card form, made from the game's fields and built for typing in hundreds of cards.

use std::sync::Arc;

use iced::widget::{column, container, image, row};
use iced::{Element, Fill};

use crate::gui::action::Action;
use crate::gui::drafts::CardDraft;

use crate::gui::context::Context;
use crate::gui::widget::style::{GAP, SMALL, TIGHT, WIDE};
use crate::gui::widget::{
    Tone, body, check, chip, fault, flow, hstack, input, notice, panel, primary, scroll, secondary,
    small, spacer, title, vstack,
};
use crate::input;
use crate::library::Renaming;
use crate::model::GameId;
use crate::model::{
    Card, CardRef, Catalogue, Choice, Error, Field, FieldKind, Portrait, PrintingId, Role, Row,
    Text, error, fold, msg, tr,
};

const FIRST_BOX: &str = "card-name";

#[derive(Debug, Clone)]
pub enum Message {
    Typed(String, String),
    Renaming(Renaming),
    Save { and_next: bool },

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
    form: CardEditor,
}

#[derive(Debug, Clone)]
pub enum SaveOutcome {
    Added,
    Edited(PrintingId),
    /// It could not be saved after all. This is the form that it came from.
    Refused(Box<CardEditor>),
}

impl SubmittedCard {
    pub fn save<M: Send + 'static>(self, then: fn(SaveOutcome) -> Option<M>) -> Action<M> {
        let Self { game, edits, form, .. } = self;
        let id = form.id();
        let renaming = form.renaming;
        let scan = form.picture.as_ref().map(|picture| Arc::clone(&picture.file));
        Action::write_then(
            move |library| match id {
                Some(id) => library.cards().edit(&game, id, &edits, renaming),
                None => library.cards().add_with_scan(&game, &edits, scan.as_deref()),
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
    error: Option<Error>,
    saved: usize,
}

fn starting_with<'a>(field: &'a Field, typed: &str) -> impl Iterator<Item = &'a Choice> + use<'a> {
    let start = fold(typed);
    field.values.iter().filter(move |choice| {
        let names = [&choice.id, &choice.name.en, &choice.name.ja];
        !start.is_empty() && names.iter().any(|name| fold(name).starts_with(&start))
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
    /// A form for a new card, with whatever was last left half typed in it.
    pub fn new(name: String, context: &Context) -> Self {
        let mut editor = Self::open(None, CardDraft::new(), context);
        if !name.is_empty() {
            editor.typed.insert("name".into(), name);
        }
        editor
    }

    pub fn of(row: Row, context: &Context) -> Self {
        let cards = &context.cards;
        let stored =
            |column| (cards.field(column).id.clone(), cards.stored(row, column).to_owned());
        Self::open(
            Some((cards.id(row), cards.card(row))),
            cards.columns().map(stored).collect(),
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

    pub fn focus_for_next() -> Action<Message> {
        Action::focus_at_end(FIRST_BOX)
    }

    fn value(&self, field: &Field) -> String {
        completed(field, self.typed.get(&field.id).map_or("", String::as_str))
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
            Message::Typed(field, value) => _ = self.typed.insert(field, value),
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
        self.error = self.ambiguity(&context.cards).or(edited.clone().err());
        let Some(Card { name, set, number, .. }) = edited.ok().filter(|_| self.error.is_none())
        else {
            return Action::none();
        };
        let card = Box::new(SubmittedCard {
            reference: CardRef { name, set, number, ..CardRef::default() },
            game: context.game().to_owned(),
            edits,
            form: self.clone(),
        });

        // The next card is most likely from the same set and of the same kind.
        let number = self.typed.get("number").and_then(|number| next_number(number));
        self.typed.retain(|id, _| {
            id == "set"
                || context.cards.game.field(id).is_some_and(|field| field.kind == FieldKind::Choice)
        });
        self.typed.extend(number.map(|number| ("number".into(), number)));
        self.start = self.typed.clone();
        self.saved += 1;
        self.keep_draft(context).with(Action::event(Event::Submitted { card, and_next }))
    }

    pub fn view<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let cards = &context.cards;
        let is_new = self.editing.is_none();
        let mut lines = Vec::<Element<_>>::new();
        let mut numbers = Vec::new();
        let fields = self.fields(cards);
        for (at, field) in fields.iter().enumerate() {
            let typed = |value| Message::Typed(field.id.clone(), value);
            let hint = match (field.role, field.kind) {
                (Some(Role::Aliases), _) => tr!("window.aliases-hint"),
                (Some(Role::Effect), _) if cards.game.referee.is_some() => {
                    tr!("window.effect-hint")
                }
                (_, FieldKind::List) => tr!("window.list-hint"),
                _ => String::new(),
            };
            let entry = input(hint, self.typed.get(&field.id).map_or("", String::as_str), typed)
                .on_submit(Message::Save { and_next: is_new });
            let entry = if at == 0 { entry.id(FIRST_BOX) } else { entry };
            if field.kind == FieldKind::Number {
                numbers.push(column![small(&field.name), entry].width(66).into());
                if fields.get(at + 1).is_none_or(|next| next.kind != FieldKind::Number) {
                    lines.push(
                        row![
                            small("").width(110),
                            row(std::mem::take(&mut numbers)).spacing(TIGHT).wrap()
                        ]
                        .spacing(GAP)
                        .into(),
                    );
                }
                continue;
            }
            let value = self.value(field);
            let choices = field.values.iter().map(|choice| {
                let joined = if field.kind == FieldKind::List && !value.is_empty() {
                    format!("{value}+{}", choice.id)
                } else {
                    choice.id.clone()
                };
                chip(&choice.name, value.split('+').any(|part| part == choice.id), typed(joined))
                    .pointer_only()
                    .into()
            });
            let control: Element<_> = if field.values.is_empty() {
                entry.into()
            } else {
                hstack![entry.width(110), flow(row(choices))].into()
            };
            lines.push(hstack![small(&field.name).width(110), control].into());
        }

        let original = self.editing.as_ref().map(|(_, card)| card.clone()).unwrap_or_default();
        let mut draft = original.clone();
        for (id, value) in &self.edits(cards) {
            draft.set_field(id, value);
        }
        cards.game.tidy(&mut draft);
        let single = Catalogue::of_cards(cards.game.clone(), [&draft]);
        let itself = self.editing.as_ref().and_then(|(id, _)| cards.row(*id));
        let preview = single.rows().next().map(|row| {
            context.scan_or(itself, context.settings.large_card(), || Portrait::of(&single, row))
        });

        let is_renamed = itself.is_none_or(|row| cards.name(row) != draft.name);
        let printings = itself.map_or(0, |row| cards.reprints(row).len());
        let scope = (is_renamed && printings > 1).then(|| {
            let choose =
                |only| Message::Renaming(if only { Renaming::Printing } else { Renaming::Card });
            check(
                tr!("window.only-this-printing", n = printings),
                self.renaming == Renaming::Printing,
                choose,
            )
        });
        let is_moved = is_renamed
            || itself.is_some_and(|row| {
                [cards.set(row), cards.number(row)] != [&draft.set, &draft.number]
            });
        let merge = itself.and_then(|row| {
            let other = input::card_joined(cards, cards.card_id(row), &draft)?;
            Some(msg!("window.will-merge", gone = cards.name(row), kept = cards.name(other)))
        });
        let warning = merge
            .or_else(|| input::duplicate_warning(cards, &draft, itself))
            .filter(|_| is_moved && !draft.name.is_empty())
            .map(|warning| notice(body(warning).size(SMALL), Tone::Warn));
        let live = (!draft.name.is_empty() && !cards.game.value(&draft, Role::Type).is_empty())
            .then(|| input::edited_card(cards, original, &self.edits(cards)).err())
            .flatten();
        let live = self.ambiguity(cards).or(live);
        let help = small(tr!("window.editor-help"));
        let (preview, width): (Element<_>, _) = match &self.picture {
            Some(picture) => {
                let room = context.settings.room();
                let shown = image(picture.shown.clone()).height((room.height - 290.0).round());
                (column![small(&picture.caption), shown].spacing(TIGHT).into(), room.width * 0.36)
            }
            None => (container(preview).into(), context.settings.pane()),
        };
        let side = vstack![
            container(preview).center_x(Fill),
            self.error.as_ref().or(live.as_ref()).map(fault),
            scope,
            warning,
            help
        ];
        let header = hstack![
            title(if is_new { tr!("window.new-card") } else { tr!("window.edit-card") }),
            (self.saved > 0).then(|| small(tr!("window.cards-saved", n = self.saved))),
            spacer(),
            secondary(
                tr!("window.discard"),
                (self.typed != self.start).then_some(Message::Discard)
            ),
            secondary(tr!("window.close"), Message::Close),
            if is_new {
                secondary(tr!("window.save"), Message::Save { and_next: false })
            } else {
                primary(tr!("window.save"), Message::Save { and_next: false })
            },
            is_new.then(|| primary(tr!("window.save-and-next"), Message::Save { and_next: true })),
        ];
        vstack![
            header,
            row![
                panel(scroll(column(lines).spacing(6))).padding(WIDE).width(Fill).height(Fill),
                panel(scroll(side)).width(width.round()).height(Fill)
            ]
            .spacing(GAP)
        ]
        .into()
    }
}
