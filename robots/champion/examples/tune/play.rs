//! The games that are learned from, and those that show the progress.

use champion::candidates::{Candidate, MoveChoice};
use champion::model::Model;
use champion::network::CONTEXT;
use champion::outlook::{OUTLOOK, lead};
use champion::survey::Survey;
use grab_core::Control;
use grab_robot_api::prelude::*;

/// A practice game is cut off after this many rounds.
const PRACTICE_ROUNDS: u32 = 250;
/// How many seats a practice game has; each entry is as likely.
const SEATS: [usize; 8] = [2, 2, 3, 4, 4, 4, 4, 6];
const RANDOM_OPTIONS_SHARE: f64 = 0.4;
const BASIC_SEATS_SHARE: f64 = 0.15;
/// A move less likely than this teaches too little to be worth the time.
const NEGLIGIBLE: f32 = 0.003;
const EXAM_GAMES: u64 = 40;
const EXAM_ROUNDS: u32 = 1000;

/// One turn of one seat.
pub(crate) struct Decision {
    pub(crate) context: [f32; CONTEXT],
    pub(crate) outlook: [f32; OUTLOOK],
    pub(crate) lead: f32,
    /// The likely moves and the one played, each with its probability.
    pub(crate) moves: Vec<(Candidate, f32)>,
    /// `None` for a pass.
    pub(crate) played: Option<MoveChoice>,
    /// Whether the seat has won or is out, so that nothing more can change for it.
    pub(crate) is_final: bool,
}

impl Decision {
    fn at(view: &GameView, survey: &Survey, seat: PlayerId) -> Decision {
        Decision {
            context: survey.context(view),
            outlook: survey.outlook(view),
            lead: lead(view, seat),
            moves: Vec::new(),
            played: None,
            is_final: view.is_over() || view.is_out(seat),
        }
    }

    /// Draws a move, each with a probability that grows exponentially with its score.
    fn draw(&mut self, model: &Model, view: &GameView, survey: &mut Survey, rng: &mut Rng) -> Move {
        let mut moves = Vec::with_capacity(64);
        model.consider(view, survey, &self.context, |&candidate, score| {
            moves.push((candidate, score))
        });
        let top = moves.iter().map(|&(_, score)| score).fold(0.0, f32::max);
        for (_, score) in &mut moves {
            *score = (*score - top).exp();
        }
        let total = (-top).exp() + moves.iter().map(|&(_, odds)| odds).sum::<f32>();
        let mut lot = rng.unit() as f32;
        for (candidate, odds) in moves {
            let probability = odds / total;
            let was_open = lot >= 0.0;
            lot -= probability;
            let is_drawn = was_open && lot < 0.0;
            if is_drawn {
                self.played = Some(candidate.choice);
            }
            if is_drawn || probability > NEGLIGIBLE {
                self.moves.push((candidate, probability));
            }
        }
        self.played
            .map_or(Move::Pass, |choice| choice.to_move(view))
    }
}

fn start(options: &GrabOptions, seats: usize, seed: Seed) -> Grab {
    Grab::new(options, &vec![Control::Robot; seats], seed).expect("the options suit the seats")
}

/// Plays a game, and returns each learning seat's decisions. The last of them only says how the seat ended up.
pub(crate) fn practise(model: &Model, seed: Seed, rng: &mut Rng) -> Vec<Vec<Decision>> {
    let mut options = GrabOptions::default();
    let seats = SEATS[rng.below(SEATS.len())];
    if rng.chance(RANDOM_OPTIONS_SHARE) {
        options.randomize(seats, rng);
    }
    let mut game = start(&options, seats, seed);
    let mut survey = Survey::new(game.view().map());
    let mut basics = Vec::from_iter(
        (0..seats).map(|_| rng.chance(BASIC_SEATS_SHARE).then(BasicPolicy::default)),
    );
    let mut records = Vec::from_iter((0..seats).map(|_| Vec::<Decision>::new()));
    let is_open = |record: &[Decision]| record.last().is_some_and(|last| !last.is_final);
    while let Some(seat) = game.view().turn()
        && game.view().round() <= PRACTICE_ROUNDS
    {
        let view = game.view();
        let record = &mut records[seat.index()];
        let chosen = match &mut basics[seat.index()] {
            Some(basic) => basic.plan(view),
            None if record.is_empty() || is_open(record) => record
                .push_mut(Decision::at(view, &survey, seat))
                .draw(model, view, &mut survey, rng),
            None => Move::Pass,
        };
        game.play(&chosen).expect("only legal moves are chosen");
    }
    for (seat, record) in game.view().players().zip(&mut records) {
        if game.view().is_over() && is_open(record) {
            record.push(Decision::at(game.view(), &survey, seat));
        }
    }
    records
}

/// The percentage of games that instinct alone wins against three Basic Robots, and their mean length.
pub(crate) fn examine(model: &Model, seed: Seed) -> (f64, f64) {
    let mut options = GrabOptions::default();
    let mut wins = 0;
    let mut rounds = 0;
    options.round_limit = EXAM_ROUNDS;
    for number in 0..EXAM_GAMES {
        let mut game = start(&options, 4, seed.derive(number));
        let me = PlayerId(number as u8 % 4);
        let mut survey = Survey::new(game.view().map());
        let mut basics = [BasicPolicy::default(); 4];
        while let Some(seat) = game.view().turn() {
            let view = game.view();
            let chosen = if seat == me {
                model.best_move(view, &mut survey, |_| 0.0)
            } else {
                basics[seat.index()].plan(view)
            };
            game.play(&chosen).expect("only legal moves are chosen");
        }
        if game.view().land_share(me) == 1.0 {
            wins += 1;
        }
        rounds += game.view().round();
    }
    (
        100.0 * f64::from(wins) / EXAM_GAMES as f64,
        f64::from(rounds) / EXAM_GAMES as f64,
    )
}
