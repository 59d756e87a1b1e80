//! Hot reload: scans again whenever a robots folder changes.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use notify::{EventKind, RecursiveMode, Watcher};

use super::folders::entries;
use super::probe::Prober;
use super::{Catalog, Folders, Origin};
use crate::Runner;

/// A change is acted on once the folders have been quiet this long, so that a library is not read half copied.
const QUIET: Duration = Duration::from_millis(150);
/// A folder that is never quiet, such as one with a robot's log, is still scanned this often.
const LONGEST_DELAY: Duration = Duration::from_secs(2);
/// How often to look where the system will not report changes.
const POLL: Duration = Duration::from_secs(3);

/// Keeps a [`Catalog`] up to date, on a thread of its own.
pub struct CatalogWatcher {
    catalogs: std::sync::Mutex<Receiver<Catalog>>,
    rescan: Sender<()>,
    dropped: Arc<AtomicBool>,
}

impl CatalogWatcher {
    /// Starts the first scan, and makes the user's robots folder. `wake` is called whenever a new catalog is ready.
    pub fn start(folders: Folders, runner: &Runner, wake: impl Fn() + Send + 'static) -> Self {
        let (publish, catalogs) = mpsc::channel();
        let (rescan, changes) = mpsc::channel();
        let prober = Prober::new(runner);
        let dropped = Arc::new(AtomicBool::new(false));
        let watcher = Self {
            catalogs: catalogs.into(),
            rescan: rescan.clone(),
            dropped: Arc::clone(&dropped),
        };
        std::thread::spawn(move || {
            let mut last: Option<Catalog> = None;
            while !dropped.load(Ordering::Relaxed) {
                // Watching starts before the scan, so that no change falls between the two.
                let watching = watch(&folders, rescan.clone());
                let scan_began = Instant::now();
                let catalog = Catalog::scan_with(&folders, prober.clone());
                let is_same = |last: &Catalog| {
                    last.robots() == catalog.robots() && last.refused() == catalog.refused()
                };
                if !last.as_ref().is_some_and(is_same) {
                    let _ = publish.send(catalog.clone());
                    last = Some(catalog);
                    wake();
                }
                let mut wait = if watching.is_ok() {
                    Duration::MAX
                } else {
                    POLL
                };
                if let Some(retry) = prober.next_retry(scan_began) {
                    wait = wait.min(retry.saturating_duration_since(Instant::now()));
                }
                let _ = changes.recv_timeout(wait);
                wait_until_quiet(&changes);
            }
        });
        watcher
    }

    /// The newest catalog, if there has been one since the last call. Waits up to `wait` for one.
    pub fn poll(&self, wait: Duration) -> Option<Catalog> {
        let catalogs = self.catalogs.lock().ok()?;
        let first = catalogs.recv_timeout(wait).ok()?;
        Some(catalogs.try_iter().last().unwrap_or(first))
    }
}

impl Drop for CatalogWatcher {
    fn drop(&mut self) {
        self.dropped.store(true, Ordering::Relaxed);
        let _ = self.rescan.send(());
    }
}

fn wait_until_quiet(changes: &Receiver<()>) {
    let began = Instant::now();
    while began.elapsed() < LONGEST_DELAY {
        if changes.recv_timeout(QUIET).is_err() {
            return;
        }
    }
}

fn watch(folders: &Folders, rescan: Sender<()>) -> notify::Result<impl Watcher + use<>> {
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        // Scanning reads the files, which must not set off another scan.
        if !event.is_ok_and(|event| matches!(event.kind, EventKind::Access(_))) {
            let _ = rescan.send(());
        }
    })?;
    for (origin, folder) in folders.iter() {
        if origin == Origin::User {
            let _ = std::fs::create_dir_all(folder);
        }
        let mut paths = entries(folder);
        paths.push(folder.to_owned());
        for path in paths {
            if path.is_dir() {
                watcher.watch(&path, RecursiveMode::NonRecursive)?;
            }
        }
    }
    Ok(watcher)
}
