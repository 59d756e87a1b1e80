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
pub struct Plan {
    /// The country.
    pub target: CountryId,
    /// The neighbour that stays out of it.
    pub reserve: Option<CountryId>,
    /// Whether the move attacks the country; if not, it gathers there.
    pub is_attack: bool,
}

impl Plan {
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

/// A plan, and what it does.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    /// The plan.
    pub plan: Plan,
    /// What it does.
    pub features: [f32; FEATURES],
}

impl Survey {
    /// Offers each plan that conquers a country or gathers enough to matter.
    pub fn candidates(&mut self, view: &GameView, mut offer: impl FnMut(Candidate)) {
        self.update(view);
        let rivals = view.players().filter(|&player| player != view.me());
        for target in rivals.flat_map(|rival| view.border_of(rival)) {
            let defenders = self.sites[target].armies;
            let wins = |force| force > defenders;
            self.vary(
                view,
                target,
                |site| site.blow,
                wins,
                |reserve, _| {
                    let plan = Plan {
                        target,
                        reserve,
                        is_attack: true,
                    };
                    offer(Candidate {
                        plan,
                        features: squeeze(self.conquest(view, plan)),
                    });
                },
            );
        }
        for &target in &self.mine {
            let shortfall = self.sites[target].danger - self.sites[target].armies;
            let matters =
                |brought| brought > LEAST_GATHER || (shortfall > 0.0 && brought > shortfall);
            self.vary(
                view,
                target,
                |site| site.spare,
                matters,
                |reserve, brought| {
                    let plan = Plan {
                        target,
                        reserve,
                        is_attack: false,
                    };
                    offer(Candidate {
                        plan,
                        features: squeeze(self.gathering(view, plan, brought)),
                    });
                },
            );
        }
    }

    /// Offers no reserve if what all sources give is enough, and then a large army on the border as the reserve if
    /// what the others give is enough too.
    #[inline]
    fn vary(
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
        for &other in neighbours
            .iter()
            .filter(|&&other| self.sites[other].may_stay)
        {
            let rest = total - gives(&self.sites[other]);
            if rest > LEAST_HELP && is_enough(rest) {
                offer(Some(other), rest);
            }
        }
    }

    /// The armies in a plan's reserve.
    fn held_back(&self, plan: Plan) -> f32 {
        plan.reserve
            .map_or(0.0, |reserve| self.sites[reserve].armies)
    }

    /// Describes a winning attack, from an estimate of how the armies will be shared out.
    fn conquest(&self, view: &GameView, plan: Plan) -> [f32; FEATURES] {
        let (rules, target) = (view.rules(), plan.target);
        let (attack, protection) = (rules.attack as f32, rules.protection as f32);
        let (site, defender) = (&self.sites[target], view.owner(target));
        // A source's threat once the target has fallen, taking the defender to be the rival who poses it.
        let threat_after = |source: CountryId| {
            flag(view.enemy_count(source) > 1) * (self.sites[source].threat - site.armies).max(0.0)
        };
        let sources: Sources = plan.sources(view).collect();
        let mut pool = site.capacity * rules.benefit as f32 - site.armies / attack;
        let mut needs = 0.0;
        for &source in sources.iter() {
            pool += self.sites[source].armies;
            needs += threat_after(source) * protection;
        }
        let (mut enemies, mut defenders, mut bystanders) = (Enemies::default(), 0.0, 0.0);
        for &other in view
            .neighbours(target)
            .iter()
            .filter(|&&other| !self.sites[other].mine)
        {
            let (enemy, defends) = (&self.sites[other], flag(view.owner(other) == defender));
            enemies.add(enemy);
            defenders += enemy.armies * defends;
            bystanders += enemy.armies * (1.0 - defends);
        }
        let threat = f32::max(defenders, bystanders);
        let filled = (pool / (needs + threat * protection).max(f32::EPSILON)).min(1.0);
        let garrison = flag(enemies.count > 0.0) * (pool - needs * filled);
        let (mut enclosed, mut room, mut exposed_before, mut exposed_after, mut biggest) =
            (0.0, 0.0, 0.0, 0.0, 0.0);
        for &source in sources.iter() {
            let (site, threat) = (&self.sites[source], threat_after(source));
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
            self.held_back(plan),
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
    fn gathering(&self, view: &GameView, plan: Plan, brought: f32) -> [f32; FEATURES] {
        let (site, attack) = (&self.sites[plan.target], view.rules().attack as f32);
        let (mut enemies, mut biggest) = (Enemies::default(), site);
        let (mut from_inland, mut room, mut advance, mut exposed, mut withdrawn, mut most) =
            (0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
        for other in view
            .neighbours(plan.target)
            .iter()
            .filter(|&&other| Some(other) != plan.reserve)
            .map(|&other| &self.sites[other])
        {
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
            (biggest, most) = if other.spare > most {
                (other, other.spare)
            } else {
                (biggest, most)
            };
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
            self.held_back(plan),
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

fn flag(condition: bool) -> f32 {
    f32::from(u8::from(condition))
}

fn margin(armies: f32) -> f32 {
    (2.0 * armies).clamp(-DECISIVE_MARGIN, DECISIVE_MARGIN)
}
