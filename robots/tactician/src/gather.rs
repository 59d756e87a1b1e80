//! Rules of thumb for a gather.

use grab_robot_api::prelude::*;

use crate::memory::Memory;
use crate::score::RuleScore;
use crate::situation::Situation;

// The points that each rule gives, for each unit of what it measures.
const FOR_ROOM: f64 = 0.55;
const FOR_A_STEP: f64 = 0.12;
const FOR_A_RESCUE: f64 = 0.2;
const FOR_A_HOT_SPOT: f64 = 0.5;
const FOR_A_FIST: f64 = 0.07;
const FOR_EXPOSURE: f64 = 0.3;

/// A gather from all my neighbours of the target.
pub(crate) struct Gather<'a> {
    situation: &'a Situation<'a>,
    view: &'a GameView,
    target: CountryId,
    /// The target's armies afterwards.
    garrison: f64,
    /// The garrison that it needs to be safe.
    danger: f64,
}

impl<'a> Gather<'a> {
    pub(crate) fn at(situation: &'a Situation<'a>, target: CountryId) -> Self {
        let view = situation.view;
        let garrison = view.armies(target)
            + view
                .friends(target)
                .map(|source| situation.spare[source])
                .sum::<f64>();
        Gather {
            situation,
            view,
            target,
            garrison,
            danger: if view.is_inland(target) {
                0.0
            } else {
                situation.danger(target)
            },
        }
    }

    pub(crate) fn scores(&self, memory: &Memory) -> [RuleScore; 5] {
        [
            ("put idle armies to work", self.harvest()),
            ("march to the front", self.advance()),
            ("deter an attack", self.deterrence(memory)),
            ("make a fist", self.fist()),
            ("do not feed a lost cause", self.exposure()),
        ]
    }

    /// Sources that were full start to grow again, and the target stops.
    fn harvest(&self) -> f64 {
        let left = |source| self.view.armies(source) - self.situation.spare[source];
        let room: f64 = self
            .view
            .friends(self.target)
            .map(|source| self.situation.room_made(source, left(source)))
            .sum();
        FOR_ROOM * (room + self.situation.room_made(self.target, self.garrison))
            / self.situation.armies_per_point
    }

    /// Armies are of use only on the border, so each step towards it counts.
    fn advance(&self) -> f64 {
        let steps = |source: CountryId| {
            f64::from(self.situation.depth[source]) - f64::from(self.situation.depth[self.target])
        };
        let marched: f64 = self
            .view
            .friends(self.target)
            .map(|source| self.situation.spare[source] * steps(source))
            .sum();
        FOR_A_STEP * marched / self.situation.armies_per_point
    }

    /// A country that could be taken becomes too strong to try. That matters most where I have lost ground lately.
    fn deterrence(&self, memory: &Memory) -> f64 {
        let armies = self.view.armies(self.target);
        if armies >= self.danger || self.garrison < self.danger {
            return 0.0;
        }
        let lost_nearby: f64 = self
            .view
            .enemies(self.target)
            .map(|enemy| memory.losses(enemy))
            .sum();
        FOR_A_RESCUE * (self.view.capacity(self.target) + armies) / self.situation.armies_per_point
            + FOR_A_HOT_SPOT * lost_nearby
    }

    /// One large army breaks through where several small ones cannot.
    fn fist(&self) -> f64 {
        let sources = self
            .view
            .friends(self.target)
            .map(|source| self.view.armies(source));
        let biggest = sources.fold(self.view.armies(self.target), f64::max);
        FOR_A_FIST * (self.garrison - biggest).max(0.0) / self.situation.armies_per_point
    }

    /// Armies sent to a country that falls anyway are lost with it.
    fn exposure(&self) -> f64 {
        let sent = if self.garrison < self.danger {
            self.garrison - self.view.armies(self.target)
        } else {
            0.0
        };
        -FOR_EXPOSURE * sent / self.situation.armies_per_point
    }
}
