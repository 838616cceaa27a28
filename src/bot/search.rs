//! Information-set Monte-Carlo tree search.
//!
//! Every iteration plays in a world sampled from the view, down one tree of the searcher's own
//! decisions that all worlds share, and on from there with greedy moves. At the root, candidates
//! are tried in the same worlds and the worse half is dropped each round: what luck does to one
//! it does to all, so small differences show with few playouts.

use super::{Strategy, greedy};
use crate::model::Dice;
use crate::referee::{Log, Seat, Status, View};

/// The best-rated moves that are searched at the root, and below it.
const ROOT_WIDTH: usize = 8;
const WIDTH: usize = 3;
/// A node plays greedily until it has had this many visits.
const EXPAND_AFTER: u32 = 24;
const EXPLORATION: f64 = 0.1;

struct SearchNode<M> {
    choice: M,
    visits: u32,
    /// How often the move was legal when its parent was visited.
    offered: u32,
    reward: f64,
    children: Vec<usize>,
}

impl<M> SearchNode<M> {
    fn new(choice: M) -> Self {
        Self { choice, visits: 0, offered: 0, reward: 0.0, children: Vec::new() }
    }

    fn mean(&self) -> f64 {
        self.reward / f64::from(self.visits.max(1))
    }

    fn upper_bound(&self) -> f64 {
        match self.visits {
            0 => f64::MAX,
            visits => {
                self.mean() + EXPLORATION * (f64::from(self.offered).sqrt() / f64::from(visits))
            }
        }
    }
}

struct Tree<R: Strategy> {
    nodes: Vec<SearchNode<R::Move>>,
    seat: Seat,
    legal: Vec<R::Move>,
    moves_made: usize,
}

pub fn choose<R: Strategy>(view: &View<R>, legal: &[R::Move], dice: &mut Dice) -> R::Move {
    let mut best_rated = legal.to_vec();
    keep_best_rated(view.world(), &mut best_rated, ROOT_WIDTH);
    let mut tree = Tree::<R> {
        nodes: best_rated.into_iter().map(SearchNode::new).collect(),
        seat: view.seat(),
        legal: Vec::new(),
        moves_made: 0,
    };
    let mut candidates: Vec<_> = (0..tree.nodes.len()).collect();
    while candidates.len() > 1 {
        let until = tree.moves_made + R::SEARCH_MOVES / ROOT_WIDTH.ilog2() as usize;
        while tree.moves_made < until {
            let world = view.sample(dice);
            for &root in &candidates {
                tree.iterate(root, world.clone());
            }
        }
        let worth = |rank: usize| tree.nodes[rank].mean() - R::RANK_PRICE * rank as f64;
        candidates.sort_by(|&a, &b| worth(b).total_cmp(&worth(a)));
        candidates.truncate(candidates.len().div_ceil(2));
    }
    tree.nodes[candidates[0]].choice
}

pub(super) fn keep_best_rated<R: Strategy>(world: &R, moves: &mut Vec<R::Move>, count: usize) {
    moves.sort_by_cached_key(|&choice| -world.rate(choice));
    moves.truncate(count);
}

impl<R: Strategy> Tree<R> {
    fn iterate(&mut self, root: usize, mut world: R) {
        let horizon = world.progress() + R::HORIZON;
        let mut log = Log::silent();
        let mut path = vec![root];
        let mut choice = self.nodes[root].choice;
        let mut in_tree = true;
        let reward = loop {
            world.apply(choice, &mut log);
            self.moves_made += 1;
            let mover = match world.status() {
                Status::Over(outcome) => break outcome.score(self.seat),
                Status::ToMove(_) if world.progress() >= horizon => {
                    break world.prospects(self.seat);
                }
                Status::ToMove(mover) => mover,
            };
            self.legal.clear();
            world.legal(&mut self.legal);
            let node = path[path.len() - 1];
            // Past the opponent's first real choice, worlds differ too much to share statistics.
            in_tree &= self.nodes[node].visits >= EXPAND_AFTER
                && (mover == self.seat || self.legal.len() == 1);
            choice = if in_tree && self.legal.len() > 1 {
                let child = self.select(node, &world);
                path.push(child);
                self.nodes[child].choice
            } else {
                greedy(&world, &self.legal)
            };
        };
        for node in path {
            self.nodes[node].visits += 1;
            self.nodes[node].reward += reward;
        }
    }

    /// The child to follow, among those whose moves are legal in this world.
    fn select(&mut self, parent: usize, world: &R) -> usize {
        keep_best_rated(world, &mut self.legal, WIDTH);
        let mut best = (f64::MIN, parent);
        for &choice in &self.legal {
            let known = self.nodes[parent]
                .children
                .iter()
                .copied()
                .find(|&child| self.nodes[child].choice == choice);
            let child = known.unwrap_or(self.nodes.len());
            if known.is_none() {
                self.nodes.push(SearchNode::new(choice));
                self.nodes[parent].children.push(child);
            }
            self.nodes[child].offered += 1;
            if self.nodes[child].upper_bound() > best.0 {
                best = (self.nodes[child].upper_bound(), child);
            }
        }
        best.1
    }
}
