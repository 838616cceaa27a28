//! Where a game is set up: against whom, from which seat, and by which optional rules.

use iced::widget::{column, container, row};
use iced::{Element, Fill};

use super::{Message, PlayScreen};
use crate::gui::context::Context;
use crate::gui::request::{ImportKind, WindowRequest};
use crate::gui::widget::style::{GAP, SMALL, WIDE};
use crate::gui::widget::{
    Tone, body, cell, check, chip, flow, hstack, labelled, notice, panel, picker, primary, scroll,
    secondary, small, spacer, strong, title, vstack,
};
use crate::library::{MatchId, local_time, record_of};
use crate::model::{Text, msg, tr};
use crate::referee::{Description, OptionSpec, Player, Seat};

const CARD: f32 = 108.0;
const FINISHED_SHOWN: usize = 100;

impl PlayScreen {
    pub(super) fn lobby<'a>(&'a self, context: &'a Context) -> Element<'a, Message> {
        let deck = &context.settings.deck;
        let ruleset = context.ruleset.as_deref();
        let header = hstack![
            title(tr!("window.play")),
            picker(context.deck_choices(), deck, Message::Deck).width(230),
            spacer(),
            secondary(tr!("online.invite"), Message::Request(WindowRequest::Invite)),
            secondary(
                tr!("online.join") + "…",
                Message::Request(WindowRequest::Join(String::new()))
            ),
            ruleset.as_ref().map(|_| secondary(
                tr!("play.by-itself"),
                Message::Request(WindowRequest::Simulate(deck.clone()))
            )),
            ruleset.as_ref().map(|_| secondary(
                tr!("play.open-replay"),
                Message::Request(WindowRequest::Import(ImportKind::Replay))
            )),
        ];
        let has_referee = ruleset.is_some();
        let refereed = ruleset.map(|ruleset| {
            panel(scroll(self.match_form(ruleset.description(), context)))
                .padding(WIDE)
                .width(340)
                .height(Fill)
        });
        let cards = self.cards.iter().map(|&(row, copies)| {
            column![context.pointable(row, context.face(row, CARD)), small(format!("×{copies}"))]
                .align_x(iced::Center)
                .into()
        });
        let way = |name: String, how: String, buttons: Element<'a, Message>| {
            panel(vstack![strong(name), small(how).height(Fill), buttons])
                .padding(WIDE)
                .width(Fill)
                .height(Fill)
        };
        let resume =
            self.kept.as_ref().filter(|(id, _)| context.deck().is_some_and(|deck| deck.id == *id));
        let resume = resume.map(|(_, kept)| {
            primary(tr!("playtest.resume", n = kept.table().turn()), Message::ResumeTable)
        });
        let ways = row![
            way(
                tr!("hands.title"),
                tr!("hands.how"),
                secondary(
                    tr!("window.deal-a-hand"),
                    Message::Request(WindowRequest::Deal(deck.clone()))
                )
                .into()
            ),
            way(
                tr!("playtest.title"),
                tr!("playtest.how"),
                flow(row![resume, secondary(tr!("playtest.new"), Message::NewTable)])
            ),
            way(
                tr!("booster.title"),
                tr!("booster.how"),
                secondary(tr!("booster.open-some"), Message::OpenBoosters).into()
            ),
        ];
        vstack![
            header,
            row![
                refereed,
                vstack![
                    self.saved_games(context),
                    ways.spacing(GAP).height(if has_referee { 210 } else { 150 }),
                    panel(scroll(flow(row(cards)))).padding(WIDE).width(Fill).height(Fill)
                ]
            ]
            .spacing(GAP)
        ]
        .into()
    }

    fn saved_game<'a>(
        &self,
        id: MatchId,
        what: Text,
        when: jiff::Timestamp,
        open: Element<'a, Message>,
    ) -> Element<'a, Message> {
        let buttons = if self.deleting == Some(id) {
            hstack![
                chip(tr!("window.cancel"), false, Message::ConsiderDeleting(None)),
                chip(tr!("play.delete-for-good"), true, Message::Delete(id))
            ]
        } else {
            hstack![
                open,
                chip(tr!("window.delete") + "…", false, Message::ConsiderDeleting(Some(id)))
            ]
        };
        hstack![column![cell(body(what), Fill), small(local_time(when))], buttons].into()
    }

    /// The unfinished games, and then the latest finished ones.
    fn saved_games<'a>(&self, context: &Context) -> Option<Element<'a, Message>> {
        let mut lines: Vec<Element<_>> = Vec::new();
        let mut online = context.online.iter().filter(|game| !game.is_over).peekable();
        if online.peek().is_some() {
            lines.push(strong(tr!("online.with-friends")).into());
        }
        for game in online {
            let resume = chip(
                tr!("play.resume"),
                true,
                Message::Request(WindowRequest::OpenOnline(game.token)),
            );
            lines.push(self.saved_game(
                game.token,
                game.title.clone(),
                game.saved_at,
                resume.into(),
            ));
        }
        if !context.unfinished.is_empty() {
            lines.push(strong(tr!("play.unfinished")).into());
        }
        for game in &context.unfinished {
            let resume = chip(tr!("play.resume"), true, Message::Resume(game.token));
            lines.push(self.saved_game(game.token, game.into(), game.saved_at, resume.into()));
        }
        if !context.finished.is_empty() {
            let deck = &context.settings.deck;
            let record =
                record_of(deck, &context.finished).map(|record| small(format!("{deck}: {record}")));
            lines.push(hstack![strong(tr!("play.finished")), spacer(), record].into());
        }
        for game in context.finished.iter().take(FINISHED_SHOWN) {
            let watch = chip(tr!("play.watch"), false, Message::Watch(game.token));
            lines.push(self.saved_game(game.token, game.into(), game.saved_at, watch.into()));
        }
        lines.first()?;
        Some(
            panel(container(scroll(column(lines).spacing(4))).max_height(190))
                .padding(WIDE)
                .width(Fill)
                .into(),
        )
    }

    fn match_form<'a>(
        &'a self,
        description: &Description,
        context: &'a Context,
    ) -> Element<'a, Message> {
        let players = Player::BOTS
            .into_iter()
            .chain([Player::Person])
            .map(|player| (Some(player), Text::from(player).to_string()));
        let opponents = [(None, tr!("table.goldfish"))].into_iter().chain(players);
        let seat_names = context.cards.game.opening.seats.iter().map(|seat| seat.name.to_string());
        let seat_names = seat_names.chain(
            [tr!("play.go-first"), tr!("play.go-second")]
                .into_iter()
                .skip(context.cards.game.opening.seats.len()),
        );
        let seats = [(None, tr!("play.coin"))]
            .into_iter()
            .chain(Seat::BOTH.map(Some).into_iter().zip(seat_names));
        let applies = |spec: &&OptionSpec| self.opponent.is_none() || !spec.is_for_the_goldfish();
        let options = description.options.iter().filter(applies).map(|spec| {
            let id = spec.id.clone();
            let chosen = context.options.value(spec).to_owned();
            let choose = move |value| Message::Option(id.clone(), value);
            labelled(&spec.name, picker(spec.values.clone(), &chosen, choose).width(Fill)).into()
        });
        let is_legal = context.legal_decks().any(|name| *name == context.settings.deck);
        let unplayable = context.open_deck.as_ref().and_then(|open| open.unplayable.clone());
        let hindrance = if is_legal { unplayable } else { Some(msg!("play.needs-legal")) };
        vstack![
            strong(tr!("play.refereed")),
            small(tr!("play.refereed-how")),
            description.lesson.as_ref().map(|_| secondary(tr!("lesson.start"), Message::Learn)),
            labelled(
                tr!("play.opponent"),
                picker(opponents, &self.opponent, Message::Opponent).width(Fill)
            ),
            self.opponent.map(|_| labelled(
                tr!("play.their-deck"),
                picker(context.deck_choices(), &self.against, Message::Against).width(Fill)
            )),
            labelled(tr!("play.your-seat"), picker(seats, &self.seat, Message::Seat).width(Fill)),
            primary(tr!("play.start"), hindrance.is_none().then_some(Message::Start)),
            hindrance.map(|why| notice(body(why).size(SMALL), Tone::Warn)),
            column(options).spacing(GAP),
            self.opponent.map(|_| column![
                check(tr!("play.stop-always"), context.settings.stops_always, Message::StopsAlways),
                small(tr!("play.stop-always-why"))
            ]
            .spacing(2)),
        ]
        .into()
    }
}
