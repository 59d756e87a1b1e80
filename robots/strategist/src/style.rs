//! Two quick ways to play a seat while looking ahead.

use grab_robot_api::prelude::*;

/// What each blow left over after a conquest adds to an attack's score, beside the capacity won.
const FOR_MOMENTUM: f64 = 0.2;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Style {
    /// Basic Robot's, which attacks only with a wide margin.
    Careful,
    /// Takes a country whenever it can, and otherwise gathers as Basic Robot does.
    Bold,
}

impl Style {
    /// The move of the seat on turn.
    pub(crate) fn plan(
        self,
        view: &GameView,
        basic: &mut BasicPolicy,
        bold: &mut BoldAttacks,
    ) -> Move {
        if self == Style::Bold
            && let Some(attack) = bold.best(view)
        {
            return attack;
        }
        basic.plan(view)
    }
}

/// Finds bold attacks. It keeps its table only to save allocating one for each move.
#[derive(Default)]
pub(crate) struct BoldAttacks {
    /// For each country, the defenders that the seat on turn could kill there.
    blows: Vec<f64>,
}

impl BoldAttacks {
    /// The best click that takes a country, if there is one.
    fn best(&mut self, view: &GameView) -> Option<Move> {
        self.blows.clear();
        self.blows.resize(view.map().country_count(), 0.0);
        for source in view.my_border() {
            let blow = (view.armies(source) - 1.0).max(0.0) * view.rules().attack;
            for &target in view.neighbours(source) {
                self.blows[target] += blow;
            }
        }
        let mut best = None;
        let mut top = 0.0;
        for rival in view.players().filter(|&rival| rival != view.me()) {
            for target in view.border_of(rival) {
                let left_over = self.blows[target] - view.armies(target);
                let score = view.capacity(target) + FOR_MOMENTUM * left_over;
                if left_over > 0.0 && score > top {
                    best = Some(target);
                    top = score;
                }
            }
        }
        view.click(best?).ok()
    }
}
