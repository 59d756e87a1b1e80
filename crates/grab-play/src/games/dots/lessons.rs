//! The lessons of Dots: small tasks that the player can solve whatever the rival does.

use std::sync::LazyLock;

use dots_core::{Board, Dots, DotsOptions, DotsSetup, DotsView, Move, Opening, Point, Rules, Side};
use grab_game::{Outcome, View};
use serde::Deserialize;

use crate::campaign::{Heading, Level};
use crate::exercise::{Exercise, Standing};

const PLAYER: Side = Side::First;
/// It runs from every threat, and so shows each idea to its end.
const RIVAL: &str = "Pupil";

pub(super) static LEVELS: LazyLock<Vec<Level<Dots>>> = LazyLock::new(|| {
    let lessons: Vec<Lesson> =
        ron::from_str(include_str!("lessons.ron")).expect("lessons.ron is well formed");
    lessons.into_iter().map(Lesson::into_level).collect()
});

/// An entry of `lessons.ron`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Lesson {
    id: String,
    name: String,
    idea: String,
    rules: Rules,
    /// The live dots, as [`Board::from_picture`] reads them.
    picture: String,
    /// The rival's turn before the player's first, which can leave a base on the page.
    #[serde(default)]
    prelude: Vec<Point>,
    goal: Goal,
    /// The last round in which the goal counts.
    rounds: u32,
    /// The points that the solution needs, besides those that capture.
    keys: Vec<Point>,
    #[serde(default)]
    shows_solution: bool,
    task: String,
    /// What takes the task's place after the player's first dot, if anything does.
    #[serde(default)]
    then: String,
    solved: String,
    failed: String,
}

#[derive(Clone, Copy, Deserialize)]
enum Goal {
    /// To capture so many dots.
    Capture(u32),
    /// To end the game as its winner.
    Win,
}

impl Lesson {
    fn board(&self) -> Board {
        Board::from_picture(self.rules, &self.picture).expect("a lesson's picture is a board")
    }

    fn into_level(self) -> Level<Dots> {
        let board = self.board();
        let mut options = DotsOptions::new(self.rules).with_size(board.width(), board.height());
        options.start = Opening::Empty;
        let heading = Heading {
            id: self.id.clone(),
            name: self.name.clone(),
            idea: self.idea.clone(),
        };
        Level::of_exercise(heading, options, RIVAL, self.rounds, self)
    }

    /// Whether the player can reach the goal from here by the key points, against every defence.
    fn is_won(&self, view: &DotsView) -> bool {
        match self.standing(view) {
            Standing::Solved => true,
            Standing::Failed => false,
            Standing::Open if view.side() == PLAYER => self.sure_move(view).is_some(),
            Standing::Open => {
                // The likeliest defences come first, which ends a hopeless search sooner.
                let escapes = view.board().threats(PLAYER).map(|(point, _)| point);
                let dots = escapes.chain(view.board().free_points());
                let defences = dots.map(Move::Place).chain([Move::Ground]);
                defences
                    .filter_map(|defence| view.after(defence).ok())
                    .all(|next| self.is_won(&next))
            }
        }
    }
}

impl Exercise<Dots> for Lesson {
    fn setup(&self) -> DotsSetup {
        let board = self.board();
        let mut setup = DotsSetup::default();
        setup.first = board.live_dots(Side::First).collect();
        setup.second = board.live_dots(Side::Second).collect();
        if !self.prelude.is_empty() {
            setup.turns = vec![PLAYER.opponent()];
        }
        setup
    }

    fn prelude(&self) -> Vec<Move> {
        self.prelude.iter().copied().map(Move::Place).collect()
    }

    fn standing(&self, view: &DotsView) -> Standing {
        let has_won = view.outcome().and_then(Outcome::winner) == Some(PLAYER.into());
        match self.goal {
            _ if has_won => Standing::Solved,
            _ if view.outcome().is_some() || view.round() > self.rounds => Standing::Failed,
            Goal::Capture(dots) if view.board().captures(PLAYER) >= dots => Standing::Solved,
            Goal::Capture(_) | Goal::Win => Standing::Open,
        }
    }

    fn words(&self, view: &DotsView) -> &str {
        let has_begun = view.dots_placed() as usize > self.prelude.len();
        match (view.outcome(), self.standing(view)) {
            (Some(_), Standing::Solved) => &self.solved,
            (Some(_), _) => &self.failed,
            (None, _) if has_begun && !self.then.is_empty() => &self.then,
            (None, _) => &self.task,
        }
    }

    fn sure_move(&self, view: &DotsView) -> Option<Move> {
        if self.standing(view) != Standing::Open {
            return None;
        }
        let captures = view.board().threats(PLAYER).map(|(point, _)| point);
        let dots = captures.chain(self.keys.iter().copied()).map(Move::Place);
        let mut candidates = [Move::Ground].into_iter().chain(dots);
        candidates.find(|&chosen| view.after(chosen).is_ok_and(|next| self.is_won(&next)))
    }

    fn shows_solution(&self) -> bool {
        self.shows_solution
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The most characters that the coach's banner holds.
    const BANNER: usize = 170;

    /// A lesson's task, and the position in which the player meets it.
    fn open(id: &str) -> (&'static dyn Exercise<Dots>, DotsView) {
        let level = LEVELS.iter().find(|level| level.id == id).unwrap();
        let view = level.start(level.plan()).unwrap().view().clone();
        (level.exercise.as_deref().unwrap(), view)
    }

    /// Follows the hints against every move that the rival has, and returns the position after the longest resistance.
    fn prove(exercise: &dyn Exercise<Dots>, view: &DotsView) -> DotsView {
        match exercise.standing(view) {
            Standing::Solved => return view.clone(),
            Standing::Failed => panic!("the hints lead to {view:?}"),
            Standing::Open => {}
        }
        let moves = if view.side() == PLAYER {
            Vec::from_iter(exercise.sure_move(view))
        } else {
            let dots = view.board().free_points().map(Move::Place);
            dots.chain([Move::Ground]).collect()
        };
        let positions = moves.into_iter().filter_map(|next| view.after(next).ok());
        let ends = positions.map(|next| prove(exercise, &next));
        ends.max_by_key(|end| (end.dots_placed(), end.board().captures(PLAYER)))
            .unwrap_or_else(|| panic!("there is no hint in {view:?}"))
    }

    /// Proves a lesson, and returns its longest solution's end.
    fn solve(id: &str) -> DotsView {
        let (exercise, view) = open(id);
        assert_eq!(view.turn(), Some(PLAYER.into()));
        assert_eq!(exercise.standing(&view), Standing::Open);
        prove(exercise, &view)
    }

    /// The position after some dots in a lesson, in which no hint may promise a solution any more.
    fn spoil(id: &str, dots: &[(u8, u8)]) -> DotsView {
        let (exercise, mut view) = open(id);
        for &dot in dots {
            view.play(Move::Place(dot.into())).unwrap();
        }
        assert_ne!(exercise.standing(&view), Standing::Solved);
        assert_eq!(exercise.sure_move(&view), None);
        view
    }

    #[test]
    fn a_capture_takes_one_dot() {
        let end = solve("capture");
        assert_eq!((end.dots_placed(), end.scores()), (1, [1, 0]));
        spoil("capture", &[(5, 2), (5, 3)]);
    }

    #[test]
    fn extra_dots_make_three_captures_in_one_turn_but_only_in_order() {
        let end = solve("extra-dot");
        assert_eq!((end.dots_placed(), end.round()), (3, 1));
        assert_eq!(end.board().captures(PLAYER), 3);
        spoil("extra-dot", &[(4, 3), (3, 2)]);
    }

    #[test]
    fn one_house_can_be_entered_and_the_other_costs_the_dot() {
        let (_, start) = open("house");
        for x in [2, 7] {
            assert!(start.board().is_in_house(Side::Second, Point::new(x, 3)));
        }
        let end = solve("house");
        assert_eq!(end.board().live_dot(Point::new(7, 3)), Some(PLAYER));
        let trapped = spoil("house", &[(2, 3), (4, 3), (0, 0)]);
        assert_eq!(trapped.scores(), [0, 1]);
    }

    #[test]
    fn a_double_threat_wins_a_dot_where_a_single_one_does_not() {
        let (exercise, start) = open("double-threat");
        let forked = start.after(exercise.sure_move(&start).unwrap()).unwrap();
        assert_eq!(forked.board().threats(PLAYER).count(), 2);
        assert_eq!(solve("double-threat").dots_placed(), 3);
        spoil("double-threat", &[(3, 4), (4, 3)]);
    }

    #[test]
    fn the_ladder_catches_five_dots_if_red_runs_to_its_end() {
        let end = solve("ladder");
        assert_eq!((end.round(), end.board().captures(PLAYER)), (5, 5));
        spoil("ladder", &[(3, 3), (4, 2)]);
    }

    #[test]
    fn a_recapture_frees_the_captured_dot() {
        let (_, start) = open("taking-back");
        assert_eq!(start.scores(), [0, 1]);
        let end = solve("taking-back");
        assert_eq!(end.scores(), [8, 0]);
        assert_eq!(end.board().live_dot(Point::new(4, 3)), None);
    }

    #[test]
    fn the_dot_by_the_edge_is_caught_only_from_the_edge() {
        assert_eq!(
            solve("edge").board().live_dot(Point::new(4, 0)),
            Some(PLAYER)
        );
        spoil("edge", &[(4, 2), (4, 0)]);
        let walled_on_the_edge = spoil("edge", &[(8, 5), (4, 0)]);
        assert_eq!(walled_on_the_edge.scores(), [0, 0]);
    }

    #[test]
    fn grounding_wins_once_the_base_is_tied_and_loses_before() {
        let end = solve("grounding");
        assert_eq!((end.grounder(), end.scores()), (Some(PLAYER), [2, 0]));

        let (exercise, mut view) = open("grounding");
        for chosen in [
            Point::new(5, 2).into(),
            Point::new(8, 6).into(),
            Move::Ground,
        ] {
            view.play(chosen).unwrap();
        }
        assert_eq!(exercise.standing(&view), Standing::Failed);
    }

    #[test]
    fn there_are_eight_lessons_whose_words_fit_the_banner() {
        let lessons: Vec<Lesson> = ron::from_str(include_str!("lessons.ron")).unwrap();
        assert_eq!(lessons.len(), 8);
        for lesson in lessons {
            for text in [lesson.task, lesson.then, lesson.solved, lesson.failed] {
                assert!(text.chars().count() <= BANNER, "{text}");
            }
        }
    }
}
