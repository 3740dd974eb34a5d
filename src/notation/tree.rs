//! A record's lines as a tree, in which a move stands once however many lines start with it.

use std::collections::HashSet;
use std::hash::Hash;

use super::branch::add_comment;
use super::illegal::illegal;
use super::words::MARKS;
use super::{Line, MAX_NESTING, Ply, ReadError, Record};
use crate::rules::{Move, Position};

/// What is said about a ply.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    /// What is said before it, where it starts a variation.
    pub preface: Vec<String>,
    pub comments: Vec<String>,
    pub glyphs: Vec<u8>,
}

impl Notes {
    /// The first of its glyphs that has a sign, such as `!?`.
    pub fn mark(&self) -> Option<&'static str> {
        self.glyphs.iter().find_map(|glyph| MARKS.get(usize::from(glyph.checked_sub(1)?)).copied())
    }

    /// Adds those of `more` that are new, fit for PGN.
    fn merge(&mut self, more: &Notes) {
        for (own, more) in
            [(&mut self.preface, &more.preface), (&mut self.comments, &more.comments)]
        {
            let mut tidied = Vec::new();
            more.iter().for_each(|text| add_comment(&mut tidied, text));
            extend_anew(own, tidied);
        }
        extend_anew(&mut self.glyphs, more.glyphs.clone());
    }
}

fn extend_anew<T: Clone + Eq + Hash>(items: &mut Vec<T>, more: Vec<T>) {
    let known: HashSet<T> = items.iter().cloned().collect();
    items.extend(more.into_iter().filter(|item| !known.contains(item)));
}

/// A ply of a [`VariationTree`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct VariationNode {
    /// The number of the node that it follows.
    pub parent: usize,
    pub mv: Move,
    /// Whether it starts a line, rather than going on with that of its parent.
    pub is_variation: bool,
    pub notes: Notes,
}

/// Where a tree stands at its start, or after a node.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Fork {
    position: Position,
    plies: usize,
    next: Option<usize>,
    variations: Vec<usize>,
}

/// Legal plies, numbered from 1 in the order in which they were added. The start has the number 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct VariationTree {
    /// What is said before the first move.
    comments: Vec<String>,
    nodes: Vec<VariationNode>,
    forks: Vec<Fork>,
}

impl VariationTree {
    pub fn new(position: Position, comments: &[String]) -> VariationTree {
        let start = Fork { position, plies: 0, next: None, variations: Vec::new() };
        let mut tree =
            VariationTree { comments: Vec::new(), nodes: Vec::new(), forks: vec![start] };
        comments.iter().for_each(|text| add_comment(&mut tree.comments, text));
        tree
    }

    pub fn comments(&self) -> &[String] {
        &self.comments
    }

    /// Each node, with the position in which it is played.
    pub fn nodes(&self) -> impl Iterator<Item = (&Position, &VariationNode)> {
        self.nodes.iter().map(|node| (&self.forks[node.parent].position, node))
    }

    /// The node that `mv` leads to from the node `parent`.
    fn child(&self, parent: usize, mv: Move) -> Option<usize> {
        let Fork { next, variations, .. } = &self.forks[parent];
        next.iter().chain(variations).copied().find(|child| self.nodes[child - 1].mv == mv)
    }

    /// Whether all of `moves` follow the node `from`, in whichever lines.
    pub fn has(&self, from: usize, moves: &[Move]) -> bool {
        moves.iter().try_fold(from, |parent, &mv| self.child(parent, mv)).is_some()
    }

    /// Adds `node`, whose parent must be in the tree, and gives its number. A move that is there
    /// already only gains its notes, and a second one that would go on with a line is a variation.
    pub fn add(&mut self, node: &VariationNode) -> Result<usize, ReadError> {
        let (&VariationNode { parent, mv, .. }, fork) = (node, &self.forks[node.parent]);
        let number = match self.child(parent, mv) {
            Some(known) => known,
            None => {
                let (before, plies, number) = (fork.position, fork.plies + 1, self.forks.len());
                let position = (before.play(mv))
                    .map_err(|fault| illegal(&before, mv, fault).at_ply(plies, &mv.to_string()))?;
                let is_variation = node.is_variation || fork.next.is_some();
                match is_variation {
                    true => self.forks[parent].variations.push(number),
                    false => self.forks[parent].next = Some(number),
                }
                self.forks.push(Fork { position, plies, next: None, variations: Vec::new() });
                self.nodes.push(VariationNode {
                    parent,
                    mv,
                    is_variation,
                    notes: Notes::default(),
                });
                number
            }
        };
        self.nodes[number - 1].notes.merge(&node.notes);
        Ok(number)
    }

    /// Adds `line` after the node `from`, and then its variations. Nothing lengthens the main line,
    /// whose last node is `end` once that is known.
    fn graft(&mut self, line: &Line, from: usize, end: Option<usize>) {
        let mut path = vec![from];
        for (index, ply) in line.plies.iter().enumerate() {
            let parent = path[index];
            let preface = if index == 0 && end.is_some() { &line.comments[..] } else { &[] };
            let (comments, glyphs) = (ply.comments.clone(), ply.glyphs.clone());
            let notes = Notes { preface: preface.to_vec(), comments, glyphs };
            let node =
                VariationNode { parent, mv: ply.mv, is_variation: end == Some(parent), notes };
            match self.add(&node) {
                Ok(number) => path.push(number),
                // A last ply that lacks its capture leads to no position, so it is only told of.
                Err(_) => {
                    let Notes { preface, comments, .. } = node.notes;
                    let words = [preface, vec![format!("{}…", ply.mv)], comments].concat();
                    let comments = match parent.checked_sub(1) {
                        Some(index) => &mut self.nodes[index].notes.comments,
                        None => &mut self.comments,
                    };
                    comments.push(words.join(" "));
                }
            }
        }
        let end = end.or(path.last().copied());
        for (ply, &parent) in line.plies.iter().zip(&path) {
            ply.variations.iter().for_each(|variation| self.graft(variation, parent, end));
        }
    }

    /// The plies from the node `first` to the end of its line, which is `depth` variations deep.
    /// The alternatives to `first` itself are left to the caller.
    fn line(&self, first: usize, depth: usize) -> Result<Line, ReadError> {
        if depth > MAX_NESTING {
            return Err(ReadError::too_large("nested variations", MAX_NESTING));
        }
        let mut line = Line::default();
        for number in std::iter::successors(Some(first), |&number| self.forks[number].next) {
            let VariationNode { parent, mv, notes, .. } = self.nodes[number - 1].clone();
            let mut ply = Ply { glyphs: notes.glyphs, comments: notes.comments, ..mv.into() };
            match line.plies.last_mut() {
                None => line.comments = notes.preface,
                Some(last) => {
                    last.comments.extend(notes.preface);
                    ply.variations = self.lines(&self.forks[parent].variations, depth + 1)?;
                }
            }
            // PGN has no sequels, only alternatives, so each repeats the last ply.
            if let Fork { next: None, variations, .. } = &self.forks[number] {
                for mut sequel in self.lines(variations, depth + 1)? {
                    let comments = std::mem::take(&mut sequel.comments);
                    sequel.plies.insert(0, Ply { comments, ..mv.into() });
                    ply.variations.push(sequel);
                }
            }
            line.plies.push(ply);
        }
        Ok(line)
    }

    fn lines(&self, firsts: &[usize], depth: usize) -> Result<Vec<Line>, ReadError> {
        firsts.iter().map(|&first| self.line(first, depth)).collect()
    }

    /// All of it, as a record holds it. With no main line, the first variation is that.
    fn main_line(&self) -> Result<Line, ReadError> {
        let Fork { next, variations, .. } = &self.forks[0];
        let firsts: Vec<usize> = next.iter().chain(variations).copied().collect();
        let mut line = Line::default();
        if let Some((&first, others)) = firsts.split_first() {
            line = self.line(first, 0)?;
            line.plies[0].variations.splice(..0, self.lines(others, 1)?);
        }
        line.comments.splice(..0, self.comments.iter().cloned());
        Ok(line)
    }
}

impl Record {
    /// Its lines as a tree. The nodes of the main line come first, so each has its ply's number.
    pub(crate) fn tree(&self) -> VariationTree {
        let mut tree = VariationTree::new(self.positions[0], &self.line.comments);
        tree.graft(&self.line, 0, None);
        tree
    }

    /// This record with the lines of `tree`, which has the same start. Its result is that of its own
    /// main line, so another has the one that the rules give it, or none. A record without moves
    /// lends its result to any line.
    pub(crate) fn with_tree(&self, tree: &VariationTree) -> Result<Record, ReadError> {
        let mut record = self.clone().with_line(tree.main_line()?);
        if !record.moves().eq(self.moves()) {
            let is_played = self.moves().len() > 0;
            let stale: &[_] = if is_played { &["PlyCount", "Termination"] } else { &["PlyCount"] };
            record.tags.retain(|(name, _)| !stale.iter().any(|tag| name.eq_ignore_ascii_case(tag)));
            if is_played {
                record = record.with_tag("Result", "*");
            }
            record.conclude();
        }
        Ok(record)
    }
}
