//! How SGF spells sides, points, chains, rules and results.

use grab_game::View;
use grab_game::text::fold;

use crate::{DotsOptions, DotsView, Finish, Point, Property, Rules, Scoring, Side, Verdict};

/// The value of `GM` that means Dots.
pub(super) const DOTS_GAME_TYPE: &str = "40";
/// The properties that lay out the board.
pub(super) const LAYOUT: [&str; 8] = ["FF", "GM", "CA", "SZ", "AB", "AW", "AE", "PL"];
/// The letters that stand for 0, 1, 2 and so on in a point.
const COORDINATES: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub(super) fn colour(side: Side) -> &'static str {
    ["B", "W"][side.index()]
}

pub(super) fn read_colour(text: &str) -> Option<Side> {
    match fold(text).as_str() {
        "b" | "black" => Some(Side::First),
        "w" | "white" => Some(Side::Second),
        _ => None,
    }
}

/// Reads a run of points, two letters each.
pub(super) fn read_points(text: &str) -> Option<Vec<Point>> {
    let number = |letter| COORDINATES.iter().position(|&known| known == letter);
    let letters: Vec<u8> = text.split_whitespace().flat_map(str::bytes).collect();
    let (pairs, []) = letters.as_chunks() else {
        return None;
    };
    pairs
        .iter()
        .map(|&[x, y]| Some(Point::new(number(x)? as u8, number(y)? as u8)))
        .collect()
}

pub(super) fn read_point(text: &str) -> Option<Point> {
    match read_points(text)?[..] {
        [point] => Some(point),
        _ => None,
    }
}

pub(super) fn write_point(point: Point) -> String {
    [point.x, point.y]
        .into_iter()
        .filter_map(|number| COORDINATES.get(usize::from(number)))
        .map(|&letter| char::from(letter))
        .collect()
}

/// What Grab writes in `RU`.
pub(super) fn rules_name(options: &DotsOptions, polish: bool) -> &'static str {
    match (options.rules, options.scoring) {
        (Rules::Classic, _) if polish => "MustSurr=0",
        (Rules::Classic, _) => "russian",
        (Rules::Mania, Scoring::Area) => "mania",
        (Rules::Mania, Scoring::Captures) => "mania-captures",
    }
}

/// Whether a game was played under Polish rules. zagram.org says so in `RU`; szkrab and Kropki know no others.
pub(super) fn is_polish(properties: &[Property]) -> bool {
    let rules = fold(Property::find(properties, "RU").unwrap_or_default());
    let program = fold(Property::find(properties, "AP").unwrap_or_default());
    if rules.contains("mustsurr") {
        return rules.contains("mustsurr0");
    }
    program.contains("szkrab") || program.starts_with("kropki")
}

/// Who won by a value of `RE`, unless it leaves that open, as `?` and `Void` do.
pub(super) fn read_verdict(result: &str) -> Option<Verdict> {
    let winner = result.split('+').next().unwrap_or_default();
    match fold(winner).as_str() {
        "0" | "draw" | "jigo" => Some(Verdict::Drawn),
        _ => read_colour(winner).map(Verdict::Won),
    }
}

/// The side that resigned by a value of `RE`.
pub(super) fn read_resignation(result: &str) -> Option<Side> {
    let (winner, reason) = result.split_once('+')?;
    match fold(reason).as_str() {
        "r" | "resign" => read_colour(winner).map(Side::opponent),
        _ => None,
    }
}

/// Who won a finished game.
pub(super) fn verdict_of(end: &DotsView) -> Option<Verdict> {
    Some(match end.outcome()?.winner() {
        Some(seat) => Verdict::Won(seat.try_into().ok()?),
        None => Verdict::Drawn,
    })
}

/// A finished game's result as the `RE` property gives it: `B+17`, `W+R` or `0`, or `B+` if only its file knows why.
pub fn result_of(end: &DotsView) -> Option<String> {
    let Verdict::Won(winner) = verdict_of(end)? else {
        return Some("0".to_owned());
    };
    let [first, second] = end.scores();
    let reason = match end.finish()? {
        Finish::Resigned(_) => "R".to_owned(),
        Finish::Full | Finish::Grounded(_) | Finish::Agreed => first.abs_diff(second).to_string(),
        Finish::Declared { .. } => String::new(),
    };
    Some(format!("{}+{reason}", colour(winner)))
}
