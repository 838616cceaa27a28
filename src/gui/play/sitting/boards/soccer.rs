//! Superstar Soccer's pitch. The viewer's goal is on the left.

use iced::widget::{column, container, mouse_area, row, space};
use iced::{Center, Color, Element, Fill, FillPortion, Theme};

use crate::games::soccer::{Ball, Effort, Footballer, Place, Soccer, Step, Zone};
use crate::gui::look::face::Glow;
use crate::gui::look::style::{self, ON_FRAME, Roles, SMALL, TIGHT, TINY};
use crate::gui::look::{Tone, badge, bar, body, cell, notice, scroll, small, strong, tip, title};
use crate::gui::play::sitting::{Message, Sitting};
use crate::model::{Text, msg, tr};
use crate::referee::{Seat, Spot};

/// Shirts differ in lightness as well as hue.
fn shirt(seat: Seat) -> (Color, Color) {
    if seat == Seat::A { (style::frame(2), ON_FRAME) } else { (ON_FRAME, style::frame(0)) }
}

fn ball<'a>() -> Element<'a, Message> {
    container(space())
        .width(13)
        .height(13)
        .style(|_| style::filled(ON_FRAME, style::outline(Color::BLACK, 3.5).rounded(7)))
        .into()
}

pub fn pitch<'a>(game: &'a Soccer, sitting: &'a Sitting) -> Element<'a, Message> {
    let (me, them) = (sitting.viewer(), sitting.viewer().other());
    // Each side's left is its own, so the two lie on opposite touchlines.
    let backs = |seat, order: [usize; 3]| {
        column(
            order.map(|at| zone(game, sitting, Zone::own(seat)[at], if at == 1 { 2 } else { 1 })),
        )
        .spacing(2)
        .width(FillPortion(3))
    };
    let field = row![
        goal(game, sitting, me),
        backs(me, [0, 1, 2]),
        column![zone(game, sitting, Zone::MIDFIELD, 1)].width(FillPortion(3)),
        backs(them, [2, 1, 0]),
        goal(game, sitting, them)
    ];
    let lines = container(field.spacing(2).align_y(Center)).height(Fill);
    column![
        scoreboard(game, sitting),
        lines,
        row![bench(game, sitting, me), bench(game, sitting, them)].spacing(style::GAP)
    ]
    .spacing(TIGHT)
    .into()
}

fn scoreboard<'a>(game: &Soccer, sitting: &Sitting) -> Element<'a, Message> {
    let side = |seat: Seat| {
        let role = game
            .home
            .map(|home| if home == seat { tr!("play.home") } else { tr!("play.away") })
            .unwrap_or_default();
        let piles = tr!(
            "play.soccer-piles",
            role = role,
            hand = game.sides[seat].hand.len(),
            deck = game.sides[seat].deck.len()
        );
        let colours = container(space()).width(14).height(14).style(move |_| {
            style::filled(shirt(seat).0, style::outline(shirt(seat).1, 2.0).rounded(3))
        });
        let attacking = (game.attacker == seat && game.turn > 0)
            .then(|| badge(tr!("play.attacking"), Tone::Accent));
        column![
            bar![colours, cell(strong(sitting.name(seat)), Fill), attacking],
            small(piles.trim_start_matches([' ', '·', '・'])).size(TINY)
        ]
        .width(Fill)
    };
    let (me, them) = (sitting.viewer(), sitting.viewer().other());
    let clock =
        tr!("play.clock", half = game.half_name(), turn = game.turn, n = game.whistles.min(2));
    let score = column![
        title(format!("{} – {}", game.sides[me].goals, game.sides[them].goals)).line_height(1.0),
        small(clock).size(TINY)
    ]
    .align_x(Center);
    bar![side(me), score, side(them)].spacing(20).into()
}

fn turf(glow: Glow) -> impl Fn(&Theme) -> container::Style {
    move |theme| {
        let (grass, open) = (Roles::of(theme).grass, glow == Glow::Target || glow == Glow::Picked);
        style::filled(
            grass,
            style::outline(if open { style::BEACON } else { grass }, 3.0).rounded(3),
        )
    }
}

fn zone<'a>(game: &Soccer, sitting: &Sitting, zone: Zone, height: u16) -> Element<'a, Message> {
    let (me, spot) = (sitting.viewer(), Spot::Zone(zone.number()));
    let mut groups = Vec::<Element<_>>::new();
    for seat in [me, me.other()] {
        // A marker lies beside his man, in one frame with him.
        let is_marking = |man: &Footballer| {
            man.marks.is_some_and(|other| {
                game.sides[seat.other()].team[usize::from(other)].zone() == Some(zone)
            })
        };
        for (who, _, _) in game.sides[seat]
            .on_pitch()
            .filter(|(_, man, at)| *at == zone && !man.is_keeper && !is_marking(man))
        {
            let man = footballer(game, sitting, seat, who);
            groups.push(
                match game.sides[seat.other()].marker_of(who).filter(|&marker| {
                    game.sides[seat.other()].team[usize::from(marker)].zone() == Some(zone)
                }) {
                    Some(marker) => container(
                        row![man, footballer(game, sitting, seat.other(), marker)].spacing(1),
                    )
                    .padding(2)
                    .style(|_| {
                        style::filled(
                            Color::BLACK.scale_alpha(0.55),
                            style::outline(Color::TRANSPARENT, 0.0),
                        )
                    })
                    .into(),
                    None => man,
                },
            );
        }
    }
    let name = match zone.number() % 4 {
        0 => tr!("window.left"),
        1 => tr!("window.centre"),
        2 => tr!("window.right"),
        _ => tr!("window.midfield"),
    };
    let heading = bar![
        body(name).size(TINY).color(ON_FRAME.scale_alpha(0.8)),
        (game.ball == Ball::Loose(zone) && game.turn > 0).then(ball)
    ];
    let men = row(groups).spacing(3).align_y(Center).wrap().vertical_spacing(3).align_x(Center);
    let men = container(scroll(container(men).center_x(Fill))).center_y(Fill);
    mouse_area(
        container(column![heading, men].align_x(Center))
            .padding(5)
            .width(Fill)
            .height(FillPortion(height))
            .style(turf(sitting.glow(spot))),
    )
    .on_press(Message::Click(spot))
    .into()
}

fn goal<'a>(game: &Soccer, sitting: &Sitting, seat: Seat) -> Element<'a, Message> {
    let keeper = game.sides[seat]
        .on_pitch()
        .find(|(_, man, _)| man.is_keeper)
        .map(|(who, ..)| footballer(game, sitting, seat, who));
    let content = column![
        body(tr!("window.goal")).size(TINY).color(ON_FRAME.scale_alpha(0.8)),
        container(keeper).center_y(Fill)
    ]
    .align_x(Center);
    mouse_area(
        container(content)
            .padding([5, 0])
            .center_x(80)
            .height(130)
            .style(turf(sitting.glow(Soccer::goal(seat)))),
    )
    .on_press(Message::Click(Soccer::goal(seat)))
    .into()
}

/// A footballer's first name, and the initial of his last if somebody else in the match shares it.
fn short_name(game: &Soccer, name: &str) -> String {
    const BREAKS: [char; 2] = [' ', '・'];
    let Some((first, rest)) = name.split_once(BREAKS) else { return name.into() };
    let mut everybody =
        game.sides.iter().flat_map(|side| &side.team).map(|man| game.name_of(man.card).to_string());
    let is_shared =
        everybody.any(|other| other != name && other.split(BREAKS).next() == Some(first));
    match rest.chars().next().filter(|_| is_shared) {
        Some(initial) => format!("{first} {initial}"),
        None => first.into(),
    }
}

fn footballer<'a>(game: &Soccer, sitting: &Sitting, seat: Seat, who: u8) -> Element<'a, Message> {
    let (man, spot, (fill, ink)) =
        (game.sides[seat].team[usize::from(who)], Spot::Field(seat, who), shirt(seat));
    let name = game.name_of_man(seat, who).to_string();
    let short = short_name(game, &name);
    let booked = man.booked.then(|| {
        container(space()).width(6).height(10).style(|_| container::background(style::BEACON))
    });
    // A committed card lies on its side.
    let committed = man
        .committed
        .then(|| container(space()).width(11).height(5).style(move |_| container::background(ink)));
    let content = bar![
        (game.ball == Ball::Held(seat, who)).then(ball),
        committed,
        cell(strong(short).size(TINY + 0.5), Fill),
        booked
    ]
    .spacing(3);
    let glow = sitting.glow(spot);
    let edge = match glow {
        Glow::None => style::outline(fill, 1.0),
        Glow::Ready => style::outline(style::BEACON, 1.5),
        Glow::Target => style::outline(style::BEACON, 3.0),
        Glow::Picked => style::outline(Color::BLACK, 3.0),
    };
    let token = container(content).padding([3, 5]).width(72).style(move |_| {
        style::filled(fill.scale_alpha(if man.committed { 0.7 } else { 1.0 }), edge).color(ink)
    });
    let notes = [
        Some(name.clone().into()),
        man.committed.then(|| msg!("soccer.is-committed")),
        man.marks.map(|other| msg!("soccer.marking", man = game.name_of_man(seat.other(), other))),
    ];
    tip(
        mouse_area(token).on_press(Message::Click(spot)).on_enter(Message::Look(man.card)),
        Text::list::<Text>(notes.into_iter().flatten()),
    )
}

fn bench<'a>(game: &Soccer, sitting: &Sitting, seat: Seat) -> Element<'a, Message> {
    let side = &game.sides[seat];
    let waiting = (0..)
        .zip(&side.team)
        .filter(|(_, man)| matches!(man.place(), Place::Bench | Place::Waiting))
        .map(|(who, _)| footballer(game, sitting, seat, who));
    let lasting = side.lasting.iter().map(|&card| {
        mouse_area(badge(game.name_of(card), Tone::Accent)).on_enter(Message::Look(card)).into()
    });
    let line = |label: String, items: Vec<_>| {
        row![small(label).size(TINY)]
            .extend(items)
            .spacing(3)
            .align_y(Center)
            .wrap()
            .vertical_spacing(3)
    };
    let in_play = (!side.lasting.is_empty()).then(|| line(tr!("play.in-play"), lasting.collect()));
    let content = column![line(tr!("window.bench"), waiting.collect()), in_play].spacing(3);
    container(content)
        .padding(TIGHT)
        .width(Fill)
        .max_height(if game.step == Step::LineUp { 120 } else { 80 })
        .clip(true)
        .style(style::well)
        .into()
}

/// The action that awaits an answer or, else, the last duel: both cards, skills and ball colours.
pub fn duel<'a>(game: &Soccer, sitting: &Sitting) -> Option<Element<'a, Message>> {
    let side = |effort: &Effort, won: bool| {
        let cards = Text::list(
            [effort.card].into_iter().chain(effort.second).map(|card| game.name_of(card)),
        );
        let frame = style::frame(sitting.portrait(effort.card).map_or(7, |card| card.family));
        let skill = container(title(effort.skill).color(ON_FRAME))
            .center(30)
            .style(move |_| style::filled(frame, style::outline(frame, 0.0).rounded(15)));
        let who = bar![
            cell(strong(game.name_of_man(effort.seat, effort.who)).size(SMALL), Fill),
            won.then(|| badge(tr!("deck.win"), Tone::Good))
        ];
        bar![
            skill,
            column![
                who,
                small(Text::list([effort.what.into(), cards, effort.colour.into()])).size(TINY)
            ]
        ]
        .spacing(6)
    };
    match (game.attempt, game.last_duel) {
        (Some((action, aim)), _) => Some(
            notice(
                column![
                    side(&action, false),
                    body(tr!("play.toward", aim = game.aim_name(aim))).size(SMALL)
                ],
                Tone::Warn,
            )
            .into(),
        ),
        (_, Some((action, answer, winner))) => Some(
            container(
                column([action, answer].map(|effort| side(&effort, effort.seat == winner).into()))
                    .spacing(TIGHT),
            )
            .padding(6)
            .style(style::well)
            .into(),
        ),
        _ => None,
    }
}
