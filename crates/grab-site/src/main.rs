//! Puts the site's files together, and serves them on loopback. `cargo xtask web` builds the parts, and runs this.

mod assemble;
mod serve;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args_os().skip(1));
    match &arguments[..] {
        [task, page, parts, site] if task == "assemble" => {
            assemble::assemble(page.as_ref(), parts.as_ref(), site.as_ref())
        }
        [task, site, port] if task == "serve" => {
            serve::serve(site.as_ref(), port.to_string_lossy().parse()?)
        }
        _ => bail!("usage: grab-site assemble PAGE PARTS SITE | serve SITE PORT"),
    }
}
