//! Grows a tree of both players' moves, always where it is most likely to change the choice.

use std::ops::Range;

use grab_robot_api::prelude::*;

use super::moves::{Proposal, SMALL_MAP, country_worth, play_turn, propose};
use super::network::{LARGE, SMALL};
use super::valuer::Valuer;
use crate::survey::Survey;

/// How many of instinct's favourites are tried for the move to be made, and for each later one.
const FIRST_WIDTH: usize = 8;
const LATER_WIDTH: usize = 4;
/// How much worse a move may seem and still get attention for being little explored, in average countries.
const CURIOSITY: f32 = 0.5;
/// How much of a move's value stays the network's first impression. The rest is that of the best answer to it. This
/// evens out the network's errors, and prefers a quick win and a slow loss.
const FIRST_IMPRESSION: f32 = 0.2;

/// A move in the tree. Its values are for the player who makes it.
struct Node {
    proposal: Proposal,
    first_impression: f32,
    value: f32,
    visits: u32,
    /// The answers to it, once they have been listed.
    answers: Range<usize>,
}

impl Node {
    fn new(proposal: Proposal, value: f32) -> Node {
        Node {
            proposal,
            first_impression: value,
            value,
            visits: 1,
            answers: 0..0,
        }
    }

    fn merit(&self) -> f32 {
        self.value - self.proposal.doubt
    }
}

/// What one move's search works with.
pub(crate) struct DuelSearch<'a> {
    view: &'a GameView,
    survey: Survey,
    valuer: Valuer<'static>,
    /// The first node stands for the present position.
    nodes: Vec<Node>,
    /// The position of the node that is being visited, and one move on from it.
    here: Sandbox,
    next: Sandbox,
    /// How many positions have been valued.
    work: usize,
}

impl<'a> DuelSearch<'a> {
    pub(crate) fn new(view: &'a GameView) -> Self {
        let is_small = view.map().country_count() <= SMALL_MAP;
        let network = if is_small { &*SMALL } else { &*LARGE };
        let present = Proposal {
            chosen: Move::Pass,
            doubt: 0.0,
        };
        DuelSearch {
            view,
            survey: Survey::new(view.map()),
            valuer: Valuer::new(network, view),
            nodes: vec![Node::new(present, 0.0)],
            here: Sandbox::new(view),
            next: Sandbox::new(view),
            work: 0,
        }
    }

    /// Values about so many positions. Returns the moves tried, the best first, each with its merit in countries.
    pub(crate) fn run(mut self, positions: usize) -> Vec<(Move, f32)> {
        self.visit(0);
        while self.work < positions && self.nodes[0].answers.len() > 1 {
            self.here.reset(self.view);
            self.visit(0);
        }
        let country = country_worth(self.view);
        let tried = self.nodes[self.nodes[0].answers.clone()].iter();
        let mut tried =
            Vec::from_iter(tried.map(|node| (node.proposal.chosen, node.merit() / country)));
        tried.sort_by(|a, b| b.1.total_cmp(&a.1));
        tried
    }

    /// Follows the most promising moves down from a node, lists the answers at the end, and updates the values.
    fn visit(&mut self, index: usize) {
        self.nodes[index].visits += 1;
        if self.here.is_over() {
            self.work += 1;
            return;
        }
        if self.nodes[index].answers.is_empty() {
            self.list_answers(index);
        } else {
            let visits = self.nodes[index].visits as f32;
            let curiosity = CURIOSITY * country_worth(self.view) * visits.sqrt().sqrt();
            let answer = self.best_answer(index, curiosity);
            play_turn(&mut self.here, &self.nodes[answer].proposal.chosen);
            self.visit(answer);
        }
        let answered = -self.nodes[self.best_answer(index, 0.0)].value;
        let node = &mut self.nodes[index];
        node.value = answered + FIRST_IMPRESSION * (node.first_impression - answered);
    }

    fn list_answers(&mut self, index: usize) {
        let width = if index == 0 { FIRST_WIDTH } else { LATER_WIDTH };
        let first = self.nodes.len();
        for proposal in propose(&self.here, &mut self.survey, width) {
            self.next.reset(&self.here);
            play_turn(&mut self.next, &proposal.chosen);
            let value = self.valuer.value_for(self.here.me(), &self.next);
            self.nodes.push(Node::new(proposal, value));
            self.work += 1;
        }
        self.nodes[index].answers = first..self.nodes.len();
    }

    /// The answer with the most merit, once each has had a bonus that shrinks as it is visited.
    fn best_answer(&self, index: usize, curiosity: f32) -> usize {
        let promise = |answer: usize| {
            let node = &self.nodes[answer];
            node.merit() + curiosity / (node.visits as f32).sqrt()
        };
        let answers = self.nodes[index].answers.clone();
        let best = answers.max_by(|&a, &b| promise(a).total_cmp(&promise(b)));
        best.expect("there is always a move to try")
    }
}
