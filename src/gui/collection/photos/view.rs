//! The photograph, its cards beside their matches, and the choices for the selected one.

use iced::widget::{column, container, image, row, space};
use iced::{Element, Fill};

use super::sheet::{CutOut, ReviewedPhoto};
use super::{Message, Review, SEARCH};
use crate::gui::collection;
use crate::gui::collection::entry::QuickEntryPane;
use crate::gui::context::Context;
use crate::gui::preview;
use crate::gui::widget::face::ASPECT;
use crate::gui::widget::icon::Icon;
use crate::gui::widget::style::{GAP, SMALL, TIGHT};
use crate::gui::widget::{
    Tone, body, cell, check, chip, choosable, flow, hstack, icon_button, input, notice, panel,
    primary, scroll, secondary, small, spacer, strong, toned, tool, vstack,
};
use crate::input::FromSet;
use crate::model::{Row, tr};

/// The width of a cut-out in the list, and of its match.
const PAIRED: f32 = 46.0;
const PROBLEMS_SHOWN: f32 = 64.0;

impl Review {
    pub fn view<'a>(
        &'a self,
        entry: &QuickEntryPane,
        context: &'a Context,
    ) -> Element<'a, collection::Message> {
        let own = |element: Element<'a, Message>| element.map(collection::Message::Photos);
        if let Some(editor) = &self.editor {
            let tools = hstack![
                spacer(),
                chip(tr!("photo.rotate"), false, Message::Rotate),
                chip(tr!("photo.skip"), false, Message::NextUnknown)
            ];
            return own(vstack![editor.view(context).map(Message::Editor), tools].into());
        }
        let from = entry.source(context);
        let panes = self.sheet().map(|sheet| {
            let width = context.settings.pane();
            let cards = vstack![
                own(self.cards(sheet, from, context)),
                container(entry.lock(context).map(|lock| lock.map(collection::Message::Entry))),
                entry.chief_boxes(context).map(collection::Message::Entry),
                own(self.buttons(from, context)),
            ];
            row![
                own(self.photo(sheet, from, context)),
                panel(cards).width(width + 20.0).height(Fill),
                panel(own(self.choices(from, context))).width(width - 20.0).height(Fill)
            ]
            .spacing(GAP)
        });
        // Each has a place of its own, so that the search box keeps its focus as they come and go.
        column![own(self.progress()), own(self.problems()), panes].into()
    }

    fn progress(&self) -> Element<'_, Message> {
        let line = self.reading.job().map(|(job, doing)| {
            container(hstack![body(doing), job.view(Message::StopReading)])
                .padding(iced::padding::bottom(GAP))
        });
        container(line).into()
    }

    fn problems(&self) -> Element<'_, Message> {
        let lines = self.problems.iter().map(|problem| body(problem).size(SMALL).into());
        let list = (!self.problems.is_empty()).then(|| {
            let close = tool(Icon::Cross, tr!("window.close"), false, Message::ForgetProblems);
            let list = container(scroll(column(lines))).max_height(PROBLEMS_SHOWN);
            container(notice(row![list, close], Tone::Warn)).padding(iced::padding::bottom(GAP))
        });
        container(list).into()
    }

    fn photo<'a>(
        &'a self,
        sheet: &'a ReviewedPhoto,
        from: &FromSet,
        context: &Context,
    ) -> Element<'a, Message> {
        let page = self.page;
        let pages = self.sheets.len();
        let pager = (pages > 1).then(|| {
            let next = (page + 1 < pages).then_some(Message::Turn(page + 1));
            hstack![
                icon_button(
                    Icon::Left,
                    tr!("photo.previous"),
                    page.checked_sub(1).map(Message::Turn)
                ),
                small(format!("{}/{pages}", page + 1)),
                icon_button(Icon::Right, tr!("photo.next"), next),
            ]
            .spacing(2)
        });
        let counted = sheet.is_counted.then(|| {
            let again = chip(tr!("photo.count-again"), false, Message::CountAgain);
            notice(hstack![body(tr!("photo.counted")).size(SMALL).width(Fill), again], Tone::Warn)
        });
        let canvas = self
            .canvas
            .as_ref()
            .map(|canvas| canvas.view(sheet, self.grip.is_some()).map(Message::Pointing));
        let has_known = sheet.cuts.iter().any(|cut| cut.row(&context.cards, from).is_some());
        let tools = row![
            chip(tr!("photo.add-missed"), false, Message::AddMissed),
            has_known.then(|| chip(tr!("photo.make-deck"), false, Message::MakeDeck)),
            small(tr!("photo.drag-corners"))
        ];
        vstack![
            hstack![cell(strong(sheet.name()), Fill), pager],
            container(counted),
            container(canvas).height(Fill),
            flow(tools)
        ]
        .spacing(TIGHT)
        .width(Fill)
        .into()
    }

    fn cards<'a>(
        &'a self,
        sheet: &'a ReviewedPhoto,
        from: &FromSet,
        context: &'a Context,
    ) -> Element<'a, Message> {
        if sheet.cuts.is_empty() {
            return container(notice(body(tr!("photo.no-cards")).size(SMALL), Tone::Warn))
                .height(Fill)
                .into();
        }
        let from = from.clone();
        let height = (PAIRED * ASPECT).round() + 8.0;
        self.list.tall_rows(sheet.cuts.len(), height, move |at| {
            let line = Self::pair(sheet, at, &from, context);
            choosable(line, at == self.selected, Message::Select(at))
                .padding([4, 4])
                .height(height)
                .into()
        })
    }

    /// A cut-out beside its match.
    fn pair<'a>(
        sheet: &ReviewedPhoto,
        at: usize,
        from: &FromSet,
        context: &Context,
    ) -> Element<'a, Message> {
        let cut = &sheet.cuts[at];
        let cards = &context.cards;
        let known = cut.row(cards, from);
        let alike = cut.found.certain.first().and_then(|&id| cards.row(id));
        let shown = known.or(alike);
        let is_ticked = sheet.ticked(cut, cards, from).is_some();
        let words = match (known, alike) {
            (Some(row), _) => column![
                cell(body(cards.title(row)), Fill),
                cell(small(cards.printing_label(row)), Fill),
                (is_ticked && cut.becomes_scan(row, cards))
                    .then(|| cell(toned(tr!("photo.becomes-scan"), Tone::Good).size(SMALL), Fill))
            ],
            (None, Some(row)) => column![
                cell(body(cards.title(row)), Fill),
                toned(tr!("photo.which-printing"), Tone::Warn).size(SMALL)
            ],
            (None, None) => column![toned(tr!("photo.which-card"), Tone::Warn)],
        };
        let tick =
            known.map(|_| check("", is_ticked, move |is_ticked| Message::Tick(at, is_ticked)));
        hstack![
            column![small(at + 1), tick].width(20).align_x(iced::Center),
            image(cut.thumbnail.clone()).width(PAIRED).height(PAIRED * ASPECT),
            shown.map(|row| context.pointable(row, context.face(row, PAIRED).in_a_pocket())),
            words.width(Fill)
        ]
        .spacing(5)
        .into()
    }

    fn buttons(&self, from: &FromSet, context: &Context) -> Element<'_, Message> {
        let copies = self.ticked(context, from).len();
        let unknown =
            self.cuts().filter(|(.., cut)| cut.row(&context.cards, from).is_none()).count();
        let discard =
            if self.is_discarding { tr!("photo.really-discard") } else { tr!("photo.discard") };
        column![
            (unknown > 0).then(|| hstack![
                small(tr!("photo.left", n = unknown)).width(Fill),
                chip(tr!("photo.next-unknown"), false, Message::NextUnknown)
            ]),
            hstack![
                secondary(discard, Message::Close),
                spacer(),
                primary(
                    tr!("photo.add", n = copies),
                    (copies > 0 && self.pending == 0).then_some(Message::Add)
                )
            ]
        ]
        .spacing(TIGHT)
        .into()
    }

    fn candidates<'a>(
        &self,
        cut: &CutOut,
        from: &FromSet,
        context: &Context,
    ) -> Element<'a, Message> {
        let cards = &context.cards;
        let is_searching = !self.typed.trim().is_empty();
        let rows = if is_searching { self.results.clone() } else { cut.found.choices(cards, from) };
        let candidate = |(at, &row): (usize, &Row)| {
            let is_marked = if is_searching {
                at == self.highlighted
            } else {
                cut.row(cards, from) == Some(row)
            };
            let line = preview::printing(row, Some(cards.title(row).to_string()), context);
            choosable(line, is_marked, Message::Choose(cards.id(row)))
                .padding([3, 6])
                .width(Fill)
                .into()
        };
        let label = if is_searching {
            tr!("photo.new-named", name = self.typed.trim())
        } else {
            tr!("photo.new")
        };
        let new = choosable(
            body(label),
            is_searching && self.highlighted == rows.len(),
            Message::NewCard,
        );
        column(rows.iter().enumerate().map(candidate))
            .push(new.padding(6).width(Fill))
            .spacing(2)
            .into()
    }

    fn choices<'a>(&'a self, from: &FromSet, context: &Context) -> Element<'a, Message> {
        let Some(cut) = self.cut() else {
            return space().into();
        };
        let Some(enlarged) = &self.enlarged else {
            return space().into();
        };
        let height = (context.settings.room().height * 0.38).round();
        vstack![
            container(image(enlarged.clone())).center_x(Fill).center_y(height),
            flow(row![
                chip(tr!("photo.rotate"), false, Message::Rotate),
                chip(tr!("photo.remove"), false, Message::Remove)
            ]),
            input(tr!("photo.search"), &self.typed, Message::Typed)
                .id(SEARCH)
                .on_submit(Message::Submit),
            scroll(self.candidates(cut, from, context)).height(Fill),
        ]
        .spacing(6)
        .into()
    }
}
