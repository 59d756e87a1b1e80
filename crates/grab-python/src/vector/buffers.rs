//! The numpy arrays that a step fills, each with a row for every game.

use numpy::{Element, PyReadwriteArrayDyn};
use pyo3::prelude::*;

use crate::encoding::Shapes;
use crate::error::{Error, Result};

#[derive(FromPyObject)]
pub(super) struct Buffers<'py> {
    board: PyReadwriteArrayDyn<'py, f32>,
    status: PyReadwriteArrayDyn<'py, f32>,
    neighbours: PyReadwriteArrayDyn<'py, i16>,
    action_mask: PyReadwriteArrayDyn<'py, i8>,
    rewards: PyReadwriteArrayDyn<'py, f64>,
    scores: PyReadwriteArrayDyn<'py, f64>,
    seat: PyReadwriteArrayDyn<'py, i64>,
    terminated: PyReadwriteArrayDyn<'py, bool>,
}

/// One game's part of each buffer.
pub(super) struct Row<'a> {
    pub(super) board: &'a mut [f32],
    pub(super) status: &'a mut [f32],
    pub(super) neighbours: &'a mut [i16],
    pub(super) action_mask: &'a mut [i8],
    pub(super) rewards: &'a mut [f64],
    pub(super) scores: &'a mut [f64],
    pub(super) seat: &'a mut i64,
    pub(super) terminated: &'a mut bool,
}

impl Buffers<'_> {
    pub(super) fn rows(
        &mut self,
        games: usize,
        shapes: Shapes,
    ) -> Result<impl Iterator<Item = Row<'_>>> {
        let mut board = split(&mut self.board, games, shapes.board)?;
        let mut status = split(&mut self.status, games, shapes.status)?;
        let mut neighbours = split(&mut self.neighbours, games, shapes.neighbours)?;
        let mut action_mask = split(&mut self.action_mask, games, shapes.actions)?;
        let mut rewards = split(&mut self.rewards, games, shapes.seats)?;
        let mut scores = split(&mut self.scores, games, shapes.seats)?;
        let mut seat = split(&mut self.seat, games, 1)?;
        let mut terminated = split(&mut self.terminated, games, 1)?;
        Ok(std::iter::from_fn(move || {
            Some(Row {
                board: board.next()?,
                status: status.next()?,
                neighbours: neighbours.next()?,
                action_mask: action_mask.next()?,
                rewards: rewards.next()?,
                scores: scores.next()?,
                seat: seat.next()?.first_mut()?,
                terminated: terminated.next()?.first_mut()?,
            })
        }))
    }
}

/// The rows of an array. Unlike `chunks_mut`, it allows rows of no length.
fn split<'a, T: Element>(
    array: &'a mut PyReadwriteArrayDyn<'_, T>,
    rows: usize,
    length: usize,
) -> Result<impl Iterator<Item = &'a mut [T]> + use<'a, T>> {
    let mut rest = array.as_slice_mut().map_err(|_| Error::BadBuffers)?;
    if rest.len() != rows * length {
        return Err(Error::BadBuffers);
    }
    Ok(std::iter::from_fn(move || rest.split_off_mut(..length)))
}
