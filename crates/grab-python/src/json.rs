//! Plain Python data in the shapes of the robot protocol.

use pyo3::prelude::*;
use pyo3::types::IntoPyDict;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};

pub(crate) fn text(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data can be written as JSON")
}

pub(crate) fn parse<T: DeserializeOwned>(what: &'static str, text: &[u8]) -> Result<T> {
    serde_json::from_slice(text).map_err(|cause| Error::BadJson { what, cause })
}

/// JSON text as dicts and lists.
pub(crate) fn load<'py>(py: Python<'py>, text: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("json")?.call_method1("loads", (text,))
}

pub(crate) fn to_python<'py>(
    py: Python<'py>,
    value: &impl Serialize,
) -> PyResult<Bound<'py, PyAny>> {
    load(py, &text(value))
}

/// Reads dicts and lists, in which numpy's whole numbers count as Python's.
pub(crate) fn from_python<T: DeserializeOwned>(
    what: &'static str,
    data: &Bound<'_, PyAny>,
) -> Result<T> {
    let py = data.py();
    let keywords = [("default", py.import("operator")?.getattr("index")?)].into_py_dict(py)?;
    let text: String = py
        .import("json")?
        .call_method("dumps", (data,), Some(&keywords))?
        .extract()?;
    // By way of a value, an error names no line of a text that the user never saw.
    let value = parse(what, text.as_bytes())?;
    serde_json::from_value(value).map_err(|cause| Error::BadJson { what, cause })
}

/// An enum's variant from its name.
pub(crate) fn from_name<T: DeserializeOwned>(what: &'static str, name: &str) -> Result<T> {
    serde_json::from_value(name.into()).map_err(|cause| Error::BadJson { what, cause })
}

/// The name of an enum's variant.
pub(crate) fn name_of(variant: &impl Serialize) -> String {
    match serde_json::to_value(variant) {
        Ok(serde_json::Value::String(name)) => name,
        Ok(serde_json::Value::Object(fields)) => fields.into_iter().map(|(name, _)| name).collect(),
        _ => unreachable!("a variant is written as its name, or as an object with that one key"),
    }
}
