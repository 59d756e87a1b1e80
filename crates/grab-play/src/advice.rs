//! Asks a robot about positions outside a live seat.

use grab_game::Game;
use grab_match::Retrace;

use crate::platform::{Answer, PlatformError, Robot};

/// Takes a robot through a record, and reports each of its turns: the index of the event, the position, and what the
/// robot answers now. The game follows the record whatever the robot chooses, and the robot starts afresh wherever it
/// did then.
///
/// # Errors
/// If the platform cannot run the robot.
pub async fn ask_again<G: Game>(
    mut retrace: Retrace<G>,
    mut robot: Box<dyn Robot<G>>,
    mut report: impl FnMut(usize, &G::View, Answer<G>),
) -> Result<(), PlatformError> {
    while retrace.reach_turn().is_some() {
        if retrace.take_restart() {
            robot.restart();
        }
        let game = retrace.game();
        let answer = robot.answer(game.view(), true).await?;
        if let Ok(chosen) = &answer.choice
            && let Some(rule) = retrace.refusal(chosen)
        {
            robot.tell_refusal(&rule);
        }
        report(game.record().events.len(), game.view(), answer);
        retrace.follow();
    }
    Ok(())
}
