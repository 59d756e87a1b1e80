//! What was typed to join a game. The code is kept only until that game is over, so that one click goes back to it.

use std::path::PathBuf;
use std::time::SystemTime;

use grab_host::{Home, files};
use grab_match::{Seat, notation};
use grab_net::{Code, Invitation};
use grab_play::platform::PlatformError;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

/// The join form's fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct LastJoin {
    version: u32,
    pub address: String,
    pub code: String,
    pub name: String,
    pub colour: Option<[u8; 3]>,
    pub only_watches: bool,
}

/// A field that must be filled in.
#[derive(Debug, PartialEq, thiserror::Error)]
enum BlankField {
    #[error("enter the host's address")]
    Address,
    #[error("enter the host's code")]
    Code,
    #[error("enter your name")]
    Name,
}

impl LastJoin {
    /// Empty fields, but for the name.
    pub(super) fn with_name(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            ..Self::default()
        }
    }

    /// What was kept. It only spares some typing, so a file that cannot be used counts as none.
    pub(super) fn read(home: &Home) -> Option<Self> {
        let text = files::read_text(&path(home), files::SMALL_LIMIT).ok()?;
        notation::read(&text)
            .ok()
            .filter(|kept: &Self| kept.version == VERSION)
    }

    /// Whether what was kept is of a game that is not over.
    pub(super) fn is_unfinished(&self) -> bool {
        !self.code.is_empty()
    }

    /// When the player entered a game that is not over, if there is one.
    pub(super) fn saved_at(home: &Home) -> Option<SystemTime> {
        Self::read(home).filter(Self::is_unfinished)?;
        path(home).metadata().ok()?.modified().ok()
    }

    /// Keeps it in a file that only its owner may read, since it holds the code.
    pub(super) fn keep(&self, home: &Home) -> grab_host::Result<()> {
        let kept = Self {
            version: VERSION,
            ..self.clone()
        };
        files::write_private(&path(home), notation::write(&kept, 1).as_bytes())
    }

    /// Keeps the address, the name and the colour for the next time.
    pub(super) fn keep_without_code(&self, home: &Home) {
        let kept = Self {
            code: String::new(),
            only_watches: false,
            ..self.clone()
        };
        if kept.keep(home).is_err() {
            // The code must not stay behind, and the rest only spares some typing.
            Self::forget(home);
        }
    }

    /// The same, unless it would replace the way back into an unfinished game.
    pub(super) fn remember(&self, home: &Home) {
        if Self::saved_at(home).is_none() {
            self.keep_without_code(home);
        }
    }

    pub(super) fn forget(home: &Home) {
        let _ = std::fs::remove_file(path(home));
    }

    /// Puts an address, a code or both where they belong.
    pub(super) fn paste(&mut self, text: String) {
        if !text.contains(['.', ':']) && text.parse().is_ok_and(|code: Code| code.is_strong()) {
            self.code = on_one_line(&text);
        } else {
            self.address = text;
            self.split_address();
        }
    }

    /// Takes a whole invitation, an address and then a code, that has landed in the field for the address.
    pub(super) fn split_address(&mut self) {
        let typed = self.address.clone();
        if let Some((address, code)) = typed.trim().split_once(char::is_whitespace) {
            self.address = address.to_owned();
            self.code = on_one_line(code);
        }
    }

    /// What to join with, if the fields are in order.
    pub(super) fn invitation(&self, home: &Home) -> Result<Invitation, PlatformError> {
        let address = filled(&self.address, BlankField::Address)?;
        let code = filled(&self.code, BlankField::Code)?;
        let mut seat = Seat::human(filled(&self.name, BlankField::Name)?);
        seat.colour = self.colour;
        let mut invitation = Invitation::new(address.parse()?, code.parse()?, seat, home.clone());
        if self.only_watches {
            invitation.games.clear();
        }
        Ok(invitation)
    }
}

fn filled(typed: &str, field: BlankField) -> Result<&str, BlankField> {
    match typed.trim() {
        "" => Err(field),
        text => Ok(text),
    }
}

fn on_one_line(text: &str) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    words.join(" ")
}

fn path(home: &Home) -> PathBuf {
    home.path().join("network").join("last-join.ron")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pasted_invitation_fills_both_fields_and_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let mut typed = LastJoin {
            address: " 127.0.0.1:9\r\nK7QM-\n2XPD ".to_owned(),
            ..LastJoin::default()
        };
        typed.split_address();
        let problem = typed.invitation(&home).unwrap_err();
        assert_eq!(problem.downcast_ref(), Some(&BlankField::Name));
        typed.name = "Ola".to_owned();
        typed.keep(&home).unwrap();

        let invitation = LastJoin::read(&home).unwrap().invitation(&home).unwrap();
        assert_eq!(invitation.address.port(), 9);
        assert_eq!(invitation.code, "k7qm2xpd".parse().unwrap());
        LastJoin::forget(&home);
        assert_eq!(LastJoin::saved_at(&home), None);
    }

    #[test]
    fn the_address_outlives_the_game_and_displaces_no_unfinished_one() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        let at = |address: &str| LastJoin {
            address: address.to_owned(),
            code: "K7QM".to_owned(),
            ..LastJoin::with_name("Ola")
        };
        let kept = || LastJoin::read(&home).unwrap();
        at("first:1").keep(&home).unwrap();
        at("second:2").remember(&home);
        assert_eq!((&*kept().address, &*kept().code), ("first:1", "K7QM"));

        at("first:1").keep_without_code(&home);
        assert_eq!((&*kept().address, &*kept().code), ("first:1", ""));
        assert_eq!(LastJoin::saved_at(&home), None);
        at("second:2").remember(&home);
        assert_eq!((&*kept().address, &*kept().code), ("second:2", ""));
    }
}
