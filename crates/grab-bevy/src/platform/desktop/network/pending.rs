//! What a game with other machines has to tell the player.

use crate::feedback::Feedback;

/// The messages that have not been shown yet.
#[derive(Default)]
pub(super) struct PendingMessages {
    /// Who has come or gone.
    pub remark: Option<String>,
    /// Why the host did not play a move.
    pub refusal: Option<String>,
    /// What must not be missed. Of the others only the latest is kept.
    pub warnings: Vec<String>,
}

impl PendingMessages {
    /// Shows them, and forgets them.
    pub(super) fn tell(&mut self, feedback: &mut Feedback) {
        if let Some(remark) = self.remark.take() {
            feedback.toast(remark);
        }
        if let Some(refusal) = self.refusal.take() {
            feedback.refuse(refusal);
        }
        for warning in self.warnings.drain(..) {
            feedback.notice("Warning", warning);
        }
    }
}
