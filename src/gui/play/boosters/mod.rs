//! Opening boosters into a pool.

pub(in crate::gui) mod form;

use iced::widget::{center, column, container, mouse_area, row};
use iced::{Element, Fill};

use crate::gui::action::Action;
use crate::gui::browser::layout;
use crate::gui::context::Context;
use crate::gui::database::JobReply;
use crate::gui::request::WindowRequest;
use crate::gui::widget::face::CardFace;
use crate::gui::widget::list::VirtualList;
use crate::gui::widget::picture_spec::Art;
use crate::gui::widget::style::{GAP, SMALL, TINY};
use crate::gui::widget::{
    Tone, body, cell, chip, empty, hstack, input, item, notice, pane, panel, primary, scroll,
    secondary, small, spacer, title, vstack,
};
use crate::input::BasicRules;
use crate::library::fresh_seed;
use crate::model::{Booster, PrintingId, Result, Role, Text, tr};
use crate::table::BoosterRecipe;
use crate::table::OpenedBoosters;
use crate::table::open_boosters;

const CARD: f32 = 120.0;

#[derive(Debug, Clone)]
pub enum Message {
    Choose(String),
    Count(String),
    Open,
    Clear,
    Build,
    /// The pool is in a new deck of this name.
    Built(String),
    /// Write a recipe, starting from this one.
    Edit(Booster),
    Form(form::Message),
    Leave,
}

pub enum Event {
    Left,
}

#[derive(Default)]
pub struct BoostersScreen {
    chosen: String,
    shortfall: Option<Text>,
    count: String,
    /// The newest first.
    packs: Vec<Vec<PrintingId>>,
    form: Option<form::BoosterForm>,
    list: VirtualList,
}

impl BoostersScreen {
    fn booster<'a>(&self, context: &'a Context) -> Option<&'a Booster> {
        let all = &context.cards.game.boosters;
        all.iter().find(|booster| booster.name == self.chosen).or(all.first())
    }

    pub fn refresh(&mut self, context: &Context) {
        self.shortfall = self
            .booster(context)
            .and_then(|booster| BoosterRecipe::new(booster, &context.cards).ok()?.shortfall());
    }

    fn open(&mut self, context: &Context) -> Result<()> {
        let Some(booster) = self.booster(context) else { return Ok(()) };
        let OpenedBoosters { packs, .. } = open_boosters(
            &context.cards,
            &booster.name,
            BasicRules::number(&self.count)?.unwrap_or(1),
            fresh_seed(),
        )?;
        self.packs.splice(..0, packs);
        self.list.reveal(0);
        Ok(())
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message, Event> {
        match message {
            Message::Choose(name) => {
                self.chosen = name;
                self.form = None;
                self.refresh(context);
            }
            Message::Count(count) => self.count = count,
            Message::Open => return self.open(context).into(),
            Message::Clear => self.packs.clear(),
            Message::Build => {
                let game = context.game().to_owned();
                let pool = self.packs.concat();
                return Action::job(move |state| {
                    let name = state
                        .library()
                        .decks()
                        .free_name(&tr!("booster.deck-name"))
                        .unwrap_or_default();
                    let done =
                        state.write(|library| library.decks().add_to_pool(&game, &name, &pool));
                    JobReply {
                        message: done.is_ok().then_some(Message::Built(name)),
                        report: Some(done),
                    }
                });
            }
            Message::Built(name) => {
                self.packs.clear();
                return WindowRequest::OpenDeck(name).into();
            }
            Message::Edit(booster) => {
                self.form = Some(form::BoosterForm::of(booster));
                return Action::focus(form::NAME);
            }
            Message::Form(message) => {
                let Some(form) = &mut self.form else { return Action::none() };
                return form.update(message, context).on_event(Message::Form, |event| {
                    self.form = None;
                    match event {
                        form::Event::Saved(name) => self.update(Message::Choose(name), context),
                        form::Event::Closed => Action::none(),
                    }
                });
            }
            Message::Leave => return Action::event(Event::Left),
        }
        Action::none()
    }

    fn opened<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let numbered = self.packs.iter().zip((1..=self.packs.len()).rev());
        let cards: Vec<_> = numbered
            .flat_map(|(pack, number)| {
                pack.iter().filter_map(move |&id| Some((context.cards.row(id)?, number)))
            })
            .collect();
        let is_empty = cards.is_empty();
        let header = hstack![
            primary(tr!("booster.open"), Message::Open),
            input("1", &self.count, Message::Count)
                .id("boosters")
                .on_submit(Message::Open)
                .width(50),
            cell(
                small(tr!("booster.opened", boosters = self.packs.len(), cards = cards.len())),
                Fill
            ),
            secondary(tr!("window.clear"), (!is_empty).then_some(Message::Clear)),
            secondary(tr!("booster.build"), (!is_empty).then_some(Message::Build)),
        ];
        let grid = if is_empty {
            let art = self.booster(context).and_then(|booster| art(booster, 230.0, context));
            let art = art.map(|art| {
                mouse_area(art)
                    .on_press(Message::Open)
                    .interaction(iced::mouse::Interaction::Pointer)
            });
            center(column![art, small(tr!("booster.not-yours"))].spacing(GAP).align_x(iced::Center))
                .into()
        } else {
            self.list.grid(cards.len(), CARD, layout::CAPTION, move |at, width| {
                let (row, number) = cards[at];
                let rarity = context
                    .cards
                    .column_with(Role::Rarity)
                    .map(|column| context.cards.show(row, column));
                let details = hstack![
                    cell(small(tr!("booster.number", n = number)).size(TINY), Fill),
                    rarity.map(|rarity| small(rarity).size(TINY))
                ];
                context.pointable(
                    row,
                    layout::tile(
                        context.face(row, width).in_a_pocket(),
                        context.cards.title(row).to_string(),
                        details,
                        width,
                    ),
                )
            })
        };
        vstack![
            header,
            container(self.shortfall.as_ref().map(|why| notice(body(why).size(SMALL), Tone::Warn))),
            grid
        ]
        .into()
    }

    pub fn view<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let chosen = self.booster(context);
        let new = || Message::Edit(Booster::default());
        let line = |booster: &Booster| {
            item(
                hstack![art(booster, 30.0, context), cell(body(&booster.name), Fill)],
                Some(booster) == chosen,
                Message::Choose(booster.name.clone()),
            )
            .into()
        };
        let recipes = vstack![
            scroll(column(context.cards.game.boosters.iter().map(line))).height(Fill),
            hstack![
                chip(tr!("booster.new"), false, new()),
                chosen.map(|booster| chip(
                    tr!("window.edit"),
                    false,
                    Message::Edit(booster.clone())
                ))
            ],
        ];
        let main = match (&self.form, chosen) {
            (Some(form), _) => form.view(context).map(Message::Form),
            (None, Some(_)) => self.opened(context),
            (None, None) => empty(tr!("booster.none"), [primary(tr!("booster.new"), new()).into()]),
        };
        vstack![
            hstack![
                title(tr!("booster.title")),
                spacer(),
                secondary(tr!("play.leave"), Message::Leave)
            ],
            row![pane(main, Fill), panel(recipes).width(context.settings.pane()).height(Fill)]
                .spacing(GAP),
        ]
        .into()
    }
}

fn art(booster: &Booster, width: f32, context: &Context) -> Option<CardFace> {
    let id = *context.cards.booster_pictures.get(&booster.name)?;
    Some(CardFace::new(&context.pictures, Art::Uncropped(id), String::new(), width))
}
