//! The resources that hold the game in play, and the copy of it on its board.

use bevy::prelude::*;
use grab_game::View;
use grab_play::challenge::Challenge;
use grab_play::session::Session;
use grab_play::{GameDetails, GameKind};

use crate::board::{ClientGame, Jumped, MoveMade, Position, Seating, Signs};
use crate::feedback::Sound;
use crate::frame::Present;
use crate::storage::UserSettings;

pub(super) fn plugin<G: ClientGame>(app: &mut App) {
    app.add_systems(
        Update,
        (
            show_position::<G>,
            (chime_for_next_person::<G>, show_seating::<G>).chain(),
            update_in_play::<G>,
        )
            .in_set(Present::Positions)
            .run_if(resource_exists::<Live<G>>),
    );
}

/// The game in play. There is always exactly one, of one of the games, and a replay may lie over it.
///
/// What lasts only as long as this game, such as a hint that is being worked out, is a component of its board.
#[derive(Resource, Deref, DerefMut)]
pub(crate) struct Live<G: GameDetails> {
    /// The game.
    #[deref]
    pub session: Session<G>,
    /// The board that shows it.
    pub board: Entity,
}

/// What systems that serve every game at once need to know of it.
#[derive(Resource, Clone, PartialEq)]
pub(crate) struct InPlay {
    /// Which game it is.
    pub game: GameKind,
    /// Whether people at other machines would be left waiting if it gave way to another.
    pub has_company: bool,
    /// The round, while there is a game to go on with: one that the player has asked for, and that is not over.
    pub round: Option<u32>,
    /// The level or the daily map that it is.
    pub challenge: Option<Challenge>,
}

impl InPlay {
    /// How a session stands.
    pub(crate) fn of<G: ClientGame>(session: &Session<G>) -> Self {
        let is_running = !session.is_spare && !session.is_over();
        Self {
            game: G::KIND,
            has_company: session.source().is_shared() && !session.is_over(),
            round: is_running.then(|| session.view().round()),
            challenge: session.attempt.challenge.clone(),
        }
    }
}

fn show_position<G: ClientGame>(
    live: Res<Live<G>>,
    mut moves: MessageReader<MoveMade<G>>,
    mut jumps: MessageReader<Jumped>,
    mut boards: Query<(&mut Position<G>, &mut Signs<G>)>,
) -> Result {
    let (mut position, mut signs) = boards.get_mut(live.board)?;
    let moves = moves.read().filter(|made| made.board == live.board).count();
    let jumps = jumps
        .read()
        .filter(|jumped| jumped.board == live.board)
        .count();
    if moves + jumps > 0 {
        position.view = live.view().clone();
    }
    let refused = live.faults.last().and_then(|fault| fault.refused.as_ref());
    Signs::update(&mut signs, live.hint(), refused, live.marks());
    Ok(())
}

/// Chimes when it is another person's turn at this screen than the board still shows.
fn chime_for_next_person<G: ClientGame>(
    live: Res<Live<G>>,
    boards: Query<Ref<Seating>>,
    mut sounds: MessageWriter<Sound>,
) -> Result {
    let shown = boards.get(live.board)?;
    if !shown.is_added() && live.acting().is_some() && live.me() != shown.me {
        sounds.write(Sound::Chime);
    }
    Ok(())
}

fn show_seating<G: ClientGame>(
    live: Res<Live<G>>,
    settings: Res<UserSettings>,
    mut boards: Query<&mut Seating>,
) -> Result {
    let mut seating = boards.get_mut(live.board)?;
    seating.set_if_neq(Seating {
        players: live.players().to_vec(),
        acting: live.acting(),
        me: live.me(),
        is_hurried: live.pace.is_hurried(settings.round_time()),
    });
    Ok(())
}

fn update_in_play<G: ClientGame>(live: Res<Live<G>>, mut in_play: ResMut<InPlay>) {
    in_play.set_if_neq(InPlay::of(&live));
}
