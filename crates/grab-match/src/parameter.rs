//! Settings that a robot declares, so that an experiment needs no rebuild.

use std::collections::BTreeMap;
use std::fmt;

use grab_game::text::{fold, is_spelling_of, plain};
use grab_game::{Invalid, typed};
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
    /// The only texts allowed, if there are any.
    pub choices: Vec<String>,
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
            choices: Vec::new(),
        }
    }

    /// The same parameter with these bounds.
    #[must_use]
    pub fn within(self, min: Option<f64>, max: Option<f64>) -> Self {
        Self { min, max, ..self }
    }

    /// The same parameter, taking only these texts. They are made plain.
    #[must_use]
    pub fn among(self, choices: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let choices = choices.into_iter().map(|text| plain(text.as_ref(), 40));
        Self {
            choices: choices.collect(),
            ..self
        }
    }

    /// The values allowed, in words.
    pub fn allowed(&self) -> String {
        let mut words = match self.kind {
            ParameterKind::Whole => "a whole number".to_owned(),
            ParameterKind::Number => "a number".to_owned(),
            ParameterKind::Switch => return "true or false".to_owned(),
            ParameterKind::Text if self.choices.is_empty() => return "text".to_owned(),
            ParameterKind::Text => return format!("one of {}", self.choices.join(", ")),
        };
        // A huge bound is only the limit of the parameter's Rust type, and is not worth showing.
        for (word, bound) in [("from", self.min), ("up to", self.max)] {
            if let Some(bound) = bound
                && bound.abs() < 1e9
            {
                words += &format!(" {word} {bound}");
            }
        }
        words
    }

    /// A value as typed, in its standard spelling.
    ///
    /// # Errors
    /// If the parameter does not take it.
    pub fn read(&self, text: &str) -> Result<String, Invalid> {
        let bounds = self.min.unwrap_or(f64::MIN)..=self.max.unwrap_or(f64::MAX);
        let standard = || match self.kind {
            ParameterKind::Whole => {
                let whole = typed::whole(text)?;
                bounds.contains(&(whole as f64)).then(|| whole.to_string())
            }
            ParameterKind::Number => {
                let number = typed::number(text)?;
                bounds.contains(&number).then(|| number.to_string())
            }
            ParameterKind::Switch => Some(typed::switch(text)?.to_string()),
            ParameterKind::Text if self.choices.is_empty() => Some(text.to_owned()),
            ParameterKind::Text => {
                let is_meant = |choice: &&String| is_spelling_of(text.trim(), choice);
                self.choices.iter().find(is_meant).cloned()
            }
        };
        standard().ok_or_else(|| Invalid::new(typed::refusal(&self.name, &self.allowed(), text)))
    }

    /// Checks settings as typed against the parameters that a robot declares, and spells them in the standard way.
    ///
    /// # Errors
    /// For an unknown name, listing the right ones, or a bad value.
    pub fn settle<'a>(
        declared: &[Parameter],
        typed: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<BTreeMap<String, String>, Invalid> {
        let mut settled = BTreeMap::new();
        for (name, value) in typed {
            let Some(parameter) = declared.iter().find(|it| fold(&it.name) == fold(name)) else {
                let known = Vec::from_iter(declared.iter().map(Parameter::to_string)).join(", ");
                let known = if known.is_empty() { "none" } else { &known };
                let name = plain(name, 40);
                let problem = format!("there is no parameter `{name}`; it takes {known}");
                return Err(Invalid::new(problem));
            };
            settled.insert(parameter.name.clone(), parameter.read(value)?);
        }
        Ok(settled)
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let allowed = self.allowed();
        write!(f, "{} ({allowed}; default {})", self.name, self.default)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_with_choices_takes_only_those_in_any_spelling() {
        let mood =
            Parameter::new("mood", "", ParameterKind::Text, "calm").among(["calm", "very_bold"]);
        assert_eq!(mood.read(" Very Bold").as_deref(), Ok("very_bold"));
        assert_eq!(
            mood.read("wild").unwrap_err().to_string(),
            "mood must be one of calm, very_bold, not `wild`"
        );
    }

    #[test]
    fn a_parameter_is_typed_as_an_option_is() {
        let read = |kind, text| Parameter::new("level", "", kind, "").read(text);
        for (kind, text, standard) in [
            (ParameterKind::Whole, "10 000", "10000"),
            (ParameterKind::Whole, "9007199254740993", "9007199254740993"),
            (ParameterKind::Number, "50%", "0.5"),
            (ParameterKind::Number, "1/4", "0.25"),
            (ParameterKind::Number, "0,5", "0.5"),
            (ParameterKind::Switch, "On", "true"),
            (ParameterKind::Text, " 50%", " 50%"),
        ] {
            assert_eq!(read(kind, text).as_deref(), Ok(standard));
        }
        for (kind, text) in [
            (ParameterKind::Whole, "10.000"),
            (ParameterKind::Number, "10,000"),
        ] {
            assert!(
                read(kind, text)
                    .unwrap_err()
                    .to_string()
                    .contains("no separator")
            );
        }
    }
}
