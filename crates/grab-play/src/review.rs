//! A player's costliest moves, and the better ones.

use grab_game::{Control, Game, PlayerId, Spot, View};
use grab_match::{Event, Record};

use crate::advice::{AdviceError, Adviser};
use crate::choice::{BetterLine, Choice};
use crate::details::{GameDetails, Regret};
use crate::platform::Robots;
use crate::progress::Progress;
use crate::stand_ins::last_person;
use crate::timeline::Timeline;
use crate::words::counted;

/// How many mistakes are listed.
const LISTED: usize = 5;
/// A move that costs less than this is as good as the adviser's.
const NEGLIGIBLE: f64 = 1.0;

/// A move that cost something. It stands for all those like it.
pub struct Mistake<G: Game> {
    /// The position in which it was played.
    pub position: usize,
    /// The move.
    pub played: G::Move,
    /// What the adviser would have played.
    pub better: G::Move,
    /// What that leads to.
    pub line: BetterLine<G>,
    /// The round, and how often the same happened besides.
    pub title: String,
    /// What it lost, in a few sentences.
    pub loss: String,
    /// The better move, as a sentence.
    pub advice: String,
}

/// A move that cost something, before it is known whether it will be listed.
struct Slip<G: Game> {
    position: usize,
    played: G::Move,
    better: G::Move,
    /// Where on the board the two moves are, if anywhere.
    played_at: Option<Spot>,
    better_at: Option<Spot>,
    line: BetterLine<G>,
    cost: f64,
}

impl<G: Game> Slip<G> {
    /// Whether both do the same wrong thing, or overlook the same chance or danger, by whatever move it is met.
    fn is_like(&self, other: &Self) -> bool {
        let is_shared = |place| other.line.at_stake.contains(place);
        self.played_at == other.played_at
            || self.better_at == other.better_at
            || self.line.at_stake.iter().any(is_shared)
    }
}

/// The seats of a game whose moves can be reviewed.
pub fn seats<G: GameDetails>(record: &Record<G>) -> Vec<PlayerId> {
    PlayerId::all(record.seats.len())
        .filter(|&seat| G::REGRET.is_some() && (G::REVIEWS_ROBOTS || had_person(record, seat)))
        .collect()
}

fn had_person<G: Game>(record: &Record<G>, seat: PlayerId) -> bool {
    last_person(record, seat).is_some()
}

/// The costliest mistakes of a seat, the worst first. If a person has had the seat, only their own moves count.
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
    let mut slips = Vec::new();
    let mut control = timeline.record().seats[seat.index()].control;
    let is_robots_seat = !had_person(timeline.record(), seat);
    for (position, event) in timeline.record().events.iter().enumerate() {
        progress.set(position, timeline.end());
        let view = game.view();
        let counts = view.turn() == Some(seat) && (is_robots_seat || control == Control::Human);
        match event {
            Event::HandOver(handed, successor) if *handed == seat => control = successor.control,
            Event::Move(played) if counts => {
                let better = adviser.advise(view).await?;
                let cost = regret(view, played, &better);
                if cost >= NEGLIGIBLE {
                    slips.push(Slip {
                        position,
                        played_at: G::places(view, played).first().copied(),
                        better_at: G::places(view, &better).first().copied(),
                        line: G::better_line(view, played, &better),
                        played: played.clone(),
                        better,
                        cost,
                    });
                }
            }
            _ => {}
        }
        timeline.advance(&mut game, position);
    }
    let listed = worst_of_each_kind(slips).into_iter().take(LISTED);
    Ok(listed
        .map(|(slip, repeats)| put_into_words(timeline, seat, slip, repeats))
        .collect())
}

/// The slips that are like no worse one, the worst first, each with the number of lesser ones like it.
fn worst_of_each_kind<G: Game>(mut slips: Vec<Slip<G>>) -> Vec<(Slip<G>, usize)> {
    slips.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    let mut kinds: Vec<(Slip<G>, usize)> = Vec::new();
    for slip in slips {
        match kinds.iter_mut().find(|(worst, _)| worst.is_like(&slip)) {
            Some((_, repeats)) => *repeats += 1,
            None => kinds.push((slip, 0)),
        }
    }
    kinds
}

fn put_into_words<G: GameDetails>(
    timeline: &Timeline<G>,
    seat: PlayerId,
    slip: Slip<G>,
    repeats: usize,
) -> Mistake<G> {
    let mut game = timeline.at(slip.position);
    let view = game.view().clone();
    for position in slip.position..timeline.end() {
        timeline.advance(&mut game, position);
        if game.view().turn() == Some(seat) || !G::is_playing(game.view(), seat) {
            break;
        }
    }
    let mut title = format!("Round {}", view.round());
    if repeats > 0 {
        title = format!("{title}, and {} like it", counted(repeats, "move", "moves"));
    }
    let choice = Choice {
        view: &view,
        played: &slip.played,
        better: &slip.better,
        next_turn: game.view(),
        cost: slip.cost,
    };
    let loss = G::tell_loss(&choice);
    let advice = G::tell_better(&choice);
    Mistake {
        position: slip.position,
        line: slip.line,
        title,
        loss,
        advice,
        played: slip.played,
        better: slip.better,
    }
}

#[cfg(test)]
mod tests {
    use grab_core::{Grab, Move};

    use super::*;

    #[test]
    fn a_mistake_that_is_made_again_is_listed_once_at_its_worst() {
        let slip = |position, played: Option<u16>, better, cost| Slip::<Grab> {
            position,
            played: Move::Pass,
            better: Move::Pass,
            played_at: played.map(|id| Spot(id, 0)),
            better_at: Some(Spot(better, 0)),
            line: BetterLine::default(),
            cost,
        };
        let kinds = worst_of_each_kind(vec![
            // Three passes.
            slip(0, None, 1, 5.0),
            slip(1, None, 2, 9.0),
            slip(2, None, 3, 7.0),
            // One chance that is overlooked twice.
            slip(3, Some(4), 6, 2.0),
            slip(4, Some(5), 6, 3.0),
            // One of its own.
            slip(5, Some(7), 8, 4.0),
        ]);
        let listed = Vec::from_iter(
            kinds
                .iter()
                .map(|(slip, repeats)| (slip.position, *repeats)),
        );
        assert_eq!(listed, [(1, 2), (5, 0), (4, 1)]);
    }

    #[test]
    fn one_danger_is_listed_once_though_the_adviser_meets_it_in_four_ways() {
        let slip = |position: u16, at_stake: &[u16]| Slip::<Grab> {
            position: position.into(),
            played: Move::Pass,
            better: Move::Pass,
            played_at: Some(Spot(position, 0)),
            better_at: Some(Spot(position, 1)),
            line: BetterLine {
                at_stake: at_stake.iter().map(|&x| Spot(x, 2)).collect(),
                ..BetterLine::default()
            },
            cost: at_stake.len() as f64,
        };
        let kinds = worst_of_each_kind(vec![
            slip(0, &[1]),
            slip(1, &[1, 2]),
            slip(2, &[1, 2, 3]),
            slip(3, &[3]),
            slip(4, &[9]),
        ]);
        let listed = Vec::from_iter(
            kinds
                .iter()
                .map(|(slip, repeats)| (slip.position, *repeats)),
        );
        assert_eq!(listed, [(2, 3), (4, 0)]);
    }
}
