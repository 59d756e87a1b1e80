//! Settings that a robot declares, so that an experiment needs no rebuild.

use std::collections::BTreeMap;
use std::fmt;

use grab_game::Invalid;
use grab_game::text::{fold, plain};
use serde::{Deserialize, Serialize};

/// The sort of value that a parameter takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ParameterKind {
    /// A whole number.
    Whole,
    /// Any finite number.
    Number,
    /// `true` or `false`.
    Switch,
    /// Any text.
    #[default]
    Text,
}

/// One setting of a robot.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Parameter {
    /// Its name.
    pub name: String,
    /// What it does.
    pub help: String,
    /// The sort of value that it takes.
    pub kind: ParameterKind,
    /// Its value when none is given.
    pub default: String,
    /// The lowest number allowed.
    pub min: Option<f64>,
    /// The highest number allowed.
    pub max: Option<f64>,
}

impl Parameter {
    /// A parameter with no bounds. Its text is made plain.
    pub fn new(name: &str, help: &str, kind: ParameterKind, default: &str) -> Self {
        Self {
            name: plain(name, 40),
            help: plain(help, 300),
            kind,
            default: plain(default, 100),
            min: None,
            max: None,
        }
    }

    /// The same parameter with these bounds.
    #[must_use]
    pub fn within(self, min: Option<f64>, max: Option<f64>) -> Self {
        Self { min, max, ..self }
    }

    /// The values allowed, in words.
    pub fn allowed(&self) -> String {
        let sort = match self.kind {
            ParameterKind::Whole => "a whole number",
            ParameterKind::Number => "a number",
            ParameterKind::Switch => return "true or false".to_owned(),
            ParameterKind::Text => return "text".to_owned(),
        };
        let low = self
            .min
            .map(|min| format!(" from {min}"))
            .unwrap_or_default();
        let high = self
            .max
            .filter(|&max| max < 1e9)
            .map(|max| format!(" up to {max}"))
            .unwrap_or_default();
        format!("{sort}{low}{high}")
    }

    /// A value as typed, in its standard spelling.
    ///
    /// # Errors
    /// If the parameter does not take it.
    pub fn read(&self, typed: &str) -> Result<String, Invalid> {
        let fits = |number: f64| {
            self.min.is_none_or(|min| number >= min) && self.max.is_none_or(|max| number <= max)
        };
        let text = typed.trim();
        let value = match self.kind {
            ParameterKind::Whole => text
                .parse::<i128>()
                .ok()
                .filter(|&n| fits(n as f64))
                .map(|n| n.to_string()),
            ParameterKind::Number => text
                .parse::<f64>()
                .ok()
                .filter(|&n| n.is_finite() && fits(n))
                .map(|n| n.to_string()),
            ParameterKind::Switch => text
                .to_lowercase()
                .parse::<bool>()
                .ok()
                .map(|on| on.to_string()),
            ParameterKind::Text => Some(typed.to_owned()),
        };
        value.ok_or_else(|| {
            Invalid::new(format!(
                "{} must be {}, not `{}`",
                self.name,
                self.allowed(),
                plain(typed, 40)
            ))
        })
    }

    /// Checks settings as typed against the parameters that a robot declares, and spells them in the standard way.
    ///
    /// # Errors
    /// For an unknown name, listing the right ones, or a bad value.
    pub fn settle<'a>(
        declared: &[Parameter],
        typed: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<BTreeMap<String, String>, Invalid> {
        let settle_one = |(name, value): (&str, &str)| {
            let Some(parameter) = declared
                .iter()
                .find(|parameter| fold(&parameter.name) == fold(name))
            else {
                let known = declared
                    .iter()
                    .map(Parameter::to_string)
                    .collect::<Vec<_>>()
                    .join(", ");
                let known = if known.is_empty() {
                    "it takes none".to_owned()
                } else {
                    format!("it takes {known}")
                };
                return Err(Invalid::new(format!(
                    "there is no parameter `{}`; {known}",
                    plain(name, 40)
                )));
            };
            Ok((parameter.name.clone(), parameter.read(value)?))
        };
        typed.into_iter().map(settle_one).collect()
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} ({}; default {})",
            self.name,
            self.allowed(),
            self.default
        )
    }
}
