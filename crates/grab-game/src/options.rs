//! A description of each game's options, from which flags, option files and forms are all made.

use crate::text::{is_spelling_of, unknown};
use crate::{Data, Invalid, Rng, typed};

/// What can be chosen before a game. It is plain data: only [`validate`](Options::validate) says it is usable.
pub trait Options: Data + Default {
    /// The newest [`edition`](Options::edition) that any options need.
    const EDITION: u32 = 1;

    /// Every option, in the order in which forms show them and [`apply`](Options::apply) sets them.
    const FIELDS: &'static [Field<Self>];

    /// Named sets of options, the default one first.
    fn presets() -> Vec<Preset<Self>>;

    /// Draws values for "random options". The result is valid for this many seats.
    fn randomize(&mut self, seats: usize, rng: &mut Rng);

    /// The problems that no single field's range shows.
    fn conflicts(&self, seats: usize) -> Vec<String>;

    /// The oldest edition of the game's rules that has all that these options turn on. A release that adds rules
    /// numbers them as the next edition, and a robot that was made for an earlier one is not seated.
    fn edition(&self) -> u32 {
        1
    }

    /// The preset with this name, in any case and with any separators.
    ///
    /// # Errors
    /// If there is none, suggesting the nearest name.
    fn preset(name: &str) -> Result<Preset<Self>, Invalid> {
        let presets = Self::presets();
        let known = Vec::from_iter(presets.iter().map(|preset| preset.name));
        presets
            .into_iter()
            .find(|preset| is_spelling_of(name.trim(), preset.name))
            .ok_or_else(|| Invalid::new(unknown("preset", name, &known)))
    }

    /// Checks that a game with this many seats can be set up.
    ///
    /// # Errors
    /// Naming every bad field.
    fn validate(&self, seats: usize) -> Result<(), Invalid> {
        let is_bad = |field: &&Field<Self>| !field.kind.allows(field.get(self));
        let bad = Self::FIELDS.iter().filter(is_bad);
        Invalid::unless_empty(bad.map(|field| field.refusal(&field.show(self))))?;
        Invalid::unless_empty(self.conflicts(seats))
    }

    /// The field with this name, in any case and with any separators.
    ///
    /// # Errors
    /// If there is none, suggesting the nearest name.
    fn field(name: &str) -> Result<&'static Field<Self>, Invalid> {
        if let Some(field) = Self::FIELDS
            .iter()
            .find(|field| is_spelling_of(name.trim(), field.name))
        {
            return Ok(field);
        }
        let known = Vec::from_iter(Self::FIELDS.iter().map(|field| field.name));
        Err(Invalid::new(unknown("option", name, &known)))
    }

    /// Sets options from names and values as typed. Their order does not matter, except that a repeated name's last
    /// value holds.
    ///
    /// # Errors
    /// Naming every unknown name and bad value. Nothing changes then.
    fn apply(&mut self, typed: &[(impl AsRef<str>, impl AsRef<str>)]) -> Result<(), Invalid> {
        let mut values = Vec::new();
        let mut problems = Vec::new();
        for (name, text) in typed {
            let field = Self::field(name.as_ref());
            match field.and_then(|field| Ok((field.name, field.parse(text.as_ref())?))) {
                Ok(value) => values.push(value),
                Err(invalid) => problems.push(invalid.to_string()),
            }
        }
        Invalid::unless_empty(problems)?;
        for field in Self::FIELDS {
            if let Some(&(_, value)) = values.iter().rfind(|(name, _)| *name == field.name) {
                field.set(self, value);
            }
        }
        Ok(())
    }
}

/// The values that an option takes. Each is handled as an `f64`: a choice as its index, a switch as 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Kind {
    /// A whole number from the first to the second.
    Whole(u32, u32),
    /// A whole number of per cent from the first to the second.
    Percent(u32, u32),
    /// Any number from the first to the second.
    Number(f64, f64),
    /// One of these names.
    Choice(&'static [&'static str]),
    /// On or off.
    Switch,
}

impl Kind {
    /// The lowest and the highest value.
    pub fn bounds(self) -> (f64, f64) {
        match self {
            Kind::Whole(low, high) | Kind::Percent(low, high) => (low.into(), high.into()),
            Kind::Number(low, high) => (low, high),
            Kind::Choice(names) => (0.0, names.len() as f64 - 1.0),
            Kind::Switch => (0.0, 1.0),
        }
    }

    /// The values allowed, in words.
    pub fn describe(self) -> String {
        match self {
            Kind::Whole(low, high) => format!("a whole number from {low} to {high}"),
            Kind::Percent(low, high) => format!("a whole percentage from {low} to {high}"),
            Kind::Number(low, high) => format!("a number from {low} to {high}"),
            Kind::Choice(names) => format!("one of {}", names.join(", ")),
            Kind::Switch => "true or false".to_owned(),
        }
    }

    fn allows(self, value: f64) -> bool {
        let (low, high) = self.bounds();
        (low..=high).contains(&value) && (matches!(self, Kind::Number(..)) || value.fract() == 0.0)
    }

    fn read(self, text: &str) -> Option<f64> {
        match self {
            Kind::Whole(..) => Some(typed::whole(text)? as f64),
            Kind::Percent(..) => Some(typed::whole(text.strip_suffix('%').unwrap_or(text))? as f64),
            Kind::Number(..) => typed::number(text),
            Kind::Choice(names) => {
                let index = names.iter().position(|name| is_spelling_of(text, name))?;
                Some(index as f64)
            }
            Kind::Switch => typed::switch(text).map(f64::from),
        }
    }
}

/// One option of a game whose options are `O`.
#[derive(Debug)]
pub struct Field<O> {
    /// The name in files, in `snake_case`. The flag has hyphens instead.
    pub name: &'static str,
    /// What it does, in a sentence.
    pub help: &'static str,
    /// The values it takes.
    pub kind: Kind,
    get: fn(&O) -> f64,
    set: fn(&mut O, f64),
}

impl<O> Field<O> {
    /// Describes an option. `set` is given only values that `kind` allows, and may adjust later fields to suit.
    pub const fn new(
        name: &'static str,
        help: &'static str,
        kind: Kind,
        get: fn(&O) -> f64,
        set: fn(&mut O, f64),
    ) -> Self {
        Self {
            name,
            help,
            kind,
            get,
            set,
        }
    }

    /// The option's value.
    pub fn get(&self, options: &O) -> f64 {
        (self.get)(options)
    }

    /// Sets the option to the allowed value nearest to `value`.
    pub fn set(&self, options: &mut O, value: f64) {
        let (low, high) = self.kind.bounds();
        let mut nearest = value.max(low).min(high);
        if !self.kind.allows(nearest) {
            nearest = nearest.round();
        }
        (self.set)(options, nearest);
    }

    /// The option's value as text that [`parse`](Field::parse) reads back.
    pub fn show(&self, options: &O) -> String {
        let value = self.get(options);
        match self.kind {
            Kind::Choice(names) if self.kind.allows(value) => names[value as usize].to_owned(),
            Kind::Switch => (value != 0.0).to_string(),
            _ => value.to_string(),
        }
    }

    /// Reads a value as people type it: `5%`, `0,5`, `2/3`, `Compact`.
    ///
    /// # Errors
    /// If it is no value of this option, saying which are.
    pub fn parse(&self, text: &str) -> Result<f64, Invalid> {
        match self.kind.read(text.trim()) {
            Some(value) if self.kind.allows(value) => Ok(value),
            _ => Err(Invalid::new(self.refusal(text))),
        }
    }

    fn refusal(&self, value: &str) -> String {
        typed::refusal(self.name, &self.kind.describe(), value)
    }
}

/// A named set of options.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Preset<O> {
    /// Its name.
    pub name: &'static str,
    /// What it is like, in a sentence.
    pub help: &'static str,
    /// How many seats it is meant for, the human's included.
    pub seats: usize,
    /// The options.
    pub options: O,
}

impl<O> Preset<O> {
    /// Names a set of options.
    pub fn new(name: &'static str, help: &'static str, seats: usize, options: O) -> Self {
        Self {
            name,
            help,
            seats,
            options,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn field(kind: Kind) -> Field<f64> {
        Field::new(
            "level",
            "",
            kind,
            |options| *options,
            |options, value| *options = value,
        )
    }

    #[test]
    fn values_are_read_as_people_type_them() {
        assert_eq!(field(Kind::Percent(0, 50)).parse(" 5 %"), Ok(5.0));
        assert_eq!(field(Kind::Whole(0, 10_000)).parse("10 000"), Ok(10_000.0));
        assert_eq!(
            field(Kind::Choice(&["empty", "double_cross"])).parse("Double Cross"),
            Ok(1.0)
        );
        for (text, value) in [("0,5", 0.5), ("2/3", 2.0 / 3.0), ("7%", 0.07), ("1", 1.0)] {
            assert_eq!(field(Kind::Number(0.0, 1.0)).parse(text), Ok(value));
        }
    }

    #[test]
    fn a_bad_value_is_told_the_range() {
        for text in ["NaN", "1.5", "11", "1,0", ""] {
            let message = field(Kind::Whole(1, 10))
                .parse(text)
                .unwrap_err()
                .to_string();
            assert_eq!(
                message,
                format!("level must be a whole number from 1 to 10, not `{text}`")
            );
        }
    }
}
