//! What happens between one team's actions and the next team's.

use grab_game::{Ending, Rng};

use crate::{
    ArchipelagoView, Cargo, Condition, Contract, Direction, Event, Good, Port, ROUNDS_PER_MOON,
    STORE_LIMIT, Stage, Team,
};

/// The chance, in each team's turn, that a port is asked for a new contract.
const OFFER_CHANCE: f64 = 0.25;
const MOST_OPEN_CONTRACTS: usize = 2;

impl ArchipelagoView {
    pub(super) fn end_turn(&mut self, rng: &mut Rng) {
        self.frame.actions = 0;
        self.frame.bartered.clear();
        for ship in &mut self.frame.ships {
            ship.moved = false;
        }
        let mut later = self
            .order()
            .into_iter()
            .skip_while(|&team| team != self.me())
            .skip(1);
        match later.find(|&team| !self.is_out(team)) {
            Some(next) => self.begin_turn(next, rng),
            None => self.end_round(rng),
        }
    }

    fn end_round(&mut self, rng: &mut Rng) {
        self.pirates_turn(rng);
        self.tax_ships_turn();
        let mut eliminations = self.options().elimination_rounds();
        if eliminations.any(|round| round == self.frame.round) && self.teams().count() > 1 {
            self.eliminate_last(rng);
        }
        if self.frame.round == self.options().last_round() || self.teams().count() == 1 {
            self.finish(Ending::Played, rng);
        } else {
            self.frame.round += 1;
            self.begin_round(rng);
        }
    }

    pub(crate) fn begin_round(&mut self, rng: &mut Rng) {
        let forgotten = self.frame.events.keep_latest_round();
        self.frame.earlier_events = self.frame.earlier_events.saturating_add(forgotten as u32);
        self.log(Event::Round {
            round: self.frame.round,
        });
        let is_new_moon = self.frame.round % ROUNDS_PER_MOON == 1;
        if is_new_moon {
            for gifts in &mut self.frame.gifts {
                gifts.this_moon = 0;
            }
        }
        if self.options().market_round() == Some(self.frame.round) {
            self.log(Event::MarketOpened);
        }
        self.launch_tax_ship();
        if let Some(first) = self.order().into_iter().find(|&team| !self.is_out(team)) {
            self.begin_turn(first, rng);
        }
    }

    pub(super) fn change_wind(&mut self, rng: &mut Rng) -> Direction {
        self.frame.wind = Direction::ALL[rng.below(Direction::ALL.len())];
        self.frame.wind
    }

    fn begin_turn(&mut self, team: Team, rng: &mut Rng) {
        self.frame.team = team;
        let wind = self.change_wind(rng);
        self.log(Event::Turn { team, wind });
        if self.frame.round >= self.options().contract_round() && rng.chance(OFFER_CHANCE) {
            self.offer_contract(rng);
        }
        for resource in &mut self.frame.resources {
            if resource.owner == Some(team) {
                resource.stock = (resource.stock + resource.production).min(STORE_LIMIT);
            }
        }
        self.keep_up_routes(team);
        self.repair(team);
        let completed = self
            .contracts_of(team)
            .filter(|contract| matches!(contract.stage, Stage::Completed { .. }));
        if completed.count() == Port::ALL.len() {
            self.finish(Ending::Played, rng);
        }
    }

    fn offer_contract(&mut self, rng: &mut Rng) {
        let port = Port::ALL[rng.below(Port::ALL.len())];
        let open = self
            .open_contracts()
            .filter(|contract| contract.port == port);
        if open.count() >= MOST_OPEN_CONTRACTS {
            return;
        }
        let slot = |good| {
            self.contracts()
                .binary_search_by_key(&(port, good), |it| (it.port, it.good))
                .err()
        };
        let unused: Vec<_> = Good::ALL
            .into_iter()
            .filter_map(|good| Some((good, slot(good)?)))
            .collect();
        let Some(&(good, place)) = rng.pick(&unused) else {
            return;
        };
        let (least, most) = self
            .options()
            .contract_amounts(self.frame.round)
            .into_inner();
        let amount = rng.between(least.into(), most.into()) as u8;
        self.frame.contracts.insert(
            place,
            Contract {
                port,
                good,
                amount,
                stage: Stage::Open,
            },
        );
        self.log(Event::Offered {
            port,
            cargo: Cargo {
                good,
                quantity: amount,
            },
        });
    }

    fn keep_up_routes(&mut self, team: Team) {
        self.break_routes(team, |view, route| {
            route.iter().any(|tile| view.whirlpools().contains(tile))
        });
        for index in 0..self.frame.contracts.len() {
            let is_from_market = self.is_from_market(&self.frame.contracts[index]);
            let Contract {
                port,
                good,
                ref mut stage,
                ..
            } = self.frame.contracts[index];
            match stage {
                Stage::Active {
                    team: holder,
                    upkeeps,
                    ..
                } if *holder == team && *upkeeps > 1 => *upkeeps -= 1,
                Stage::Active { team: holder, .. } if *holder == team => {
                    *stage = Stage::Completed { team };
                    self.log(Event::Completed { team, port, good });
                }
                _ => continue,
            }
            if !is_from_market && let Some(resource) = self.resource_mut(team, good) {
                resource.stock = resource.stock.saturating_sub(1);
            }
        }
    }

    fn repair(&mut self, team: Team) {
        for ship in &mut self.frame.ships {
            if ship.team != team || ship.condition == Condition::Sound {
                continue;
            }
            ship.condition = ship.condition.next_turn();
            if ship.condition == Condition::Sound {
                self.frame.events.push(&Event::Launched {
                    team,
                    ship: ship.kind,
                });
            }
        }
    }
}
