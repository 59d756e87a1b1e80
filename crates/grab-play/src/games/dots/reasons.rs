//! Why a dot is worth placing.

use dots_core::{DotsView, Move};

use super::words::amount;

/// What the side to move adds to its score by a move.
fn gain(view: &DotsView, chosen: Move) -> u32 {
    let score = |position: &DotsView| position.board().score(view.side());
    view.after(chosen)
        .map_or(0, |after| score(&after).saturating_sub(score(view)))
}

/// What a move wins, saves or threatens at once, if anything.
pub(super) fn explain(view: &DotsView, chosen: Move) -> Option<String> {
    if chosen == Move::Ground {
        return view
            .grounding_wins()
            .then(|| "It wins the game.".to_owned());
    }
    let won = gain(view, chosen);
    if won > 0 {
        return Some(format!("It captures {}.", amount(view, won)));
    }
    let after = view.after(chosen).ok()?;
    let rivals_turn = DotsView::new(view.board().clone(), view.side().opponent());
    let saved = gain(&rivals_turn, chosen);
    if saved > 0 {
        return Some(format!(
            "There your rival would capture {}.",
            amount(view, saved)
        ));
    }
    let standing = Vec::from_iter(view.board().threats(view.side()));
    let threats = after.board().threats(view.side());
    let new_threats = threats.filter(|threat| !standing.contains(threat));
    let greatest = new_threats.map(|(_, gain)| gain).max()?;
    Some(format!(
        "It threatens to capture {}.",
        amount(view, greatest)
    ))
}

#[cfg(test)]
mod tests {
    use dots_core::{Point, Rules, Side};

    use super::*;

    #[test]
    fn a_dot_captures_saves_or_threatens() {
        let why = |row: &str, side, x, y| {
            let picture = format!(".....\n..X..\n{row}\n.....\n.....");
            let view = DotsView::from_picture(Rules::Classic, &picture, side).unwrap();
            explain(&view, Point::new(x, y).into())
        };
        let said = |text: &str| Some(text.to_owned());
        assert_eq!(why(".XOX.", Side::First, 2, 3), said("It captures 1 dot."));
        assert_eq!(
            why(".XOX.", Side::Second, 2, 3),
            said("There your rival would capture 1 dot.")
        );
        assert_eq!(
            why(".XO..", Side::First, 2, 3),
            said("It threatens to capture 1 dot.")
        );
        assert_eq!(why(".XOX.", Side::First, 0, 0), None);
    }
}
