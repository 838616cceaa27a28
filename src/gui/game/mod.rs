//! A game's own set-up: its form, its deck rules, and its rules of play.

pub(super) mod form;
pub(super) mod guide;
pub(super) mod names;
pub(super) mod referee;
pub(super) mod scenes;
pub(super) mod source;
pub(super) mod table;

use iced::widget::{container, row, text_editor};
use iced::{Element, Fill};

use super::action::Action;
use super::context::Context;
use super::database::JobReply;
use super::decks::verdict;
use super::request::{Export, ImportKind, WindowRequest};
use super::widget::style::{GAP, WIDE};
use super::widget::{
    Tone, body, fault, hstack, input, labelled, notes_box, notice, panel, picker, primary, retyped,
    scroll, secondary, small, spacer, strong, tabs, title, vstack,
};
use crate::exchange::catalogue::Preset;
use crate::gui::worker;
use crate::library::is_built_in;
use crate::model::{GameId, Result, Text, slug, tr};
use crate::rules::{Rulebook, Verdict};

const NEW_NAME: &str = "new-game";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum GameTab {
    #[default]
    Form,
    Rules,
    Table,
    Names,
    Referee,
    Guide,
    Source,
}

#[derive(Debug, Clone)]
pub enum Message {
    Tab(GameTab),
    Form(form::Message),
    Names(names::Message),
    Table(table::Message),
    Referee(referee::Message),
    Edit(text_editor::Action),
    /// The rules as they were before some typing.
    Retyped(String),
    Tried(String, Box<RulesPreview>),
    TryOn(String),
    SaveRules,
    RulesSaved,
    UsePreset(Box<Preset>),
    /// The name of a game about to be created, or none to cancel.
    Naming(Option<String>),
    Create,
    Delete,
    Request(WindowRequest),
}

/// The editor's rules, tried on the open deck.
#[derive(Debug, Clone)]
pub struct RulesPreview {
    verdict: Result<Option<Verdict>>,
    warning: Option<Text>,
}

#[derive(Default)]
pub struct GameScreen {
    tab: GameTab,
    names: names::NamesForm,
    referee: referee::RefereePane,
    rules: text_editor::Content,
    /// The saved rules that the editor started from.
    saved: Option<String>,
    preview: Option<RulesPreview>,
    naming: Option<String>,
}

impl GameScreen {
    pub fn refresh(&mut self, context: &Context) -> Action<Message> {
        if self.tab == GameTab::Names {
            self.names = names::NamesForm::of(context);
        }
        if self.tab == GameTab::Referee {
            self.referee.refresh(context);
        }
        let saved = &context.cards.game.rules;
        if self.saved.replace(saved.clone()).as_ref() != Some(saved) {
            let draft = context.drafts().and_then(|drafts| drafts.rules.as_ref());
            self.rules = text_editor::Content::with_text(draft.unwrap_or(saved));
        }
        self.try_rules(context)
    }

    /// Loads the open game's scripts again whenever they are saved at this path.
    pub fn watch_scripts(
        &mut self,
        path: std::path::PathBuf,
        context: &Context,
    ) -> Action<Message> {
        self.tab = GameTab::Referee;
        self.referee.watch(path, context).map(Message::Referee)
    }

    pub fn shows_unsaved_words(&self, context: &Context) -> bool {
        let has_draft = context.drafts().is_some_and(|drafts| match self.tab {
            GameTab::Form => !drafts.form.is_empty(),
            GameTab::Rules => drafts.rules.is_some(),
            GameTab::Names => !drafts.names.is_empty(),
            GameTab::Table => !drafts.table.is_empty(),
            GameTab::Referee | GameTab::Guide | GameTab::Source => false,
        });
        has_draft || self.naming.is_some()
    }

    fn try_rules(&self, context: &Context) -> Action<Message> {
        let rules = self.rules.text();
        let cards = context.cards.clone();
        let deck = context.deck().cloned();
        worker::spawn(move || {
            let book = Rulebook::parse(&rules, &cards);
            let warning = book.as_ref().ok().and_then(|book| book.warning(&cards));
            let verdict = book.and_then(|book| {
                deck.map(|deck| Ok(book.format_of(&deck)?.check(&deck, &cards))).transpose()
            });
            Message::Tried(rules, RulesPreview { verdict, warning }.into())
        })
        .into()
    }

    fn edited(&self, context: &Context) -> Action<Message> {
        let draft =
            Some(self.rules.text()).filter(|rules| rules.trim() != context.cards.game.rules.trim());
        if context.drafts().and_then(|drafts| drafts.rules.as_ref()) == draft.as_ref() {
            return Action::none();
        }
        Action::remember(context.edited_drafts(|drafts| drafts.rules = draft))
            .with(self.try_rules(context))
    }

    pub fn update(&mut self, message: Message, context: &Context) -> Action<Message> {
        let game = context.game().to_owned();
        match message {
            Message::Tab(tab) => {
                self.tab = tab;
                self.refresh(context).clearing_error()
            }
            Message::Names(message) => names::update(message, context).map(Message::Names),
            Message::Table(message) => table::update(message, context).map(Message::Table),
            Message::Referee(message) => {
                self.referee.update(message, context).map(Message::Referee)
            }
            Message::Form(message) => form::update(message, context).map(Message::Form),
            Message::Edit(action) => {
                self.rules.perform(action);
                self.edited(context)
            }
            Message::Retyped(rules) => {
                self.rules = retyped(&rules);
                self.edited(context)
            }
            Message::Tried(rules, preview) => {
                if rules == self.rules.text() {
                    self.preview = Some(*preview);
                }
                Action::none()
            }
            Message::TryOn(deck) => Action::open_deck(deck),
            Message::SaveRules => {
                let rules = self.rules.text();
                Action::write_then(
                    move |library| library.games().set_rules(&game, &rules),
                    |_| Some(Message::RulesSaved),
                )
            }
            Message::RulesSaved => self.edited(context),
            Message::UsePreset(preset) => Action::write(move |library| {
                if preset.has_referee() && !library.games().get(&game)?.has_referee() {
                    library.games().use_preset_referee(&game, &preset)
                } else {
                    library.games().use_preset(&game, &preset.id)
                }
            }),
            Message::Naming(name) => {
                let opened = std::mem::replace(&mut self.naming, name).is_none();
                if opened { Action::focus(NEW_NAME) } else { Action::none() }
            }
            Message::Create => {
                let name = self.naming.clone().unwrap_or_default();
                Action::job(move |state| {
                    let id = GameId::from(slug(&name, "-"));
                    let created = state.write(|library| library.games().create(&id, &name));
                    JobReply {
                        report: Some(created.inspect(|_| state.open_game(&id))),
                        message: None,
                    }
                })
            }
            Message::Delete => Action::write(move |library| library.games().delete(&game)),
            Message::Request(request) => request.into(),
        }
    }

    /// The new game's name, with nothing of the old game in sight.
    fn naming(name: &str) -> Element<'_, Message> {
        let form = vstack![
            labelled(
                tr!("window.name"),
                input("", name, |name| Message::Naming(Some(name)))
                    .id(NEW_NAME)
                    .on_submit(Message::Create)
            ),
            small(tr!("setup.new-game-how")),
            hstack![
                primary(tr!("setup.create"), (!name.trim().is_empty()).then_some(Message::Create)),
                secondary(tr!("window.cancel"), Message::Naming(None)),
            ],
        ];
        vstack![title(tr!("setup.new-game")), panel(form).padding(WIDE).max_width(460)]
            .height(Fill)
            .into()
    }

    pub fn view<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        if let Some(name) = &self.naming {
            return Self::naming(name);
        }
        let game = &context.cards.game;
        let ruleset = context.ruleset.as_deref();
        let names = [
            (GameTab::Form, tr!("setup.form")),
            (GameTab::Rules, tr!("setup.rules")),
            (GameTab::Table, tr!("setup.table")),
            (GameTab::Names, tr!("setup.names")),
        ]
        .into_iter()
        .chain((!is_built_in(&game.id)).then(|| (GameTab::Referee, tr!("setup.referee"))))
        .chain(
            ruleset
                .filter(|ruleset| !ruleset.description().guide.get().is_empty())
                .map(|_| (GameTab::Guide, tr!("setup.guide"))),
        )
        .chain(source::is_known(context).then(|| (GameTab::Source, tr!("setup.source"))));
        let header = hstack![
            title(tr!("window.game")),
            tabs(names, self.tab, Message::Tab),
            spacer(),
            (!is_built_in(&game.id)).then(|| secondary(tr!("window.delete"), Message::Delete)),
            secondary(
                tr!("setup.share"),
                Message::Request(WindowRequest::Export(Export::Pack(Default::default())))
            ),
            secondary(
                tr!("window.import"),
                Message::Request(WindowRequest::Import(ImportKind::Game))
            ),
            secondary(tr!("setup.new-game"), Message::Naming(Some(String::new()))),
        ];
        let preset = game.rules.trim().is_empty().then(|| Preset::offered_for(game)).flatten().map(
            |preset| {
                notice(
                    hstack![
                        body(preset.offer()).width(Fill),
                        primary(tr!("window.apply"), Message::UsePreset(preset.clone().into()))
                    ],
                    Tone::Accent,
                )
            },
        );
        let content = match (self.tab, ruleset) {
            (GameTab::Source, _) if source::is_known(context) => {
                source::view(context).map(Message::Request)
            }
            (GameTab::Rules, _) => self.rules_editor(context),
            (GameTab::Table, _) => table::view(context).map(Message::Table),
            (GameTab::Names, _) => self.names.view(context).map(Message::Names),
            (GameTab::Referee, _) if !is_built_in(&game.id) => {
                self.referee.view(context).map(Message::Referee)
            }
            (GameTab::Guide, Some(ruleset)) => {
                panel(scroll(guide::view(ruleset.description().guide.get())))
                    .padding(WIDE)
                    .height(Fill)
                    .into()
            }
            _ => form::view(context).map(Message::Form),
        };
        vstack![header, container(preset), content].spacing(6).into()
    }

    fn rules_editor<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let section = context.cards.game.sections.first().map_or("deck", |section| &section.id);
        let examples = format!(
            "rule size: count({section}) in 40..60\nrule copies: each(everywhere, card): count(these) <= 4\nrule heroes: count({section}, type:hero) >= 1\n  en: At least {{required}} hero.\nban: Card Name"
        );
        let (preview, sound): (Element<_>, _) =
            match self.preview.as_ref().map(|preview| &preview.verdict) {
                Some(Err(error)) => (fault(error).into(), false),
                Some(Ok(Some(tried))) => {
                    (vstack![strong(Text::from(tried.status)), verdict(tried, None)].into(), true)
                }
                _ => (small(tr!("setup.no-trial")).into(), true),
            };
        let unsaved = self.rules.text().trim() != context.cards.game.rules.trim();
        let side = vstack![
            hstack![
                primary(tr!("setup.save-rules"), (sound && unsaved).then_some(Message::SaveRules)),
                unsaved.then(|| secondary(
                    tr!("window.discard"),
                    Message::Retyped(context.cards.game.rules.clone())
                ))
            ],
            labelled(
                tr!("setup.try-on"),
                picker(context.deck_choices(), &context.settings.deck, Message::TryOn).width(Fill)
            ),
            self.preview
                .as_ref()
                .and_then(|preview| preview.warning.as_ref())
                .map(|warning| notice(body(warning), Tone::Warn)),
            preview,
        ];
        let reference = vstack![
            strong(tr!("setup.examples")),
            small(examples),
            small(tr!(
                "setup.words",
                sections =
                    Text::list(context.cards.game.sections.iter().map(|section| &section.id))
            )),
        ];
        row![
            vstack![
                notes_box(&self.rules, Message::Edit, Message::Retyped)
                    .map(|rules| rules.placeholder(tr!("setup.one-a-line")).height(Fill)),
                panel(reference.spacing(2)).width(Fill)
            ],
            panel(scroll(side)).width(context.settings.pane()).height(Fill)
        ]
        .spacing(GAP)
        .into()
    }
}
