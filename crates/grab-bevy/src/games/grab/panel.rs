//! The side panel: the ranking or the trace, what the map shows, and the country under the pointer.

use std::collections::VecDeque;

use bevy_egui::egui::{
    Frame, Label, Panel, Rect, Response, RichText, ScrollArea, Sense, Ui, UiBuilder, vec2,
};
use grab_core::{CountryId, Grab, Move, MoveResult, PlayerId, Standing};

use super::forecast::Effect;
use super::looks::Show;
use crate::board::Scene;
use crate::ui::widgets::{self, counted};
use crate::ui::{palette, theme};

/// The most moves that the trace keeps.
const TRACE_LENGTH: usize = 20_000;
const TRACE_ROW: f32 = 38.0;

/// What the panel lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum List {
    #[default]
    Ranking,
    Trace,
}

struct TraceLine {
    round: u32,
    seat: PlayerId,
    effect: Effect,
}

/// The panel's state.
#[derive(Default)]
pub(super) struct Info {
    /// What the numbers on the map tell.
    pub show: Show,
    /// The move of the line that the pointer is on. Whoever draws it takes it.
    pub pointed: Option<Move>,
    list: List,
    /// The newest first.
    trace: VecDeque<TraceLine>,
}

impl Info {
    /// Adds a move to the trace.
    pub(super) fn note(&mut self, round: u32, seat: PlayerId, effect: Effect) {
        self.trace.truncate(TRACE_LENGTH - 1);
        self.trace.push_front(TraceLine {
            round,
            seat,
            effect,
        });
    }

    /// Empties the trace.
    pub(super) fn forget(&mut self) {
        self.trace.clear();
    }

    /// Changes from the ranking to the trace, or back.
    pub(super) fn flip(&mut self) {
        self.list = if self.list == List::Ranking {
            List::Trace
        } else {
            List::Ranking
        };
    }

    /// Fills the panel. Returns the target of a line of the trace that was clicked.
    pub(super) fn fill(
        &mut self,
        ui: &mut Ui,
        scene: &Scene<Grab>,
        ranking: &[Standing],
        focus: Option<CountryId>,
    ) -> Option<CountryId> {
        let below = Panel::bottom("country")
            .resizable(false)
            .exact_size(120.0)
            .frame(Frame::NONE);
        below.show_separator_line(false).show(ui, |ui| {
            ui.add_space(6.0);
            widgets::card(ui, |ui| country(ui, scene, focus));
            ui.horizontal(|ui| {
                ui.label("Show");
                widgets::dropdown(
                    ui,
                    "Show",
                    ui.available_width(),
                    Show::ALL[self.show as usize].1,
                    |ui| {
                        for (show, title) in Show::ALL {
                            ui.selectable_value(&mut self.show, show, title);
                        }
                    },
                );
            });
        });
        widgets::tabs(
            ui,
            &mut self.list,
            &[(List::Ranking, "Ranking"), (List::Trace, "Trace")],
        );
        let area = ScrollArea::vertical()
            .id_salt(self.list as u8)
            .auto_shrink(false);
        if self.list == List::Trace {
            return self.trace(ui, area, scene);
        }
        area.show(ui, |ui| {
            ranking.iter().for_each(|line| standing(ui, scene, line))
        });
        None
    }

    fn trace(&mut self, ui: &mut Ui, area: ScrollArea, scene: &Scene<Grab>) -> Option<CountryId> {
        if self.trace.is_empty() {
            ui.label(widgets::faint(
                "Every move will be listed here. Point at a line to see it on the map.",
            ));
        }
        let mut clicked = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        area.show_rows(ui, TRACE_ROW, self.trace.len(), |ui, rows| {
            for line in self.trace.range(rows) {
                let row = trace_line(ui, scene, line);
                if row.hovered() || row.has_focus() {
                    self.pointed = Some(line.effect.chosen);
                }
                clicked = clicked.or(line.effect.chosen.target().filter(|_| row.clicked()));
            }
        });
        clicked
    }
}

fn compact(ui: &mut Ui) {
    ui.spacing_mut().interact_size.y = 18.0;
    ui.spacing_mut().item_spacing = vec2(6.0, 1.0);
}

fn standing(ui: &mut Ui, scene: &Scene<Grab>, line: &Standing) {
    let (colour, out) = (scene.colour(line.player), line.out_in_round.is_some());
    compact(ui);
    ui.horizontal(|ui| {
        ui.add_sized(
            [18.0, 18.0],
            Label::new(widgets::faint(line.rank.to_string())),
        );
        widgets::swatch(ui, colour);
        widgets::from_right(ui, |ui| {
            ui.label(widgets::strong(format!("{:.0} %", 100.0 * line.land_share)))
                .on_hover_text("Share of all land");
            let name = scene.name(line.player);
            let name = if scene.is_local(line.player) {
                widgets::strong(name)
            } else {
                RichText::new(name)
            };
            widgets::from_left(ui, |ui| {
                ui.add(
                    Label::new(if out {
                        name.color(theme::FAINT_INK)
                    } else {
                        name
                    })
                    .truncate(),
                )
            });
        });
    });
    let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), 6.0), Sense::hover());
    ui.painter().rect_filled(bar, 3.0, theme::SAND);
    ui.painter().rect_filled(
        Rect::from_min_size(bar.min, vec2(bar.width() * line.land_share as f32, 6.0)),
        3.0,
        colour,
    );
    let details = match line.out_in_round {
        Some(round) => format!(
            "{} in round {round}",
            if line.resigned { "Resigned" } else { "Out" }
        ),
        None => {
            let (countries, armies) = (
                counted(line.countries, "country", "countries"),
                line.armies as u64,
            );
            format!(
                "{countries} · {} ({:.0} %)",
                counted(armies, "army", "armies"),
                100.0 * line.army_share
            )
        }
    };
    ui.add(Label::new(widgets::faint(details)).truncate());
    ui.add_space(7.0);
}

fn trace_line(
    ui: &mut Ui,
    scene: &Scene<Grab>,
    TraceLine {
        round,
        seat,
        effect,
    }: &TraceLine,
) -> Response {
    let verb = match effect.result {
        MoveResult::Conquered { .. } => "took",
        MoveResult::Repelled { .. } => "failed at",
        MoveResult::Gathered { .. } => "gathered at",
        _ => "passed",
    };
    let mut changes = effect
        .changes
        .iter()
        .map(|change| format!("#{}: {change}", change.country));
    let headline = format!("{verb} {}", changes.next().unwrap_or_default());
    let sources = Vec::from_iter(changes).join(", ");
    let (rect, row) = ui.allocate_exact_size(vec2(ui.available_width(), TRACE_ROW), Sense::click());
    if row.hovered() || row.has_focus() {
        ui.painter().rect_filled(rect, 4.0, theme::ACCENT_WASH);
    }
    let colour = scene.colour(*seat);
    ui.painter().rect_filled(
        Rect::from_min_size(rect.min + vec2(0.0, 3.0), vec2(4.0, TRACE_ROW - 6.0)),
        2.0,
        colour,
    );
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect.with_min_x(rect.left() + 10.0)));
    compact(ui);
    ui.horizontal(|ui| {
        ui.label(widgets::strong(format!("R{round}")).color(palette::on_paper(colour)));
        ui.add(
            Label::new(&headline)
                .truncate()
                .show_tooltip_when_elided(false),
        );
    });
    let from = if sources.is_empty() {
        scene.name(*seat).to_owned()
    } else {
        format!("from {sources}")
    };
    ui.add(
        Label::new(widgets::faint(&from))
            .truncate()
            .show_tooltip_when_elided(false),
    );
    let whole = format!("Round {round}: {} {headline}", scene.name(*seat));
    // Narrow enough to stay off the map.
    row.on_hover_ui(|ui| {
        ui.set_max_width(rect.width() - 20.0);
        ui.label(if sources.is_empty() {
            whole
        } else {
            format!("{whole}\n{from}")
        });
    })
}

fn country(ui: &mut Ui, scene: &Scene<Grab>, focus: Option<CountryId>) {
    let view = scene.view;
    compact(ui);
    ui.set_height(52.0);
    let Some(country) = focus else {
        ui.label(widgets::faint(
            "Click a rival's country to attack it, or your own to gather there. Drag to pan.",
        ));
        return;
    };
    let Some(owner) = view.owner(country) else {
        ui.label(widgets::strong("Mountains"));
        ui.label(widgets::faint("Nobody can own or cross them."));
        return;
    };
    ui.horizontal(|ui| {
        widgets::swatch(ui, scene.colour(owner));
        ui.add(
            Label::new(widgets::strong(format!(
                "#{country} · {}",
                scene.name(owner)
            )))
            .truncate(),
        );
    });
    ui.label(widgets::faint(format!(
        "{:.1} armies, grows to {}",
        view.armies(country),
        view.capacity(country)
    )));
    ui.label(widgets::faint(format!(
        "Holds back {:.1}, can spare {:.1}",
        view.need(country),
        view.spare(country)
    )));
}
