//! The lead in slides that an attacker can force, by moves that keep his outcome. Most errors of
//! the first plies lose no man for a long time, and cost room instead.

use super::judge::Judge;
use crate::engine::node::Node;
use crate::engine::perfect::oracle::Halt;
use crate::rules::{Move, Position};

/// What it is worth to win a man or the game on the way.
pub(super) const MORE_THAN_ROOM: i32 = 100;

/// An alpha-beta search. The attacker is to move when the plies that are left are odd.
pub(super) struct MobilitySearch<'a> {
    pub judge: Judge<'a>,
    /// The attacker's lead in men before the error.
    pub men: i32,
}

/// The lead in slides of the side that has just moved.
fn lead(node: &Node) -> i32 {
    let [defender, attacker] = node.men.map(|men| node.shape.slides(men, node.empty()) as i32);
    attacker - defender
}

impl MobilitySearch<'_> {
    /// The lead after `plies` plies if it lies between the two bounds, or else a bound.
    pub fn forced(&mut self, node: &Node, plies: u32, mut bounds: [i32; 2]) -> Result<i32, Halt> {
        self.judge.budget.spend(1)?;
        let attacks = plies % 2 == 1;
        if node.is_lost() {
            return Ok(if attacks { -MORE_THAN_ROOM } else { MORE_THAN_ROOM });
        }
        if !attacks && i32::from(node.totals[1]) - i32::from(node.totals[0]) > self.men {
            return Ok(MORE_THAN_ROOM);
        }
        if plies == 0 || self.judge.is_drawn(node) {
            return Ok(if plies == 0 { lead(node) } else { -MORE_THAN_ROOM });
        }
        let mut children: Vec<_> =
            node.steps().into_iter().map(|it| node.after(it, false)).collect();
        children.sort_by_cached_key(|it| (it.totals[0], -lead(it)));
        for child in children {
            // The tables are asked last, since most moves fall short anyway.
            let is_doubtful = attacks && plies > 1;
            if is_doubtful && !self.judge.keeps(&child)? {
                continue;
            }
            let lead = self.forced(&child, plies - 1, bounds)?;
            if !attacks {
                bounds[1] = bounds[1].min(lead);
            } else if lead > bounds[0] && (is_doubtful || self.judge.keeps(&child)?) {
                bounds[0] = lead;
            }
            if bounds[0] >= bounds[1] {
                break;
            }
        }
        Ok(bounds[usize::from(!attacks)])
    }

    /// The moves by which the attacker gets just `lead`, which is what he can force.
    pub fn line(
        &mut self,
        mut position: Position,
        plies: u32,
        lead: i32,
    ) -> Result<Vec<Move>, Halt> {
        let mut line = Vec::new();
        for left in (0..plies).rev() {
            let mut moves = position.legal_moves();
            moves.sort_by_cached_key(|&mv| -self::lead(&Node::from(&position.after(mv))));
            for mv in moves {
                let child = Node::from(&position.after(mv));
                if (left % 2 == 1 || self.judge.keeps(&child)?)
                    && self.forced(&child, left, [lead - 1, lead + 1])? == lead
                {
                    position = position.after(mv);
                    line.push(mv);
                    break;
                }
            }
        }
        Ok(line)
    }
}
