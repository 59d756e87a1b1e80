//! The match loop for games whose robots' notes and output are written down.

use grab_game::View;
use grab_host::files::notes;
use grab_match::{Brain, Incident, Match, Seated, Thoughts};
use grab_play::Playable;

/// Plays the moves of a game, but calls no `end` hook. Returns the text of its notes file.
///
/// `take_thoughts` fetches what a robot has shown since it was last asked.
pub(crate) fn play_moves<G: Playable, B: Brain<G>>(
    game: &mut Match<G>,
    robots: &mut [Seated<B>],
    take_thoughts: impl Fn(&mut B) -> Thoughts,
    mut report: impl FnMut(&Incident<G::Move>),
) -> String {
    let mut text = String::new();
    while let Some(seat) = game.view().turn() {
        let round = game.view().round();
        let robot = &mut robots[seat.index()];
        let incident = robot.take_turn(game);
        let thoughts = take_thoughts(&mut robot.brain);
        let fault = incident.as_ref().map(|incident| &incident.fault);
        text += &notes::line(game.moves(), round, seat, &thoughts, fault);
        if let Some(incident) = incident {
            report(&incident);
        }
    }
    text
}
