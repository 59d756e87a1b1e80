//! What the rules of thumb answer with.

/// A rule of thumb's name, and the points that it gives a move. A point is an average country's capacity in armies.
pub(crate) type RuleScore = (&'static str, f64);
