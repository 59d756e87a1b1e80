//! The pirates' turn: whirlpools, hunting and battles.

use grab_game::Rng;

use crate::chart::quarter;
use crate::paths::Sailor;
use crate::{ArchipelagoView, Condition, Event, Paths, Pirate, Ship, Tile};

impl ArchipelagoView {
    pub(super) fn pirates_turn(&mut self, rng: &mut Rng) {
        let wind = self.change_wind(rng);
        self.log(Event::PiratesTurn { wind });
        let first_round = self.options().whirlpool_round();
        if first_round.is_some_and(|round| self.frame.round >= round) {
            for quarter in 0..self.chart().deeps.len() {
                self.move_whirlpool(quarter, rng);
            }
        }
        for pirate in &mut self.frame.pirates {
            pirate.condition = pirate.condition.next_turn();
        }
        for number in 0..self.pirates().len() {
            match self.pirates()[number].condition {
                Condition::InYard(_) => continue,
                Condition::Limping => self.limp_home(number),
                Condition::Sound => self.hunt(number, rng),
            }
            let pirate = &mut self.frame.pirates[number];
            if pirate.condition == Condition::Limping && Pirate::LAIRS.contains(&pirate.at) {
                pirate.condition = Condition::InYard(Pirate::KIND.yard_turns());
            }
        }
    }

    fn move_whirlpool(&mut self, own_quarter: usize, rng: &mut Rng) {
        let free = self.chart().deeps[own_quarter] - self.occupied();
        if free.is_empty() {
            return;
        }
        let Some(to) = free.iter().nth(rng.below(free.len())) else {
            return;
        };
        let whirlpool = self
            .frame
            .whirlpools
            .iter_mut()
            .find(|at| quarter(**at) == Some(own_quarter));
        let from = whirlpool.as_deref().copied();
        match whirlpool {
            Some(at) => *at = to,
            None => self.frame.whirlpools.push(to),
        }
        self.log(Event::Whirlpool { from, to });
    }

    fn pirate_paths(&self, number: usize) -> Paths {
        Paths::near(
            self.chart(),
            Sailor::pirate(&self.pirates()[number], self.wind()),
            self.occupied(),
        )
    }

    fn move_pirate(&mut self, number: usize, paths: &Paths, to: Option<Tile>) {
        if let Some(to) = to {
            self.frame.pirates[number].at = to;
            self.log(Event::PirateSailed {
                pirate: number as u8,
                path: paths.path(to),
            });
        }
    }

    fn limp_home(&mut self, number: usize) {
        let mut paths = self.pirate_paths(number);
        let mut taken = self.occupied();
        taken.remove(self.pirates()[number].at);
        let own = Pirate::LAIRS[number];
        // It makes for its own lair, or for any free one if its own is taken.
        let lairs = Pirate::LAIRS
            .into_iter()
            .filter(|&lair| !taken.contains(lair) && (lair == own || taken.contains(own)));
        paths.extend(lairs.clone());
        self.move_pirate(
            number,
            &paths,
            paths.nearest(lairs).and_then(|lair| paths.head_for(lair)),
        );
    }

    fn prey(&self) -> impl Iterator<Item = Tile> + Clone {
        let exposed = |ship: &&Ship| {
            ship.condition == Condition::Sound && !self.chart().harbours().contains(ship.at)
        };
        self.ships().iter().filter(exposed).map(|ship| ship.at)
    }

    fn hunt(&mut self, number: usize, rng: &mut Rng) {
        let at = self.pirates()[number].at;
        let station = Pirate::STATIONS[number];
        let mut paths = self.pirate_paths(number);
        let in_reach = self.prey().filter(|&prey| {
            paths
                .cost(prey)
                .is_some_and(|cost| cost < Pirate::KIND.budget())
        });
        if let Some(prey) = paths.nearest(in_reach) {
            self.move_pirate(number, &paths, paths.head_for(prey));
            self.fight(number, prey, rng);
            return;
        }
        let in_sight = self
            .prey()
            .filter(|&prey| prey.distance(at) <= Pirate::SIGHT);
        let (rows, cols) = Tile::CENTRE.offset_to(at);
        let (own_rows, own_cols) = Tile::CENTRE.offset_to(station);
        let has_left_quarter = rows * own_rows < 0 || cols * own_cols < 0;
        let way_back = has_left_quarter.then_some(station);
        paths.extend(in_sight.clone().chain(way_back));
        let to = match paths.nearest(in_sight).or(way_back) {
            Some(goal) => paths.head_for(goal),
            None => paths.farthest(),
        };
        self.move_pirate(number, &paths, to);
    }

    fn fight(&mut self, number: usize, at: Tile, rng: &mut Rng) {
        let Some(ship) = self.frame.ships.iter_mut().find(|ship| ship.at == at) else {
            return;
        };
        let won = rng.chance(ship.kind.win_chance());
        let mut stolen = None;
        if won {
            self.frame.pirates[number].condition = Condition::Limping;
        } else {
            ship.condition = Condition::Limping;
            stolen = ship.cargo.take();
        }
        let battle = Event::Battle {
            pirate: number as u8,
            team: ship.team,
            ship: ship.kind,
            at,
            won,
            stolen,
        };
        self.log(battle);
    }
}
