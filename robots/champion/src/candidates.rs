//! The moves worth a thought, each described by numbers that a network can score.

use grab_robot_api::prelude::*;

use crate::network::squeeze;
use crate::survey::{Site, Survey};

/// How many numbers describe a move.
pub const FEATURES: usize = 24;
/// A gather that brings fewer armies than this, in average capacities, is worth a thought only as a rescue.
const LEAST_GATHER: f32 = 0.8;
/// The sources other than a reserve must give more than rounding could leave over.
const LEAST_HELP: f32 = 0.05;
/// Beyond this a margin of safety, or the lack of one, makes no difference.
const DECISIVE_MARGIN: f32 = 1.0;

/// A move from all my neighbours of a country, or from all but one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveChoice {
    /// The country.
    pub target: CountryId,
    /// The neighbour that stays out of it.
    pub reserve: Option<CountryId>,
    /// Whether the move attacks the country; if not, it gathers there.
    pub is_attack: bool,
}

impl MoveChoice {
    /// The move itself.
    pub fn to_move(self, view: &GameView) -> Move {
        if self.is_attack {
            Move::attack(self.target, self.sources(view))
        } else {
            Move::gather(self.target, self.sources(view))
        }
    }

    fn sources(self, view: &GameView) -> impl Iterator<Item = CountryId> {
        view.my_neighbours(self.target)
            .filter(move |&source| Some(source) != self.reserve)
    }
}

/// A move with the numbers that describe it.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    /// The move.
    pub choice: MoveChoice,
    /// What it does.
    pub features: [f32; FEATURES],
}

impl Survey {
    /// Offers each move that conquers a country or gathers enough to matter.
    pub fn candidates(&mut self, view: &GameView, mut offer: impl FnMut(Candidate)) {
        self.update(view);
        let rivals = view.players().filter(|&player| player != view.me());
        for target in rivals.flat_map(|rival| view.border_of(rival)) {
            let defenders = self.sites[target].armies;
            let wins = |force| force > defenders;
            self.offer_variants(
                view,
                target,
                |site| site.blow,
                wins,
                |reserve, _| {
                    let choice = MoveChoice {
                        target,
                        reserve,
                        is_attack: true,
                    };
                    offer(Candidate {
                        choice,
                        features: squeeze(self.conquest(view, choice)),
                    });
                },
            );
        }
        for &target in &self.mine {
            let shortfall = self.sites[target].danger - self.sites[target].armies;
            let matters =
                |brought| brought > LEAST_GATHER || (shortfall > 0.0 && brought > shortfall);
            self.offer_variants(
                view,
                target,
                |site| site.spare,
                matters,
                |reserve, brought| {
                    let choice = MoveChoice {
                        target,
                        reserve,
                        is_attack: false,
                    };
                    offer(Candidate {
                        choice,
                        features: squeeze(self.gathering(view, choice, brought)),
                    });
                },
            );
        }
    }

    /// Offers the variants of a move on `target`, each as its reserve and what its sources give. The first has no
    /// reserve. Each of the others leaves out one large army on the border. A variant must give enough to be offered.
    #[inline]
    fn offer_variants(
        &self,
        view: &GameView,
        target: CountryId,
        gives: impl Fn(&Site) -> f32,
        is_enough: impl Fn(f32) -> bool,
        mut offer: impl FnMut(Option<CountryId>, f32),
    ) {
        let neighbours = view.neighbours(target);
        let total: f32 = neighbours
            .iter()
            .map(|&other| gives(&self.sites[other]))
            .sum();
        if !is_enough(total) {
            return;
        }
        offer(None, total);
        for &other in neighbours {
            if !self.sites[other].may_stay {
                continue;
            }
            let rest = total - gives(&self.sites[other]);
            if rest > LEAST_HELP && is_enough(rest) {
                offer(Some(other), rest);
            }
        }
    }

    /// The armies in a move's reserve.
    fn held_back(&self, choice: MoveChoice) -> f32 {
        choice
            .reserve
            .map_or(0.0, |reserve| self.sites[reserve].armies)
    }

    /// Describes a winning attack, from an estimate of how the armies will be shared out.
    fn conquest(&self, view: &GameView, choice: MoveChoice) -> [f32; FEATURES] {
        let rules = view.rules();
        let target = choice.target;
        let attack = rules.attack as f32;
        let protection = rules.protection as f32;
        let site = &self.sites[target];
        let defender = view.owner(target);
        // A source's threat once the target has fallen, taking the defender to be the rival who poses it.
        let threat_after = |source: CountryId| {
            flag(view.enemy_count(source) > 1) * (self.sites[source].threat - site.armies).max(0.0)
        };
        let sources: Sources = choice.sources(view).collect();
        let mut pool = site.capacity * rules.benefit as f32 - site.armies / attack;
        let mut needs = 0.0;
        for &source in sources.iter() {
            pool += self.sites[source].armies;
            needs += threat_after(source) * protection;
        }
        let mut enemies = Enemies::default();
        let mut defenders = 0.0;
        let mut bystanders = 0.0;
        for &other in view.neighbours(target) {
            let enemy = &self.sites[other];
            if enemy.mine {
                continue;
            }
            let defends = flag(view.owner(other) == defender);
            enemies.add(enemy);
            defenders += enemy.armies * defends;
            bystanders += enemy.armies * (1.0 - defends);
        }
        let threat = f32::max(defenders, bystanders);
        let filled = (pool / (needs + threat * protection).max(f32::EPSILON)).min(1.0);
        let garrison = flag(enemies.count > 0.0) * (pool - needs * filled);
        let mut enclosed = 0.0;
        let mut room = 0.0;
        let mut exposed_before = 0.0;
        let mut exposed_after = 0.0;
        let mut biggest = 0.0;
        for &source in sources.iter() {
            let site = &self.sites[source];
            let threat = threat_after(source);
            let left = threat * protection * filled;
            enclosed += flag(view.enemy_count(source) == 1);
            room += site.room_made(left);
            exposed_before += site.capacity * flag(site.armies < site.danger);
            exposed_after += site.capacity * flag(left < threat * attack);
            biggest = site.armies.max(biggest);
        }
        [
            site.capacity,
            site.armies,
            (site.armies - site.capacity).max(0.0),
            garrison,
            threat * attack,
            margin(garrison - threat * attack),
            enemies.count / 3.0,
            sources.len() as f32 / 3.0,
            enclosed / 2.0,
            room,
            exposed_before,
            exposed_after,
            biggest,
            pool - garrison,
            flag(enemies.count == 0.0),
            enemies.strongest,
            enemies.weakest(),
            enemies.capacity / 3.0,
            margin(garrison * attack - enemies.strongest),
            bystanders,
            filled,
            defender.map_or(0.0, |defender| view.land_share(defender) as f32 * 4.0 - 1.0),
            self.held_back(choice),
            self.next_prize(view, target, garrison * attack),
        ]
    }

    /// The capacity of the largest foreign country next to the target that this force would take.
    fn next_prize(&self, view: &GameView, target: CountryId, force: f32) -> f32 {
        let neighbours = view
            .neighbours(target)
            .iter()
            .map(|&other| &self.sites[other]);
        neighbours
            .map(|site| site.capacity * flag(!site.mine & (site.armies < force)))
            .fold(0.0, f32::max)
    }

    /// Describes a gather that brings these armies.
    fn gathering(&self, view: &GameView, choice: MoveChoice, brought: f32) -> [f32; FEATURES] {
        let site = &self.sites[choice.target];
        let attack = view.rules().attack as f32;
        let mut enemies = Enemies::default();
        let mut biggest = site;
        let mut from_inland = 0.0;
        let mut room = 0.0;
        let mut advance = 0.0;
        let mut exposed = 0.0;
        let mut withdrawn = 0.0;
        let mut most = 0.0;
        for &neighbour in view.neighbours(choice.target) {
            if Some(neighbour) == choice.reserve {
                continue;
            }
            let other = &self.sites[neighbour];
            if !other.mine {
                enemies.add(other);
                continue;
            }
            let left = other.armies - other.spare;
            from_inland += other.spare * flag(other.depth > 0);
            room += other.room_made(left);
            advance += other.spare * (f32::from(other.depth) - f32::from(site.depth));
            exposed +=
                other.capacity * flag((left < other.danger) & (other.armies >= other.danger));
            withdrawn += other.spare * flag(other.armies < other.danger);
            if other.spare > most {
                biggest = other;
                most = other.spare;
            }
        }
        let garrison = site.armies + brought;
        [
            site.capacity,
            site.armies,
            brought,
            from_inland,
            site.danger,
            margin(site.armies - site.danger),
            margin(garrison - site.danger),
            enemies.count / 3.0,
            room,
            site.room_made(garrison),
            advance,
            exposed,
            most,
            biggest.danger,
            f32::from(biggest.depth) - f32::from(site.depth),
            flag(site.depth == 0),
            f32::from(site.depth) / 2.0,
            enemies.strongest,
            enemies.weakest(),
            enemies.capacity / 3.0,
            margin(garrison * attack - enemies.strongest),
            margin(garrison * attack - enemies.weakest()),
            self.held_back(choice),
            withdrawn,
        ]
    }
}

/// The foreign countries round a target.
#[derive(Default)]
struct Enemies {
    count: f32,
    capacity: f32,
    strongest: f32,
    weakest: Option<f32>,
}

impl Enemies {
    fn add(&mut self, enemy: &Site) {
        self.count += 1.0;
        self.capacity += enemy.capacity;
        self.strongest = self.strongest.max(enemy.armies);
        self.weakest = Some(self.weakest.unwrap_or(f32::MAX).min(enemy.armies));
    }

    fn weakest(&self) -> f32 {
        self.weakest.unwrap_or(0.0)
    }
}

/// 1 or 0. Play-outs spend most of their time describing moves, so these loops multiply by it instead of branching.
fn flag(condition: bool) -> f32 {
    f32::from(u8::from(condition))
}

fn margin(armies: f32) -> f32 {
    (2.0 * armies).clamp(-DECISIVE_MARGIN, DECISIVE_MARGIN)
}
