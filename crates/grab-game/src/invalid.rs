//! The error for data that does not describe a game.

/// What is wrong with some options or a position: every problem found, each naming its place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", problems.join("; "))]
pub struct Invalid {
    problems: Vec<String>,
}

impl Invalid {
    /// More problems than this are counted, not listed.
    const LISTED: usize = 8;

    /// One problem, as a phrase without a capital or a full stop.
    pub fn new(problem: impl Into<String>) -> Self {
        Self {
            problems: vec![problem.into()],
        }
    }

    /// Gathers problems.
    ///
    /// # Errors
    /// If there is at least one.
    pub fn unless_empty(problems: impl IntoIterator<Item = String>) -> Result<(), Self> {
        let mut all = problems.into_iter().fuse();
        let mut problems: Vec<_> = all.by_ref().take(Self::LISTED).collect();
        let unlisted = all.count();
        if unlisted > 0 {
            problems.push(format!("and {unlisted} more"));
        }
        if problems.is_empty() {
            Ok(())
        } else {
            Err(Self { problems })
        }
    }

    /// The problems, one by one.
    pub fn problems(&self) -> &[String] {
        &self.problems
    }
}
