//! A view as it crosses to robots and guests.

use grab_game::{Invalid, Outcome, PlayerId, View};
use serde::{Deserialize, Serialize};

use crate::view::RECENT;
use crate::{Board, DotsView, Finish, Played, Rules, Scoring, Side};

/// The part of a view that never changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DotsFixed {
    /// The rule set.
    pub rules: Rules,
    /// The number of points across.
    pub width: u8,
    /// The number of points down.
    pub height: u8,
    /// What counts towards the score.
    pub scoring: Scoring,
}

/// The part of a view that moves change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DotsFrame {
    /// The rows from the top, in the letters of [`Board::from_picture`]. `board[y][x]` is `.` where a dot may go.
    pub board: Vec<String>,
    /// The seat to move.
    pub turn: Side,
    /// Both seats' scores.
    pub score: [u32; 2],
    /// The round, from 1.
    pub round: u32,
    /// The number of dots played so far.
    pub dots_placed: u32,
    /// The last few dots, the latest last.
    pub recent: Vec<Played>,
    /// What ended the game, if it is over.
    pub finish: Option<Finish>,
    /// Whether the seat to move has to answer an offer to end the game. A robot never has.
    #[serde(default)]
    pub end_offered: bool,
}

impl View for DotsView {
    type Fixed = DotsFixed;
    type Frame = DotsFrame;

    fn seats(&self) -> usize {
        Side::BOTH.len()
    }

    fn turn(&self) -> Option<PlayerId> {
        self.end.is_none().then_some(self.side.into())
    }

    fn round(&self) -> u32 {
        self.round
    }

    fn outcome(&self) -> Option<&Outcome> {
        self.end.as_ref().map(|(_, outcome)| outcome)
    }

    fn score(&self, seat: PlayerId) -> f64 {
        self.scores()
            .get(seat.index())
            .map_or(0.0, |&score| score.into())
    }

    fn fixed(&self) -> DotsFixed {
        let board = &self.board;
        DotsFixed {
            rules: board.rules(),
            width: board.width(),
            height: board.height(),
            scoring: board.scoring(),
        }
    }

    fn frame(&self) -> DotsFrame {
        DotsFrame {
            board: self.board.picture_rows().collect(),
            turn: self.side,
            score: self.scores(),
            round: self.round,
            dots_placed: self.dots_placed,
            recent: self.recent.clone(),
            finish: self.finish(),
            end_offered: self.is_end_offered,
        }
    }

    fn assemble(fixed: &DotsFixed, frame: DotsFrame) -> Result<Self, Invalid> {
        let DotsFrame {
            board,
            turn: side,
            score,
            round,
            dots_placed,
            recent,
            finish,
            end_offered,
        } = frame;
        let board = Board::from_rows(fixed.rules, fixed.scoring, &board)?;
        let mut view = DotsView {
            board,
            side,
            round,
            dots_placed,
            recent,
            end: None,
            is_end_offered: end_offered,
        };
        if let Some(finish) = finish {
            view.end_by(finish);
        }
        let board = &view.board;
        let on_board = |played: &Played| board.dot(played.point) == Some(played.side);
        let is_declared = matches!(finish, Some(Finish::Declared { .. }));
        let mut problems = Vec::new();
        if view.fixed() != *fixed {
            problems.push("the board is not of the game's size");
        }
        if view.scores() != score {
            problems.push("the score does not match the board");
        }
        if view.recent.len() > RECENT || !view.recent.iter().all(on_board) {
            problems.push("the recent dots are not on the board");
        }
        let is_full = board.free_count() == 0;
        if !is_declared && is_full != (finish == Some(Finish::Full)) {
            problems.push("a game ends as full when no point is free");
        }
        Invalid::unless_empty(problems.into_iter().map(str::to_owned))?;
        Ok(view)
    }
}
