//! The client's two states: which screen is shown, and which dialog lies over it.

use bevy::prelude::*;
use grab_play::GameKind;

use crate::frame::FrameStep;
use crate::ui::Egui;

pub(crate) fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .init_state::<Dialog>()
        .add_systems(Update, wake_for_transitions.after(FrameStep::Present));
}

/// What fills the window, and of which game.
#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Screen {
    /// A page of the home screen, with the game that is chosen there. The game in play waits beneath it.
    Home(GameKind, Page),
    /// The game in play.
    Playing(GameKind),
    /// A replay. The game in play waits beneath it.
    Replay(GameKind),
}

/// The pages of the home screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Page {
    /// The games and the main menu.
    Front,
    /// The levels.
    Campaign,
    /// The calendar of daily maps.
    Daily,
    /// The ways to play with other people.
    Friends,
    /// The installed robots.
    Robots,
}

impl Default for Screen {
    fn default() -> Self {
        Self::Playing(GameKind::default())
    }
}

impl Screen {
    /// The game that is shown.
    pub(crate) fn game(self) -> GameKind {
        match self {
            Self::Home(game, _) | Self::Playing(game) | Self::Replay(game) => game,
        }
    }

    /// Whether it is the game in play.
    pub(crate) fn is_playing(self) -> bool {
        matches!(self, Self::Playing(_))
    }

    /// Whether it is a page of the home screen.
    pub(crate) fn is_home(self) -> bool {
        matches!(self, Self::Home(..))
    }
}

/// The dialog that lies over the screen. Its form is a resource that exists while it is open.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Dialog {
    /// There is none.
    #[default]
    Closed,
    /// The board, the rules and the players of a new game.
    Options,
    /// The player's settings.
    Settings,
    /// Past games.
    History,
    /// Share codes.
    Share,
    /// Rules and keys.
    Help,
    /// Choosing a file to open.
    OpenFile,
    /// Choosing a file to save to.
    SaveFile,
    /// Choosing where a backup goes.
    Export,
    /// What comes before hosting a game.
    Host,
    /// The host's lobby.
    #[allow(dead_code, reason = "only the desktop uses it")]
    Lobby,
    /// Joining a game, and the wait for its start.
    Join,
}

/// A run condition: whether the screen shows this game: live, as a replay, or as the home screen's choice.
pub(crate) fn shows(game: GameKind) -> impl Fn(Res<State<Screen>>) -> bool + Clone {
    move |screen| screen.game() == game
}

/// A system that removes a dialog's form.
pub(crate) fn remove<R: Resource>(mut commands: Commands) {
    commands.remove_resource::<R>();
}

/// A state changes at the start of the next frame, so there has to be one.
fn wake_for_transitions(
    screen: Res<NextState<Screen>>,
    dialog: Res<NextState<Dialog>>,
    egui: Res<Egui>,
) {
    if !matches!(*screen, NextState::Unchanged) || !matches!(*dialog, NextState::Unchanged) {
        egui.request_repaint();
    }
}
