//! Champion without its search, which is weaker and some hundred times faster.

use champion::model::TRAINED;
use champion::survey::Survey;
use grab_core::{BasicPolicy, GameView, Move};
use grab_robot_api::Robot;

/// With more of the land than this, instinct leaves the ending to Basic Robot, as Champion does when it stalls.
const ENDING_SHARE: f64 = 0.8;

#[derive(Default)]
pub(crate) struct Instinct {
    survey: Option<Survey>,
    ending: BasicPolicy,
}

impl Robot for Instinct {
    fn plan_move(&mut self, view: &GameView) -> Move {
        if view.land_share(view.me()) > ENDING_SHARE {
            return self.ending.plan(view);
        }
        let survey = self.survey.get_or_insert_with(|| Survey::new(view.map()));
        TRAINED.best_move(view, survey, |_| 0.0)
    }
}
