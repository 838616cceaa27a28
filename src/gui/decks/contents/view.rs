//! The deck as stacks of pictures, or as a list.

use iced::widget::{column, container, mouse_area, responsive, row, space};
use iced::{Element, Fill, Size};

use super::{Contents, LineKey, Message, SCROLL, arranged};
use crate::gui::browser::{DRAGGED, layout};
use crate::gui::context::Context;
use crate::gui::decks::charts::{ChartSelection, is_among};
use crate::gui::library_state::OpenDeck;
use crate::gui::widget::face::{ASPECT, Glow, RING, Shade};
use crate::gui::widget::pointer::DraggedCard;
use crate::gui::widget::style::{self, GAP, SMALL, TINY};
use crate::gui::widget::{
    Tone, badge, body, cell, choosable, hstack, picker, popup, scroll, small, strong, tip, toned,
    vstack,
};

use crate::model::{DeckLine, Grouping, Stack, tr};

const NARROWEST: f32 = 110.0;
/// How much of a covered card shows, for its width.
const STRIP: f32 = 0.19;

/// All that is needed to draw one deck.
#[derive(Clone, Copy)]
struct DeckView<'a> {
    contents: &'a Contents,
    open: &'a OpenDeck,
    mark: Option<&'a ChartSelection>,
    context: &'a Context,
}

impl Contents {
    pub fn view<'a>(
        &'a self,
        open: &'a OpenDeck,
        mark: Option<&'a ChartSelection>,
        context: &'a Context,
    ) -> Element<'a, Message> {
        let cards = &context.cards;
        let scene = DeckView { contents: self, open, mark, context };
        let by = |what: String| tr!("window.grouped-by", field = what);
        let fields = cards.countable_columns().into_iter().map(|column| cards.field(column));
        let groupings = fields
            .map(|field| (Grouping::Field(field.id.clone()), by(field.name.to_string())))
            .chain([
                (Grouping::Tags, by(tr!("window.my-tags"))),
                (Grouping::Sections, tr!("window.not-grouped")),
            ]);
        let sections = cards.game.sections.iter().map(|section| {
            (Some(section.id.clone()), tr!("window.add-to-section", section = &section.name))
        });
        let targets = [(None, tr!("window.where-it-fits"))].into_iter().chain(sections);
        let controls = hstack![
            picker(groupings, &context.grouping(), Message::Group).compact().width(Fill),
            (cards.game.sections.len() > 1)
                .then(|| picker(targets, &self.add_to, Message::AddTo).compact().width(Fill)),
            layout::toggle(!context.settings.deck_as_list, Message::ToggleList),
        ];
        vstack![controls, responsive(move |room| scene.sections(room))].spacing(4).into()
    }
}

impl<'a> DeckView<'a> {
    fn sections(self, room: Size) -> Element<'a, Message> {
        let deck = &self.open.report.deck;
        let context = self.context;
        let section = |(id, stacks): (&'a str, Vec<Stack>)| {
            let stock =
                self.missing(deck.section(id)).filter(|_| deck.size(id) > 0).map(|missing| {
                    small(tr!("window.stock", owned = deck.size(id) - missing, missing = missing))
                });
            let heading = hstack![
                strong(format!("{} ({})", context.cards.game.section_name(id), deck.size(id))),
                stock
            ];
            let cards = match (stacks.is_empty(), context.settings.deck_as_list) {
                (true, _) => container(small(tr!("window.drop-here")))
                    .padding(GAP)
                    .center_x(Fill)
                    .style(style::well)
                    .into(),
                (false, true) => self.list(id, &stacks),
                (false, false) => self.stacks(id, stacks, room.width - 12.0 - 4.0 * RING),
            };
            let block =
                container(column![heading, cards].spacing(2)).padding(2.0 * RING).width(Fill);
            context.pointer.target(block, move |cargo| self.dropped(cargo, id))
        };
        let advice = deck
            .lines
            .is_empty()
            .then(|| container(small(tr!("window.empty-deck"))).padding(2.0 * RING));
        let sections = scroll(
            column![container(advice)].extend(arranged(deck, context).into_iter().map(section)),
        )
        .id(SCROLL)
        .height(Fill);
        // Beside the sections, a new card goes to the one that it fits.
        context.pointer.target(sections, move |cargo| {
            let fitting = crate::exchange::deck::section_for(&cargo.card, &context.cards)
                .ok()
                .filter(|_| cargo.section.is_none())?;
            self.dropped(cargo, self.contents.add_to.as_ref().unwrap_or(&fitting.id))
        })
    }

    /// A card from the browser comes as one copy, and a line of the deck whole.
    fn dropped(self, DraggedCard { card, section }: &DraggedCard, to: &str) -> Option<Message> {
        let Some(from) = section else {
            return Some(Message::Change(LineKey { section: to.into(), card: card.clone() }, 1));
        };
        let line = LineKey { section: from.clone(), card: card.clone() };
        let copies = if self.context.modifiers.shift() {
            1
        } else {
            line.within(&self.open.report.deck)?.quantity
        };
        (from != to).then(|| Message::Move { line, copies, to: to.into() })
    }

    /// A stack under its label. One that a tag makes takes cards, and tags them.
    fn labelled(
        self,
        section: &'a str,
        stack: &Stack,
        cards: Element<'a, Message>,
    ) -> Element<'a, Message> {
        let grouping = self.context.grouping();
        let label =
            if stack.label.is_empty() { tr!("window.the-rest") } else { stack.label.clone() };
        let heading = (grouping != Grouping::Sections).then(|| {
            hstack![cell(small(label), Fill), small(self.owned_of(&stack.lines))]
                .spacing(4)
                .height(22)
        });
        let tag = stack.label.clone();
        let deck = &self.open.report.deck;
        self.context.pointer.target(column![heading, cards], move |cargo| {
            let is_elsewhere =
                deck.tags_of(&cargo.card.name).first().map_or("", String::as_str) != tag;
            (grouping == Grouping::Tags
                && cargo.section.as_deref() == Some(section)
                && is_elsewhere)
                .then(|| Message::Retag(cargo.card.clone(), tag.clone()))
        })
    }

    /// Each stack goes to the column that is shortest so far.
    fn stacks(self, section: &'a str, mut stacks: Vec<Stack>, room: f32) -> Element<'a, Message> {
        let across = ((room + GAP) / (NARROWEST + GAP)).max(1.0) as usize;
        let width = ((room + GAP) / across as f32 - GAP).floor().max(1.0);
        if let [Stack { label, lines }] = &stacks[..] {
            let parts = lines.chunks(lines.len().div_ceil(across).max(1));
            stacks =
                parts.map(|lines| Stack { label: label.clone(), lines: lines.to_vec() }).collect();
        }
        // The few cards that come before the main pile must not push it out of sight.
        let deck = &self.open.report.deck;
        let game = &self.context.cards.game;
        let main = game.draw_pile(deck);
        let is_brief = deck
            .section_ids(game)
            .into_iter()
            .take_while(|id| !main.holds(id))
            .any(|id| id == section);
        let mut columns: Vec<_> = (0..across).map(|_| (0, Vec::new())).collect();
        for stack in &stacks {
            let cards = stack.lines.iter().enumerate().map(|(at, line)| {
                self.picture(line, width, !is_brief && at + 1 == stack.lines.len())
            });
            if let Some((strips, column)) = columns.iter_mut().min_by_key(|(strips, _)| *strips) {
                *strips += stack.lines.len() + (ASPECT / STRIP) as usize;
                column.push(self.labelled(
                    section,
                    stack,
                    iced::widget::column(cards).spacing(1).into(),
                ));
            }
        }
        row(columns.into_iter().map(|(_, stacks)| column(stacks).width(width).spacing(4).into()))
            .spacing(GAP)
            .into()
    }

    fn missing<'l>(self, lines: impl IntoIterator<Item = &'l DeckLine>) -> Option<u32> {
        let report = &self.open.report;
        // A sealed deck is built from its pool, and not from the collection.
        report.deck.pool.is_empty().then(|| {
            lines.into_iter().map(|line| report.missing_of(line, &self.context.cards)).sum()
        })
    }

    /// "5/12": the copies that are free in the collection, of those that the lines need.
    fn owned_of(self, lines: &[DeckLine]) -> String {
        let copies: u32 = lines.iter().map(|line| line.quantity).sum();
        match self.missing(lines) {
            Some(missing @ 1..) => format!("{}/{copies}", copies - missing),
            _ => copies.to_string(),
        }
    }

    fn is_chosen(self, line: &DeckLine) -> bool {
        self.contents.chosen().is_some_and(|chosen| chosen.is(line))
    }

    fn is_dim(self, line: &DeckLine) -> bool {
        self.mark.is_some_and(|mark| !mark.covers(line, &self.open.glance))
    }

    /// What is wrong with a line, in a word. A fault about many cards shows them only when it is clicked.
    fn flaw(self, line: &DeckLine) -> Option<(String, Tone)> {
        let mut faults =
            self.open.report.verdict.faults.iter().filter(|fault| fault.cards.len() <= 2);
        match self.context.cards.resolve(&line.card) {
            None => Some((tr!("window.unknown"), Tone::Bad)),
            Some(found) if found.doubt.is_some() => {
                Some((tr!("window.other-printing"), Tone::Warn))
            }
            Some(_) if faults.any(|fault| is_among(&fault.cards, line)) => {
                Some((tr!("rules.fault"), Tone::Bad))
            }
            Some(found) => {
                self.context.lacks_script(found.row).then(|| (tr!("play.no-script"), Tone::Warn))
            }
        }
    }

    /// Makes a line something to point at, to drag and to right-click.
    fn handled(
        self,
        line: &DeckLine,
        content: impl Into<Element<'a, Message>>,
    ) -> Element<'a, Message> {
        let context = self.context;
        let cargo = DraggedCard { card: line.card.clone(), section: Some(line.section.clone()) };
        let source = context
            .pointer
            .source(context.pointable(line.row(&context.cards), content), move || {
                (cargo.clone(), context.face_of(&cargo.card, DRAGGED))
            });
        let menu = (self.contents.is_menu_open && self.is_chosen(line))
            .then(|| self.contents.menu(line, &self.open.report.deck, context));
        popup(
            mouse_area(source).on_right_press(Message::Menu(Some(line.into()))),
            menu,
            Message::Menu(None),
        )
    }

    fn picture(self, line: &DeckLine, width: f32, is_on_top: bool) -> Element<'a, Message> {
        let face = self.context.face_of(&line.card, width);
        let face = if is_on_top {
            face.held_within(Size::new(width, width * 2.0))
        } else {
            face.cut_to((width * STRIP).round())
        };
        let count = self.owned_of(std::slice::from_ref(line));
        let (count, tone) = match (self.flaw(line), self.missing([line])) {
            (Some((_, tone)), _) => (format!("{count}!"), tone),
            (None, Some(0)) => (count, Tone::Good),
            (None, _) => (count, Tone::Plain),
        };
        let face = face
            .badge(count, tone)
            .glow(if self.is_chosen(line) { Glow::Ready } else { Glow::None })
            .shade(if self.is_dim(line) { Shade::Dim } else { Shade::Full });
        self.handled(
            line,
            mouse_area(face)
                .on_press(Message::Choose(line.into()))
                .on_double_click(Message::Menu(Some(line.into()))),
        )
    }

    fn list(self, section: &'a str, stacks: &[Stack]) -> Element<'a, Message> {
        let lines = |stack: &Stack| {
            column(stack.lines.iter().map(|line| self.line(line))).spacing(1).into()
        };
        column(stacks.iter().map(|stack| self.labelled(section, stack, lines(stack)))).into()
    }

    fn line(self, line: &DeckLine) -> Element<'a, Message> {
        let cards = &self.context.cards;
        let row = line.row(&self.context.cards);
        let stock = self.open.report.stock_of(line, cards).zip(self.missing([line])).map(
            |(card, missing)| {
                let counts = toned(
                    format!("{}/{}", line.quantity - missing, line.quantity),
                    if missing > 0 { Tone::Muted } else { Tone::Good },
                );
                tip(counts.size(SMALL), card.summary())
            },
        );
        let title = cards.title_of(&line.card);
        let words = hstack![
            cell(
                if self.is_dim(line) {
                    toned(title, Tone::Muted)
                } else if self.mark.is_some() {
                    strong(title)
                } else {
                    body(title)
                },
                Fill
            ),
            (!line.card.set.is_empty()).then(|| cell(
                small(row.map_or_else(|| line.card.set.clone(), |row| cards.printing_label(row)))
                    .size(TINY),
                90
            )),
            self.flaw(line).map(|(word, tone)| badge(word, tone)),
            stock,
            space().height(20),
        ];
        let button =
            choosable(words.spacing(4), self.is_chosen(line), Message::Choose(line.into()))
                .padding([2, 4]);
        hstack![self.contents.counter(line, None), self.handled(line, button)].spacing(2).into()
    }
}
