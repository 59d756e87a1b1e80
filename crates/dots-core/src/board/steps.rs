//! The steps from a point to its neighbours, as columns right and rows down.

/// The steps to a point's neighbours, clockwise from the one above. The even ones are orthogonal.
pub(super) const AROUND: [(i8, i8); 8] = [
    (0, -1),
    (1, -1),
    (1, 0),
    (1, 1),
    (0, 1),
    (-1, 1),
    (-1, 0),
    (-1, -1),
];
/// The steps to a point's orthogonal neighbours, clockwise from the one above.
pub(super) const BESIDE: [(i8, i8); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];
