//! Waiting for the browser, and its errors.

use wasm_bindgen::{JsCast, JsValue};

/// What the browser said when it failed.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct BrowserError(String);

impl From<JsValue> for BrowserError {
    fn from(thrown: JsValue) -> Self {
        Self(match thrown.dyn_into::<js_sys::Error>() {
            Ok(error) => error.message().into(),
            Err(other) => format!("{other:?}"),
        })
    }
}

/// Starts work that holds JavaScript's values, and returns a future that a task may hold.
pub(crate) fn detached<T: Send + 'static, F: Future<Output = T> + 'static>(
    work: F,
) -> impl Future<Output = T> + Send + use<T, F> {
    let (sender, receiver) = async_channel::bounded(1);
    wasm_bindgen_futures::spawn_local(async move {
        // Nobody may be waiting any more.
        let _ = sender.send(work.await).await;
    });
    async move { receiver.recv().await.expect("the work is never dropped") }
}
