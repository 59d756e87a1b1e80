//! A first robot for Grab: it attacks wherever one country is enough to win.

use grab_robot_api::prelude::*;

// `#[robot]` is how Grab finds this struct in the compiled library. Each game gets a fresh one from `Default`, so any
// fields that you add are the robot's memory for that game.
#[robot(
    name = "Simple Robot",
    description = "Very easy. Attacks from one country at a time and never gathers."
)]
#[derive(Default)]
pub struct SimpleRobot;

impl Robot for SimpleRobot {
    // Called once a round. `view` is the whole position: the map, the owners, the armies and the rules.
    fn plan_move(&mut self, view: &GameView) -> Move {
        let mut best_move = Move::Pass;
        let mut best_score = 0.0;

        for country in view.my_countries() {
            // An attacker is worth less than a defender: half, by default.
            let strength = view.armies(country) * view.rules().attack;

            // A country's enemies are its neighbours that have another owner.
            for enemy in view.enemies(country) {
                if view.armies(enemy) < strength {
                    // Prefer targets that are weak and large.
                    let score = strength / view.armies(enemy) * f64::from(view.size(enemy));
                    // This shows on the map when you watch the robot think, and costs nothing otherwise.
                    mark!(
                        enemy,
                        Colour::ORANGE,
                        "{:.1}x",
                        strength / view.armies(enemy)
                    );

                    if score > best_score {
                        best_score = score;
                        // Try `view.my_neighbours(enemy)` instead of `[country]`: all of them then attack together.
                        best_move = Move::attack(enemy, [country]);
                    }
                }
            }
        }

        note!("{best_move}");
        best_move
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn attacks_the_weaker_of_two_enemies() {
        // Three countries in a row, each given as its size, owner and armies. Seat 0 is to move.
        let view = Scenario::new(2)
            .country(100, 1, 4.0)
            .country(100, 0, 12.0)
            .country(100, 1, 2.0)
            .borders([(0, 1), (1, 2)])
            .view()
            .unwrap();

        let chosen = SimpleRobot.plan_move(&view);
        assert_eq!(chosen, Move::attack(CountryId(2), [CountryId(1)]));
    }

    #[test]
    fn plays_every_kind_of_game_without_a_fault() {
        grab_robot_api::testing::check::<SimpleRobot>().assert_ok();
    }
}
