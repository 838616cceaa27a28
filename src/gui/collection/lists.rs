//! Set checklists, the want list and spares for trade.

use iced::widget::{column, container, row, space};
use iced::{Element, Fill, FillPortion, Length};

use crate::gui::action::Action;
use crate::gui::keeper::Reply;
use crate::gui::look::icon::{Icon, icon};
use crate::gui::look::list::{self, ROW, Scroll};
use crate::gui::look::style::{GAP, SMALL};
use crate::gui::look::{
    Tone, badge, bar, body, cell, chart, choosable, empty, icon_button, panel, picker, pile,
    scroll, secondary, small, spring, strong,
};
use crate::gui::shelf::Shelf;
use crate::library::{Library, List, Listed, SetProgress};
use crate::model::{CardRef, Holding, Result, Text, tr};

const COUNT: Length = Length::Fixed(56.0);
const BUTTONS: Length = Length::Fixed(52.0);

#[derive(Debug, Clone)]
pub enum Message {
    Show(List),
    Scroll(Scroll),
    Add(CardRef),
    Want(Vec<(String, u32)>),
    WantTheRest,
    Loaded(Box<Result<Loaded>>),
}

#[derive(Debug, Clone)]
pub struct Loaded {
    asked: List,
    /// With the set that stands in for one that was not given.
    shown: List,
    sets: Vec<SetProgress>,
    lines: Vec<Listed>,
    /// The rows of the lines are in the cards of this revision.
    cards: i64,
}

pub struct Lists {
    shown: List,
    sets: Vec<SetProgress>,
    lines: Vec<Listed>,
    /// The revision of the cards that the lines belong to, once there are any.
    cards: Option<i64>,
    list: list::List,
}

impl Default for Lists {
    fn default() -> Self {
        Self::of(List::Wants)
    }
}

impl Lists {
    pub fn of(shown: List) -> Self {
        Self {
            shown,
            sets: Vec::new(),
            lines: Vec::new(),
            cards: None,
            list: list::List::default(),
        }
    }

    pub fn shown(&self) -> &List {
        &self.shown
    }

    fn load(library: &Library, game: &str, asked: List) -> Result<Loaded> {
        let (mut shown, mut sets) = (asked.clone(), Vec::new());
        if let List::Checklist(set) = &mut shown {
            sets = library.set_progress(game)?;
            let known = sets.iter().find(|known| Some(&known.set) == set.as_ref());
            *set = known.or(sets.first()).map(|known| known.set.clone());
        }
        Ok(Loaded {
            lines: library.list(game, &shown)?,
            cards: library.revision()?.cards,
            asked,
            shown,
            sets,
        })
    }

    pub fn refresh(&mut self, shelf: &Shelf) -> Action<Message> {
        if self.cards.take_if(|cards| *cards != shelf.revision.cards).is_some() {
            self.lines.clear();
        }
        let (game, asked) = (shelf.game().to_owned(), self.shown.clone());
        Action::errand(move |desk| {
            let library = desk.library();
            let is_same_game = desk.snapshot().cards.game.id == game;
            let loaded =
                is_same_game.then(|| library.snapshot(|| Self::load(library, &game, asked)));
            Reply { report: None, message: loaded.map(|loaded| Message::Loaded(loaded.into())) }
        })
    }

    pub fn update(&mut self, message: Message, shelf: &Shelf) -> Action<Message> {
        let game = shelf.game().to_owned();
        match message {
            Message::Show(list) => {
                *self = Self { sets: std::mem::take(&mut self.sets), ..Self::of(list) };
                self.refresh(shelf)
            }
            Message::Loaded(loaded) => Action::from(loaded.map(|loaded| {
                if loaded.asked == self.shown && loaded.cards == shelf.revision.cards {
                    self.shown = loaded.shown;
                    self.sets = loaded.sets;
                    self.lines = loaded.lines;
                    self.cards = Some(loaded.cards);
                }
            })),
            Message::Scroll(scroll) => {
                self.list.scroll(scroll);
                Action::none()
            }
            Message::Add(card) => {
                Action::write(move |library| library.add_holding(&game, Holding::of(card, 1)))
            }
            Message::Want(wants) => Action::write(move |library| library.set_wants(&game, &wants)),
            Message::WantTheRest => self.update(
                Message::Want(
                    self.lines
                        .iter()
                        .filter(|line| line.owned == 0)
                        .map(|line| (line.name.clone(), 1))
                        .collect(),
                ),
                shelf,
            ),
        }
    }

    pub fn view<'a>(&'a self, shelf: &'a Shelf) -> Element<'a, Message> {
        let (header, advice) = match &self.shown {
            List::Checklist(set) => (
                bar![
                    strong(shelf.cards.game.set_name(set.as_deref().unwrap_or_default())),
                    spring(),
                    secondary(tr!("window.want-the-rest"), Message::WantTheRest)
                ],
                tr!("window.no-cards"),
            ),
            List::Wants => (bar![small(tr!("window.wants-how"))], tr!("window.no-wants")),
            List::Spares { keep } => {
                let keeps = picker((0..=4).map(|keep| (keep, keep)), keep, |keep| {
                    Message::Show(List::Spares { keep })
                });
                (bar![body(tr!("window.keep")), keeps], tr!("window.no-spares"))
            }
        };
        let lines = if self.lines.is_empty() {
            empty(if self.cards.is_some() { advice } else { String::new() }, [])
        } else {
            self.list.rows(self.lines.len(), Message::Scroll, move |at| {
                self.line(&self.lines[at], shelf)
            })
        };
        let set = |set: &SetProgress| {
            let (list, name) = (
                List::Checklist(Some(set.set.clone())),
                if set.name.is_empty() { tr!("window.no-set") } else { set.name.clone() },
            );
            let content = column![
                bar![cell(body(name), Fill), small(format!("{}/{}", set.owned, set.printings))],
                chart::meter(set.owned as f64 / set.printings as f64, true)
            ];
            choosable(content.spacing(3), list == self.shown, Message::Show(list)).into()
        };
        let sets = matches!(self.shown, List::Checklist(_)).then(|| {
            panel(scroll(column(self.sets.iter().take(500).map(set)))).width(300).height(Fill)
        });
        row![
            sets,
            panel(pile![header, (!self.lines.is_empty()).then(|| self.headings()), lines])
                .width(Fill)
                .height(Fill)
        ]
        .spacing(GAP)
        .into()
    }

    fn lists_decks(&self) -> bool {
        matches!(self.shown, List::Spares { .. })
    }

    fn headings<'a>(&self) -> Element<'a, Message> {
        let count = match self.shown {
            List::Checklist(_) => String::new(),
            List::Wants => tr!("window.lacking"),
            List::Spares { .. } => tr!("window.spare"),
        };
        let heading = |name: String, width: Length| cell(strong(name).size(SMALL), width);
        bar![
            heading(count, COUNT),
            heading(tr!("lab.card"), FillPortion(3)),
            heading(tr!("window.printing"), FillPortion(2)),
            self.lists_decks().then(|| heading(tr!("window.needed-by"), FillPortion(3))),
            heading(tr!("card.owned"), COUNT),
            space().width(BUTTONS),
        ]
        .padding(iced::padding::right(list::BAR))
        .into()
    }

    fn line<'a>(&self, line: &Listed, shelf: &Shelf) -> Element<'a, Message> {
        let lead: Element<_> = match (&self.shown, line.owned) {
            (List::Checklist(_), 0) => space().into(),
            (List::Checklist(_), _) => icon(Icon::Tick, Tone::Good),
            _ => strong(line.quantity).into(),
        };
        let want = |shape, hint: String, copies| {
            icon_button(shape, hint, Message::Want(vec![(line.name.clone(), copies)]))
        };
        let buttons = match self.shown {
            List::Wants => bar![
                want(
                    Icon::Plus,
                    tr!("window.want-more"),
                    (line.owned + line.quantity).saturating_add(1)
                ),
                want(Icon::Cross, tr!("window.unwant"), 0)
            ],
            List::Checklist(_) => {
                bar![icon_button(
                    Icon::Plus,
                    tr!("window.add-copies"),
                    line.row.map(|row| Message::Add(shelf.cards.reference(row)))
                )]
            }
            List::Spares { .. } => bar![],
        };
        let name =
            line.row.map_or_else(|| line.name.clone(), |row| shelf.cards.title(row).to_string());
        let mark = line
            .row
            .is_some_and(|row| shelf.cards.is_unofficial(row))
            .then(|| badge(tr!("card.unofficial"), Tone::Warn));
        let printing = line.row.map_or_else(String::new, |row| {
            shelf.cards.game.printing_label(shelf.cards.set(row), shelf.cards.number(row))
        });
        bar![
            container(lead).width(COUNT),
            bar![cell(body(name), Fill), mark].width(FillPortion(3)),
            cell(small(printing), FillPortion(2)),
            self.lists_decks().then(|| cell(small(Text::list(&line.decks)), FillPortion(3))),
            body(line.owned).width(COUNT),
            buttons.width(BUTTONS)
        ]
        .height(ROW)
        .into()
    }
}
