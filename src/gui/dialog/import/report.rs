//! The preview of an import: what it would bring, the choices that it leaves, and its problems.

use iced::widget::{column, row};
use iced::{Element, Fill};

use super::{ImportDialog, ImportKind, Message};
use crate::exchange::{Hints, Namesakes, Notes, ScanReading, collection, deck};
use crate::gui::context::Context;
use crate::gui::widget::style::{GAP, SMALL, TIGHT};
use crate::gui::widget::{
    Tone, body, cell, check, hstack, labelled, notice, picker, secondary, small, strong, vstack,
};
use crate::library::{Extras, ImportReport, few_of};
use crate::model::{Card, Problem, Text, capitalised, tr};

/// Of each kind of problem, so many are listed at first, and so many once it is opened.
const SHOWN_AT_FIRST: usize = 2;
const SHOWN_WHEN_OPEN: usize = 200;

/// A few scans, each with the values that its path gives.
fn examples(scans: &ScanReading) -> Element<'_, Message> {
    let line = |(file, card): &(String, Card)| {
        let core = [(tr!("dialog.set"), &card.set), (tr!("dialog.number"), &card.number)];
        let fields = card.fields.iter().map(|(id, value)| (capitalised(id), value));
        let values = core.into_iter().chain(fields).filter(|(_, value)| !value.is_empty());
        let values: Vec<_> = values.map(|(heading, value)| format!("{heading}: {value}")).collect();
        hstack![
            cell(small(file), Fill),
            cell(strong(&card.name), 150),
            cell(small(values.join(" · ")), Fill)
        ]
        .into()
    };
    column(scans.examples.iter().map(line)).spacing(2).into()
}

impl ImportDialog {
    /// A picker for the worksheet or game, and one for each name that could mean different cards.
    fn choices<'a>(&'a self, notes: &'a Notes) -> Element<'a, Message> {
        let hints = &self.job.hints;
        let part = notes.parts.first().map(|read| {
            let mut parts: Vec<_> = notes.parts.iter().map(|part| (part.clone(), part)).collect();
            parts.sort();
            let choose = |part| {
                Message::Hints(Box::new(Hints {
                    part: Some(part),
                    columns: Vec::new(),
                    ..hints.clone()
                }))
            };
            labelled(tr!("dialog.part"), picker(parts, read, choose).width(Fill)).into()
        });
        let namesakes = notes.namesakes.iter().map(|Namesakes { text, choices, taken, .. }| {
            let pick = move |card| {
                let mut hints = hints.clone();
                hints.picks.insert(0, (text.clone(), card));
                Message::Hints(Box::new(hints))
            };
            labelled(
                tr!("dialog.which-card", card = text),
                picker(choices.iter().cloned(), taken, pick).width(Fill),
            )
            .into()
        });
        column(part.into_iter().chain(namesakes)).spacing(GAP).into()
    }

    fn problems(&self, notes: &Notes) -> Option<Element<'_, Message>> {
        let mut groups = notes.grouped();
        // The pickers above say these.
        let has_picker = |kind: &str| {
            kind == "import.other-parts"
                || kind == "card.namesakes" && notes.namesakes.len() < Notes::OFFERED_NAMESAKES
        };
        groups.retain(|group| !has_picker(group[0].kind()));
        let group = |group: &Vec<Problem>| {
            let kind = group[0].kind();
            let is_open = self.opened.as_deref() == Some(kind) || group.len() == SHOWN_AT_FIRST + 1;
            let shown = if is_open { SHOWN_WHEN_OPEN } else { SHOWN_AT_FIRST };
            let lines = group.iter().take(shown).map(|problem| body(problem).size(SMALL).into());
            let more = (group.len() > shown).then(|| {
                hstack![
                    small(tr!("dialog.more-of-kind", n = group.len() - shown)),
                    (!is_open).then(|| secondary(tr!("dialog.show"), Message::Open(kind.into())))
                ]
            });
            column(lines).push(more).into()
        };
        let count: usize = groups.iter().map(Vec::len).sum();
        let lines =
            column![body(tr!("dialog.to-look-at", n = count))].extend(groups.iter().map(group));
        (count > 0).then(|| notice(lines.spacing(GAP), Tone::Warn).into())
    }

    pub(super) fn receipt<'a>(
        &'a self,
        receipt: &'a ImportReport,
        context: &Context,
    ) -> Element<'a, Message> {
        let ImportReport { summary, notes, preset, loose_decks, twin, picture_hosts, .. } = receipt;
        let mut meanings: Vec<String> = match self.job.kind {
            ImportKind::Collection => {
                collection::meanings().iter().map(|meaning| meaning.0.into()).collect()
            }
            ImportKind::Deck => deck::MEANINGS.iter().map(|meaning| meaning.0.into()).collect(),
            ImportKind::Values => {
                ["name", "set", "number", "value", "currency"].map(String::from).into()
            }
            ImportKind::Cards => context
                .cards
                .columns()
                .map(|column| context.cards.field(column).id.clone())
                .collect(),
            _ => ["name", "set", "number", "type", "text"].map(String::from).into(),
        };
        meanings.extend(
            notes
                .columns
                .iter()
                .map(|column| column.1.clone())
                .filter(|meaning| !meaning.is_empty() && !meanings.contains(meaning))
                .collect::<Vec<_>>(),
        );
        let mapping = |(heading, meaning): &'a (String, String)| {
            let choices = [(String::new(), tr!("dialog.ignore"))]
                .into_iter()
                .chain(meanings.iter().map(|meaning| (meaning.clone(), meaning.clone())));
            let choose = move |meaning: String| {
                let others = self
                    .job
                    .hints
                    .columns
                    .iter()
                    .filter(|told| told.0 != *heading && (told.1 != meaning || meaning.is_empty()))
                    .cloned();
                Message::Hints(Box::new(Hints {
                    columns: others.chain([(heading.clone(), meaning.clone())]).collect(),
                    ..self.job.hints.clone()
                }))
            };
            column![
                cell(small(heading), 116),
                picker(choices, meaning, choose).compact().width(116)
            ]
            .into()
        };
        let encoding =
            notes.encoding.map(|encoding| Text::from(tr!("dialog.read-as", encoding = encoding)));
        let extras = self.job.extras;
        vstack![
            notice(
                column(
                    summary
                        .iter()
                        .chain(&receipt.differences())
                        .chain(&encoding)
                        .map(|line| body(line).into())
                ),
                Tone::Good
            ),
            notes.scans.as_ref().map(examples),
            (!picture_hosts.is_empty()).then(|| check(
                tr!("dialog.fetch-pictures", hosts = few_of(picture_hosts)),
                self.fetches_pictures,
                Message::FetchPictures
            )),
            twin.as_ref().map(|game| notice(
                hstack![
                    body(tr!("dialog.twin", name = &game.name)).width(Fill),
                    secondary(tr!("dialog.update-twin"), Message::Update(game.id.clone()))
                ],
                Tone::Warn
            )),
            preset.as_ref().map(|preset| check(preset.offer(), extras.preset, move |preset| {
                Message::Extras(Extras { preset, ..extras })
            })),
            (*loose_decks > 0).then(|| check(
                tr!("dialog.with-decks", n = *loose_decks),
                extras.decks,
                move |decks| Message::Extras(Extras { decks, ..extras })
            )),
            self.choices(notes),
            self.problems(notes),
            row(notes.columns.iter().map(mapping)).spacing(GAP).wrap().vertical_spacing(TIGHT),
        ]
        .into()
    }
}
