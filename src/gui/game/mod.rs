//! A game's own set-up: its form, its deck rules, and its rules of play.

mod form;
mod guide;

use iced::widget::{container, row, text_editor};
use iced::{Element, Fill};

use super::action::{Action, Request};
use super::decks::verdict;
use super::dialog::{Export, ImportKind};
use super::look::style::{GAP, WIDE};
use super::look::{
    Tone, bar, body, fault, input, labelled, notes_box, notice, panel, picker, pile, primary,
    scroll, secondary, small, spring, strong, tabs, title,
};
use super::shelf::Shelf;
use crate::exchange::catalogue::Preset;
use crate::games;
use crate::library::Library;
use crate::model::{Result, Text, slug, tr};
use crate::rules::{Rulebook, Verdict};

const NEW_NAME: &str = "new-game";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Form,
    Rules,
    Guide,
}

#[derive(Debug, Clone)]
pub enum Message {
    Tab(Tab),
    Form(form::Message),
    Edit(text_editor::Action),
    TryOn(String),
    SaveRules,
    UsePreset(String),
    /// The name of a game about to be created, or none to cancel.
    Naming(Option<String>),
    Create,
    Delete,
    Request(Request),
}

#[derive(Default)]
pub struct Setup {
    tab: Tab,
    form: form::Form,
    rules: text_editor::Content,
    /// The saved rules that the editor started from.
    saved: String,
    /// The editor's rules, tried on the chosen deck.
    trial: Option<Result<Option<Verdict>>>,
    warning: Option<Text>,
    naming: Option<String>,
}

impl Setup {
    pub fn refresh(&mut self, shelf: &Shelf) -> Result<()> {
        let game = &shelf.cards.game;
        self.form.refresh(game);
        if self.saved != game.rules {
            self.saved = game.rules.clone();
            self.rules = text_editor::Content::with_text(&game.rules);
        }
        self.try_rules(shelf);
        Ok(())
    }

    fn try_rules(&mut self, shelf: &Shelf) {
        let deck = shelf.library.deck(&shelf.memory.deck).ok();
        let book = Rulebook::parse(&self.rules.text(), &shelf.cards);
        self.warning = book.as_ref().ok().and_then(Rulebook::warning);
        self.trial = Some(book.and_then(|book| {
            deck.map(|deck| Ok(book.format_of(&deck)?.check(&deck, &shelf.cards))).transpose()
        }));
    }

    pub fn update(&mut self, message: Message, shelf: &mut Shelf) -> Action<Message> {
        let library = &shelf.library;
        match message {
            Message::Tab(tab) => self.tab = tab,
            Message::Form(message) => return self.form.update(message, shelf).map(Message::Form),
            Message::Edit(action) => self.rules.perform(action),
            Message::TryOn(deck) => shelf.memory.deck = deck,
            Message::SaveRules => {
                return library.set_rules(shelf.game(), &self.rules.text()).into();
            }
            Message::UsePreset(preset) => return library.use_preset(shelf.game(), &preset).into(),
            Message::Naming(name) => {
                let opened = std::mem::replace(&mut self.naming, name).is_none();
                return if opened { Action::focus(NEW_NAME) } else { Action::none() };
            }
            Message::Create => {
                let name = self.naming.clone().unwrap_or_default();
                let created = library.create_game(&slug(&name, "-"), &name);
                return Action {
                    request: created.is_ok().then(|| Request::OpenGame(slug(&name, "-"))),
                    ..created.into()
                };
            }
            Message::Delete => return library.delete_game(shelf.game()).into(),
            Message::Request(request) => return request.into(),
        }
        self.try_rules(shelf);
        Action::none()
    }

    pub fn view<'a>(&'a self, shelf: &'a Shelf) -> Element<'a, Message> {
        let (game, ruleset) = (&shelf.cards.game, games::ruleset(&shelf.cards.game));
        let names = [(Tab::Form, tr!("setup.form")), (Tab::Rules, tr!("setup.rules"))]
            .into_iter()
            .chain(ruleset.as_ref().map(|_| (Tab::Guide, tr!("setup.guide"))));
        let header = match &self.naming {
            Some(name) => bar![
                title(tr!("setup.new-game")),
                input(tr!("window.name"), name, |name| Message::Naming(Some(name)))
                    .id(NEW_NAME)
                    .on_submit(Message::Create),
                secondary(tr!("window.cancel"), Message::Naming(None)),
                primary(tr!("setup.create"), (!name.trim().is_empty()).then_some(Message::Create)),
            ],
            None => bar![
                title(tr!("window.game")),
                tabs(names, self.tab, Message::Tab),
                spring(),
                (!Library::is_built_in(&game.id))
                    .then(|| secondary(tr!("window.delete"), Message::Delete)),
                secondary(tr!("setup.share"), Message::Request(Request::Export(Export::Pack))),
                secondary(
                    tr!("window.import"),
                    Message::Request(Request::Import(ImportKind::Game))
                ),
                secondary(tr!("setup.new-game"), Message::Naming(Some(String::new()))),
            ],
        };
        let preset = game.rules.trim().is_empty().then(|| Preset::offered_for(game)).flatten().map(
            |preset| {
                notice(
                    bar![
                        body(tr!("dialog.preset", name = &preset.name)).width(Fill),
                        primary(tr!("window.apply"), Message::UsePreset(preset.id.clone()))
                    ],
                    Tone::Accent,
                )
            },
        );
        let content = match (self.tab, ruleset) {
            (Tab::Rules, _) => self.rules_editor(shelf),
            (Tab::Guide, Some(ruleset)) => {
                panel(scroll(guide::view(ruleset.description().guide.get())))
                    .padding(WIDE)
                    .height(Fill)
                    .into()
            }
            _ => self.form.view().map(Message::Form),
        };
        pile![header, container(preset), content].spacing(6).into()
    }

    fn rules_editor<'a>(&'a self, shelf: &'a Shelf) -> Element<'a, Message> {
        let section = shelf.cards.game.sections.first().map_or("deck", |section| &section.id);
        let examples = format!(
            "rule size: count({section}) in 40..60\nrule copies: each(everywhere, card): count(these) <= 4\nrule heroes: count({section}, type:hero) >= 1\n  en: At least {{required}} hero.\nban: Card Name"
        );
        let (trial, sound): (Element<_>, _) = match &self.trial {
            Some(Err(error)) => (fault(error).into(), false),
            Some(Ok(Some(tried))) => {
                (pile![strong(Text::from(tried.status)), verdict(tried, None)].into(), true)
            }
            _ => (small(tr!("setup.no-trial")).into(), true),
        };
        let side = pile![
            primary(
                tr!("setup.save-rules"),
                (sound && self.rules.text().trim() != self.saved.trim())
                    .then_some(Message::SaveRules)
            ),
            labelled(
                tr!("setup.try-on"),
                picker(shelf.deck_choices(), &shelf.memory.deck, Message::TryOn).width(Fill)
            ),
            self.warning.as_ref().map(|warning| notice(body(warning), Tone::Warn)),
            trial,
        ];
        let reference = pile![
            strong(tr!("setup.examples")),
            small(examples),
            small(tr!(
                "setup.words",
                sections = Text::list(shelf.cards.game.sections.iter().map(|section| &section.id))
            )),
        ];
        row![
            pile![
                notes_box(&self.rules, Message::Edit)
                    .placeholder(tr!("setup.one-a-line"))
                    .height(Fill),
                panel(reference.spacing(2)).width(Fill)
            ],
            panel(scroll(side)).width(shelf.memory.pane()).height(Fill)
        ]
        .spacing(GAP)
        .into()
    }
}
