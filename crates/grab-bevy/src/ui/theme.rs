//! The look of boards and panels: ink on paper, in a light theme and a dark one.

use std::sync::Arc;

use bevy_egui::egui::epaint::Shadow;
use bevy_egui::egui::style::{HandleShape, ScrollAnimation, ScrollStyle, Selection, WidgetVisuals};
use bevy_egui::egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Stroke,
    Style, TextStyle, Theme, Ui, Visuals, vec2,
};
use grab_match::Colour;
use grab_play::{palette, settings};

/// Panels and dialogs.
pub(crate) const PAPER: Color32 = colour(palette::PAPER);
/// Cards and fields that lie on the paper.
pub(crate) const CARD: Color32 = colour(palette::CARD);
/// Buttons at rest, and the table that a board lies on.
pub(crate) const SAND: Color32 = colour(palette::SAND);
/// Rules and frames.
pub(crate) const LINE: Color32 = colour(palette::LINE);
/// Text, and the title bar.
pub(crate) const INK: Color32 = colour(palette::INK);
/// Text that matters less.
pub(crate) const FAINT_INK: Color32 = colour(palette::FAINT_INK);
/// The main action, and whatever is selected.
pub(crate) const ACCENT: Color32 = colour(palette::ACCENT);
/// The background of something selected.
pub(crate) const ACCENT_WASH: Color32 = colour(palette::ACCENT_WASH);
/// Something went well.
pub(crate) const GOOD: Color32 = colour(palette::GOOD);
/// Something went wrong.
pub(crate) const BAD: Color32 = colour(palette::BAD);
/// A hint on a board.
pub(crate) const HINT: Color32 = colour(palette::HINT);
/// The button for a main action. In both themes it stands out from the paper, and carries white text.
pub(crate) const MAIN_BUTTON: Color32 = colour(palette::rgb(0x1f7a85));
/// The shadow of whatever floats.
pub(crate) const SHADOW: Shadow = Shadow {
    offset: [0, 4],
    blur: 16,
    spread: 0,
    color: Color32::from_black_alpha(56),
};

/// The colours of panels and dialogs in one theme. The constants above are for boards, which look the same in both.
pub(crate) struct Colours {
    /// Panels and dialogs.
    pub paper: Color32,
    /// Cards and fields that lie on the paper.
    pub card: Color32,
    /// Buttons at rest.
    pub sand: Color32,
    /// What a board lies on.
    pub table: Color32,
    /// Rules and frames.
    pub line: Color32,
    /// Text.
    pub ink: Color32,
    /// Text that matters less.
    pub faint_ink: Color32,
    /// The main action, and whatever is selected.
    pub accent: Color32,
    /// The background of something selected.
    pub accent_wash: Color32,
    /// Something went well.
    pub good: Color32,
    /// Something went wrong.
    pub bad: Color32,
    /// The background of a warning.
    pub warning_wash: Color32,
    /// What dims the screen behind a dialog.
    pub backdrop: Color32,
}

const LIGHT: Colours = Colours {
    paper: PAPER,
    card: CARD,
    sand: SAND,
    table: SAND,
    line: LINE,
    ink: INK,
    faint_ink: FAINT_INK,
    accent: ACCENT,
    accent_wash: ACCENT_WASH,
    good: GOOD,
    bad: BAD,
    warning_wash: HINT,
    backdrop: Color32::from_rgba_premultiplied(15, 21, 25, 115),
};

const DARK: Colours = Colours {
    paper: colour(palette::rgb(0x1c252d)),
    card: colour(palette::rgb(0x26323c)),
    sand: colour(palette::rgb(0x31404c)),
    table: colour(palette::rgb(0x11171c)),
    line: colour(palette::rgb(0x465866)),
    ink: colour(palette::rgb(0xeee9dd)),
    faint_ink: colour(palette::rgb(0xa6b0b6)),
    accent: colour(palette::rgb(0x62c3c9)),
    accent_wash: colour(palette::rgb(0x24505a)),
    good: colour(palette::rgb(0x7fd196)),
    bad: colour(palette::rgb(0xff9189)),
    warning_wash: colour(palette::rgb(0x54430f)),
    backdrop: Color32::from_black_alpha(150),
};

/// The colours of the theme that is in use.
pub(crate) fn colours(ctx: &Context) -> &'static Colours {
    colours_of(ctx.theme())
}

fn colours_of(theme: Theme) -> &'static Colours {
    match theme {
        Theme::Light => &LIGHT,
        Theme::Dark => &DARK,
    }
}

impl Colours {
    /// A seat's colour, changed until it can be read as text or as a thin line on this paper and its cards.
    pub(crate) fn readable(&self, ink: Color32) -> Color32 {
        let on_paper = palette::readable_on(opaque(self.paper), opaque(ink));
        colour(palette::readable_on(opaque(self.card), on_paper))
    }
}

const BOLD: &str = "bold";
const REGULAR: &str = "regular";
/// Stand in for what the text font lacks, such as the file dialog's icons.
const SYMBOLS: [(&str, &[u8]); 2] = [
    ("emoji", epaint_default_fonts::NOTO_EMOJI_REGULAR),
    ("icons", epaint_default_fonts::EMOJI_ICON),
];
const ROUNDING: CornerRadius = CornerRadius::same(6);

/// A colour of a palette or of a seat, for egui.
pub(crate) const fn colour(Colour(red, green, blue): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// The way back, which drops any transparency.
pub(crate) const fn opaque(colour: Color32) -> Colour {
    Colour(colour.r(), colour.g(), colour.b())
}

/// See [`palette::text_on`].
pub(crate) fn text_on(background: Color32) -> Color32 {
    colour(palette::text_on(opaque(background)))
}

/// A colour, darkened until it can be read on a board's light paper.
pub(crate) fn on_paper(ink: Color32) -> Color32 {
    colour(palette::readable_on(palette::PAPER, opaque(ink)))
}

/// The text font: Latin, Greek and Cyrillic, and symbols such as `← ↑ → ↓ ▲ ► ▼ ◄ ● ○ ■ □ • × − ✔ ⚠`.
pub(crate) fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

/// The bold font.
pub(crate) fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

/// Gives a context the fonts and the style. They take effect with its next pass.
pub(crate) fn install(ctx: &Context) {
    let mut fonts = FontDefinitions::empty();
    for (name, bytes) in [(REGULAR, notosans::REGULAR_TTF), (BOLD, notosans::BOLD_TTF)]
        .into_iter()
        .chain(SYMBOLS)
    {
        fonts
            .font_data
            .insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
    }
    for (family, name) in [
        (FontFamily::Proportional, REGULAR),
        (FontFamily::Monospace, REGULAR),
        (FontFamily::Name(BOLD.into()), BOLD),
    ] {
        fonts.families.insert(
            family,
            [name]
                .into_iter()
                .chain(SYMBOLS.map(|font| font.0))
                .map(str::to_owned)
                .collect(),
        );
    }
    ctx.set_fonts(fonts);
    ctx.set_theme(Theme::Light);
    ctx.all_styles_mut(style);
    for theme in [Theme::Light, Theme::Dark] {
        ctx.set_visuals_of(theme, visuals(theme));
    }
    ctx.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // As long as desktops allow.
        options.input_options.max_double_click_delay = 0.5;
    });
}

/// Switches to the player's theme. Between two passes, so that no frame has some of each.
pub(crate) fn set(ctx: &Context, theme: settings::Theme) {
    ctx.set_theme(match theme {
        settings::Theme::Light => Theme::Light,
        settings::Theme::Dark => Theme::Dark,
    });
}

/// Switches the widgets' own animations on or off.
pub(crate) fn set_motion(ctx: &Context, reduced: bool) {
    ctx.all_styles_mut(|style| {
        if reduced {
            style.animation_time = 0.0;
            style.scroll_animation = ScrollAnimation::none();
        } else {
            style.animation_time = 0.1;
            style.scroll_animation = ScrollAnimation::default();
        }
    });
}

/// Makes widgets large enough for a finger of this size, or with `None` as small as a mouse allows.
pub(super) fn set_target_size(ctx: &Context, finger: Option<f32>) {
    ctx.all_styles_mut(|sized| {
        style(sized);
        let Some(finger) = finger else {
            return;
        };
        let spacing = &mut sized.spacing;
        spacing.interact_size = vec2(finger, finger);
        spacing.button_padding.x = 12.0;
        spacing.icon_width = 22.0;
        spacing.icon_width_inner = 12.0;
        spacing.combo_height = 5.5 * finger;
        // A finger drags the list itself, so the bar only tells that there is more.
        spacing.scroll.bar_width = 4.0;
        spacing.scroll.bar_inner_margin = 2.0;
        spacing.scroll.foreground_color = true;
    });
}

/// Restyles a `ui` for the dark title bar: light text on flat buttons.
pub(crate) fn on_ink(ui: &mut Ui) {
    let raised = INK.lerp_to_gamma(PAPER, 0.16);
    let visuals = ui.visuals_mut();
    visuals.weak_text_color = Some(DARK.faint_ink);
    visuals.selection = Selection {
        bg_fill: raised,
        stroke: Stroke::new(1.0, PAPER),
    };
    let widgets = &mut visuals.widgets;
    widgets.noninteractive = widget(INK, raised, PAPER);
    widgets.inactive = widget(INK, INK, PAPER);
    widgets.hovered = widget(raised, raised, CARD);
    widgets.open = widgets.hovered;
    widgets.active = widget(raised, ACCENT_WASH, CARD);
}

fn style(style: &mut Style) {
    style.text_styles = [
        (TextStyle::Small, regular(12.0)),
        (TextStyle::Body, regular(14.0)),
        (TextStyle::Button, regular(14.0)),
        (TextStyle::Monospace, regular(13.0)),
        (TextStyle::Heading, bold(21.0)),
    ]
    .into();
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(8.0, 6.0);
    spacing.button_padding = vec2(10.0, 4.0);
    spacing.interact_size = vec2(40.0, 28.0);
    spacing.window_margin = Margin::same(14);
    spacing.menu_margin = Margin::same(8);
    spacing.icon_width = 18.0;
    spacing.icon_width_inner = 10.0;
    spacing.icon_spacing = 6.0;
    spacing.slider_width = 140.0;
    spacing.slider_rail_height = 6.0;
    spacing.tooltip_width = 340.0;
    spacing.combo_height = 320.0;
    spacing.scroll = ScrollStyle {
        bar_width: 8.0,
        ..ScrollStyle::solid()
    };
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;
}

fn visuals(theme: Theme) -> Visuals {
    let colours = colours_of(theme);
    let mut visuals = Visuals {
        weak_text_color: Some(colours.faint_ink),
        selection: Selection {
            bg_fill: colours.accent_wash,
            stroke: Stroke::new(1.0, colours.ink),
        },
        hyperlink_color: colours.accent,
        faint_bg_color: colours.paper.lerp_to_gamma(colours.sand, 0.5),
        extreme_bg_color: colours.card,
        code_bg_color: colours.sand,
        warn_fg_color: colours.bad,
        error_fg_color: colours.bad,
        window_corner_radius: CornerRadius::same(12),
        window_shadow: SHADOW,
        window_fill: colours.paper,
        window_stroke: Stroke::new(1.0, colours.line),
        menu_corner_radius: CornerRadius::same(8),
        panel_fill: colours.paper,
        popup_shadow: SHADOW,
        slider_trailing_fill: true,
        handle_shape: HandleShape::Circle,
        ..theme.default_visuals()
    };
    // A blinking cursor would keep an idle window drawing.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke = Stroke::new(2.0, colours.accent);
    let widgets = &mut visuals.widgets;
    widgets.noninteractive = widget(colours.paper, colours.line, colours.ink);
    widgets.inactive = widget(colours.sand, colours.line, colours.ink);
    widgets.hovered = widget(
        colours.sand.lerp_to_gamma(colours.accent_wash, 0.5),
        colours.accent,
        colours.ink,
    );
    widgets.open = widgets.hovered;
    widgets.active = widget(colours.accent_wash, colours.accent, colours.ink);
    visuals
}

fn widget(fill: Color32, edge: Color32, text: Color32) -> WidgetVisuals {
    WidgetVisuals {
        bg_fill: fill,
        weak_bg_fill: fill,
        bg_stroke: Stroke::new(1.0, edge),
        corner_radius: ROUNDING,
        fg_stroke: Stroke::new(1.4, text),
        expansion: 0.0,
    }
}

#[cfg(test)]
mod tests {
    use bevy::color::{ColorToComponents, LinearRgba, Oklaba};
    use bevy::math::{Mat3, Vec3};

    use bevy_egui::egui::Rgba;

    use super::*;

    const SEATS: [Colour; 16] = palette::SEATS;

    /// Normal sight, then protanopia, deuteranopia and tritanopia as Machado, Oliveira and Fernandes model them.
    const SIGHTS: [[f32; 9]; 4] = [
        [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0],
        [
            0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052,
        ],
        [
            0.367, 0.861, -0.228, 0.280, 0.673, 0.047, -0.012, 0.043, 0.969,
        ],
        [
            1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304,
        ],
    ];

    fn seen(shown: Colour, sight: &[f32; 9]) -> Vec3 {
        let linear = Vec3::from_slice(&Rgba::from(colour(shown)).to_array());
        let seen = (Mat3::from_cols_array(sight).transpose() * linear).clamp(Vec3::ZERO, Vec3::ONE);
        Oklaba::from(LinearRgba::from_vec3(seen)).to_vec3()
    }

    #[test]
    fn every_two_seats_differ_to_every_kind_of_sight() {
        // A difference of 0.02 in Oklab can just be noticed.
        for sight in &SIGHTS {
            for (seat, &colour) in SEATS.iter().enumerate() {
                for &other in &SEATS[..seat] {
                    let distance = seen(colour, sight).distance(seen(other, sight));
                    assert!(
                        distance > 0.055,
                        "{colour:?} and {other:?} are {distance} apart under {sight:?}"
                    );
                }
            }
        }
    }

    fn assert_contrast(one: Color32, other: Color32, least: f32) {
        let contrast = palette::contrast(opaque(one), opaque(other));
        assert!(contrast >= least, "{one:?} on {other:?} has {contrast}");
    }

    #[test]
    fn text_can_be_read_on_every_background_of_both_themes() {
        for theme in [Theme::Light, Theme::Dark] {
            let colours = colours_of(theme);
            let visuals = visuals(theme);
            for paper in [colours.paper, colours.card, visuals.faint_bg_color] {
                for text in [colours.faint_ink, colours.accent, colours.good, colours.bad] {
                    assert_contrast(text, paper, 4.5);
                }
                for seat in SEATS {
                    assert_contrast(colours.readable(colour(seat)), paper, 3.0);
                }
                assert_contrast(colours.ink, paper, 7.0);
            }
            let widgets = &visuals.widgets;
            for widget in [widgets.inactive, widgets.hovered, widgets.active] {
                assert_contrast(widget.text_color(), widget.weak_bg_fill, 7.0);
            }
            for wash in [colours.table, colours.accent_wash, colours.warning_wash] {
                assert_contrast(colours.ink, wash, 7.0);
            }
            for fill in [colours.table, colours.sand, colours.accent_wash] {
                assert_contrast(colours.faint_ink, fill, 4.0);
            }
            assert_contrast(MAIN_BUTTON, colours.paper, 3.0);
        }
        assert_contrast(Color32::WHITE, MAIN_BUTTON, 4.5);
    }
}
