//! A `#[param]` field, seen without its type.

use std::fmt::Display;

use grab_game::Invalid;
use grab_match::{Parameter, ParameterKind};

/// A type that a parameter can have.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a parameter",
    label = "use a whole number type, `f32`, `f64`, `bool` or `String`"
)]
pub trait Value: Display {
    /// Its kind, and the lowest and highest number that it holds.
    fn range(&self) -> (ParameterKind, Option<f64>, Option<f64>);

    /// Takes the value from the standard spelling that [`Parameter::read`] gives, and says whether that worked.
    fn read(&mut self, text: &str) -> bool;
}

macro_rules! values {
    ($($type:ty),+ => $range:expr) => {$(
        impl Value for $type {
            fn range(&self) -> (ParameterKind, Option<f64>, Option<f64>) {
                $range
            }

            fn read(&mut self, text: &str) -> bool {
                match text.parse() {
                    Ok(value) => *self = value,
                    Err(_) => return false,
                }
                true
            }
        }
    )+};
}

values!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize =>
    (ParameterKind::Whole, Some(Self::MIN as f64), Some(Self::MAX as f64)));
values!(f32 => (ParameterKind::Number, Some(Self::MIN.into()), Some(Self::MAX.into())));
values!(f64 => (ParameterKind::Number, None, None));
values!(bool => (ParameterKind::Switch, None, None));
values!(String => (ParameterKind::Text, None, None));

/// One parameter of one robot.
pub struct ParameterField<'a> {
    parameter: Parameter,
    value: &'a mut dyn Value,
}

impl<'a> ParameterField<'a> {
    /// Called by the code that `#[robot]` writes.
    pub fn new(
        name: &str,
        help: &str,
        min: Option<f64>,
        max: Option<f64>,
        value: &'a mut dyn Value,
    ) -> Self {
        let (kind, lowest, highest) = value.range();
        let parameter = Parameter::new(name, help, kind, &value.to_string())
            .within(min.or(lowest), max.or(highest));
        Self { parameter, value }
    }

    /// Called by that code for `choices`.
    #[must_use]
    pub fn among(mut self, choices: &[&str]) -> Self {
        self.parameter = self.parameter.among(choices);
        self
    }

    pub(crate) fn name(&self) -> &str {
        &self.parameter.name
    }

    pub(crate) fn describe(&self) -> Parameter {
        self.parameter.clone()
    }

    pub(crate) fn set(&mut self, text: &str) -> Result<(), Invalid> {
        if !self.value.read(text) {
            return Err(Invalid::new(format!("{} cannot hold {text}", self.name())));
        }
        Ok(())
    }
}
