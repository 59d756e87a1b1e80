//! What was typed to join a game, kept until that game is over so that one click goes back to it.

use std::path::PathBuf;
use std::time::SystemTime;

use grab_host::{Home, files};
use grab_match::{Seat, notation};
use grab_net::Invitation;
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

impl LastJoin {
    /// What was kept. It only spares some typing, so a file that cannot be used counts as none.
    pub(super) fn read(home: &Home) -> Option<Self> {
        let text = files::read_text(&path(home), files::SMALL_LIMIT).ok()?;
        notation::read(&text)
            .ok()
            .filter(|kept: &Self| kept.version == VERSION)
    }

    pub(super) fn saved_at(home: &Home) -> Option<SystemTime> {
        Self::read(home).and(path(home).metadata().and_then(|file| file.modified()).ok())
    }

    /// Keeps it in a file that only its owner may read, since it holds the code.
    pub(super) fn keep(&self, home: &Home) -> grab_host::Result<()> {
        let kept = Self {
            version: VERSION,
            ..self.clone()
        };
        files::write_private(&path(home), notation::write(&kept, 1).as_bytes())
    }

    pub(super) fn forget(home: &Home) {
        let _ = std::fs::remove_file(path(home));
    }

    /// Takes a whole invitation, an address and then a code, that has landed in the field for the address.
    pub(super) fn split_address(&mut self) {
        let typed = self.address.clone();
        if let Some((address, code)) = typed.trim().split_once(char::is_whitespace) {
            (self.address, self.code) = (
                address.to_owned(),
                Vec::from_iter(code.split_whitespace()).join(" "),
            );
        }
    }

    pub(super) fn invitation(&self, home: &Home) -> Result<Invitation, String> {
        let blank = [
            (&self.address, "the host's address"),
            (&self.code, "the host's code"),
            (&self.name, "your name"),
        ];
        if let Some((_, what)) = blank.iter().find(|(typed, _)| typed.trim().is_empty()) {
            return Err(format!("enter {what}"));
        }
        let mut seat = Seat::human(self.name.trim());
        seat.colour = self.colour;
        let parsed = self
            .address
            .parse()
            .and_then(|address| Ok((address, self.code.parse()?)));
        let (address, code) = parsed.map_err(|error: grab_host::Error| error.to_string())?;
        let mut invitation = Invitation::new(address, code, seat, home.clone());
        invitation.games.retain(|_| !self.only_watches);
        Ok(invitation)
    }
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
        assert_eq!(typed.invitation(&home).unwrap_err(), "enter your name");
        typed.name = "Ola".to_owned();
        typed.keep(&home).unwrap();

        let invitation = LastJoin::read(&home).unwrap().invitation(&home).unwrap();
        assert_eq!(
            (invitation.address.port(), invitation.code),
            (9, "k7qm2xpd".parse().unwrap())
        );
        LastJoin::forget(&home);
        assert_eq!(LastJoin::saved_at(&home), None);
    }
}
