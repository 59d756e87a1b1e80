//! What a game with other machines has to tell the player.

use crate::feedback::Feedback;

/// The latest message of each kind that has not been shown yet.
#[derive(Default)]
pub(super) struct Untold {
    /// Who has come or gone.
    pub remark: Option<String>,
    /// Why the host did not play a move.
    pub refusal: Option<String>,
    /// Something that must not be missed.
    pub warning: Option<String>,
}

impl Untold {
    /// Shows them, and forgets them.
    pub(super) fn tell(&mut self, feedback: &mut Feedback) {
        if let Some(remark) = self.remark.take() {
            feedback.toast(remark);
        }
        if let Some(refusal) = self.refusal.take() {
            feedback.refuse(refusal);
        }
        if let Some(warning) = self.warning.take() {
            feedback.notice("Warning", warning);
        }
    }
}
