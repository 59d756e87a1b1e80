//! The player's costliest moves, and the better ones.

use grab_game::{Control, Game, PlayerId, View};
use grab_match::Event;

use crate::advice::{AdviceError, Adviser};
use crate::details::{GameDetails, Regret};
use crate::platform::Robots;
use crate::progress::Progress;
use crate::timeline::Timeline;

/// How many moves are listed.
const LISTED: usize = 5;
/// A move that costs less than this is as good as the adviser's.
const NEGLIGIBLE: f64 = 1.0;

/// A move that cost something.
pub struct Mistake<G: Game> {
    /// The position in which it was played.
    pub position: usize,
    /// The move.
    pub played: G::Move,
    /// What the adviser would have played.
    pub better: G::Move,
    /// The round, the cost and both moves, in a few lines.
    pub story: String,
    cost: f64,
}

/// The costliest moves that a person made in a seat, the worst first.
///
/// # Errors
/// If the game's adviser is missing or fails.
pub async fn find_mistakes<G: GameDetails>(
    timeline: &Timeline<G>,
    seat: PlayerId,
    regret: Regret<G>,
    robots: &dyn Robots<G>,
    progress: &Progress,
) -> Result<Vec<Mistake<G>>, AdviceError> {
    let mut adviser = Adviser::new(robots, seat)?;
    let mut game = timeline.at(0);
    let mut mistakes = Vec::new();
    let mut control = timeline.record().seats[seat.index()].control;
    for (position, event) in timeline.record().events.iter().enumerate() {
        progress.set(position, timeline.end());
        let view = game.view();
        match event {
            Event::HandOver(handed, successor) if *handed == seat => control = successor.control,
            Event::Move(played) if control == Control::Human && view.turn() == Some(seat) => {
                let better = adviser.advise(view).await?;
                let cost = regret(view, played, &better);
                if cost >= NEGLIGIBLE {
                    let story = format!(
                        "Round {}, cost {cost:.0}\nYou: {}\nBetter: {}",
                        view.round(),
                        G::describe(view, played),
                        G::describe(view, &better)
                    );
                    mistakes.push(Mistake {
                        position,
                        played: played.clone(),
                        better,
                        story,
                        cost,
                    });
                }
            }
            _ => {}
        }
        timeline.advance(&mut game, position);
    }
    mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    mistakes.truncate(LISTED);
    Ok(mistakes)
}
