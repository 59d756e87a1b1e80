//! Named files in the browser's database: `js/store.js` as Rust sees it.

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::promise::{BrowserError, detached};

mod js {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(module = "/js/store.js")]
    extern "C" {
        #[wasm_bindgen(catch)]
        pub(super) async fn open(on_failure: JsValue) -> Result<JsValue, JsValue>;
        pub(super) fn names() -> Vec<String>;
        #[wasm_bindgen(js_name = readSmall)]
        pub(super) fn read_small(name: &str) -> Option<String>;
        #[wasm_bindgen(catch, js_name = readLarge)]
        pub(super) async fn read_large(name: &str) -> Result<JsValue, JsValue>;
        pub(super) fn write(name: &str, content: JsValue);
        #[wasm_bindgen(js_name = askToKeep)]
        pub(super) fn ask_to_keep();
        #[wasm_bindgen(catch, js_name = claimSlot)]
        pub(super) async fn claim_slot(slot: &str) -> Result<JsValue, JsValue>;
        #[wasm_bindgen(catch, js_name = swapSlot)]
        pub(super) fn swap_slot(slot: &str) -> Result<Option<String>, JsValue>;
    }
}

/// Why a large file cannot be read.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ReadError {
    #[error("it is no longer stored in this browser")]
    Missing,
    #[error("the browser cannot read it ({0}); reload the page")]
    Browser(#[from] BrowserError),
}

/// Opens the database. `on_failure` gets the name of the browser's error when something could not be written.
///
/// If this fails, files can still be written and read, and last as long as the page.
pub(crate) async fn open(on_failure: impl Fn(String) + 'static) -> Result<(), BrowserError> {
    js::open(Closure::<dyn Fn(String)>::new(on_failure).into_js_value()).await?;
    Ok(())
}

/// The small files whose names end so, each with its name.
pub(crate) fn small_files(suffix: &str) -> impl Iterator<Item = (String, String)> {
    let names = js::names().into_iter();
    let names = names.filter(move |name| name.ends_with(suffix));
    names.filter_map(|name| js::read_small(&name).map(|text| (name, text)))
}

pub(crate) fn read_small(name: &str) -> Option<String> {
    js::read_small(name)
}

pub(crate) fn read_large(name: String) -> impl Future<Output = Result<Vec<u8>, ReadError>> + Send {
    detached(async move {
        let content = js::read_large(&name).await.map_err(BrowserError::from)?;
        let bytes = content.dyn_into::<Uint8Array>();
        Ok(bytes.map_err(|_| ReadError::Missing)?.to_vec())
    })
}

pub(crate) fn write_small(name: &str, text: &str) {
    js::write(name, text.into());
}

pub(crate) fn write_large(name: &str, bytes: &[u8]) {
    js::write(name, Uint8Array::from(bytes).into());
}

pub(crate) fn remove(name: &str) {
    js::write(name, JsValue::NULL);
}

/// Asks the browser not to delete the files when it wants room.
pub(crate) fn ask_to_keep() {
    js::ask_to_keep();
}

/// Marks a slot as this tab's for as long as that is open, and returns the slots of the other open tabs.
pub(crate) async fn claim_slot(slot: &str) -> Result<Vec<String>, BrowserError> {
    let slots = Array::from(&js::claim_slot(slot).await?);
    Ok(slots.iter().filter_map(|slot| slot.as_string()).collect())
}

/// Notes this tab's slot for after a reload, and returns the one that it had before the last.
pub(crate) fn swap_slot(slot: &str) -> Result<Option<String>, BrowserError> {
    Ok(js::swap_slot(slot)?)
}
