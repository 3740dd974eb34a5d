//! Boards as 24 letters or numbers. Each program has its own order for the points, so they are read
//! only in an order that somebody gives.

use std::str::FromStr;

use crate::notation::ReadError;
use crate::notation::text::{Cursor, folded};
use crate::rules::{Point, PointSet};

/// The points in the order of a board's signs, and the fields for a board that has none.
#[derive(Clone, Debug)]
pub(super) struct Order {
    points: Vec<Point>,
    fields: String,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;".contains(c)).filter(|word| !word.is_empty())
}

impl FromStr for Order {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Order, ReadError> {
        let point =
            |name: &str| Point::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(name));
        let points: Vec<Point> = words(text).map_while(point).collect();
        if points.len() != 24 || PointSet::from_iter(points.iter().copied()) != PointSet::ALL {
            return Err(ReadError::expected("each of the 24 points once, as in a7 d7 g7 …", text));
        }
        Ok(Order { points, fields: words(text).skip(24).collect::<Vec<_>>().join(" ") })
    }
}

/// A board of 24 signs, of at most three kinds.
pub(super) struct Signs {
    /// Each sign, and whether it has a minus.
    signs: Vec<(char, bool)>,
    /// Whether anything stands between them.
    pub is_spread: bool,
    rest: String,
}

/// The board that `text` opens with, unless that is in a notation that merels knows.
pub(super) fn signs(text: &str) -> Option<Signs> {
    let (mut at, mut signs, mut kinds, mut gaps) = (Cursor::new(text), vec![], vec![], 0);
    while signs.len() < 24 {
        let gap = at.take_while(|c| " ,;\"'[]()|".contains(c));
        gaps += usize::from(!gap.is_empty() && !signs.is_empty());
        let is_minus = !gap.is_empty() || signs.is_empty();
        let is_minus = is_minus
            && at
                .attempt(|at| (at.eat("-1") && !at.sees(char::is_alphanumeric)).then_some(()))
                .is_some();
        let sign = if is_minus {
            ('1', true)
        } else {
            (at.bump().filter(|c| !"/\n".contains(*c))?, false)
        };
        kinds.extend((!kinds.contains(&sign)).then_some(sign));
        (kinds.len() <= 3).then(|| signs.push(sign))?;
    }
    let rest = folded(at.rest());
    let is_known = rest.starts_with('|') || rest.contains("malom");
    // A rule of dashes or of dots is no board.
    let has_men = kinds.iter().any(|sign| sign.0.is_alphanumeric())
        || kinds.len() == 3
        || rest.contains(['w', 'b']);
    let ends = !rest.starts_with(|c| kinds.contains(&(c, false)));
    (has_men && ends && !is_known).then_some(Signs { signs, is_spread: gaps > 0, rest })
}

impl Signs {
    /// The position in our notation.
    pub fn position(&self, order: Option<&Order>) -> Result<String, ReadError> {
        let Some(order) = order else {
            return Err(ReadError::syntax(
                "this is a board of 24 letters or numbers, and nothing says which point each is; \
                 give the order of the points (--points)",
            ));
        };
        let has = |sign| self.signs.contains(&sign);
        let man = |point: &Point| {
            let place = order.points.iter().position(|it| it == point).expect("each is there");
            match self.signs[place] {
                ('w', _) | ('1', false) => Ok('W'),
                ('b' | '2', _) | ('1', true) => Ok('B'),
                ('.' | '0' | '-' | '_' | '*', _) => Ok('.'),
                ('x' | 'o' | 'e', _) if has(('w', false)) || has(('b', false)) => Ok('.'),
                _ => Err(ReadError::syntax(
                    "a board's signs must be W or 1 for White, B, 2 or -1 for Black, and . or 0",
                )),
            }
        };
        let ranks = crate::rules::Morris::STANDARD.board().ranks().iter();
        let ranks: Result<Vec<String>, _> =
            ranks.map(|rank| rank.iter().map(man).collect()).collect();
        let own = self.rest.replace(['"', '\'', ']', ')'], " ");
        let own = words(&own).collect::<Vec<_>>().join(" ");
        let fields = if own.is_empty() { &order.fields } else { &own };
        if !fields.starts_with(['w', 'b', 'W', 'B']) {
            return Err(ReadError::expected(
                "the side to move and the hands after the board, or after the order of its points, \
                 as in \"w 0 0\"",
                fields,
            ));
        }
        Ok(format!("{} {fields}", ranks?.join("/")))
    }
}
