//! A deck's name, format, tags and notes, its results on paper, and its history.

use iced::widget::{column, row, text_editor};
use iced::{Element, Fill};

use super::{changes, create, write};
use crate::gui::action::Action;
use crate::gui::context::Context;
use crate::gui::drafts::DeckWords;
use crate::gui::library_state::OpenDeck;
use crate::gui::widget::style::{SMALL, TIGHT};
use crate::gui::widget::{
    Tone, body, check, chip, hstack, input, labelled, notes_box, picker, primary, retyped,
    secondary, small, spacer, strong, toned, vstack,
};
use crate::library::{DeckVersion, MatchResult, PaperResult, local_time};
use crate::model::{Deck, DeckId, Result, Text, tr};

pub const NAME: &str = "deck-name";
const VERSIONS_SHOWN: usize = 60;

#[derive(Debug, Clone)]
pub enum Message {
    Name(String),
    Rename,
    Format(String),
    Tags(String),
    Notes(text_editor::Action),
    /// The notes as they were before some typing.
    Retyped(String),
    SaveWords,
    Discard,
    Saved {
        words: DeckWords,
        then_build: bool,
    },
    History(Result<Vec<DeckVersion>>),
    Adopted(bool),
    Assembled(bool),
    Copy,
    Delete,
    ResultNote(String),
    Record(MatchResult),
    Restore(usize),
    /// Compare this version with the deck as it is.
    Compare(usize),
}

pub enum Event {
    /// Compare this version with the deck as it is.
    Compare(usize),
    /// Enter was pressed in the name's box, and building goes on.
    NameSubmitted,
    NameSaved,
}

#[derive(Default)]
pub struct DetailsPane {
    name: String,
    tags: String,
    notes: text_editor::Content,
    result_note: String,
    /// The deck and its words, as the boxes were filled from them.
    filled_from: Option<(DeckId, DeckWords)>,
    versions: Vec<DeckVersion>,
}

fn words_of(deck: &Deck) -> DeckWords {
    DeckWords {
        name: deck.name.clone(),
        tags: deck.tags.join(", "),
        notes: deck.notes.trim_end().into(),
    }
}

impl DetailsPane {
    /// Fills the boxes again if the deck has changed, with any draft in place of its own words.
    pub fn refresh(&mut self, context: &Context) {
        let Some(deck) = context.deck() else { return };
        let now = Some((deck.id, words_of(deck)));
        if self.filled_from != now {
            self.filled_from = now;
            let draft = context.drafts().and_then(|drafts| drafts.decks.get(&deck.id.0)).cloned();
            self.fill(draft.unwrap_or_else(|| words_of(deck)));
        }
    }

    fn fill(&mut self, DeckWords { name, tags, notes }: DeckWords) {
        self.name = name;
        self.tags = tags;
        self.notes = text_editor::Content::with_text(&notes);
    }

    pub fn load_history(context: &Context) -> Action<Message> {
        let Some(deck) = context.deck().map(|deck| deck.id) else { return Action::none() };
        Action::read(move |library| Message::History(library.decks().history(deck)))
    }

    fn words(&self) -> DeckWords {
        DeckWords {
            name: self.name.clone(),
            tags: self.tags.clone(),
            notes: self.notes.text().trim_end().into(),
        }
    }

    pub fn differs_from(&self, deck: &Deck) -> bool {
        self.words() != words_of(deck)
    }

    fn save_words(&self, then_build: bool, deck: &Deck) -> Action<Message, Event> {
        let id = deck.id;
        let is_renamed = self.name.trim() != deck.name;
        let words = self.words();
        let saved = Message::Saved { words: words.clone(), then_build };
        let save = move |library: &crate::library::Library| {
            let edit = |deck: &mut Deck| {
                deck.notes = words.notes;
                deck.set_tags(&words.tags);
            };
            if is_renamed {
                library.decks().rename(id, &words.name, edit)
            } else {
                library.decks().edit(id, edit)
            }
        };

        Action::write_then(save, |done| done.is_ok().then_some(saved))
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message, Event> {
        let mut event = None;
        let Some(deck) = context.deck().cloned() else { return Action::none() };
        match message {
            Message::Name(name) => self.name = name,
            Message::Tags(tags) => self.tags = tags,
            Message::Notes(action) => self.notes.perform(action),
            Message::Retyped(notes) => self.notes = retyped(&notes),
            Message::ResultNote(note) => self.result_note = note,
            Message::Rename => {
                return self.save_words(true, &deck).with(Action::event(Event::NameSubmitted));
            }
            Message::SaveWords => return self.save_words(false, &deck),
            Message::Discard => self.fill(words_of(&deck)),
            Message::Saved { words, then_build } => {
                if words == self.words() {
                    self.fill(words_of(&deck));
                }
                event = then_build.then_some(Event::NameSaved);
            }
            Message::Compare(version) => return Action::event(Event::Compare(version)),

            Message::History(versions) => {
                return versions.map(|versions| self.versions = versions).into();
            }
            Message::Format(format) => {
                return write(context, |library, deck| {
                    library.decks().edit(deck, |deck| deck.format = Some(format))
                });
            }
            Message::Adopted(adopted) => {
                return write(context, move |library, deck| {
                    library.decks().edit(deck, |deck| deck.sample = !adopted)
                });
            }
            Message::Assembled(assembled) => {
                return write(context, move |library, deck| {
                    library.decks().set_assembled(deck, assembled)
                });
            }
            Message::Copy => {
                return create(deck.name.clone(), None, move |library, name| {
                    library.decks().copy(deck.id, name)
                });
            }
            Message::Delete => {
                return write(context, |library, deck| library.decks().delete(deck));
            }
            Message::Record(outcome) => {
                let note = std::mem::take(&mut self.result_note);
                let result =
                    PaperResult { played_on: jiff::ZonedDateTime::now().date(), outcome, note };
                return write(context, move |library, deck| {
                    library.decks().record_result(deck, &result)
                });
            }
            Message::Restore(version) => {
                return write(context, move |library, deck| library.decks().restore(deck, version));
            }
        }
        let edit = context.edited_drafts(|drafts| {
            if self.differs_from(&deck) {
                drafts.decks.insert(deck.id.0, self.words());
            } else {
                drafts.decks.remove(&deck.id.0);
            }
        });
        Action { event, ..Action::remember(edit) }
    }

    pub fn view(
        &self,
        OpenDeck { report, formats, results, .. }: &OpenDeck,
    ) -> Element<'_, Message> {
        let deck = &report.deck;
        let unsaved = self.differs_from(deck);
        let format = deck
            .format
            .clone()
            .or_else(|| formats.first().map(|format| format.0.clone()))
            .unwrap_or_default();
        let [wins, draws, losses] = MatchResult::ALL
            .map(|outcome| results.iter().filter(|result| result.outcome == outcome).count());
        let results = results.iter().rev().take(30).map(|result| {
            small(format!("{}  {}  {}", result.played_on, Text::from(result.outcome), result.note))
                .into()
        });
        vstack![
            labelled(
                tr!("window.name"),
                input("", &self.name, Message::Name).id(NAME).on_submit(Message::Rename)
            ),
            labelled(
                tr!("window.tags"),
                input("", &self.tags, Message::Tags).on_submit(Message::SaveWords)
            ),
            labelled(
                tr!("deck.notes"),
                notes_box(&self.notes, Message::Notes, Message::Retyped)
                    .map(|notes| notes.min_height(70))
            ),
            if unsaved {
                hstack![
                    primary(tr!("window.save"), Message::SaveWords),
                    secondary(tr!("window.discard"), Message::Discard),
                    toned(tr!("window.unsaved"), Tone::Warn).size(SMALL)
                ]
            } else {
                hstack![
                    primary(tr!("window.save"), None),
                    spacer(),
                    secondary(tr!("window.copy"), Message::Copy),
                    secondary(tr!("window.delete"), Message::Delete)
                ]
            },
            labelled(
                tr!("window.format"),
                picker(formats.clone(), &format, Message::Format).width(Fill)
            ),
            check(tr!("window.adopted"), !deck.sample, Message::Adopted),
            check(tr!("window.assembled"), deck.assembled, Message::Assembled),
            strong(tr!("window.on-paper", wins = wins, draws = draws, losses = losses)),
            input(tr!("window.result-note"), &self.result_note, Message::ResultNote),
            row(MatchResult::ALL.map(|outcome| chip(
                Text::from(outcome),
                false,
                Message::Record(outcome)
            )
            .into()))
            .spacing(TIGHT),
            column(results),
        ]
        .into()
    }

    pub fn history(&self, context: &Context) -> Element<'_, Message> {
        let version = |at: usize| {
            let version = &self.versions[at];
            let before = at.checked_sub(1).map_or(&[][..], |at| &self.versions[at].lines);
            let restore = (at + 1 < self.versions.len()).then(|| {
                hstack![
                    chip(tr!("window.compare"), false, Message::Compare(at + 1)),
                    chip(tr!("window.restore"), false, Message::Restore(at + 1))
                ]
                .spacing(TIGHT)
            });
            column![
                hstack![
                    strong(at + 1).size(SMALL),
                    body(local_time(version.saved_at)).size(SMALL),
                    spacer(),
                    restore
                ],
                changes(&Deck::difference(before, &version.lines), context)
            ]
            .into()
        };
        vstack![].extend((0..self.versions.len()).rev().take(VERSIONS_SHOWN).map(version)).into()
    }
}
