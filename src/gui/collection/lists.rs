//! The want list, and spares for trade.

use iced::widget::space;
use iced::{Element, Fill, FillPortion, Length};

use super::load;
use crate::export::Exports;
use crate::gui::action::Action;
use crate::gui::browser::finder::SEARCH;
use crate::gui::context::Context;
use crate::gui::request::{Export, WindowRequest};
use crate::gui::widget::icon::Icon;
use crate::gui::widget::list::{self, ROW};
use crate::gui::widget::style::SMALL;
use crate::gui::widget::{
    Tone, badge, body, cell, empty, fault, hstack, icon_button, input, panel, picker, secondary,
    small, spacer, strong, vstack,
};
use crate::library::{CardList, Library, ListedCard, wants_total};
use crate::model::{CardRef, Error, GameId, Money, Result, Text, WantedCard, msg, tr};
use crate::query::settled;

const COUNT: Length = Length::Fixed(56.0);
const PRICE: Length = Length::Fixed(96.0);
const BUTTONS: Length = Length::Fixed(68.0);
const USUALLY_KEPT: u32 = 1;

#[derive(Debug, Clone)]
pub enum Message {
    Keep(u32),
    Search(String),
    Want(CardRef, u32),
    TopPrice(CardRef, String),
    SavePrice,
    ClearMet,
    Copy,
    Copied(Result<String>),
    PhonePage,
    Loaded(CardList, Result<Loaded>),
}

#[derive(Debug, Clone)]
pub struct Loaded {
    lines: Vec<ListedCard>,
    total: Text,
    has_met_wants: bool,
    /// The rows of the lines are in the cards of this revision.
    cards: i64,
}

impl Drop for Loaded {
    /// Freeing a million lines would hold up the window for several frames.
    fn drop(&mut self) {
        let lines = std::mem::take(&mut self.lines);
        rayon::spawn(move || drop(lines));
    }
}

pub struct Lists {
    shown: CardList,
    search: String,
    /// What is wrong with the search, which leaves the last lines in place.
    error: Option<Error>,
    /// The want whose top price is being typed.
    pricing: Option<(CardRef, String)>,
    loaded: Option<Loaded>,
    list: list::VirtualList,
}

impl Default for Lists {
    fn default() -> Self {
        Self::of(CardList::ALL_WANTS)
    }
}

fn is_same(one: &CardRef, other: &CardRef) -> bool {
    one == other && one.link == other.link
}

impl Lists {
    fn of(shown: CardList) -> Self {
        Self {
            shown,
            search: String::new(),
            error: None,
            pricing: None,
            loaded: None,
            list: list::VirtualList::default(),
        }
    }

    pub fn of_spares() -> Self {
        Self::of(CardList::Spares { keep: USUALLY_KEPT })
    }

    pub fn shown(&self) -> &CardList {
        &self.shown
    }

    pub fn refresh(&mut self, context: &Context) -> Action<Message> {
        self.loaded.take_if(|loaded| loaded.cards != context.revision.cards);
        let asked = self.shown.clone();
        let echo = self.shown.clone();
        let ask = move |library: &Library, game: &GameId| {
            let lines = library.collection().list(game, &asked)?;
            let total = match asked {
                CardList::Wants { .. } => wants_total(&lines),
                _ => msg!(
                    "export.copies",
                    n = lines.iter().map(|line| u64::from(line.quantity)).sum::<u64>()
                ),
            };
            let has_met_wants = lines.iter().any(|line| line.quantity == 0);
            Ok(Loaded { lines, total, has_met_wants, cards: library.revision()?.cards })
        };
        load(context, ask, |loaded| Message::Loaded(echo, loaded))
    }

    pub fn save_price(&mut self, context: &Context) -> Action<Message> {
        let Some((card, typed)) = self.pricing.take() else { return Action::none() };
        let game = context.game().clone();
        Action::write(move |library| {
            library.collection().set_top_price(
                &game,
                &card,
                Money::parse_optional(&typed)?.as_ref(),
            )
        })
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message> {
        let is_still_typing = match (&message, &self.pricing) {
            (Message::TopPrice(card, _), Some((priced, _))) => is_same(card, priced),
            (message, _) => matches!(message, Message::Loaded(..)),
        };
        let saving = if is_still_typing { Action::none() } else { self.save_price(context) };
        saving.with(self.react(message, context))
    }

    fn react(&mut self, message: Message, context: &Context) -> Action<Message> {
        let game = context.game().clone();
        match message {
            Message::Keep(keep) => {
                *self = Self::of(CardList::Spares { keep });
                return self.refresh(context);
            }
            Message::Search(typed) => {
                self.shown = CardList::Wants { query: settled(&typed, &context.cards) };
                self.search = typed;
                return self.refresh(context);
            }
            Message::Loaded(asked, _) if asked != self.shown => {}
            Message::Loaded(_, Err(error)) => self.error = Some(error),
            Message::Loaded(_, Ok(loaded)) => {
                self.error = None;
                if loaded.cards == context.revision.cards {
                    self.loaded = Some(loaded);
                }
            }
            Message::Want(card, copies) => {
                return Action::write(move |library| {
                    library.collection().set_wants(&game, &[WantedCard::new(card, copies)])
                });
            }
            Message::TopPrice(card, typed) => self.pricing = Some((card, typed)),
            Message::SavePrice => {}
            Message::ClearMet => {
                return Action::write(move |library| library.collection().clear_met_wants(&game));
            }
            Message::Copy => {
                let list = self.shown.clone();
                return Action::read(move |library| {
                    Message::Copied(Exports::new(library).list_as_text(&game, &list))
                });
            }
            Message::Copied(Ok(text)) => {
                return Action::from(iced::clipboard::write(text)).and(Ok(msg!("dialog.copied")));
            }
            Message::Copied(Err(error)) => return Action::none().and(Err(error)),
            Message::PhonePage => {
                let keep =
                    if let CardList::Spares { keep } = self.shown { keep } else { USUALLY_KEPT };
                return WindowRequest::Export(Export::PhonePage { keep }).into();
            }
        }
        Action::none()
    }

    pub fn view<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let (header, advice) = match &self.shown {
            CardList::Spares { keep } => (
                hstack![
                    body(tr!("window.keep")),
                    picker((0..=4).map(|keep| (keep, keep)), keep, Message::Keep),
                    spacer()
                ],
                tr!("window.no-spares"),
            ),
            _ => {
                let has_met = self.loaded.as_ref().is_some_and(|loaded| loaded.has_met_wants);
                let header = hstack![
                    input(tr!("window.search"), &self.search, Message::Search).id(SEARCH),
                    secondary(tr!("window.clear-met"), has_met.then_some(Message::ClearMet)),
                ];
                (
                    header,
                    if self.search.is_empty() {
                        tr!("window.no-wants")
                    } else {
                        tr!("window.no-match")
                    },
                )
            }
        };
        let header = header
            .push(secondary(tr!("window.copy-as-text"), Message::Copy))
            .push(secondary(tr!("window.phone-page"), Message::PhonePage));
        let lines = match &self.loaded {
            None => space().into(),
            Some(Loaded { lines, .. }) if lines.is_empty() => empty(advice, []),
            Some(Loaded { lines, total, .. }) => {
                let rows = self.list.rows(lines.len(), move |at| self.line(&lines[at], context));
                vstack![self.headings(), rows, small(total)].into()
            }
        };
        panel(vstack![header, iced::widget::container(self.error.as_ref().map(fault)), lines])
            .width(Fill)
            .height(Fill)
            .into()
    }

    fn is_of_spares(&self) -> bool {
        matches!(self.shown, CardList::Spares { .. })
    }

    fn headings<'a>(&self) -> Element<'a, Message> {
        let heading = |name: String, width: Length| cell(strong(name).size(SMALL), width);
        let shared = hstack![
            heading(
                if self.is_of_spares() { tr!("window.spare") } else { tr!("window.lacking") },
                COUNT
            ),
            heading(tr!("lab.card"), FillPortion(3)),
            heading(tr!("window.printing"), FillPortion(2)),
            heading(tr!("card.owned"), COUNT),
            heading(tr!("holding.all-worth"), PRICE),
        ];
        let all = if self.is_of_spares() {
            shared.push(heading(tr!("window.needed-by"), FillPortion(3)))
        } else {
            shared.push(heading(tr!("window.top-price"), PRICE)).push(space().width(BUTTONS))
        };
        all.padding(iced::padding::right(list::BAR)).into()
    }

    fn want_controls<'a>(&self, line: &ListedCard) -> [Element<'a, Message>; 2] {
        let typed = match &self.pricing {
            Some((card, typed)) if is_same(card, &line.card) => typed.clone(),
            _ => line.top_price.as_ref().map(Money::to_string).unwrap_or_default(),
        };
        let card = line.card.clone();
        let price = input("", &typed, move |typed| Message::TopPrice(card.clone(), typed));
        let want = |copies| Message::Want(line.card.clone(), copies);
        let buttons = hstack![
            icon_button(
                Icon::Minus,
                tr!("window.want-fewer"),
                (line.quantity > 1).then(|| want(line.wanted - 1))
            ),
            icon_button(
                Icon::Plus,
                tr!("window.want-more"),
                want(line.wanted.max(line.owned).saturating_add(1))
            ),
            icon_button(Icon::Bin, tr!("window.unwant"), want(0)),
        ];
        [
            price.on_submit(Message::SavePrice).compact().width(PRICE).into(),
            buttons.spacing(2).width(BUTTONS).into(),
        ]
    }

    fn line<'a>(&self, line: &ListedCard, context: &Context) -> Element<'a, Message> {
        let cards = &context.cards;
        let name =
            line.row.map_or_else(|| line.card.name.clone(), |row| cards.title(row).to_string());
        let card = hstack![line.row.map(|row| context.face(row, 18.0)), cell(body(name), Fill)];
        let printing = match line.row {
            Some(row) if line.card == cards.reference(row) && line.card.asks_for_a_printing() => {
                cards.printing_label(row)
            }
            _ if line.card.names_a_printing() => {
                cards.game.printing_label(&line.card.set, &line.card.number)
            }
            _ => tr!("holding.any-printing"),
        };
        let count: Element<_> = match line.quantity {
            0 => badge(tr!("window.want-met"), Tone::Good).into(),
            copies => strong(copies).into(),
        };
        let shared = hstack![
            iced::widget::container(count).width(COUNT),
            context.pointable(line.row, card.width(FillPortion(3))),
            cell(small(printing), FillPortion(2)),
            body(line.owned).width(COUNT),
            cell(small(line.value.as_ref().map(Money::to_string).unwrap_or_default()), PRICE),
        ];
        let all = if self.is_of_spares() {
            shared.push(cell(small(Text::list(&line.decks)), FillPortion(3)))
        } else {
            shared.extend(self.want_controls(line))
        };
        all.height(ROW).into()
    }
}
