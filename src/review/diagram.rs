//! A position drawn in SVG, with moves marked on it. Colours are attributes and not styles, so that
//! it looks the same in a page, a viewer and a word processor.

use crate::rules::{LINES, Move, Point, Position, Side};
use crate::table::Outcome;

/// The width and height of a diagram.
pub(super) const SIZE: i32 = 6 * STEP + 2 * MARGIN;
const STEP: i32 = 60;
const MARGIN: i32 = 46;
const MAN: i32 = 17;
pub(super) const INK: &str = "#2b2118";

/// Blue, grey and vermilion stay apart in every common kind of colour blindness.
pub(super) const fn colour(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win => "#0067a5",
        Outcome::Draw => "#5f6368",
        Outcome::Loss => "#c2410c",
    }
}

/// `text` as the content of an element or a quoted attribute.
pub(super) fn escape(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities.into_iter().fold(text.to_owned(), |text, (sign, entity)| text.replace(sign, entity))
}

fn centre(point: Point) -> (i32, i32) {
    (MARGIN + STEP * i32::from(point.file()), MARGIN + STEP * i32::from(6 - point.rank()))
}

/// The elements of one board, in a square of [`SIZE`].
pub(super) struct Diagram(String);

impl Diagram {
    pub fn new(position: &Position) -> Diagram {
        let mut svg = format!(r##"<rect width="{SIZE}" height="{SIZE}" rx="10" fill="#efdfbd"/>"##);
        let lines = LINES.map(|[from, _, to]| {
            let ((x1, y1), (x2, y2)) = (centre(from), centre(to));
            format!("M{x1} {y1}L{x2} {y2}")
        });
        svg += &format!(r#"<path d="{}" stroke="{INK}" stroke-width="2"/>"#, lines.concat());
        svg += &format!(r#"<g fill="{INK}" font-size="14" text-anchor="middle">"#);
        for (step, file) in (0..).zip('a'..='g') {
            let along = MARGIN + STEP * step;
            svg += &format!(r#"<text x="{along}" y="{}">{file}</text>"#, SIZE - 8);
            svg += &format!(r#"<text x="14" y="{}">{}</text>"#, along + 5, 7 - step);
        }
        svg += &format!(r#"</g><g stroke="{INK}" stroke-width="2">"#);
        for point in Point::ALL {
            let (x, y) = centre(point);
            let (radius, fill) = match position.owner(point) {
                Some(Side::White) => (MAN, "#fff"),
                Some(Side::Black) => (MAN, INK),
                None => (3, INK),
            };
            svg += &format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>"#);
        }
        Diagram(svg + "</g>")
    }

    /// Shows all of `mv`: an arrow or a ring where the man goes, and a cross on the man taken.
    pub fn mark(&mut self, mv: Move, colour: &str) {
        if let Some(to) = mv.to() {
            let (x, y) = centre(to);
            self.0 += &format!(
                r#"<circle cx="{x}" cy="{y}" r="{MAN}" fill="none" stroke="{colour}" stroke-width="4"/>"#
            );
            mv.from().inspect(|&from| self.arrow(from, to, colour));
        }
        if let Some((x, y)) = mv.capture().map(centre) {
            let cross = format!("M{} {}l20 20m0-20l-20 20", x - 10, y - 10);
            self.0 += &format!(
                r##"<path d="{cross}" stroke="#fff" stroke-width="7" stroke-linecap="round"/>"##
            );
            self.0 += &format!(
                r#"<path d="{cross}" stroke="{colour}" stroke-width="4" stroke-linecap="round"/>"#
            );
        }
    }

    /// An arrow from the rim of a man on `from` to the rim of one on `to`.
    pub fn arrow(&mut self, from: Point, to: Point, colour: &str) {
        let ((x, y), (to_x, to_y)) = (centre(from), centre(to));
        let (dx, dy) = (f64::from(to_x - x), f64::from(to_y - y));
        let (tip, degrees) = (dx.hypot(dy).round() as i32 - MAN, dy.atan2(dx).to_degrees());
        let neck = tip - 13;
        self.0 += &format!(
            r#"<path transform="translate({x} {y}) rotate({degrees:.1})" d="M{MAN} -3H{neck}V-9L{tip} 0L{neck} 9V3H{MAN}z" fill="{colour}"/>"#
        );
    }

    /// A disc on `point` with a short `text`, and a `title` for a pointer or a screen reader.
    pub fn badge(&mut self, point: Point, colour: &str, text: &str, title: &str) {
        let (x, y) = centre(point);
        self.0 += &format!(
            r##"<g><title>{title}</title><circle cx="{x}" cy="{y}" r="{}" fill="{colour}"/><text x="{x}" y="{}" fill="#fff" font-size="{}" font-weight="bold" text-anchor="middle">{text}</text></g>"##,
            MAN - 3,
            y + 4,
            if text.len() > 3 { 10 } else { 12 },
        );
    }

    pub fn elements(&self) -> &str {
        &self.0
    }
}
