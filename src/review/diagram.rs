//! A position drawn in SVG, with moves marked on it. Colours are attributes and not styles, so that
//! it looks the same in a page, a viewer and a word processor.

use maud::{Markup, Render, html};

use crate::rules::{Move, Point, Position, Side};
use crate::table::Outcome;

/// The width and height of a diagram.
pub(crate) const SIZE: i32 = SPAN + 2 * MARGIN;
/// From the first file to the last, on any board.
const SPAN: i32 = 360;
const MARGIN: i32 = 46;
const MAN: i32 = 17;
/// The good moves that a diagram shows. Its caption gives their number.
const MARKED_MOVES: usize = 3;
pub(super) const INK: &str = "#2b2118";

/// Blue, grey and vermilion stay apart in every common kind of colour blindness.
pub(crate) const fn colour(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win => "#0067a5",
        Outcome::Draw => "#5f6368",
        Outcome::Loss => "#c2410c",
    }
}

/// One board and its marks. It renders as SVG elements in a square of [`SIZE`].
pub(crate) struct Diagram {
    position: Position,
    marks: Vec<Markup>,
}

impl Diagram {
    pub fn new(position: &Position) -> Diagram {
        Diagram { position: *position, marks: Vec::new() }
    }

    fn files(&self) -> i32 {
        self.position.board().ranks().len() as i32
    }

    /// From one file or rank to the next.
    fn step(&self) -> i32 {
        SPAN / (self.files() - 1)
    }

    fn centre(&self, point: Point) -> (i32, i32) {
        let [file, rank] = [point.file(), point.rank()].map(|place| self.step() * i32::from(place));
        (MARGIN + file, MARGIN + SPAN - rank)
    }

    /// Shows all of `mv`: an arrow or a ring where the man goes, and a cross on each man taken.
    fn mark(&mut self, mv: Move, colour: &str) {
        if let Some(to) = mv.to() {
            let (x, y) = self.centre(to);
            self.marks.push(html! {
                circle cx=(x) cy=(y) r=(MAN) fill="none" stroke=(colour) stroke-width="4" {}
            });
            mv.from().inspect(|&from| self.arrow(from, to, colour));
        }
        for victim in mv.captures().iter() {
            let (x, y) = self.centre(victim);
            self.marks.push(html! {
                @for (colour, width) in [("#fff", 7), (colour, 4)] {
                    path d={ "M" (x - 10) " " (y - 10) "l20 20m0-20l-20 20" }
                        stroke=(colour) stroke-width=(width) stroke-linecap="round" {}
                }
            });
        }
    }

    /// Shows the first few of the `good` moves in blue, and an `error` in orange.
    pub fn mark_moves(&mut self, good: &[Move], error: Option<Move>) {
        good.iter().take(MARKED_MOVES).for_each(|&mv| self.mark(mv, colour(Outcome::Win)));
        error.inspect(|&mv| self.mark(mv, colour(Outcome::Loss)));
    }

    /// A square around `point`, clear of any ring there.
    pub fn frame(&mut self, point: Point) {
        let ((x, y), half) = (self.centre(point), MAN + 6);
        self.marks.push(html! {
            rect x=(x - half) y=(y - half) width=(2 * half) height=(2 * half) rx="4" fill="none"
                stroke="#7b1fa2" stroke-width="3" {}
        });
    }

    /// An arrow from the rim of a man on `from` to the rim of one on `to`.
    pub fn arrow(&mut self, from: Point, to: Point, colour: &str) {
        let ((x, y), (to_x, to_y)) = (self.centre(from), self.centre(to));
        let (dx, dy) = (f64::from(to_x - x), f64::from(to_y - y));
        let (tip, degrees) = (dx.hypot(dy).round() as i32 - MAN, dy.atan2(dx).to_degrees());
        let neck = tip - 13;
        self.marks.push(html! {
            path transform=(format_args!("translate({x} {y}) rotate({degrees:.1})"))
                d=(format_args!("M{MAN} -3H{neck}V-9L{tip} 0L{neck} 9V3H{MAN}z")) fill=(colour) {}
        });
    }

    /// A disc on `point` with a short `text`, and a `title` for a pointer or a screen reader.
    pub fn badge(&mut self, point: Point, colour: &str, text: &str, title: &str) {
        let (x, y) = self.centre(point);
        let size = if text.len() > 3 { 10 } else { 12 };
        self.marks.push(html! {
            g {
                title { (title) }
                circle cx=(x) cy=(y) r=(MAN - 3) fill=(colour) {}
                text x=(x) y=(y + 4) fill="#fff" font-size=(size) font-weight="bold"
                    text-anchor="middle" { (text) }
            }
        });
    }

    /// The diagram as a figure of a page, with the position in words for a screen reader.
    pub fn figure(&self, id: &str, caption: impl Render) -> Markup {
        let position = &self.position;
        let men = Side::BOTH.map(|side| {
            let points: Vec<_> = position.men(side).into_iter().map(Point::name).collect();
            format!("{side} on {}, with {} in hand.", points.join(" "), position.hand(side))
        });
        html! {
            figure id=(id) {
                svg viewBox={ "0 0 " (SIZE) " " (SIZE) } role="img" aria-label=(men.join(" ")) {
                    (self)
                }
                figcaption { (caption) }
            }
        }
    }
}

impl Position {
    /// A self-contained SVG document of the board, with the side to move and any men in hand.
    pub fn to_svg(&self) -> String {
        let ([white, black], height) = (Side::BOTH.map(|side| self.hand(side)), SIZE + 28);
        let svg = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(SIZE) height=(height) role="img"
                viewBox={ "0 0 " (SIZE) " " (height) } font-family="sans-serif" {
                title { (self) }
                rect width=(SIZE) height=(height) rx="10" fill="#efdfbd" {}
                (Diagram::new(self))
                text x=(SIZE / 2) y=(SIZE + 16) fill=(INK) font-size="15" text-anchor="middle" {
                    (self.turn()) @if self.owes_capture() { " to capture." } @else { " to move." }
                    @if self.is_placing() { " In hand: White " (white) ", Black " (black) "." }
                }
            }
        };
        svg.into_string()
    }
}

impl Render for Diagram {
    fn render(&self) -> Markup {
        let (board, files) = (self.position.board(), self.files());
        html! {
            rect width=(SIZE) height=(SIZE) rx="10" fill="#efdfbd" {}
            path stroke=(INK) stroke-width="2" d={
                @for &[from, to] in board.edges() {
                    @let ((x1, y1), (x2, y2)) = (self.centre(from), self.centre(to));
                    "M" (x1) " " (y1) "L" (x2) " " (y2)
                }
            } {}
            g fill=(INK) font-size="14" text-anchor="middle" {
                @for (step, file) in (0..files).zip('a'..) {
                    @let along = MARGIN + self.step() * step;
                    text x=(along) y=(SIZE - 8) { (file) }
                    text x="14" y=(along + 5) { (files - step) }
                }
            }
            g stroke=(INK) stroke-width="2" {
                @for point in board.points() {
                    @let (x, y) = self.centre(point);
                    @let (radius, fill) = match self.position.owner(point) {
                        Some(Side::White) => (MAN, "#fff"),
                        Some(Side::Black) => (MAN, INK),
                        None => (3, INK),
                    };
                    circle cx=(x) cy=(y) r=(radius) fill=(fill) {}
                }
            }
            @for mark in &self.marks { (mark) }
        }
    }
}
