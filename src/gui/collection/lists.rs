//! The want list, and spares for trade.

use iced::widget::space;
use iced::{Element, Fill, FillPortion, Length};

use super::load;
use crate::gui::action::Action;
use crate::gui::context::Context;
use crate::gui::widget::icon::Icon;
use crate::gui::widget::list::{self, ROW};
use crate::gui::widget::style::SMALL;
use crate::gui::widget::{
    body, cell, empty, hstack, icon_button, panel, picker, small, strong, vstack,
};
use crate::library::{CardList, Library, ListedCard};
use crate::model::GameId;
use crate::model::{Result, Text, tr};

const COUNT: Length = Length::Fixed(56.0);
const BUTTONS: Length = Length::Fixed(52.0);

#[derive(Debug, Clone)]
pub enum Message {
    Keep(u32),
    Want(String, u32),
    Loaded(CardList, Result<Loaded>),
}

#[derive(Debug, Clone)]
pub struct Loaded {
    lines: Vec<ListedCard>,
    /// The rows of the lines are in the cards of this revision.
    cards: i64,
}

pub struct Lists {
    shown: CardList,
    loaded: Option<Loaded>,
    list: list::VirtualList,
}

impl Default for Lists {
    fn default() -> Self {
        Self::of(CardList::Wants)
    }
}

impl Lists {
    pub fn of(shown: CardList) -> Self {
        Self { shown, loaded: None, list: list::VirtualList::default() }
    }

    pub fn shown(&self) -> &CardList {
        &self.shown
    }

    pub fn refresh(&mut self, context: &Context) -> Action<Message> {
        self.loaded.take_if(|loaded| loaded.cards != context.revision.cards);
        let asked = self.shown.clone();
        let echo = self.shown.clone();
        let ask = move |library: &Library, game: &GameId| {
            Ok(Loaded {
                lines: library.collection().list(game, &asked)?,
                cards: library.revision()?.cards,
            })
        };
        load(context, ask, |loaded| Message::Loaded(echo, loaded))
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message> {
        match message {
            Message::Keep(keep) => {
                *self = Self::of(CardList::Spares { keep });
                self.refresh(context)
            }
            Message::Loaded(asked, loaded) => Action::from(loaded.map(|loaded| {
                if asked == self.shown && loaded.cards == context.revision.cards {
                    self.loaded = Some(loaded);
                }
            })),
            Message::Want(name, copies) => {
                let game = context.game().to_owned();
                Action::write(move |library| {
                    library.collection().set_wants(&game, &[(name, copies)])
                })
            }
        }
    }

    pub fn view<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let (header, advice) = match &self.shown {
            CardList::Spares { keep } => (
                hstack![
                    body(tr!("window.keep")),
                    picker((0..=4).map(|keep| (keep, keep)), keep, Message::Keep)
                ],
                tr!("window.no-spares"),
            ),
            _ => (hstack![small(tr!("window.wants-how"))], tr!("window.no-wants")),
        };
        let lines = match self.loaded.as_ref().map(|loaded| &loaded.lines[..]) {
            None => space().into(),
            Some([]) => empty(advice, []),
            Some(lines) => vstack![
                self.headings(),
                self.list.rows(lines.len(), move |at| self.line(&lines[at], context))
            ]
            .into(),
        };
        panel(vstack![header, lines]).width(Fill).height(Fill).into()
    }

    fn is_of_spares(&self) -> bool {
        matches!(self.shown, CardList::Spares { .. })
    }

    fn headings<'a>(&self) -> Element<'a, Message> {
        let heading = |name: String, width: Length| cell(strong(name).size(SMALL), width);
        hstack![
            heading(
                if self.is_of_spares() { tr!("window.spare") } else { tr!("window.lacking") },
                COUNT
            ),
            heading(tr!("lab.card"), FillPortion(3)),
            heading(tr!("window.printing"), FillPortion(2)),
            self.is_of_spares().then(|| heading(tr!("window.needed-by"), FillPortion(3))),
            heading(tr!("card.owned"), COUNT),
            space().width(BUTTONS),
        ]
        .padding(iced::padding::right(list::BAR))
        .into()
    }

    fn line<'a>(&self, line: &ListedCard, context: &Context) -> Element<'a, Message> {
        let want = |shape, hint: String, copies| {
            icon_button(shape, hint, Message::Want(line.name.clone(), copies))
        };
        let buttons = if self.is_of_spares() {
            hstack![]
        } else {
            hstack![
                want(
                    Icon::Plus,
                    tr!("window.want-more"),
                    (line.owned + line.quantity).saturating_add(1)
                ),
                want(Icon::Cross, tr!("window.unwant"), 0)
            ]
        };
        let name =
            line.row.map_or_else(|| line.name.clone(), |row| context.cards.title(row).to_string());
        let card = hstack![line.row.map(|row| context.face(row, 18.0)), cell(body(name), Fill)];
        hstack![
            strong(line.quantity).width(COUNT),
            context.pointable(line.row, card.width(FillPortion(3))),
            cell(
                small(line.row.map(|row| context.cards.printing_label(row)).unwrap_or_default()),
                FillPortion(2)
            ),
            self.is_of_spares().then(|| cell(small(Text::list(&line.decks)), FillPortion(3))),
            body(line.owned).width(COUNT),
            buttons.width(BUTTONS)
        ]
        .height(ROW)
        .into()
    }
}
