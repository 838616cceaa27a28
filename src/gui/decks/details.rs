//! A deck's name, format, tags and notes, its results on paper, and its history.

use iced::widget::{column, row, text_editor};
use iced::{Element, Fill};

use super::changes;
use crate::gui::action::Action;
use crate::gui::look::style::{SMALL, TIGHT};
use crate::gui::look::{
    bar, body, check, chip, input, labelled, notes_box, picker, pile, primary, secondary, small,
    spring, strong,
};
use crate::gui::shelf::Shelf;
use crate::library::{DeckVersion, PaperOutcome, PaperResult, local_time};
use crate::model::{Deck, Label, Result, Text, tr};
use crate::rules::Rulebook;

pub const NAME: &str = "deck-name";
const VERSIONS_SHOWN: usize = 60;

#[derive(Debug, Clone)]
pub enum Message {
    Name(String),
    Rename,
    Format(String),
    Tags(String),
    Notes(text_editor::Action),
    SaveWords,
    Assembled(bool),
    Copy,
    Delete,
    ResultNote(String),
    Record(PaperOutcome),
    Restore(usize),
}

#[derive(Default)]
pub struct Details {
    name: String,
    tags: String,
    notes: text_editor::Content,
    result_note: String,
    formats: Vec<(String, Label)>,
    results: Vec<PaperResult>,
    versions: Vec<DeckVersion>,
}

impl Details {
    /// What is being typed is replaced only where the deck itself has changed.
    pub fn refresh(&mut self, before: Option<&Deck>, deck: &Deck, shelf: &Shelf) -> Result<()> {
        if before.is_none_or(|before| {
            (&before.name, &before.tags, &before.notes) != (&deck.name, &deck.tags, &deck.notes)
        }) {
            self.name = deck.name.clone();
            self.tags = deck.tags.join(", ");
            self.notes = text_editor::Content::with_text(&deck.notes);
        }
        self.formats = Rulebook::of(&shelf.cards)?
            .formats()
            .iter()
            .map(|format| (format.id.clone(), format.name.clone()))
            .collect();
        self.results = shelf.library.paper_results(&deck.name)?;
        self.versions = shelf.library.deck_history(&deck.name)?;
        Ok(())
    }

    fn save_words(&self, shelf: &mut Shelf) -> Result<Text> {
        let edit = |deck: &mut Deck| {
            deck.notes = self.notes.text().trim_end().into();
            deck.set_tags(&self.tags);
        };
        if self.name.trim() == shelf.memory.deck {
            return shelf.library.edit_deck(&shelf.memory.deck, edit);
        }
        let renamed = shelf.library.rename_deck(&shelf.memory.deck, &self.name, edit)?;
        shelf.memory.deck = self.name.trim().into();
        Ok(renamed)
    }

    pub fn update(&mut self, message: Message, shelf: &mut Shelf) -> Action<Message> {
        let (library, deck) = (&shelf.library, shelf.memory.deck.clone());
        match message {
            Message::Name(name) => self.name = name,
            Message::Tags(tags) => self.tags = tags,
            Message::Notes(action) => self.notes.perform(action),
            Message::ResultNote(note) => self.result_note = note,
            Message::Rename | Message::SaveWords => {
                return self.save_words(shelf).into();
            }
            Message::Format(format) => {
                return library.edit_deck(&deck, |deck| deck.format = Some(format)).into();
            }
            Message::Assembled(assembled) => {
                return library.edit_deck(&deck, |deck| deck.assembled = assembled).into();
            }
            Message::Copy => {
                return library
                    .free_deck_name(&deck)
                    .and_then(|name| {
                        library.copy_deck(&deck, &name).inspect(|_| shelf.memory.deck = name)
                    })
                    .into();
            }
            Message::Delete => return library.delete_deck(&deck).into(),
            Message::Record(outcome) => {
                return library
                    .record_result(
                        &deck,
                        &PaperResult {
                            played_on: jiff::ZonedDateTime::now().date(),
                            outcome,
                            note: std::mem::take(&mut self.result_note),
                        },
                    )
                    .into();
            }
            Message::Restore(version) => return library.restore_deck(&deck, version).into(),
        }
        Action::none()
    }

    pub fn view(&self, deck: &Deck) -> Element<'_, Message> {
        let unsaved = self.name != deck.name
            || self.tags != deck.tags.join(", ")
            || self.notes.text().trim_end() != deck.notes.trim_end();
        let format = deck
            .format
            .clone()
            .or_else(|| self.formats.first().map(|format| format.0.clone()))
            .unwrap_or_default();
        let [wins, draws, losses] = PaperOutcome::ALL
            .map(|outcome| self.results.iter().filter(|result| result.outcome == outcome).count());
        let results = self.results.iter().rev().take(30).map(|result| {
            small(format!("{}  {}  {}", result.played_on, Text::from(result.outcome), result.note))
                .into()
        });
        pile![
            labelled(
                tr!("window.name"),
                input("", &self.name, Message::Name).id(NAME).on_submit(Message::Rename)
            ),
            labelled(
                tr!("window.tags"),
                input("", &self.tags, Message::Tags).on_submit(Message::SaveWords)
            ),
            labelled(tr!("deck.notes"), notes_box(&self.notes, Message::Notes).min_height(70)),
            bar![
                primary(tr!("window.save"), unsaved.then_some(Message::SaveWords)),
                spring(),
                secondary(tr!("window.copy"), Message::Copy),
                secondary(tr!("window.delete"), Message::Delete)
            ],
            labelled(
                tr!("window.format"),
                picker(self.formats.clone(), &format, Message::Format).width(Fill)
            ),
            check(tr!("window.assembled"), deck.assembled, Message::Assembled),
            strong(tr!("window.on-paper", wins = wins, draws = draws, losses = losses)),
            input(tr!("window.result-note"), &self.result_note, Message::ResultNote),
            row(PaperOutcome::ALL.map(|outcome| chip(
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

    pub fn history(&self, shelf: &Shelf) -> Element<'_, Message> {
        let version = |at: usize| {
            let (version, before) = (
                &self.versions[at],
                at.checked_sub(1).map_or(&[][..], |at| &self.versions[at].lines),
            );
            let restore = (at + 1 < self.versions.len())
                .then(|| chip(tr!("window.restore"), false, Message::Restore(at + 1)));
            column![
                bar![
                    strong(at + 1).size(SMALL),
                    body(local_time(version.saved_at)).size(SMALL),
                    spring(),
                    restore
                ],
                changes(&Deck::difference(before, &version.lines), &shelf.cards)
            ]
            .into()
        };
        pile![].extend((0..self.versions.len()).rev().take(VERSIONS_SHOWN).map(version)).into()
    }
}
