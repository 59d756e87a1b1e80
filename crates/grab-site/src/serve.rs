//! A plain static host, on loopback only.

use std::fs::File;
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Request, Response, Server};

/// Serves a folder until the process is ended. Port 0 is any free one. The first line that is printed is the address.
pub(crate) fn serve(site: &Path, port: u16) -> Result<()> {
    let server = Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|cause| {
        anyhow!("cannot listen on port {port}: {cause}; choose another with --port")
    })?;
    println!("http://{}/", server.server_addr());
    for request in server.incoming_requests() {
        let path = file_for(site, request.url());
        std::thread::spawn(move || respond(request, path));
    }
    Ok(())
}

/// `None` for an address that could lead out of the folder.
fn file_for(site: &Path, url: &str) -> Option<PathBuf> {
    let (path, _query) = url.split_once('?').unwrap_or((url, ""));
    let mut file = site.to_owned();
    for part in path.split('/') {
        if part.starts_with('.') || part.contains(['\\', ':']) {
            return None;
        }
        file.push(part);
    }
    if path.ends_with('/') {
        file.push("index.html");
    }
    Some(file)
}

fn respond(request: Request, path: Option<PathBuf>) {
    // It is no matter if the browser has gone.
    let _ = match path.and_then(|path| response_with(&path)) {
        Some(response) => request.respond(response),
        None => request.respond(Response::empty(404)),
    };
}

fn response_with(path: &Path) -> Option<Response<File>> {
    if !path.is_file() {
        return None;
    }
    let kind = match path.extension().and_then(|extension| extension.to_str()) {
        Some("css") => "text/css",
        Some("html") => "text/html",
        Some("js") => "text/javascript",
        Some("svg") => "image/svg+xml",
        Some("txt") => "text/plain; charset=utf-8",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    };
    let header = Header::from_bytes("Content-Type", kind).ok()?;
    Some(Response::from_file(File::open(path).ok()?).with_header(header))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_address_leads_out_of_the_folder() {
        let file = |url| file_for(Path::new("site"), url);
        assert_eq!(file("/a/?b=/.."), Some("site/a/index.html".into()));
        assert_eq!(file("//etc/passwd"), Some("site/etc/passwd".into()));
        for url in ["/../secret", "/a/../../secret", "/..\\secret", "/C:/secret"] {
            assert_eq!(file(url), None, "{url}");
        }
    }
}
