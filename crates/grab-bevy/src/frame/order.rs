//! The system sets of `Update`, in the order in which they run.

use bevy::prelude::*;

/// The three steps of a frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FrameStep {
    /// The pointer and the keys become messages.
    ReadInput,
    /// The game takes those messages, and robots move.
    Advance,
    /// The boards and the interface show the result. What a button asks for here is done in the next frame.
    Present,
}

/// The parts of [`FrameStep::ReadInput`]. A key belongs to the first one that takes it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ReadInput {
    /// Finds out whether a dialog or a field has the keyboard.
    Focus,
    /// Pans and zooms the board.
    Camera,
    /// Moves the board's cursor, and clicks.
    Cursor,
    /// Each game turns clicks and its own keys into moves.
    Game,
    /// The keys of the screen and of the menus.
    Shortcuts,
}

/// The parts of [`FrameStep::Advance`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Advance {
    /// What the player has asked for.
    Requests,
    /// Robots' moves, and the moves of a replay.
    Turns,
    /// What follows from them: hints, the end of the game, saving.
    Results,
}

/// The parts of [`FrameStep::Present`]. egui lays its panels out from the window's edges inward, in this order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Present {
    /// Each board's components take the present position, and animations move on.
    Positions,
    /// Each game reacts to the moves that were made, with sounds and new animations.
    Reactions,
    /// The bar at the top.
    TitleBar,
    /// The strips below it.
    Banners,
    /// A game may add a strip of its own.
    GameStrip,
    /// The bar at the bottom is laid out.
    StatusBar,
    /// Each game adds its buttons to that bar.
    GameButtons,
    /// That bar is finished, and the side panel is laid out.
    SidePanel,
    /// Each game fills the side panel.
    GamePanel,
    /// The board gets the room that is left.
    BoardArea,
    /// Dialogs, which may hold boards of their own.
    Dialogs,
    /// Each board's camera is fitted to the room that it was given.
    Cameras,
    /// Each game brings its entities up to date.
    Scenes,
    /// Drawings become meshes.
    Meshes,
    /// Each game paints the text on its boards.
    BoardText,
    /// Whatever lies over that: frames, toasts and notices.
    Overlays,
}

pub(super) fn plugin(app: &mut App) {
    use Present::*;

    let steps = (FrameStep::ReadInput, FrameStep::Advance, FrameStep::Present);
    let input = (
        ReadInput::Focus,
        ReadInput::Camera,
        ReadInput::Cursor,
        ReadInput::Game,
        ReadInput::Shortcuts,
    );
    let advance = (Advance::Requests, Advance::Turns, Advance::Results);
    let present = (
        Positions,
        Reactions,
        TitleBar,
        Banners,
        GameStrip,
        StatusBar,
        GameButtons,
        SidePanel,
        GamePanel,
        BoardArea,
        Dialogs,
        Cameras,
        Scenes,
        Meshes,
        BoardText,
        Overlays,
    );
    app.configure_sets(Update, steps.chain())
        .configure_sets(Update, input.chain().in_set(FrameStep::ReadInput))
        .configure_sets(Update, advance.chain().in_set(FrameStep::Advance))
        .configure_sets(Update, present.chain().in_set(FrameStep::Present));
}
