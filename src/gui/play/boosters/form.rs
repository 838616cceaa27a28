//! The form for a booster's recipe.

use iced::widget::{column, container};
use iced::{Element, Fill};

use crate::gui::action::Action;
use crate::gui::context::Context;
use crate::gui::widget::icon::Icon;
use crate::gui::widget::style::SMALL;
use crate::gui::widget::{
    Tone, cell, check, chip, hstack, input, labelled, primary, scroll, secondary, small, spacer,
    toned, tool, vstack,
};
use crate::input;
use crate::model::{Booster, Result, Slot, Text, tr};
use crate::query::Query;

pub const NAME: &str = "booster-name";

#[derive(Debug, Clone)]
pub enum Message {
    Name(String),
    Pool(String),
    Doubles(bool),

    Pick(usize, TypedPick),
    AddPick,
    DropPick(usize),
    DropOther(usize),
    Save,
    Delete,
    Saved(String),
    Cancel,
}

pub enum Event {
    /// Under this name.
    Saved(String),
    Closed,
}

/// So many cards that match a query, as the form's boxes have them.
#[derive(Debug, Clone)]
pub struct TypedPick {
    pub count: String,
    pub query: String,
}

impl Default for TypedPick {
    fn default() -> Self {
        Self { count: "1".into(), query: String::new() }
    }
}

pub struct BoosterForm {
    /// Its slots are those that are more than a pick, which are kept as they came.
    booster: Booster,
    saved_name: String,
    picks: Vec<TypedPick>,
}

fn in_words(slot: &Slot) -> String {
    match slot {
        Slot::Pick { count, query } => format!("{count} {query}"),
        Slot::Every { every } => tr!("booster.every", query = every),
        Slot::OneOf { one_of } => {
            let total: f64 = one_of.iter().map(|outcome| outcome.weight).sum();
            let outcomes = one_of.iter().map(|outcome| {
                format!(
                    "{}: {}",
                    Text::percent(outcome.weight / total),
                    Text::list(outcome.slots.iter().map(in_words))
                )
            });
            outcomes.collect::<Vec<_>>().join(" / ")
        }
    }
}

impl BoosterForm {
    pub fn of(mut booster: Booster) -> Self {
        let mut picks = Vec::new();
        booster.slots.retain(|slot| {
            let Slot::Pick { count, query } = slot else { return true };
            picks.push(TypedPick { count: count.to_string(), query: query.clone() });
            false
        });
        if picks.is_empty() && booster.slots.is_empty() {
            picks.push(TypedPick::default());
        }
        Self { saved_name: booster.name.clone(), booster, picks }
    }

    fn recipe(&self) -> Result<Booster> {
        let picks = self
            .picks
            .iter()
            .map(|pick| input::read_slot(&format!("{} {}", pick.count, pick.query)))
            .collect::<Result<Vec<_>>>()?;
        Ok(Booster {
            name: self.booster.name.trim().into(),
            slots: [picks, self.booster.slots.clone()].concat(),
            ..self.booster.clone()
        })
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message, Event> {
        let game = context.game().to_owned();
        match message {
            Message::Name(name) => self.booster.name = name,
            Message::Pool(pool) => self.booster.pool = pool,
            Message::Doubles(doubles) => self.booster.doubles = doubles,
            Message::Pick(at, pick) if at < self.picks.len() => self.picks[at] = pick,
            Message::AddPick => self.picks.push(TypedPick::default()),
            Message::DropPick(at) if at < self.picks.len() => _ = self.picks.remove(at),
            Message::DropOther(at) if at < self.booster.slots.len() => {
                _ = self.booster.slots.remove(at);
            }
            Message::Save => {
                let recipe = self.recipe();
                let saved = Message::Saved(self.booster.name.trim().into());
                return Action::write_then(
                    move |library| library.games().save_booster(&game, recipe?),
                    |done| done.is_ok().then_some(saved),
                );
            }
            Message::Delete => {
                let name = self.saved_name.clone();
                return Action::write_then(
                    move |library| library.games().delete_booster(&game, &name),
                    |_| Some(Message::Cancel),
                );
            }
            Message::Saved(name) => return Action::event(Event::Saved(name)),
            Message::Cancel => return Action::event(Event::Closed),
            Message::Pick(..) | Message::DropPick(_) | Message::DropOther(_) => {}
        }
        Action::none()
    }

    pub fn view<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let booster = &self.booster;
        let cards = &context.cards;
        let matching = |query: &str| -> Result<usize> {
            let queries = [Query::parse(&booster.pool, cards)?, Query::parse(query, cards)?];
            Ok(cards
                .rows()
                .filter(|&row| queries.iter().all(|query| query.matches(cards, row)))
                .count())
        };
        let pick = |(at, TypedPick { count, query }): (usize, &'a TypedPick)| {
            let found = match matching(query) {
                Ok(0) => toned(tr!("booster.no-card"), Tone::Warn),
                Ok(found) => toned(tr!("booster.among", n = found), Tone::Muted),
                Err(error) => toned(error.text(), Tone::Bad),
            };
            hstack![
                input("", count, move |count| Message::Pick(
                    at,
                    TypedPick { count, query: query.clone() }
                ))
                .on_submit(Message::Save)
                .width(54),
                input(tr!("booster.any-card"), query, move |query| Message::Pick(
                    at,
                    TypedPick { count: count.clone(), query }
                ))
                .on_submit(Message::Save),
                found.size(SMALL).width(170),
                tool(Icon::Cross, tr!("window.remove"), false, Message::DropPick(at)),
            ]
            .into()
        };
        let other = |(at, slot)| {
            hstack![
                cell(small(in_words(slot)), Fill),
                tool(Icon::Cross, tr!("window.remove"), false, Message::DropOther(at))
            ]
            .into()
        };
        let form = vstack![
            labelled(
                tr!("window.name"),
                input("", &booster.name, Message::Name).id(NAME).on_submit(Message::Save)
            ),
            labelled(
                tr!("booster.from"),
                input(tr!("booster.any-card"), &booster.pool, Message::Pool)
                    .on_submit(Message::Save)
            ),
            labelled(
                tr!("booster.slots"),
                column(self.picks.iter().enumerate().map(pick))
                    .extend(booster.slots.iter().enumerate().map(other))
                    .spacing(4)
            ),
            chip(tr!("booster.add-slot"), false, Message::AddPick),
            check(tr!("booster.doubles"), booster.doubles, Message::Doubles),
            hstack![
                primary(tr!("window.save"), Message::Save),
                secondary(tr!("window.cancel"), Message::Cancel),
                spacer(),
                (!self.saved_name.is_empty())
                    .then(|| secondary(tr!("window.delete"), Message::Delete)),
            ],
        ];
        scroll(container(form).max_width(640).padding(2)).into()
    }
}
