//! Seeds, which in Python are whole numbers of up to 256 bits.

use grab_game::Seed;
use pyo3::prelude::*;
use pyo3::types::PyInt;

use crate::error::Error;

#[derive(Clone, Copy, Default)]
pub(crate) struct PySeed(pub(crate) Seed);

impl FromPyObject<'_, '_> for PySeed {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let operator = given.py().import("operator")?;
        let number = operator.call_method1("index", (given,))?;
        let bytes = number.call_method1("to_bytes", (32, "little"));
        let bytes: [u8; 32] = bytes.map_err(|_| Error::BadSeed)?.extract()?;
        Ok(Self(bytes.into()))
    }
}

impl<'py> IntoPyObject<'py> for PySeed {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        py.get_type::<PyInt>()
            .call_method1("from_bytes", (self.0.to_bytes(), "little"))
    }
}
