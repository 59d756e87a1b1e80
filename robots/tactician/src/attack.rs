//! Rules of thumb for an attack.

use grab_robot_api::prelude::*;

use crate::memory::Memory;
use crate::score::RuleScore;
use crate::situation::Situation;

// The points that each rule gives, for each unit of what it measures.
const FOR_A_COUNTRY: f64 = 0.6;
const FOR_CAPACITY: f64 = 1.0;
const FOR_A_LEAD: f64 = 4.0;
const FOR_IDLENESS: f64 = 1.5;
const FOR_KILLS: f64 = 0.1;
const FOR_A_SIDE: f64 = 0.1;
const FOR_ROOM: f64 = 0.55;
const FOR_MOMENTUM: f64 = 0.3;
const FOR_EXPOSURE: f64 = 0.35;
const FOR_A_FLANK: f64 = 0.07;
const FOR_A_SEQUEL: f64 = 0.75;
const FOR_A_GRUDGE: f64 = 1.0;
const FOR_STRENGTH: f64 = 0.55;
const FOR_A_BUFFER: f64 = 0.12;
const FOR_A_SEESAW: f64 = 0.8;

/// Stranding an army costs no more than this many points' worth of it, or the last enemy would never be taken.
const MOST_STRANDED: f64 = 4.0;

/// An attack from all my neighbours of the target, which will fall.
pub(crate) struct Attack<'a> {
    situation: &'a Situation<'a>,
    view: &'a GameView,
    target: CountryId,
    defender: PlayerId,
    /// The position just after it.
    after: GameView,
}

impl<'a> Attack<'a> {
    /// `None` if the attack would fail: that only throws armies away.
    pub(crate) fn winning(situation: &'a Situation<'a>, target: CountryId) -> Option<Self> {
        let view = situation.view;
        let click = view.click(target).ok().filter(|click| view.wins(click))?;
        Some(Attack {
            situation,
            view,
            target,
            defender: view.owner(target)?,
            after: view.try_move(&click).ok()?,
        })
    }

    pub(crate) fn scores(&self, memory: &Memory) -> [RuleScore; 12] {
        [
            ("take what is worth having", self.prize()),
            ("press a lead", self.urgency(memory)),
            ("shape the land", self.shape()),
            ("put idle armies to work", self.harvest()),
            ("keep an army rolling", self.momentum()),
            ("take only what can be held", self.exposure()),
            ("guard the flanks", self.flanks()),
            ("prepare the next attack", self.sequel()),
            (
                "answer attacks",
                FOR_A_GRUDGE * memory.grudge(self.defender),
            ),
            ("weigh the rival", self.rivalry()),
            ("let rivals fight each other", self.buffer()),
            (
                "stop retaking the same country",
                -FOR_A_SEESAW * memory.losses(self.target),
            ),
        ]
    }

    /// Large countries grow more and pay more, and each defender killed is one that will not attack me.
    fn prize(&self) -> f64 {
        let armies = FOR_CAPACITY * self.view.capacity(self.target)
            + FOR_KILLS * self.view.armies(self.target);
        FOR_A_COUNTRY + armies / self.situation.armies_per_point
    }

    /// A large empire can always find a good gather. The more I own and the longer I have waited, the less I should.
    fn urgency(&self, memory: &Memory) -> f64 {
        let share = self.view.land_share(self.view.me());
        (FOR_A_LEAD + FOR_IDLENESS * memory.idle_rounds()) * share * share
    }

    /// Filling a dent shortens my border, and poking out lengthens it. A short border ties up fewer armies.
    fn shape(&self) -> f64 {
        let closed = self.view.my_neighbours(self.target).count();
        let opened = self.after.enemy_count(self.target);
        FOR_A_SIDE * (closed as f64 - opened as f64)
    }

    /// Sources that were full start to grow again.
    fn harvest(&self) -> f64 {
        let room = self
            .view
            .my_neighbours(self.target)
            .map(|source| self.situation.room_made(source, self.after.armies(source)));
        FOR_ROOM * room.sum::<f64>() / self.situation.armies_per_point
    }

    /// The survivors move into the target. There they can strike again, unless no enemy is left in reach.
    fn momentum(&self) -> f64 {
        let stranded = self
            .view
            .my_neighbours(self.target)
            .filter(|&source| self.after.is_inland(source));
        let stranded: f64 = stranded.map(|source| self.after.armies(source)).sum();
        FOR_MOMENTUM
            * ((self.after.spare(self.target) / self.situation.armies_per_point).sqrt()
                - (stranded / self.situation.armies_per_point).min(MOST_STRANDED))
    }

    /// If a rival can take the target straight back, I lose it and its garrison.
    fn exposure(&self) -> f64 {
        let garrison = self.after.armies(self.target);
        let at_stake = if garrison < self.situation.danger(self.target) {
            self.view.capacity(self.target) + garrison
        } else {
            0.0
        };
        -FOR_EXPOSURE * at_stake / self.situation.armies_per_point
    }

    /// The sources give up armies, which may leave them open to attack.
    fn flanks(&self) -> f64 {
        let is_weak = |view: &GameView, source| {
            view.armies(source) < view.threat(source) * view.rules().attack
        };
        let change = |source| match (is_weak(self.view, source), is_weak(&self.after, source)) {
            (true, false) => 1.0,
            (false, true) => -1.0,
            _ => 0.0,
        };
        let secured = self
            .view
            .my_neighbours(self.target)
            .map(|source| change(source) * self.view.capacity(source));
        FOR_A_FLANK * secured.sum::<f64>() / self.situation.armies_per_point
    }

    /// The best country that the new garrison can take next.
    fn sequel(&self) -> f64 {
        let blow = self.after.armies(self.target) * self.view.rules().attack;
        let in_reach = self
            .after
            .enemies(self.target)
            .filter(|&enemy| self.after.armies(enemy) < blow);
        let largest = in_reach
            .map(|enemy| self.view.capacity(enemy))
            .fold(0.0, f64::max);
        FOR_A_SEQUEL * largest / self.situation.armies_per_point
    }

    /// A rival who is stronger than I am must be held back before it runs away with the game.
    fn rivalry(&self) -> f64 {
        FOR_STRENGTH
            * (self.view.land_share(self.defender) - self.view.land_share(self.view.me())).max(0.0)
    }

    /// Where two rivals meet they wear each other down. Taking the target would put me between them.
    fn buffer(&self) -> f64 {
        let contacts = self
            .view
            .enemies(self.target)
            .filter(|&other| !self.view.is_mine(other));
        -FOR_A_BUFFER * contacts.count() as f64
    }
}
