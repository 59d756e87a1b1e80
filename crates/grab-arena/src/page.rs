//! What all of the arena's web pages share. A page's template includes `head.html`, which has the style sheet and the
//! script that sorts each `<table class="sortable">` and leads each `<a data-record>` to the browser client.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sha2::{Digest, Sha256};

/// The one script that a page runs. A browser reads every line ending as `\n` before it checks the hash.
pub(crate) fn script() -> String {
    let parts = [
        include_str!("../templates/sortable.js"),
        include_str!("../templates/watching.js"),
    ];
    parts.concat().replace('\r', "")
}

/// What the page's Content Security Policy must name to allow that script, and no other.
pub(crate) fn script_hash() -> String {
    format!("sha256-{}", STANDARD.encode(Sha256::digest(script())))
}
