//! One cursor for the mouse, the keys and touch.

use std::sync::Arc;
use std::time::Duration;

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy_egui::egui::{Event, Key, Pos2, Response, Vec2};
use grab_game::Spot;

use super::camera::BoardCamera;
use super::magnifier::Magnifier;
use super::placement::Placement;
use super::scene::{Mode, Seating};
use crate::frame::ReadInput;
use crate::ui::{Egui, Keys};

/// How far inside the screen the keyboard's cursor is kept, in points.
const CURSOR_MARGIN: f32 = 40.0;
/// A second click within this time is the other half of a double click, if it is on the same place.
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(500);
/// How far a hand may slip between those halves, in points, even if that crosses a border.
const DOUBLE_CLICK_SLIP: f32 = 4.0;
pub(super) const ARROWS: [(Key, Vec2); 4] = [
    (Key::ArrowLeft, Vec2::LEFT),
    (Key::ArrowRight, Vec2::RIGHT),
    (Key::ArrowUp, Vec2::UP),
    (Key::ArrowDown, Vec2::DOWN),
];

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Clicked>().add_systems(
        Update,
        (
            follow_pointer.run_if(not(is_finger)),
            follow_finger.run_if(is_finger),
            follow_keys,
        )
            .chain()
            .in_set(ReadInput::Cursor),
    );
}

/// The places of a board that can be clicked: countries, points or tiles. Points are in the board's units.
pub(crate) trait Places: Send + Sync {
    /// The place under a point, if there is one.
    fn spot_at(&self, point: Pos2) -> Option<Spot>;

    /// The middle of a place.
    fn centre(&self, spot: Spot) -> Pos2;

    /// Where an arrow key leads from a place. At the edge of the board that is the place itself.
    fn neighbour(&self, from: Spot, direction: Vec2) -> Spot;

    /// The width of an average place.
    fn width(&self) -> f32 {
        1.0
    }
}

/// A board's [`Places`].
#[derive(Component, Clone, Deref)]
pub(crate) struct BoardPlaces(pub Arc<dyn Places>);

/// The place that the player points at.
#[derive(Component, Clone, Copy, Default, PartialEq)]
#[require(Magnifier)]
pub(crate) struct Cursor {
    /// The place under the pointer, or the one that the keys or a tap have led to.
    pub spot: Option<Spot>,
    /// Whether the keys have led there, and the pointer has not moved since.
    pub is_steered: bool,
    /// Whether a tap has led there, so that a second one plays it.
    pub is_tapped: bool,
    /// Where the first arrow key puts the cursor. Otherwise that is the middle of the screen.
    pub home: Option<Spot>,
    /// Whether the pointer has been used since the board appeared. Until then it rests where a button was, and means
    /// nothing.
    pub has_pointer_moved: bool,
    /// The place on which the button went down.
    pressed: Option<Spot>,
}

impl Cursor {
    /// Takes the cursor off its place.
    pub(crate) fn lift(&mut self) {
        self.spot = None;
        self.is_steered = false;
        self.is_tapped = false;
    }

    /// Puts the cursor on a place as the keys do, and brings that into view.
    pub(crate) fn steer_to(&mut self, spot: Spot, places: &BoardPlaces, camera: &mut BoardCamera) {
        self.spot = Some(spot);
        self.is_steered = true;
        self.is_tapped = false;
        camera.reveal(places.centre(spot), CURSOR_MARGIN);
    }
}

/// A place was clicked or tapped a second time, or Enter was pressed on it.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Clicked {
    /// The board.
    pub board: Entity,
    /// The place.
    pub spot: Spot,
}

/// A click anywhere in the window.
#[derive(Clone, Copy)]
struct Click {
    time: Duration,
    point: Pos2,
    spot: Option<Spot>,
}

impl Click {
    fn repeats(self, earlier: Click) -> bool {
        let is_same_spot = self.spot.is_some() && self.spot == earlier.spot;
        let is_same_point = self.point.distance(earlier.point) <= DOUBLE_CLICK_SLIP;
        self.time - earlier.time < DOUBLE_CLICK_TIME && (is_same_spot || is_same_point)
    }
}

/// A run condition: whether it was a finger that last worked the pointer, and not a mouse.
fn is_finger(egui: Res<Egui>, mut is_finger: Local<bool>) -> bool {
    egui.input(|input| {
        let has = |is_kind: fn(&Event) -> bool| input.events.iter().any(is_kind);
        if has(|event| matches!(event, Event::Touch { .. })) {
            *is_finger = true;
        } else if has(|event| matches!(event, Event::PointerMoved(_) | Event::PointerButton { .. }))
        {
            *is_finger = false;
        }
    });
    *is_finger
}

/// The components of a board that a finger works on.
#[derive(QueryData)]
#[query_data(mutable)]
struct Tapped {
    entity: Entity,
    placement: &'static Placement,
    places: &'static BoardPlaces,
    seating: &'static Seating,
    camera: &'static mut BoardCamera,
    cursor: &'static mut Cursor,
    magnifier: &'static mut Magnifier,
}

/// A finger cannot hover, so its first tap on a place only puts the cursor there, and its second is the click.
fn follow_finger(
    boards: Query<Tapped>,
    mut clicks: MessageWriter<Clicked>,
    egui: Res<Egui>,
    mut is_pinch: Local<bool>,
) {
    if egui.input(|input| input.pointer.primary_pressed()) {
        *is_pinch = false;
    }
    if egui.multi_touch().is_some() {
        // The first finger of a pinch may stay where it is, and is no tap for all that.
        *is_pinch = true;
    }
    for mut board in boards {
        let Some(response) = board.placement.response(&egui) else {
            continue;
        };
        let Some(finger) = pointer_on(&response) else {
            continue;
        };
        if !response.clicked() || *is_pinch {
            continue;
        }
        let tapped = board.places.spot_at(board.camera.to_board(finger));
        let is_second_tap = board.cursor.is_tapped && board.cursor.spot == tapped;
        board.cursor.lift();
        board.cursor.has_pointer_moved = true;
        let Some(spot) = tapped else {
            continue;
        };
        if is_second_tap {
            clicks.write(Clicked {
                board: board.entity,
                spot,
            });
            board.magnifier.zoom_out(&mut board.camera);
        } else {
            board.cursor.spot = tapped;
            board.cursor.is_tapped = true;
            if board.seating.acting.is_some() {
                board
                    .magnifier
                    .zoom_in(&mut board.camera, board.places.width(), finger);
            }
        }
    }
}

/// A click counts only if the button goes down and up on the same place. A double click counts once, even if its first
/// half has closed a menu or a dialog that lay over the board.
fn follow_pointer(
    boards: Query<(Entity, &Placement, &BoardPlaces, &BoardCamera, &mut Cursor)>,
    mut clicks: MessageWriter<Clicked>,
    egui: Res<Egui>,
    time: Res<Time<Real>>,
    mut last_click: Local<Option<Click>>,
) {
    let pointer = egui.input(|input| input.pointer.clone());
    let is_move = |event: &Event| matches!(event, Event::PointerMoved(_));
    let is_moving = egui.input(|input| input.events.iter().any(is_move));
    let mut clicked = None;
    for (board, placement, places, camera, mut shown) in boards {
        let Some(response) = placement.response(&egui) else {
            continue;
        };
        let spot_at = |point| places.spot_at(camera.to_board(point));
        let under = if response.dragged() {
            None
        } else {
            pointer_on(&response).and_then(spot_at)
        };
        let mut cursor = *shown;
        if pointer.delta() != Vec2::ZERO || pointer.any_pressed() {
            cursor.is_steered = false;
        }
        if is_moving || pointer.any_pressed() {
            cursor.has_pointer_moved = true;
        }
        if cursor.has_pointer_moved && !cursor.is_steered {
            cursor.spot = under;
            cursor.is_tapped = false;
        }
        if pointer.primary_pressed() {
            // A press that is released in the same frame has no origin any more.
            cursor.pressed = pointer.press_origin().map_or(under, spot_at);
        }
        if response.clicked()
            && under == cursor.pressed
            && let Some(spot) = under
        {
            clicked = Some(Clicked { board, spot });
        }
        shown.set_if_neq(cursor);
    }
    if pointer.primary_clicked()
        && let Some(point) = pointer.interact_pos()
    {
        let click = Click {
            time: time.elapsed(),
            point,
            spot: clicked.map(|clicked| clicked.spot),
        };
        if !last_click.is_some_and(|earlier| click.repeats(earlier)) {
            *last_click = Some(click);
            clicks.write_batch(clicked);
        }
    }
}

fn follow_keys(
    boards: Query<(
        Entity,
        &Mode,
        &Placement,
        &BoardPlaces,
        &mut BoardCamera,
        &mut Cursor,
    )>,
    mut clicks: MessageWriter<Clicked>,
    keys: Keys,
) {
    for (board, mode, placement, places, mut camera, mut cursor) in boards {
        if *mode != Mode::Live || !placement.takes_input() {
            continue;
        }
        for (key, direction) in ARROWS {
            if !keys.pressed(key) {
                continue;
            }
            let next = match cursor.spot {
                Some(from) => Some(places.neighbour(from, direction)),
                None => cursor
                    .home
                    .or_else(|| places.spot_at(camera.visible().center())),
            };
            if let Some(next) = next {
                cursor.steer_to(next, places, &mut camera);
            }
        }
        if let Some(spot) = cursor.spot
            && keys.pressed(Key::Enter)
        {
            clicks.write(Clicked { board, spot });
        }
    }
}

/// Where the pointer is on a board. A finger does not hover, and is known only while it presses.
pub(super) fn pointer_on(response: &Response) -> Option<Pos2> {
    response.hover_pos().or(response.interact_pointer_pos())
}
