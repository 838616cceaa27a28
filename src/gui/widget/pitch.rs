//! A playing field: areas of grass, cards as shirts on them, and arrows between.

use iced::advanced::Renderer as _;
use iced::advanced::renderer::Quad;
use iced::widget::{Stack, column, container, mouse_area, pin, responsive, row, space};
use iced::{Center, Color, Element, Fill, Point, Rectangle, Renderer, Size, Theme, Vector};

use super::face::Glow;
use super::style::{self, BEACON, ColourRoles, ON_FRAME, TINY};
use super::wrapper::{Behaviour, PointerPlace, wrap};
use super::{body, cell, strong, tip};
use crate::model::Portrait;
use crate::referee::Area;

const SHIRT: Size = Size::new(76.0, 43.0);
const HEADING: f32 = 14.0;
const RATINGS_A_LINE: usize = 3;

/// What pointing at something sends.
#[derive(Clone)]
pub struct Reactions<M> {
    pub press: M,
    pub release: Option<M>,
    pub enter: Option<M>,
}

impl<M: Clone> Reactions<M> {
    pub fn on<'a>(&self, content: impl Into<Element<'a, M>>) -> Element<'a, M>
    where
        M: 'a,
    {
        let area = mouse_area(content).on_press(self.press.clone());
        let area =
            self.release.clone().into_iter().fold(area, |area, message| area.on_release(message));
        self.enter.clone().into_iter().fold(area, |area, message| area.on_enter(message)).into()
    }
}

#[derive(Clone)]
pub struct Shirt<M> {
    /// By which arrows find it.
    pub number: usize,
    pub name: String,
    pub card: Portrait,
    /// The other side's shirts are pale, so that more than colour tells them apart.
    pub is_ours: bool,
    pub glow: Glow,
    pub has_ball: bool,
    pub is_faded: bool,
    pub is_booked: bool,
    pub hint: String,
    pub reactions: Reactions<M>,
}

pub struct PitchArea<M> {
    /// By which arrows find it.
    pub number: usize,
    pub area: Area,
    pub name: String,
    pub glow: Glow,
    pub has_ball: bool,
    /// Shirts that stay side by side, as a marker does with his man.
    pub groups: Vec<Vec<Shirt<M>>>,
    pub reactions: Option<Reactions<M>>,
}

/// A shirt, or failing that the middle of a patch.
#[derive(Clone, Copy)]
pub struct ArrowEnd {
    pub shirt: Option<usize>,
    pub patch: Option<usize>,
}

fn ball<'a, M: 'a>() -> Element<'a, M> {
    let look = |_: &Theme| style::filled(ON_FRAME, style::outline(Color::BLACK, 3.5).rounded(7));
    container(space()).width(13).height(13).style(look).into()
}

impl<M: Clone> Shirt<M> {
    pub fn view<'a>(&self) -> Element<'a, M>
    where
        M: 'a,
    {
        let (cloth, ink) =
            if self.is_ours { (style::OURS, ON_FRAME) } else { (ON_FRAME, Color::BLACK) };
        let cloth = cloth.scale_alpha(if self.is_faded { 0.6 } else { 1.0 });
        let sleeves = (if self.is_ours { style::OURS } else { style::THEIRS }).scale_alpha(cloth.a);
        let booking =
            container(space()).width(6).height(10).style(|_| container::background(BEACON));
        let name = row![
            self.has_ball.then(ball),
            cell(strong(&self.name).size(TINY).line_height(1.1).color(ON_FRAME), iced::Shrink),
            self.is_booked.then_some(booking)
        ];
        let shoulders = container(name.spacing(2).align_y(Center))
            .center_x(Fill)
            .center_y(15)
            .padding([0, 2])
            .style(move |_| {
                style::filled(
                    sleeves,
                    iced::Border::default().rounded(iced::border::top(8).bottom(2)),
                )
            });
        let brief = |(name, value): &(String, String)| {
            let letters = if name.is_ascii() { 2 } else { 1 };
            format!("{}{value}", name.chars().take(letters).collect::<String>())
        };
        let ratings = self.card.numbers.chunks(RATINGS_A_LINE).take(2).map(|line| {
            let line = line.iter().map(brief).collect::<Vec<_>>().join(" ");
            body(line)
                .size(TINY - 1.0)
                .line_height(1.15)
                .wrapping(iced::widget::text::Wrapping::None)
                .color(ink)
                .into()
        });
        let trunk = container(column(ratings).align_x(Center))
            .center_x(SHIRT.width - 16.0)
            .center_y(Fill)
            .style(move |_| {
                style::filled(cloth, iced::Border::default().rounded(iced::border::bottom(3)))
            });
        let edge = match self.glow {
            Glow::None => style::outline(Color::TRANSPARENT, 0.0),
            Glow::Ready => style::outline(BEACON, 1.0),
            Glow::Target => style::outline(BEACON, 3.0),
            Glow::Picked => style::outline(Color::BLACK, 3.0),
        };
        let whole = container(column![shoulders, trunk].align_x(Center))
            .padding(2)
            .width(SHIRT.width)
            .height(SHIRT.height)
            .style(move |_| style::filled(Color::TRANSPARENT, edge));
        tip(self.reactions.on(whole), &self.hint)
    }
}

impl<M: Clone> PitchArea<M> {
    fn bounds(&self, room: Size) -> Rectangle {
        let [left, top, width, height] = self.area;
        let corner = Point::new((left * room.width).round(), (top * room.height).round());
        Rectangle::new(corner, Size::new(width * room.width - 2.0, height * room.height - 2.0))
    }

    /// The corner of each group, in centred rows that overlap if there are too many.
    fn corners(&self, bounds: Rectangle) -> Vec<Point> {
        let across = ((bounds.width / SHIRT.width) as usize).max(2);
        let mut rows = vec![Vec::<usize>::new()];
        for group in &self.groups {
            match rows.last_mut() {
                Some(row) if row.iter().sum::<usize>() + group.len() <= across => {
                    row.push(group.len());
                }
                _ => rows.push(vec![group.len()]),
            }
        }
        let spare = bounds.height - HEADING - SHIRT.height;
        let step = (spare / (rows.len() - 1).max(1) as f32).clamp(0.0, SHIRT.height + 5.0);
        let top = bounds.y + HEADING + (spare - step * (rows.len() - 1) as f32) / 2.0;
        let mut corners = Vec::new();
        for (row, down) in rows.iter().zip(0_u8..=u8::MAX) {
            let mut left = bounds.center_x() - row.iter().sum::<usize>() as f32 * SHIRT.width / 2.0;
            for &shirts in row {
                corners.push(Point::new(left.round(), (top + step * f32::from(down)).round()));
                left += shirts as f32 * SHIRT.width;
            }
        }
        corners
    }

    fn grass<'a>(&self, bounds: Rectangle) -> Element<'a, M>
    where
        M: 'a,
    {
        let is_open = matches!(self.glow, Glow::Target | Glow::Picked);
        let is_inert = self.reactions.is_none();
        let heading = row![
            body(&self.name).size(TINY).color(ON_FRAME.scale_alpha(0.85)),
            self.has_ball.then(ball)
        ];
        let grass = container(heading.spacing(4).align_y(Center))
            .padding(1)
            .center_x(bounds.width)
            .height(bounds.height)
            .style(move |theme| {
                let grass =
                    ColourRoles::of(theme).grass.scale_alpha(if is_inert { 0.4 } else { 1.0 });
                style::filled(
                    grass,
                    style::outline(BEACON, if is_open { 3.0 } else { 0.0 }).rounded(3),
                )
            });
        match &self.reactions {
            Some(reactions) => reactions.on(grass),
            None => grass.into(),
        }
    }
}

pub fn view<'a, M: Clone + 'a>(
    patches: Vec<PitchArea<M>>,
    arrow: Option<[ArrowEnd; 2]>,
) -> Element<'a, M> {
    let pitch = responsive(move |room| {
        let mut grass = Vec::<Element<M>>::new();
        let mut shirts = Vec::<Element<M>>::new();
        let mut middles = Vec::new();
        let mut worn = Vec::new();
        for patch in &patches {
            let bounds = patch.bounds(room);
            middles.push((patch.number, bounds.center()));
            grass.push(pin(patch.grass(bounds)).position(bounds.position()).into());
            for (group, corner) in patch.groups.iter().zip(patch.corners(bounds)) {
                let shade = Color::BLACK.scale_alpha(if group.len() > 1 { 0.45 } else { 0.0 });
                let together = container(row(group.iter().map(Shirt::view)))
                    .style(move |_| style::filled(shade, style::outline(shade, 0.0)));
                shirts.push(pin(together).position(corner).into());
                let middle = |at: usize| {
                    corner + Vector::new((at as f32 + 0.5) * SHIRT.width, SHIRT.height / 2.0)
                };
                worn.extend(group.iter().enumerate().map(|(at, shirt)| (shirt.number, middle(at))));
            }
        }
        let find = |places: &[(usize, Point)], number| {
            places.iter().find(|(known, _)| Some(*known) == number).map(|found| found.1)
        };
        let point = |end: ArrowEnd| find(&worn, end.shirt).or_else(|| find(&middles, end.patch));
        let arrow = arrow.and_then(|[from, to]| point(from).zip(point(to)));
        wrap(
            Stack::with_children(grass.into_iter().chain(shirts)).width(Fill).height(Fill),
            Arrow(arrow),
        )
    });
    pitch.into()
}

/// It is made of dots, since the renderer draws only upright boxes.
struct Arrow(Option<(Point, Point)>);

impl<M> Behaviour<'_, M> for Arrow {
    fn draw(
        &self,
        renderer: &mut Renderer,
        _: &ColourRoles,
        place: PointerPlace,
        content: impl FnOnce(&mut Renderer),
    ) {
        const CLEARANCE: f32 = 20.0;
        content(renderer);
        let Some((from, to)) = self.0.filter(|(from, to)| from.distance(*to) > 2.0 * CLEARANCE)
        else {
            return;
        };
        let length = from.distance(to);
        let offset = place.bounds.position() - Point::ORIGIN;
        let along = (to - from) * length.recip();
        let tip = to - along * CLEARANCE;
        let barbs = [1.0, -1.0]
            .map(|side| (along * 0.85 + Vector::new(-along.y, along.x) * (0.52 * side), 16.0));
        let strokes = barbs.into_iter().chain([(along, length - 2.0 * CLEARANCE)]);
        let dots = strokes.flat_map(|(way, length)| {
            (0..(length / 2.0) as u16).map(move |at| tip - way * (2.0 * f32::from(at)))
        });
        renderer.with_layer(place.bounds, |renderer| {
            for (radius, colour) in [(3.6, Color::BLACK), (2.2, BEACON)] {
                for dot in dots.clone() {
                    let bounds = Rectangle::with_radius(radius) + (dot - Point::ORIGIN) + offset;
                    let border = iced::Border::default().rounded(radius);
                    renderer
                        .fill_quad(Quad { bounds, border, snap: false, ..Quad::default() }, colour);
                }
            }
        });
    }
}
