//! A review written into its own record, as marks, comments and variations.

use super::fact::sentences;
use super::{Review, ReviewedPly};
use crate::notation::{Line, Ply, Record};

impl Review {
    /// The reviewed record with the review's findings added. Its own notes are kept, and a record
    /// that is annotated a second time gains nothing.
    pub fn annotated(&self) -> Record {
        let mut record = self.record.clone();
        if record.tag("Annotator").is_none() {
            record = record.with_tag("Annotator", "merels");
        }
        let line = &mut record.line;
        add(&mut line.comments, format!("Judged by the tables for {}.", self.rule_set));
        let tree = self.record.tree();
        for (index, (reviewed, ply)) in self.plies.iter().zip(&mut line.plies).enumerate() {
            mark(ply, reviewed);
            mark_variations(ply, reviewed);
            // PGN has no sequels, only alternatives, so the refutation repeats the error.
            let refutation = [&[reviewed.mv], reviewed.clipped(&reviewed.punishment)].concat();
            // A line may stand in the record in another shape, as when an editor has joined it to others.
            for moves in [reviewed.clipped(&reviewed.better), &refutation] {
                if !tree.has(index, moves) {
                    ply.variations.push(moves.iter().copied().collect());
                }
            }
        }
        for note in &self.notes {
            add(comments_after(line, note.ply), note.text.clone());
        }
        add(comments_after(line, self.plies.len()), sentences(&self.standing_facts()).join(" "));
        record
    }
}

fn mark(ply: &mut Ply, reviewed: &ReviewedPly) {
    // PGN numbers its marks in this order, from 1.
    let glyphs = (1..).zip(["!", "?", "!!", "??", "!?", "?!"]);
    for (glyph, _) in glyphs.filter(|&(_, mark)| mark == reviewed.mark()) {
        add(&mut ply.glyphs, glyph);
    }
    for comment in sentences(&reviewed.own_facts()) {
        add(&mut ply.comments, comment);
    }
}

/// Marks the errors in the record's own variations of `ply`.
fn mark_variations(ply: &mut Ply, reviewed: &ReviewedPly) {
    for (line, judged) in ply.variations.iter_mut().zip(&reviewed.variations) {
        for (nth, (ply, judged)) in line.plies.iter_mut().zip(judged).enumerate() {
            if judged.is_error() && (nth > 0 || judged.mv != reviewed.mv) {
                mark(ply, judged);
            }
            mark_variations(ply, judged);
        }
    }
}

fn comments_after(line: &mut Line, plies: usize) -> &mut Vec<String> {
    plies.checked_sub(1).map_or(&mut line.comments, |last| &mut line.plies[last].comments)
}

fn add<T: PartialEq>(items: &mut Vec<T>, item: T) {
    if !items.contains(&item) {
        items.push(item);
    }
}
