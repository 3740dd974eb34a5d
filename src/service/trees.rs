//! A game with its variations, as a tree that a client can show and edit with no notation of its own.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::call::Call;
use super::error::{ApiError, Code, Result};
use super::wire::{Pgn, RuleSetParams, WireMove, check_length};
use crate::notation::{Notes, Record, VariationNode, VariationTree};
use crate::review::Review;

/// All the lines of a game. A move stands once, however many lines start with it.
#[derive(Serialize, ToSchema)]
#[schema(as = Tree)]
pub(super) struct WireTree {
    /// What is said before the first move.
    comments: Vec<String>,
    /// They are numbered from 1. The main line comes first, and each node after its parent.
    nodes: Vec<TreeNode>,
}

#[derive(Serialize, ToSchema)]
struct TreeNode {
    #[serde(flatten)]
    mv: WireMove,
    /// The number of the node that it follows, or 0 at the start.
    parent: usize,
    /// Whether it starts a variation. Otherwise it goes on with the line of its parent.
    variation: bool,
    /// What is said before it.
    preface: Vec<String>,
    comments: Vec<String>,
    /// PGN's numeric glyphs.
    glyphs: Vec<u16>,
    /// The sign of its first glyph that has one, such as `!?`.
    mark: Option<&'static str>,
}

impl From<&Record> for WireTree {
    fn from(record: &Record) -> WireTree {
        let tree = record.tree();
        let nodes = tree.nodes().map(|(before, node)| TreeNode {
            mv: WireMove::new(before, node.mv),
            parent: node.parent,
            variation: node.is_variation,
            preface: node.notes.preface.clone(),
            comments: node.notes.comments.clone(),
            glyphs: node.notes.glyphs.iter().copied().map(u16::from).collect(),
            mark: node.notes.mark(),
        });
        WireTree { comments: tree.comments().to_vec(), nodes: nodes.collect() }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct TreeRequest {
    /// One game or position in any notation. It gives the start, the rules, the players, the result
    /// and the other tags, but none of its moves.
    #[schema(example = "start")]
    record: String,
    /// What is said before the first move.
    #[serde(default)]
    comments: Vec<String>,
    /// At most 5,000, with variations at most 32 deep.
    nodes: Vec<GivenNode>,
    /// Whether to add the review's marks, comments and lines, if there are tables for it.
    #[serde(default)]
    annotate: bool,
}

/// A node of a `Tree`. Its other fields are ignored, so it may be sent back as it came.
#[derive(Deserialize, ToSchema)]
struct GivenNode {
    #[serde(rename = "move")]
    #[schema(example = "d6")]
    mv: String,
    /// The number of an earlier node, from 1, or 0 for the start.
    parent: usize,
    /// Of those with one parent, the first that does not say so goes on with the parent's line.
    #[serde(default)]
    variation: bool,
    #[serde(default)]
    preface: Vec<String>,
    #[serde(default)]
    comments: Vec<String>,
    #[serde(default)]
    #[schema(value_type = Vec<u16>)]
    glyphs: Vec<u8>,
}

/// Write a tree of variations as PGN.
///
/// The record's result goes with its own main line, or with any if it has no moves. Another main line
/// has the result that the rules give it, or none.
#[utoipa::path(post, path = "/api/tree", tag = "analysis", params(RuleSetParams), request_body = TreeRequest,
    responses((status = OK, description = "The PGN", body = Pgn)))]
pub(super) fn tree(call: &Call) -> Result<Pgn> {
    let TreeRequest { record, comments, nodes, annotate } = call.json()?;
    check_length(nodes.len())?;
    let record = call.reader()?.typed(&record)?;
    let start = record.positions()[0];
    let mut tree = VariationTree::new(start, &comments);
    // A move that is given twice is one node, so the tree's numbers may differ from the request's.
    let mut numbers = vec![0];
    for GivenNode { mv, parent, variation, preface, comments, glyphs } in nodes {
        let &parent = numbers.get(parent).ok_or_else(|| {
            let cause =
                format!("node {}: its parent, {parent}, must come before it", numbers.len());
            Code::BadRequest.because(cause)
        })?;
        let (mv, notes) = (start.board().parse_move(&mv)?, Notes { preface, comments, glyphs });
        numbers.push(tree.add(&VariationNode { parent, mv, is_variation: variation, notes })?);
    }
    let mut record = record.with_tree(&tree)?;
    if annotate {
        let tables = call.service.tables.open(record.rule_set());
        let review = tables.and_then(|tables| Review::new(&tables, &record));
        if let (Some(review), _) = call.split(review.map_err(ApiError::from))? {
            // The review's lines join those that start in the same way.
            let annotated = review.annotated();
            record = annotated.with_tree(&annotated.tree()).unwrap_or(annotated);
        }
    }
    Ok(Pgn { pgn: record.to_string() })
}
