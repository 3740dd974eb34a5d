//! Whether an attacker wins men or the game within so many plies, against every defence. He is to move
//! when their number is odd.
//!
//! There are two searches. One goes by the rules alone, and is quick. The other follows it, and also
//! holds the attacker to moves that keep his outcome by the tables.

use std::collections::HashMap;

use super::Motif;
use super::judge::Judge;
use crate::engine::Feature;
use crate::engine::limits::Exhausted;
use crate::engine::node::{Node, NodeStep};
use crate::engine::perfect::oracle::Halt;
use crate::engine::search::{Entry, Transpositions, prospects};
use crate::engine::shape::members;
use crate::rules::{Move, Position};

pub(super) struct TacticProver<'a> {
    judge: Judge<'a>,
    /// The defender is to be left with no more men than this, or with no move.
    men: u8,
    /// Whether a zugzwang will do too.
    takes_zugzwang: bool,
    by_rules: Transpositions,
    by_tables: HashMap<(u128, u32, u32, Option<Motif>), bool>,
}

impl<'a> TacticProver<'a> {
    pub fn new(judge: Judge<'a>, takes_zugzwang: bool) -> TacticProver<'a> {
        TacticProver {
            judge,
            men: 0,
            takes_zugzwang,
            by_rules: Transpositions::new(0),
            by_tables: HashMap::new(),
        }
    }

    pub fn aim_at(&mut self, men: u8) {
        (self.men, self.by_rules) = (men, Transpositions::new(1 << 17));
        self.by_tables.clear();
    }

    /// Whether the defender, who is to move, has been brought to it.
    #[inline]
    fn has_suffered(&self, node: &Node) -> bool {
        node.totals[0] <= self.men || node.is_lost()
    }

    /// The search by the rules alone, which sees no zugzwang.
    pub fn can_force(&mut self, node: &Node, plies: u32) -> Result<bool, Exhausted> {
        self.judge.budget.spend(1)?;
        let attacks = plies % 2 == 1;
        if !attacks && self.has_suffered(node) {
            return Ok(true);
        }
        let defender = if attacks { node.passed() } else { *node };
        let blows = (defender.totals[0] - self.men).div_ceil(node.shape.morris.most_captures());
        let is_safe =
            u32::from(blows) > plies.div_ceil(2) && u32::from(defender.hands[0]) > plies / 2;
        if plies == 0 || is_safe || node.is_lost() || node.is_full_and_drawn() {
            return Ok(false);
        }
        match plies {
            1 => return Ok(self.strikes(node)),
            2 => return Ok(self.is_helpless(node)),
            _ => {}
        }
        let depth = plies as i32;
        // The side to move is the attacker in some entries, and the defender in others.
        if let Some(known) =
            self.by_rules.get(node.state()).filter(|it| (it.depth ^ depth) & 1 == 0)
            && if known.at_least { known.depth <= depth } else { known.depth >= depth }
        {
            return Ok(known.at_least);
        }
        let mut is_forced = !attacks;
        for child in self.children(node, plies > 3)? {
            if self.can_force(&child, plies - 1)? == attacks {
                is_forced = attacks;
                break;
            }
        }
        let (at_least, at_most, best) = (is_forced, !is_forced, NodeStep::default());
        self.by_rules.put(node.state(), Entry { depth, score: 0, at_least, at_most, best });
        Ok(is_forced)
    }

    /// Whether the attacker's next move does it.
    fn strikes(&self, node: &Node) -> bool {
        let free = node.shape.neighbours(node.men[1]) & node.empty();
        let may_block = node.hands[1] == 0 && free.count_ones() <= 2;
        let (targets, mut strikes) =
            (if may_block { node.empty() } else { node.closing_points() }, false);
        if targets != 0 {
            node.steps_to(targets, |step| {
                strikes = strikes || self.has_suffered(&node.after(step, false));
            });
        }
        strikes
    }

    /// Whether it does so after every reply.
    fn is_helpless(&self, node: &Node) -> bool {
        let (likely, mut is_helpless) =
            (node.closing_points() | node.passed().closing_points(), true);
        members(likely).chain(members(node.empty() & !likely)).all(|to| {
            node.steps_to(to, |step| {
                let next = node.after(step, false);
                is_helpless = is_helpless && !next.is_lost() && self.strikes(&next);
            });
            is_helpless
        })
    }

    fn children(&mut self, node: &Node, best_first: bool) -> Result<Vec<Node>, Exhausted> {
        let mut children = Vec::with_capacity(24);
        node.steps_to(node.empty(), |step| children.push(node.after(step, false)));
        if best_first {
            self.judge.budget.spend(children.len() as u64)?;
            children.sort_by_cached_key(prospects);
        }
        Ok(children)
    }

    /// The search with the tables. Each defence that lasts all the plies must run into `motif`.
    pub fn proves(&mut self, node: &Node, plies: u32, motif: Option<Motif>) -> Result<bool, Halt> {
        let holds = self.holds(node, plies, motif)?;
        self.judge.sure(holds)
    }

    fn holds(&mut self, node: &Node, plies: u32, motif: Option<Motif>) -> Result<bool, Halt> {
        let attacks = plies % 2 == 1;
        if !attacks && self.has_suffered(node) {
            return Ok(
                (plies > 0 || motif.is_none_or(|it| ends(it, node))) && self.judge.keeps(node)?
            );
        }
        let may_be_zugzwang = self.takes_zugzwang
            && u32::from(node.hands[0] + node.hands[1]) <= plies
            && !node.is_lost();
        if self.judge.is_drawn(node) || !may_be_zugzwang && !self.can_force(node, plies)? {
            return Ok(false);
        }
        let key = (node.state(), node.quiet, plies, motif);
        if let Some(&known) = self.by_tables.get(&key) {
            return Ok(known);
        }
        let holds = match attacks {
            true => self.has_a_move(node, plies, motif)?,
            false if plies == 2 && !motif.is_none_or(|it| threatens(it, node)) => false,
            false if !self.judge.keeps(node)? => false,
            false if self.takes_zugzwang && self.judge.is_zugzwang(node)? => true,
            false => plies > 0 && self.has_no_defence(node, plies, motif)?,
        };
        self.by_tables.insert(key, holds);
        Ok(holds)
    }

    fn has_a_move(&mut self, node: &Node, plies: u32, motif: Option<Motif>) -> Result<bool, Halt> {
        for child in self.children(node, true)? {
            if self.holds(&child, plies - 1, motif)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn has_no_defence(
        &mut self,
        node: &Node,
        plies: u32,
        motif: Option<Motif>,
    ) -> Result<bool, Halt> {
        for child in self.children(node, true)? {
            if !self.is_sooner(&child, plies - 1)? && !self.holds(&child, plies - 1, motif)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the attacker, who is to move, needs fewer than `plies`.
    fn is_sooner(&mut self, node: &Node, plies: u32) -> Result<bool, Halt> {
        for fewer in (1..plies).step_by(2) {
            if self.holds(node, fewer, None)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The moves to `motif` against a longest defence, from a position that it [proves](Self::proves).
    pub fn line(
        &mut self,
        position: &Position,
        plies: u32,
        motif: Motif,
    ) -> Result<Option<Vec<Move>>, Halt> {
        let node = Node::from(position);
        if plies == 0 {
            let is_shown = !self.takes_zugzwang || !self.has_suffered(&node);
            return Ok(is_shown.then(Vec::new));
        }
        let mut moves = position.legal_moves();
        // Of equal defences, a player expects one that stops a threat.
        moves.sort_by_cached_key(|&mv| {
            let child = Node::from(&position.after(mv));
            (child.closing_points().count_ones(), prospects(&child))
        });
        for mv in moves {
            let after = position.after(mv);
            let is_on_the_way = match plies % 2 {
                1 => self.proves(&Node::from(&after), plies - 1, Some(motif))?,
                _ => !self.is_sooner(&Node::from(&after), plies - 1)?,
            };
            if is_on_the_way && let Some(rest) = self.line(&after, plies - 1, motif)? {
                return Ok(Some([&[mv], &rest[..]].concat()));
            }
        }
        Ok(None)
    }
}

/// Whether the position before the defender's last move is that of `motif`.
fn threatens(motif: Motif, node: &Node) -> bool {
    match motif {
        Motif::DoubleThreat => Feature::DoubleThreat.of(&node.passed()) > 0,
        Motif::ForcedMill => Feature::OpenMills.of(&node.passed()) > 0,
        _ => true,
    }
}

/// Whether the position after the attacker's last move is.
fn ends(motif: Motif, node: &Node) -> bool {
    let runs = |it: Node| it.may_move() && Feature::RunningMills.of(&it) > 0;
    match motif {
        Motif::ShutIn => node.totals[0] > 2 && node.is_lost(),
        Motif::RunningMill => {
            !node.is_lost() && node.steps().into_iter().all(|step| runs(node.after(step, false)))
        }
        _ => true,
    }
}
