//! Catches a robot's panic together with its place.

use std::any::Any;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use grab_match::{Fault, FaultKind};

thread_local! {
    static PLACE: Cell<Option<String>> = const { Cell::new(None) };
}

/// Whether panics are left unprinted.
static QUIET: AtomicBool = AtomicBool::new(false);

/// As [`record_panic_places`], but panics are no longer printed. This is for a library under the host, which reports
/// them itself.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn record_panic_places_quietly() {
    QUIET.store(true, Ordering::Relaxed);
    record_panic_places();
}

/// Starts recording the place of each panic.
pub(crate) fn record_panic_places() {
    static INSTALL: Once = Once::new();

    INSTALL.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            // The thread may be past the end of its thread-locals.
            let _ = PLACE.try_with(|place| place.set(panic.location().map(ToString::to_string)));
            // An abort skips `guard`, so printing is the only way left to tell the place.
            if cfg!(panic = "abort") || !QUIET.load(Ordering::Relaxed) {
                print(panic);
            }
        }));
    });
}

/// Runs a robot's code, and turns a panic into a fault. The robot is never asked again after one.
#[inline]
pub(crate) fn guard<T>(work: impl FnOnce() -> T) -> Result<T, Fault> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(describe)
}

#[cold]
fn describe(payload: Box<dyn Any + Send>) -> Fault {
    fault(PLACE.take(), &*payload)
}

/// The fault for a panic at this place.
pub(crate) fn fault(place: Option<String>, payload: &(dyn Any + Send)) -> Fault {
    let message = payload
        .downcast_ref::<String>()
        .map(String::as_str)
        .or(payload.downcast_ref::<&str>().copied());
    let place = place
        .map(|place| format!(" at {place}"))
        .unwrap_or_default();
    Fault::new(
        FaultKind::Panic,
        format!("panicked{place}: {}", message.unwrap_or("(no message)")),
    )
}
