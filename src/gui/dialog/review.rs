//! The page after an import: what was guessed about the new game, to be corrected.

use iced::widget::{column, container, row};
use iced::{Element, Fill};

use crate::gui::action::Action;
use crate::gui::context::Context;
use crate::gui::request::WindowRequest;
use crate::gui::widget::style::{GAP, WIDE};
use crate::gui::widget::{
    cell, check, fault, hstack, input, labelled, picker, primary, scroll, secondary, small, spacer,
    strong, title, vstack,
};
use crate::input::BasicRules;
use crate::model::{Deck, Error, Game, Label, Result, Role, tr};

pub const HAND: &str = "review-hand";
/// The rest are under Game, where there is room for them.
const MOST_NAMES: usize = 60;
/// Decks that have more copies of a card than this show no limit, or one with exceptions.
const USUAL_LIMIT: u32 = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ReviewBox {
    Name,
    Hand,
    Least,
    Most,
    Copies,
    /// The set or the symbol at this position.
    Set(usize),
    Symbol(usize),
}

/// Where to go once the page is saved.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Next {
    Nowhere,
    Deal,
    TypeValues,
}

#[derive(Debug, Clone)]
pub enum Message {
    Typed(ReviewBox, String),
    Role(Role, Option<String>),
    SharesLimit(bool),
    Save(Next),
    Saved(Next, Result<()>),
}

/// A set's code or a symbol's mark, and what it is to be called.
#[derive(Clone)]
struct Naming {
    code: String,
    name: String,
}

#[derive(Clone)]
pub struct GameReview {
    name: String,
    hand: String,
    knows_hand: bool,
    /// The position of the section whose size is asked for.
    section: usize,
    least: String,
    most: String,
    copies: String,
    /// How many of the game's decks the size and the copy limit were guessed from.
    decks: usize,
    /// The ids of the fields.
    kind: Option<String>,
    cost: Option<String>,
    shares_limit: bool,
    sets: Vec<Naming>,
    symbols: Vec<Naming>,
    error: Option<Error>,
}

/// The size that most decks have, if hardly any is smaller.
fn usual_size(decks: &[&Deck], section: &str) -> Option<u32> {
    let sizes = || decks.iter().map(|deck| deck.size(section)).filter(|&size| size > 0);
    // One deck in ten may have lost a card.
    let is_usual = |&usual: &u32| {
        sizes().filter(|&size| size == usual).count() * 2 >= decks.len()
            && sizes().filter(|&size| size < usual).count() <= decks.len().div_ceil(10)
    };
    sizes().filter(is_usual).min().filter(|_| decks.len() > 1)
}

fn usual_limit(decks: &[&Deck], context: &Context) -> Option<u32> {
    let mut most = 0;
    for deck in decks {
        let mut copies = std::collections::BTreeMap::<_, u32>::new();
        for line in &deck.lines {
            let name = context
                .row_of(&line.card)
                .map_or(line.card.name.as_str(), |row| context.cards.printed_name(row));
            *copies.entry(name).or_default() += line.quantity;
        }
        most = most.max(copies.into_values().max().unwrap_or(0));
    }
    (decks.len() > 1 && (2..=USUAL_LIMIT).contains(&most)).then_some(most)
}

impl GameReview {
    pub fn new(knows_hand: bool, context: &Context) -> Self {
        let game = &context.cards.game;
        let decks: Vec<_> = context.decks.iter().map(|(deck, _)| &**deck).collect();
        let size =
            |at: &usize| decks.iter().map(|deck| deck.size(&game.sections[*at].id)).sum::<u32>();
        let is_main = |at: &usize| ["deck", "main"].contains(&game.sections[*at].id.as_str());
        let section =
            (0..game.sections.len()).rev().max_by_key(|at| (size(at), is_main(at))).unwrap_or(0);
        let least = usual_size(&decks, &game.sections[section].id);
        let copies = usual_limit(&decks, context);
        let typed =
            |number: Option<u32>| number.map(|number| number.to_string()).unwrap_or_default();
        let field = |role| game.field_with(role).map(|field| field.id.clone());
        let set = |code: String| Naming { name: game.set_name(&code).into(), code };
        let symbol = |code: String| Naming {
            name: game.symbols.get(&code).cloned().unwrap_or_default(),
            code,
        };
        let mut sets: Vec<_> = context.cards.set_codes().into_iter().map(set).collect();
        // Those that lack a name come first.
        sets.sort_by_key(|set| set.name != set.code);
        Self {
            name: game.name.to_string(),
            hand: game.opening.hand.to_string(),
            knows_hand,
            section,
            least: typed(least),
            most: String::new(),
            copies: typed(copies),
            decks: if least.or(copies).is_some() { decks.len() } else { 0 },
            kind: field(Role::Type),
            cost: field(Role::Cost),
            shares_limit: true,
            sets: sets.into_iter().take(MOST_NAMES).collect(),
            symbols: context.cards.symbols().into_iter().take(MOST_NAMES).map(symbol).collect(),
            error: None,
        }
    }

    fn apply(&self, game: &mut Game) -> Result<()> {
        if !self.name.trim().is_empty() && self.name != game.name.to_string() {
            game.name = Label::new(self.name.trim());
        }
        game.opening.hand = BasicRules::number(&self.hand)?.unwrap_or(game.opening.hand);
        for (role, chosen) in [(Role::Type, &self.kind), (Role::Cost, &self.cost)] {
            if let Some(old) = game.field_with(role).map(|field| field.id.clone()) {
                game.set_role(&old, None);
            }
            if let Some(id) = chosen {
                game.set_role(id, Some(role));
            }
        }
        for Naming { code, name } in &self.sets {
            if game.set_name(code) != name {
                game.name_set(code, name);
            }
        }
        for Naming { code, name } in &self.symbols {
            game.name_symbol(code, name);
        }
        if !self.shares_limit {
            game.count_by = Game::COUNT_BY_CARD.into();
        }
        if game.rules.trim().is_empty() {
            let mut basics = BasicRules::of(game);
            if let Some(size) = basics.sizes.get_mut(self.section) {
                *size = [BasicRules::number(&self.least)?, BasicRules::number(&self.most)?];
            }
            basics.copies = BasicRules::number(&self.copies)?;
            basics.apply(game)?;
        }
        Ok(())
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message> {
        self.error = None;
        match message {
            Message::Typed(which, text) => match which {
                ReviewBox::Name => self.name = text,
                ReviewBox::Hand => self.hand = text,
                ReviewBox::Least => self.least = text,
                ReviewBox::Most => self.most = text,
                ReviewBox::Copies => self.copies = text,
                ReviewBox::Set(at) => self.sets[at].name = text,
                ReviewBox::Symbol(at) => self.symbols[at].name = text,
            },
            Message::Role(Role::Type, field) => self.kind = field,
            Message::Role(_, field) => self.cost = field,
            Message::SharesLimit(shares) => self.shares_limit = shares,
            Message::Save(next) => {
                let typed = self.clone();
                let id = context.game().clone();
                return Action::job(move |state| {
                    let saved =
                        state.write(|library| library.games().edit(&id, |game| typed.apply(game)));
                    crate::gui::database::JobReply::message(Message::Saved(next, saved.map(drop)))
                });
            }
            Message::Saved(_, Err(error)) => self.error = Some(error),
            Message::Saved(next, Ok(())) => {
                let cards = &context.cards;
                return match (next, cards.rows().next()) {
                    (Next::Deal, _) => WindowRequest::Deal(context.settings.deck.clone()),
                    (Next::TypeValues, Some(first)) => WindowRequest::EditCard(cards.id(first)),
                    _ => WindowRequest::CloseDialog,
                }
                .into();
            }
        }
        Action::none()
    }

    fn names<'a>(
        heading: String,
        namings: &'a [Naming],
        which: fn(usize) -> ReviewBox,
    ) -> Option<Element<'a, Message>> {
        let line = |(at, naming): (usize, &'a Naming)| {
            let entry =
                input("", &naming.name, move |name| Message::Typed(which(at), name)).compact();
            hstack![cell(small(&naming.code), 90), entry].into()
        };
        let lines = container(scroll(column(namings.iter().enumerate().map(line)).spacing(3)))
            .max_height(134);
        (!namings.is_empty()).then(|| vstack![strong(heading), lines].spacing(4).width(Fill).into())
    }

    pub fn view<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let game = &context.cards.game;
        let has_only_pictures =
            context.origin.as_ref().is_some_and(|origin| origin.pattern.is_some());
        let next = if !context.decks.is_empty() {
            Next::Deal
        } else if has_only_pictures {
            Next::TypeValues
        } else {
            Next::Nowhere
        };
        let entry = |which, text: &str| {
            input("", text, move |text| Message::Typed(which, text)).on_submit(Message::Save(next))
        };
        let role = |role, label: String, chosen: &Option<String>| {
            let fields = game.fields.iter().filter(|field| {
                field.role.is_none_or(|own| [Role::Type, Role::Cost].contains(&own))
            });
            let choices = fields.map(|field| (Some(field.id.clone()), field.name.to_string()));
            let choices = [(None, tr!("script.none"))].into_iter().chain(choices);
            labelled(
                label,
                picker(choices, chosen, move |field| Message::Role(role, field)).width(Fill),
            )
            .width(Fill)
        };

        let hand = hstack![
            labelled(tr!("lab.opening-hand"), entry(ReviewBox::Hand, &self.hand).id(HAND))
                .width(130),
            labelled(
                "",
                small(if self.knows_hand {
                    tr!("review.hand-known")
                } else {
                    tr!("review.hand-guessed")
                })
            ),
        ];
        let section = &game.sections[self.section].name;
        let limits = hstack![
            labelled(tr!("review.least", section = section), entry(ReviewBox::Least, &self.least))
                .width(130),
            labelled(tr!("review.most"), entry(ReviewBox::Most, &self.most)).width(70),
            labelled(tr!("review.copies"), entry(ReviewBox::Copies, &self.copies)).width(110),
            labelled(
                "",
                small(if self.decks > 0 {
                    tr!("review.from-decks", n = self.decks)
                } else {
                    tr!("review.no-limits")
                })
            ),
        ];
        let limits: Element<_> = if game.rules.trim().is_empty() {
            limits.into()
        } else {
            small(tr!("review.has-rules")).into()
        };
        let namesakes = game
            .field_with(Role::PrintedName)
            .map(|_| check(tr!("setup.shares-limit"), self.shares_limit, Message::SharesLimit));
        let names = [
            Self::names(tr!("review.sets"), &self.sets, ReviewBox::Set),
            Self::names(tr!("review.symbols"), &self.symbols, ReviewBox::Symbol),
        ];
        let go_on = match next {
            Next::Deal => Some(tr!("window.deal-a-hand")),
            Next::TypeValues => Some(tr!("review.type-values")),
            Next::Nowhere => None,
        };
        let done = if go_on.is_some() { secondary } else { primary };
        vstack![
            title(tr!("review.title")),
            small(tr!("review.how")),
            hstack![
                labelled(tr!("window.name"), entry(ReviewBox::Name, &self.name)).width(Fill),
                role(Role::Type, tr!("review.type"), &self.kind),
                role(Role::Cost, tr!("review.cost"), &self.cost),
            ],
            hand,
            limits,
            namesakes,
            row(names.into_iter().flatten()).spacing(WIDE),
            self.error.as_ref().map(fault),
            hstack![
                spacer(),
                done(tr!("review.done"), Message::Save(Next::Nowhere)),
                go_on.map(|label| primary(label, Message::Save(next)))
            ],
        ]
        .spacing(GAP)
        .into()
    }
}
