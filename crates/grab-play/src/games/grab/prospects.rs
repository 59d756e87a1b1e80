//! What a player can win, and what they can lose, before their next turn is over.

use std::collections::BTreeMap;

use grab_core::{CountryId, GameView, Move, PlayerId, Sandbox};

/// A player's wins and dangers, found by the real rules with everyone passing until then. So the growth that comes
/// before a rival's turn is counted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prospects {
    /// The countries that a click would take on the player's turn, by ascending id.
    pub wins: Vec<CountryId>,
    /// The player's countries that can be taken, each with the first rival to move who can do it.
    pub dangers: BTreeMap<CountryId, PlayerId>,
}

impl Prospects {
    /// A player's prospects. If the player is on turn, the dangers are those after a pass.
    pub fn of(view: &GameView, player: PlayerId) -> Self {
        let mut prospects = Self::default();
        if view.is_over() || view.is_out(player) {
            return prospects;
        }
        let border = Vec::from_iter(view.border_of(player));
        let mut sandbox = Sandbox::new(view);
        for _ in view.players().filter(|&seat| !view.is_out(seat)) {
            while sandbox.is_out(sandbox.me()) && sandbox.play(&Move::Pass).is_ok() {}
            let mover = sandbox.me();
            let falls = |&country: &CountryId| {
                sandbox
                    .click(country)
                    .is_ok_and(|attack| sandbox.wins(&attack))
            };
            if mover == player {
                prospects.wins = sandbox.my_targets().filter(falls).collect();
                if view.me() != player {
                    break;
                }
            } else {
                for country in border.iter().copied().filter(falls) {
                    prospects.dangers.entry(country).or_insert(mover);
                }
            }
            if sandbox.play(&Move::Pass).is_err() {
                break;
            }
        }
        prospects
    }

    /// The prospects of the seat on turn once it has made a move, if that is legal.
    pub fn after(view: &GameView, chosen: &Move) -> Option<Self> {
        Some(Self::of(&view.try_move(chosen).ok()?, view.me()))
    }

    /// Whether a click would take a country.
    pub fn is_win(&self, country: CountryId) -> bool {
        self.wins.binary_search(&country).is_ok()
    }

    /// Whether a country can be taken from the player.
    pub(crate) fn is_in_danger(&self, country: CountryId) -> bool {
        self.dangers.contains_key(&country)
    }
}

#[cfg(test)]
mod tests {
    use grab_core::{BasicPolicy, Game, Grab, Scenario};

    use super::*;

    #[test]
    fn a_danger_counts_the_growth_before_the_rivals_turn() {
        // The rival strikes with 4 against 4.2 now, but with 4.5 against 4.45 once both have grown.
        let view = Scenario::new(2)
            .country(5, 0, 4.2)
            .country(20, 1, 9.0)
            .borders([(0, 1)])
            .view()
            .unwrap();
        let prospects = Prospects::of(&view, PlayerId(0));
        assert_eq!(prospects.dangers, [(CountryId(0), PlayerId(1))].into());
        assert_eq!(prospects.wins, []);
    }

    #[test]
    fn the_wins_and_dangers_are_exactly_the_attacks_that_then_succeed() {
        let mut game = Grab::example(3);
        let mut policies = [BasicPolicy::default(); 4];
        let mut marked = [0, 0];
        for turn in 0..200 {
            if turn == 100 {
                game.resign(PlayerId(2));
            }
            let view = game.snapshot();
            let me = view.me();
            let mut expected = Prospects::default();
            let mut later = view.clone();
            loop {
                for target in later.my_targets() {
                    let after = later.try_move(&later.click(target).unwrap()).unwrap();
                    if after.owner(target) != Some(later.me()) {
                        continue;
                    }
                    if later.me() == me {
                        expected.wins.push(target);
                    } else if view.is_mine(target) {
                        expected.dangers.entry(target).or_insert(later.me());
                    }
                }
                later = later.try_move(&Move::Pass).unwrap();
                if later.me() == me {
                    break;
                }
            }
            assert_eq!(Prospects::of(&view, me), expected, "turn {turn}");
            let passed = Prospects::after(&view, &Move::Pass).unwrap();
            assert_eq!(passed.dangers, expected.dangers, "turn {turn}");
            marked[0] += expected.wins.len();
            marked[1] += expected.dangers.len();
            game.play(&policies[me.index()].plan(&view)).unwrap();
        }
        assert!(marked.iter().all(|&count| count > 0));
    }
}
