//! The lesser and the greater of two numbers, for hot loops.
//!
//! Each is one instruction. [`f64::min`] and [`f64::max`] take several, to deal with NaN, which no position holds.

#[inline]
pub(crate) fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline]
pub(crate) fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
