//! Colour roles and the scales of space and type. No other file names a colour of the interface.

use std::sync::OnceLock;

use iced::advanced::renderer::{Quad, Renderer as _};
use iced::widget::{
    button, checkbox, container, overlay::menu, pick_list, scrollable, text_editor, text_input,
};
use iced::{Border, Color, Font, Rectangle, Theme, color, font};

use crate::exchange::print::{BUNDLED_FAMILY, JAPANESE_FAMILIES};

pub const TIGHT: f32 = 4.0;
pub const GAP: f32 = 8.0;
pub const WIDE: f32 = 14.0;
pub const RADIUS: f32 = 6.0;

pub const TINY: f32 = 10.5;
pub const SMALL: f32 = 12.0;
pub const BODY: f32 = 13.5;
pub const LARGE: f32 = 19.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Muted,
    Accent,
    Good,
    Warn,
    Bad,
}

pub struct ColourRoles {
    pub canvas: Color,
    pub surface: Color,
    pub sunken: Color,
    pub line: Color,
    pub on_accent: Color,
    pub grass: Color,
    /// In the order of [`Tone`].
    tones: [Color; 6],
}

const LIGHT: ColourRoles = ColourRoles {
    canvas: color!(0xf3f0ea),
    surface: color!(0xffffff),
    sunken: color!(0xeae6dd),
    line: color!(0xd8d2c6),
    on_accent: color!(0xffffff),
    grass: color!(0x4c9160),
    tones: [
        color!(0x24211c),
        color!(0x6b655a),
        color!(0x235fa6),
        color!(0x24733c),
        color!(0x935c00),
        color!(0xb52f25),
    ],
};

const DARK: ColourRoles = ColourRoles {
    canvas: color!(0x17191d),
    surface: color!(0x22252b),
    sunken: color!(0x2d3139),
    line: color!(0x474d59),
    on_accent: color!(0x10151c),
    grass: color!(0x2f7a46),
    tones: [
        color!(0xe9e7e2),
        color!(0xa3a7b0),
        color!(0x7fb4f5),
        color!(0x76cf90),
        color!(0xebb75a),
        color!(0xf58e84),
    ],
};

/// Can be read on grass or a shirt, in either theme.
pub const ON_FRAME: Color = Color::WHITE;
/// Stands out on the grass in either theme.
pub const BEACON: Color = color!(0xffd23f);
/// A playmat, which is dark in either theme.
pub const FELT: Color = color!(0x1d3547);

/// The viewer's side and the other. Both can be read as text in either theme, and carry [`ON_FRAME`].
pub const OURS: Color = color!(0x3b88e6);
pub const THEIRS: Color = color!(0xe4574c);

impl ColourRoles {
    /// For what lies on something dark in either theme.
    pub const DARK: &Self = &DARK;
    pub fn of(theme: &Theme) -> &'static Self {
        if theme.extended_palette().is_dark { &DARK } else { &LIGHT }
    }

    pub fn tone(&self, tone: Tone) -> Color {
        self.tones[tone as usize]
    }

    /// The surface, tinted.
    pub fn wash(&self, colour: Color, strength: f32) -> Color {
        let mix = |base: f32, tint: f32| base + (tint - base) * strength;
        Color::from_rgb(
            mix(self.surface.r, colour.r),
            mix(self.surface.g, colour.g),
            mix(self.surface.b, colour.b),
        )
    }
}

pub fn theme(dark: bool) -> Theme {
    let roles = if dark { &DARK } else { &LIGHT };
    let [text, _, primary, success, warning, danger] = roles.tones;
    Theme::custom(
        "Shoebox",
        iced::theme::Palette { background: roles.canvas, text, primary, success, warning, danger },
    )
}

/// A new `repaint_count` repaints the whole window.
pub fn backdrop(theme: &Theme, repaint_count: u8) -> iced::theme::Style {
    let roles = ColourRoles::of(theme);
    iced::theme::Style {
        background_color: super::software_renderer::background_to_repaint(
            roles.canvas,
            repaint_count,
        ),

        text_color: roles.tone(Tone::Plain),
    }
}

/// An installed family that has Japanese, if there is one.
pub fn japanese_family() -> Option<&'static str> {
    static FAMILY: OnceLock<Option<&str>> = OnceLock::new();
    *FAMILY.get_or_init(|| {
        let mut fonts = iced::advanced::graphics::text::font_system().write().ok()?;
        let installed = fonts.raw().db();
        JAPANESE_FAMILIES.into_iter().find(|name| {
            installed.faces().any(|face| face.families.iter().any(|family| family.0 == *name))
        })
    })
}

pub fn regular() -> Font {
    static FONT: OnceLock<Font> = OnceLock::new();
    *FONT.get_or_init(|| {
        let japanese = japanese_family();
        let Ok(mut fonts) = iced::advanced::graphics::text::font_system().write() else {
            return Font::DEFAULT;
        };
        let installed = fonts.raw().db();
        let usual = fontdb::Query { families: &[fontdb::Family::SansSerif], ..Default::default() };
        let has_usual = installed.query(&usual).is_some();
        // They also stand in for characters that the chosen family lacks.
        fonts.load_font(dejavu::sans::regular().into());
        fonts.load_font(dejavu::sans::bold().into());
        match japanese {
            Some(family) => Font::with_name(family),
            None if has_usual => Font::DEFAULT,
            None => Font::with_name(BUNDLED_FAMILY),
        }
    })
}

pub fn bold() -> Font {
    Font { weight: font::Weight::Bold, ..regular() }
}

pub fn outline(color: Color, width: f32) -> Border {
    Border { color, width, radius: RADIUS.into() }
}

pub fn filled(background: Color, border: Border) -> container::Style {
    container::Style {
        background: Some(background.into()),
        border,
        snap: true,
        ..Default::default()
    }
}

pub fn panel(theme: &Theme) -> container::Style {
    filled(ColourRoles::of(theme).surface, outline(ColourRoles::of(theme).line, 1.0))
}

pub fn mat(_: &Theme) -> container::Style {
    filled(FELT, outline(ON_FRAME.scale_alpha(0.12), 1.0))
}

/// A box of one colour, for a widget that draws itself.
pub fn paint(
    renderer: &mut iced::Renderer,
    bounds: Rectangle,
    colour: Color,
    radius: impl Into<iced::border::Radius>,
) {
    let border = Border::default().rounded(radius);
    renderer.fill_quad(Quad { bounds, border, ..Quad::default() }, colour);
}

/// What lies above the screen.
pub fn floating(theme: &Theme) -> container::Style {
    filled(ColourRoles::of(theme).surface, outline(ColourRoles::of(theme).tone(Tone::Muted), 1.0))
}

/// Four thin lines around an area. One box with a clear middle would be painted all over.
pub fn frame_lightly(renderer: &mut iced::Renderer, area: Rectangle, colour: Color) {
    const LINE: f32 = 2.0;
    let across = Rectangle { height: LINE, ..area };
    let down = Rectangle { width: LINE, ..area };
    let far = [
        Rectangle { y: area.y + area.height - LINE, ..across },
        Rectangle { x: area.x + area.width - LINE, ..down },
    ];
    for bounds in [across, down].into_iter().chain(far) {
        renderer.fill_quad(Quad { bounds, ..Quad::default() }, colour);
    }
}

pub fn well(theme: &Theme) -> container::Style {
    filled(ColourRoles::of(theme).sunken, outline(Color::TRANSPARENT, 0.0))
}

pub fn washed(tone: Tone) -> impl Fn(&Theme) -> container::Style {
    move |theme| {
        filled(
            ColourRoles::of(theme).wash(ColourRoles::of(theme).tone(tone), 0.14),
            outline(Color::TRANSPARENT, 0.0),
        )
    }
}

pub fn shade(_: &Theme) -> container::Style {
    container::background(Color::BLACK.scale_alpha(0.45))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Emphasis {
    Primary,
    Secondary,
    /// No box until the pointer is over it.
    Quiet,
    /// A chosen tab or row.
    Chosen,
}

pub fn pressable(weight: Emphasis) -> impl Fn(&Theme, button::Status) -> button::Style {
    move |theme, status| {
        let roles = ColourRoles::of(theme);
        let accent = roles.tone(Tone::Accent);
        let plain = roles.tone(Tone::Plain);
        let hovered = matches!(status, button::Status::Hovered | button::Status::Pressed);
        let (background, text, edge) = match weight {
            Emphasis::Primary => (
                roles.wash(accent, if hovered { 0.85 } else { 1.0 }),
                roles.on_accent,
                Color::TRANSPARENT,
            ),
            Emphasis::Secondary => {
                (if hovered { roles.sunken } else { roles.surface }, plain, roles.line)
            }
            Emphasis::Quiet => {
                (plain.scale_alpha(if hovered { 0.07 } else { 0.0 }), plain, Color::TRANSPARENT)
            }
            Emphasis::Chosen => (roles.wash(accent, 0.16), plain, roles.wash(accent, 0.6)),
        };
        let fade = if status == button::Status::Disabled { 0.45 } else { 1.0 };
        button::Style {
            // The software renderer takes as long over an invisible box as over any other.
            background: (background.a > 0.0).then(|| background.scale_alpha(fade).into()),
            text_color: text.scale_alpha(fade),
            border: outline(edge, if edge.a > 0.0 { 1.0 } else { 0.0 }),
            snap: true,
            ..Default::default()
        }
    }
}

fn field_edge(roles: &ColourRoles, focused: bool) -> Border {
    if focused { outline(roles.tone(Tone::Accent), 2.0) } else { outline(roles.line, 1.0) }
}

pub fn input(theme: &Theme, status: text_input::Status) -> text_input::Style {
    let roles = ColourRoles::of(theme);
    let value = roles.tone(Tone::Plain);
    let muted = roles.tone(Tone::Muted);
    let border = field_edge(roles, matches!(status, text_input::Status::Focused { .. }));
    text_input::Style {
        background: roles.surface.into(),
        border,
        icon: muted,
        placeholder: muted.scale_alpha(0.75),
        value,
        selection: roles.wash(roles.tone(Tone::Accent), 0.35),
    }
}

pub fn editor(theme: &Theme, status: text_editor::Status) -> text_editor::Style {
    let text_input::Style { background, placeholder, value, selection, .. } =
        input(theme, text_input::Status::Active);
    text_editor::Style {
        background,
        border: field_edge(
            ColourRoles::of(theme),
            matches!(status, text_editor::Status::Focused { .. }),
        ),
        placeholder,
        value,
        selection,
    }
}

pub fn picker(theme: &Theme, status: pick_list::Status) -> pick_list::Style {
    let roles = ColourRoles::of(theme);
    let muted = roles.tone(Tone::Muted);
    let border = field_edge(roles, matches!(status, pick_list::Status::Opened { .. }));
    pick_list::Style {
        text_color: roles.tone(Tone::Plain),
        placeholder_color: muted,
        handle_color: muted,
        background: roles.surface.into(),
        border,
    }
}

pub fn menu(theme: &Theme) -> menu::Style {
    let roles = ColourRoles::of(theme);
    menu::Style {
        background: roles.surface.into(),
        border: outline(roles.tone(Tone::Muted), 1.0),
        text_color: roles.tone(Tone::Plain),
        selected_text_color: roles.on_accent,
        selected_background: roles.tone(Tone::Accent).into(),
        shadow: iced::Shadow::default(),
    }
}

pub fn scroller(theme: &Theme, status: scrollable::Status) -> scrollable::Style {
    let usual = scrollable::default(theme, status);
    let thumb = ColourRoles::of(theme).tone(Tone::Muted).scale_alpha(0.55);
    let rail = scrollable::Rail {
        background: None,
        scroller: scrollable::Scroller { background: thumb.into(), border: outline(thumb, 0.0) },
        ..usual.vertical_rail
    };
    scrollable::Style { vertical_rail: rail, horizontal_rail: rail, ..usual }
}

pub fn tick(theme: &Theme, status: checkbox::Status) -> checkbox::Style {
    let (checkbox::Status::Active { is_checked }
    | checkbox::Status::Hovered { is_checked }
    | checkbox::Status::Disabled { is_checked }) = status;
    let roles = ColourRoles::of(theme);
    let (fill, edge) = if is_checked {
        (roles.tone(Tone::Accent), Tone::Accent)
    } else {
        (roles.surface, Tone::Muted)
    };
    checkbox::Style {
        background: fill.into(),
        icon_color: roles.on_accent,
        border: outline(roles.tone(edge), 1.0).rounded(3),
        text_color: None,
    }
}
