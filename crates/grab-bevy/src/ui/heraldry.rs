//! The figures of the seats' emblems.
//!
//! Lengths are hundredths of the emblem's radius, from its middle, and y points down. Pieces overlap instead of
//! meeting, since a seam would show between two smooth edges.

use grab_game::MAX_PLAYERS;

use self::Piece::{Disc, Hole, Line, Plate};

/// A part of a figure. Later ones lie on top.
pub(super) enum Piece {
    /// A convex polygon.
    Plate(&'static [[i8; 2]]),
    /// A line through some points, and its width.
    Line(&'static [[i8; 2]], u8),
    /// A disc: its middle and its radius.
    Disc([i8; 2], u8),
    /// The same in the colour of the ground.
    Hole([i8; 2], u8),
}

/// By seat.
pub(super) const FIGURES: [&[Piece]; MAX_PLAYERS] = [
    CROWN, ANCHOR, SUN, FIR, MOON, BOLT, DROP, CLOVER, HEART, STAR, BOAT, TOWER, DIAMOND, FISH,
    SWORD, KEY,
];

const CROWN: &[Piece] = &[
    Plate(&[[-60, -32], [22, 40], [-46, 40]]),
    Plate(&[[60, -32], [46, 40], [-22, 40]]),
    Plate(&[[0, -56], [38, 40], [-38, 40]]),
    Plate(&[[-48, 22], [48, 22], [45, 45], [-45, 45]]),
    Disc([-56, -29], 10),
    Disc([56, -29], 10),
    Disc([0, -52], 11),
];

const ANCHOR: &[Piece] = &[
    Line(&[[0, -36], [0, 56]], 20),
    Line(&[[-30, -14], [30, -14]], 16),
    Line(
        &[
            [-50, 20],
            [-38, 40],
            [-20, 52],
            [0, 56],
            [20, 52],
            [38, 40],
            [50, 20],
        ],
        18,
    ),
    Plate(&[[-58, 2], [-32, 22], [-62, 36]]),
    Plate(&[[58, 2], [62, 36], [32, 22]]),
    Disc([0, -50], 21),
    Hole([0, -50], 8),
];

const SUN: &[Piece] = &[
    Plate(&[[0, -76], [19, 0], [0, 76], [-19, 0]]),
    Plate(&[[-76, 0], [0, -19], [76, 0], [0, 19]]),
    Plate(&[[-54, -54], [13, -13], [54, 54], [-13, 13]]),
    Plate(&[[54, -54], [13, 13], [-54, 54], [-13, -13]]),
    Disc([0, 0], 40),
    Hole([0, 0], 19),
];

const FIR: &[Piece] = &[
    Plate(&[[0, -72], [38, -10], [-38, -10]]),
    Plate(&[[0, -42], [56, 42], [-56, 42]]),
    Line(&[[0, 30], [0, 68]], 22),
];

const MOON: &[Piece] = &[Disc([0, 0], 64), Hole([24, -15], 48)];

const BOLT: &[Piece] = &[
    Plate(&[[22, -74], [4, 14], [-46, 14]]),
    Plate(&[[-22, 74], [-4, -14], [46, -14]]),
    Plate(&[[-12, -12], [14, -12], [12, 12], [-14, 12]]),
];

const DROP: &[Piece] = &[
    Plate(&[[0, -72], [39, -2], [0, 20], [-39, -2]]),
    Disc([0, 20], 45),
];

const CLOVER: &[Piece] = &[
    Disc([0, -38], 28),
    Disc([-36, 10], 28),
    Disc([36, 10], 28),
    Disc([0, -2], 18),
    Plate(&[[0, -4], [18, 66], [-18, 66]]),
];

const HEART: &[Piece] = &[
    Disc([-28, -17], 33),
    Disc([28, -17], 33),
    Plate(&[[-52, 6], [0, -20], [52, 6], [0, 62]]),
];

const STAR: &[Piece] = &[
    Plate(&[[-70, -23], [70, -23], [0, 30]]),
    Plate(&[[0, -74], [43, 60], [-28, 9]]),
    Plate(&[[0, -74], [28, 9], [-43, 60]]),
];

const BOAT: &[Piece] = &[
    Plate(&[[-2, -72], [54, 12], [-2, 12]]),
    Plate(&[[-14, -44], [-14, 12], [-54, 12]]),
    Plate(&[[-62, 25], [62, 25], [36, 56], [-36, 56]]),
];

const TOWER: &[Piece] = &[
    Line(&[[-35, -56], [-35, -22]], 21),
    Line(&[[0, -56], [0, -22]], 21),
    Line(&[[35, -56], [35, -22]], 21),
    Plate(&[
        [-45, -33],
        [45, -33],
        [45, -20],
        [26, -6],
        [-26, -6],
        [-45, -20],
    ]),
    Plate(&[[-26, -20], [26, -20], [34, 48], [-34, 48]]),
    Line(&[[-45, 46], [45, 46]], 20),
];

const DIAMOND: &[Piece] = &[Plate(&[[0, -72], [52, 0], [0, 72], [-52, 0]])];

const FISH: &[Piece] = &[
    Plate(&[
        [-72, 0],
        [-58, -19],
        [-38, -32],
        [-16, -36],
        [6, -30],
        [26, -16],
        [40, 0],
        [26, 16],
        [6, 30],
        [-16, 36],
        [-38, 32],
        [-58, 19],
    ]),
    Plate(&[[20, 0], [64, -36], [64, 36]]),
    Hole([-38, -7], 9),
];

const SWORD: &[Piece] = &[
    Plate(&[[54, -54], [48, -24], [-10, 30], [-30, 10], [24, -48]]),
    Line(&[[-48, -2], [2, 48]], 17),
    Line(&[[-18, 18], [-44, 44]], 17),
    Disc([-45, 45], 13),
];

const KEY: &[Piece] = &[
    Disc([-38, 0], 35),
    Line(&[[-10, 0], [70, 0]], 22),
    Line(&[[60, 0], [60, 36]], 18),
    Line(&[[30, 0], [30, 32]], 17),
    Hole([-40, 0], 15),
];
