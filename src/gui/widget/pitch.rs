//! A playing field: areas of grass, cards as shirts on them, and arrows between.

use iced::advanced::Renderer as _;
use iced::advanced::renderer::Quad;
use iced::widget::{Stack, container, mouse_area, pin, responsive};
use iced::{Color, Element, Fill, Point, Rectangle, Renderer, Size, Vector};

use super::face::Glow;
use super::motion::{Motion, MotionKey};
use super::shirt::{BALL, SHIRT, Shirt, ball};
use super::style::{self, BEACON, ColourRoles, ON_FRAME, TINY, paint};
use super::wrapper::{Behaviour, PointerPlace, wrap};
use super::{arrow, body};
use crate::referee::Area;

/// The pitch on which shirts have a scale of 1.
const USUAL_PITCH: Size = Size::new(820.0, 370.0);
const HEADING: f32 = 13.0;
const LINES: Color = ON_FRAME;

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

pub struct PitchArea<M> {
    /// By which arrows find it.
    pub number: usize,
    pub area: Area,
    pub name: String,
    pub is_goal: bool,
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

impl<M: Clone> PitchArea<M> {
    fn bounds(&self, room: Size) -> Rectangle {
        let [left, top, width, height] = self.area;
        let corner = Point::new((left * room.width).round(), (top * room.height).round());
        Rectangle::new(corner, Size::new(width * room.width, height * room.height))
    }

    /// The corner of each group, in centred rows that overlap if there are too many.
    fn corners(&self, bounds: Rectangle, shirt: Size) -> Vec<Point> {
        let across = ((bounds.width / shirt.width) as usize).max(2);
        let mut rows = vec![Vec::<usize>::new()];
        for group in &self.groups {
            match rows.last_mut() {
                Some(row) if row.iter().sum::<usize>() + group.len() <= across => {
                    row.push(group.len());
                }
                _ => rows.push(vec![group.len()]),
            }
        }
        let spare = bounds.height - HEADING - shirt.height;
        let step = (spare / (rows.len() - 1).max(1) as f32).clamp(0.0, shirt.height * 1.4);
        let top = bounds.y + HEADING + (spare - step * (rows.len() - 1) as f32) / 2.0;
        let mut corners = Vec::new();
        for (row, down) in rows.iter().zip(0_u8..=u8::MAX) {
            let free = (bounds.width - row.iter().sum::<usize>() as f32 * shirt.width)
                / (row.len() + 1) as f32;
            let mut left = bounds.x + free;
            for &shirts in row {
                corners.push(Point::new(left.round(), (top + step * f32::from(down)).round()));
                left += shirts as f32 * shirt.width + free;
            }
        }
        corners
    }

    fn grass<'a>(&self, bounds: Rectangle) -> Element<'a, M>
    where
        M: 'a,
    {
        let is_open = matches!(self.glow, Glow::Target | Glow::Picked);
        let heading = body(&self.name).size(TINY).color(ON_FRAME.scale_alpha(0.6));
        let area = container(heading).padding([2, 6]).width(bounds.width).height(bounds.height);
        let area = wrap(area, Frame(is_open.then_some(BEACON)));
        match &self.reactions {
            Some(reactions) => reactions.on(area),
            None => area,
        }
    }
}

struct Frame(Option<Color>);

impl<M> Behaviour<'_, M> for Frame {
    fn draw(
        &self,
        renderer: &mut Renderer,
        _: &ColourRoles,
        place: PointerPlace,
        content: impl FnOnce(&mut Renderer),
    ) {
        if let Some(colour) = self.0 {
            style::frame_lightly(renderer, place.bounds.shrink(3.0), colour);
        }
        content(renderer);
    }
}

pub fn view<'a, M: Clone + 'a>(
    patches: Vec<PitchArea<M>>,
    arrow: Option<[ArrowEnd; 2]>,
    motion: Option<&'a Motion>,
) -> Element<'a, M> {
    let gliding = move |key, content: Element<'a, M>| match motion {
        Some(motion) => motion.gliding(key, content),
        None => content,
    };
    let pitch = responsive(move |room| {
        let scale =
            (room.width / USUAL_PITCH.width).min(room.height / USUAL_PITCH.height).clamp(1.0, 1.5);
        let size = SHIRT * scale;
        let mut grass = Vec::<Element<M>>::new();
        let mut shirts = Vec::<Element<M>>::new();
        let mut markings = Markings::default();
        let mut middles = Vec::new();
        let mut worn = Vec::new();
        let mut ball_at = None;
        for patch in &patches {
            let bounds = patch.bounds(room);
            middles.push((patch.number, bounds.center()));
            grass.push(pin(patch.grass(bounds)).position(bounds.position()).into());
            if patch.is_goal { &mut markings.goals } else { &mut markings.zones }.push(bounds);
            if patch.has_ball {
                ball_at =
                    Some(Point::new(bounds.center_x(), bounds.y + bounds.height - BALL * scale));
            }
            for (group, corner) in patch.groups.iter().zip(patch.corners(bounds, size)) {
                if group.len() > 1 {
                    markings.pairs.push(Rectangle::new(
                        corner,
                        Size::new(size.width * group.len() as f32, size.height),
                    ));
                }
                for (shirt, at) in group.iter().zip(0_u8..) {
                    let corner = corner + Vector::new((f32::from(at) * size.width).round(), 0.0);
                    shirts.push(
                        pin(gliding(MotionKey::of(("shirt", shirt.number)), shirt.view(scale)))
                            .position(corner)
                            .into(),
                    );
                    worn.push((shirt.number, corner + Vector::from(size) * 0.5));
                    if shirt.has_ball {
                        ball_at = Some(corner + Vector::new(size.width * 0.87, size.height * 0.56));
                    }
                }
            }
        }
        let ball = ball_at.map(|middle| {
            let corner = middle - Vector::new(BALL, BALL) * (scale / 2.0);
            pin(gliding(MotionKey::of("ball"), ball(scale))).position(corner).into()
        });
        let find = |places: &[(usize, Point)], number| {
            places.iter().find(|(known, _)| Some(*known) == number).map(|found| found.1)
        };
        let point = |end: ArrowEnd| find(&worn, end.shirt).or_else(|| find(&middles, end.patch));
        let arrow = arrow.and_then(|[from, to]| point(from).zip(point(to)));
        let everything = Stack::with_children(grass.into_iter().chain(shirts).chain(ball));
        wrap(wrap(everything.width(Fill).height(Fill), markings), Arrow(arrow))
    });
    pitch.into()
}

/// The grass and its lines. The boxes are from the pitch's own corner.
#[derive(Default)]
struct Markings {
    zones: Vec<Rectangle>,
    goals: Vec<Rectangle>,
    /// A marker with his man.
    pairs: Vec<Rectangle>,
}

impl Markings {
    fn mow(&self, renderer: &mut Renderer, grass: Color, whole: Rectangle) {
        const STRIPES: u8 = 15;
        let darker = Color::from_rgb(grass.r * 0.91, grass.g * 0.92, grass.b * 0.91);
        let edge =
            |stripe: u8| (whole.x + whole.width * f32::from(stripe) / f32::from(STRIPES)).round();
        for stripe in 0..STRIPES {
            let bounds =
                Rectangle { x: edge(stripe), width: edge(stripe + 1) - edge(stripe), ..whole };
            paint(renderer, bounds, if stripe % 2 == 0 { grass } else { darker }, 0);
        }
    }

    fn chalk(&self, renderer: &mut Renderer, offset: Vector) {
        let Some(field) = self.zones.iter().copied().reduce(|all, zone| all.union(&zone)) else {
            return;
        };
        let field = field + offset;
        let chalk = LINES.scale_alpha(0.55);
        for &zone in &self.zones {
            style::frame_lightly(
                renderer,
                (zone + offset).expand(1.0),
                Color::BLACK.scale_alpha(0.09),
            );
        }
        style::frame_lightly(renderer, field, chalk);
        // With one goal in sight, the halfway line is out of it.
        if self.goals.len() > 1 {
            paint(renderer, Rectangle { x: field.center_x() - 1.0, width: 2.0, ..field }, chalk, 0);
            let radius = field.height * 0.16;
            let bounds = Rectangle::with_radius(radius) + (field.center() - Point::ORIGIN);
            let border = style::outline(chalk, 2.0).rounded(radius);
            renderer.fill_quad(Quad { bounds, border, ..Quad::default() }, Color::TRANSPARENT);
        }
        for &goal in &self.goals {
            let goal = goal + offset;
            let is_left = goal.x < field.center_x();
            for (depth, breadth) in [(1.7, 1.9), (0.55, 1.2)] {
                let size = Size::new(goal.width * depth, goal.height * breadth);
                let x = if is_left { field.x } else { field.x + field.width - size.width };
                style::frame_lightly(
                    renderer,
                    Rectangle::new(Point::new(x, goal.center_y() - size.height / 2.0), size),
                    chalk,
                );
            }
            Self::net(
                renderer,
                goal.shrink(
                    iced::Padding::ZERO.left(if is_left { 8 } else { 0 }).right(if is_left {
                        0
                    } else {
                        8
                    }),
                ),
            );
        }
    }

    fn net(renderer: &mut Renderer, goal: Rectangle) {
        const MESH: f32 = 9.0;
        let cord = LINES.scale_alpha(0.18);
        paint(renderer, goal, Color::BLACK.scale_alpha(0.25), 0);
        let steps =
            |length: f32| (1..(length / MESH) as u16 + 1).map(|step| f32::from(step) * MESH);
        for along in steps(goal.width) {
            paint(renderer, Rectangle { x: goal.x + along, width: 1.0, ..goal }, cord, 0);
        }
        for down in steps(goal.height) {
            paint(renderer, Rectangle { y: goal.y + down, height: 1.0, ..goal }, cord, 0);
        }
        style::frame_lightly(renderer, goal, LINES);
    }
}

impl<M> Behaviour<'_, M> for Markings {
    fn draw(
        &self,
        renderer: &mut Renderer,
        roles: &ColourRoles,
        place: PointerPlace,
        content: impl FnOnce(&mut Renderer),
    ) {
        let offset = place.bounds.position() - Point::ORIGIN;
        self.mow(renderer, roles.grass, place.bounds);
        self.chalk(renderer, offset);
        for &pair in &self.pairs {
            paint(renderer, pair + offset, Color::BLACK.scale_alpha(0.35), style::RADIUS);
        }
        content(renderer);
    }
}

struct Arrow(Option<(Point, Point)>);

impl<M> Behaviour<'_, M> for Arrow {
    fn draw(
        &self,
        renderer: &mut Renderer,
        _: &ColourRoles,
        place: PointerPlace,
        content: impl FnOnce(&mut Renderer),
    ) {
        content(renderer);
        if let Some((from, to)) = self.0 {
            arrow::paint(renderer, place.bounds, from, to);
        }
    }
}
