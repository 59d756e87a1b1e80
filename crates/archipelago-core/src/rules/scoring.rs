//! Points, leaving the game, and its end.

use grab_game::{Ending, Outcome, Rng};

use crate::{ArchipelagoView, Cause, Contract, Event, Good, Port, ShipKind, Stage, Team, Tile};

/// For the first team to claim a kind of resource.
const FIRST_CLAIM_POINTS: i32 = 3;
const LATER_CLAIM_POINTS: i32 = 1;
/// For the first team to build a kind of ship, the second, and later ones.
const BUILD_POINTS: [i32; 3] = [5, 3, 1];
/// For being the first to supply a port, or to own one of `OWNERSHIP_GOALS` resources.
const BONUS: i32 = 5;
const OWNERSHIP_GOALS: [usize; 2] = [3, Good::ALL.len()];

pub(super) fn route_points(route: &[Tile]) -> i32 {
    route.len().saturating_sub(1) as i32
}

/// What things are worth now.
impl ArchipelagoView {
    /// The points for claiming a resource of this kind: 3 if no team has yet, or else 1.
    pub fn claim_points(&self, good: Good) -> i32 {
        let is_claimed = self
            .resources()
            .iter()
            .any(|resource| resource.good == good && resource.owner.is_some());
        if is_claimed {
            LATER_CLAIM_POINTS
        } else {
            FIRST_CLAIM_POINTS
        }
    }

    /// The bonus that a team's next claim brings: 5 if it makes the team the first to own three or six, or else 0.
    pub fn ownership_bonus(&self, team: Team) -> i32 {
        let next = self.resources_of(team).count() + 1;
        let first = || {
            Team::ALL
                .into_iter()
                .all(|rival| self.resources_of(rival).count() < next)
        };
        if OWNERSHIP_GOALS.contains(&next) && first() {
            BONUS
        } else {
            0
        }
    }

    /// The points for building a ship of this kind: 5, then 3, then 1.
    pub fn build_points(&self, kind: ShipKind) -> i32 {
        let earlier = self
            .frame
            .built
            .iter()
            .filter(|&&built| built == kind)
            .count();
        BUILD_POINTS[earlier.min(BUILD_POINTS.len() - 1)]
    }

    /// The bonus for the next delivery to a port: 5 if it is the first of the game, or else 0.
    pub fn first_delivery_bonus(&self, port: Port) -> i32 {
        if self.frame.supplied.contains(&port) {
            0
        } else {
            BONUS
        }
    }

    pub(super) fn award(&mut self, team: Team, cause: Cause, points: i32) {
        if points != 0 {
            let points = points as i16;
            self.frame.add_points(team, cause, points);
            self.log(Event::Scored {
                team,
                cause,
                points,
            });
        }
    }

    /// Breaks those of a team's routes that `is_broken` picks, which frees their ports' slots.
    pub(super) fn break_routes(&mut self, team: Team, is_broken: impl Fn(&Self, &[Tile]) -> bool) {
        let mut index = 0;
        while let Some(contract) = self.frame.contracts.get(index) {
            if let Stage::Active {
                team: holder,
                route,
                ..
            } = &contract.stage
                && *holder == team
                && is_broken(self, route)
            {
                let points = route_points(route);
                let Contract { port, good, .. } = self.frame.contracts.remove(index);
                self.log(Event::Broken { team, port, good });
                self.award(team, Cause::BrokenRoutes, -points);
            } else {
                index += 1;
            }
        }
    }

    /// The team still in the game whose `merit` is highest, drawn by lot among equals.
    fn best_team(&self, merit: impl Fn(Team) -> i32, rng: &mut Rng) -> Team {
        let best = self.teams().map(&merit).max();
        let tied: Vec<_> = self
            .teams()
            .filter(|&team| Some(merit(team)) == best)
            .collect();
        rng.pick(&tied).copied().unwrap_or(self.me())
    }

    pub(super) fn eliminate_last(&mut self, rng: &mut Rng) {
        let team = self.best_team(|team| -self.points(team), rng);
        self.log(Event::Eliminated { team });
        self.put_out(team);
    }

    pub(crate) fn resign(&mut self, team: Team, rng: &mut Rng) {
        if self.is_out(team) || self.frame.outcome.is_some() {
            return;
        }
        self.log(Event::Resigned { team });
        self.put_out(team);
        if self.teams().count() == 1 {
            self.finish(Ending::Resignation, rng);
        } else if team == self.me() {
            self.end_turn(rng);
        }
    }

    fn put_out(&mut self, team: Team) {
        self.frame.out.push(team);
        self.frame.ships.retain(|ship| ship.team != team);
        self.break_routes(team, |_, _| true);
    }

    pub(super) fn finish(&mut self, ending: Ending, rng: &mut Rng) {
        let winner = self.best_team(|team| self.points(team), rng);
        let lasted = |team| {
            self.frame
                .out
                .iter()
                .position(|&out| out == team)
                .unwrap_or(Team::ALL.len())
        };
        let merit = Team::ALL.map(|team| (lasted(team), self.points(team), team == winner));
        self.frame.outcome = Some(Outcome::ranked(ending, &merit));
        self.log(Event::Ended { winner });
    }
}
