//! The packed files that the player has added, as they are stored.

use grab_protocol::packed::{Label, LabelError};
use grab_sandbox::{BadPackage, Package};
use serde::{Deserialize, Serialize};

use crate::store;

/// Beside each file is a small one with this added to its name, so that listing reads no large file.
const LISTING_SUFFIX: &str = ".listing.json";
const VERSION: u32 = 1;

/// Why a file is no packed robot.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum AddError {
    #[error(transparent)]
    BadPackage(#[from] BadPackage),
    #[error(transparent)]
    BadLabel(#[from] LabelError),
}

#[derive(Serialize, Deserialize)]
struct Listing {
    version: u32,
    label: serde_json::Value,
    names: Vec<String>,
}

/// A stored file.
pub(super) struct Added {
    /// The name that it is stored under.
    pub(super) file: String,
    pub(super) label: Label,
    /// What each of the label's robots is called here.
    pub(super) names: Vec<String>,
}

pub(super) fn label_of(bytes: &[u8]) -> Result<Label, AddError> {
    Ok(Label::read(Package::read(bytes.into())?.label())?)
}

impl Added {
    /// All that are stored and can be listed.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        store::small_files(LISTING_SUFFIX).filter_map(|(name, text)| {
            let listing: Listing = serde_json::from_str(&text).ok()?;
            Some(Self {
                file: name.strip_suffix(LISTING_SUFFIX)?.to_owned(),
                label: Label::read(listing.label.to_string().as_bytes()).ok()?,
                names: listing.names,
            })
        })
    }

    pub(super) fn save(&self, bytes: &[u8]) {
        let listing = Listing {
            version: VERSION,
            label: serde_json::from_slice(&self.label.to_json()).expect("a label is JSON"),
            names: self.names.clone(),
        };
        let text = serde_json::to_string(&listing).expect("plain data can be written as JSON");
        store::write_large(&self.file, bytes);
        store::write_small(&format!("{}{LISTING_SUFFIX}", self.file), &text);
    }
}

pub(super) fn remove(file: &str) {
    store::remove(file);
    store::remove(&format!("{file}{LISTING_SUFFIX}"));
}
