//! A robot's parameters as a point with coordinates from 0 to 1.

use std::collections::BTreeMap;

use grab_game::text::fold;
use grab_match::{Parameter, ParameterKind};

use super::error::TuningError;

/// A larger bound is only the limit of the parameter's Rust type.
const HUGE: f64 = 1e9;
/// A range whose end is this many times its start is searched by ratios, and not by differences.
const WIDE_RATIO: f64 = 10_000.0;
/// A number is rounded to about this part of its range, or of itself where that is searched by ratios.
const PRECISION: f64 = 0.001;
/// The part of the way to the next whole number by which a candidate differs at least.
const WHOLE_REACH: f64 = 0.75;
/// Each choice has a coordinate, and the highest wins. These are their starts, and how far a candidate differs at least.
const CHOSEN: f64 = 0.55;
const NOT_CHOSEN: f64 = 0.45;
const CHOICE_REACH: f64 = 0.25;

/// One coordinate of the search.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    pub(super) start: f64,
    /// Candidates that differ by less than this would mostly have the same value.
    pub(super) least_reach: f64,
}

/// The parameters that are searched.
#[derive(Clone, Debug)]
pub(super) struct Space {
    pub(super) parameters: Vec<Searched>,
    /// The names of those that were not asked for by name, and have nothing to search.
    pub(super) without_range: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) struct Searched {
    pub(super) parameter: Parameter,
    /// Its value before the search.
    pub(super) start: String,
    domain: Domain,
}

#[derive(Clone, Debug)]
enum Domain {
    Whole(Range),
    Number(Range),
    Choice(Vec<String>),
}

#[derive(Clone, Copy, Debug)]
struct Range {
    min: f64,
    max: f64,
    /// The ends of the line that is mapped to 0 to 1. A whole number has the stretch from itself to the next.
    low: f64,
    high: f64,
    /// If it is searched by ratios, what is added first to keep 0 out.
    ratio_offset: Option<f64>,
}

impl Space {
    /// The parameters named in `only`, or without names all that can be searched. `set` has the values that were typed.
    pub(super) fn new(
        declared: &[Parameter],
        set: &BTreeMap<String, String>,
        only: &[String],
    ) -> Result<Self, TuningError> {
        let is_named = |parameter: &Parameter, typed: &String| fold(&parameter.name) == fold(typed);
        for typed in only {
            if !declared.iter().any(|parameter| is_named(parameter, typed)) {
                return Err(TuningError::UnknownParameter {
                    typed: typed.clone(),
                    known: declared.iter().map(|it| it.name.clone()).collect(),
                });
            }
        }
        let mut space = Self {
            parameters: Vec::new(),
            without_range: Vec::new(),
        };
        for parameter in declared {
            let is_asked_for = only.iter().any(|typed| is_named(parameter, typed));
            if !is_asked_for && !only.is_empty() {
                continue;
            }
            let name = &parameter.name;
            match Domain::of(parameter) {
                Some(domain) => space.parameters.push(Searched {
                    parameter: parameter.clone(),
                    start: set.get(name).unwrap_or(&parameter.default).clone(),
                    domain,
                }),
                None if is_asked_for => return Err(TuningError::NoRange(name.clone())),
                None => space.without_range.push(name.clone()),
            }
        }
        Ok(space)
    }

    pub(super) fn axes(&self) -> Vec<Axis> {
        self.parameters.iter().flat_map(Searched::axes).collect()
    }

    /// Each parameter's value at a point, which may lie outside the ranges.
    pub(super) fn values(&self, mut point: &[f64]) -> Vec<String> {
        let mut values = Vec::new();
        for searched in &self.parameters {
            let axes = searched.axes();
            let (own, rest) = point.split_at(axes.len());
            point = rest;
            // Rounding must not make a new value of one that has not moved.
            let has_moved = |(at, axis): (&f64, &Axis)| (at - axis.start).abs() > 1e-9;
            if own.iter().zip(&axes).any(has_moved) {
                values.push(searched.domain.value(own));
            } else {
                values.push(searched.start.clone());
            }
        }
        values
    }
}

impl Searched {
    fn axes(&self) -> Vec<Axis> {
        let number = self.start.parse().unwrap_or_default();
        match &self.domain {
            Domain::Number(range) => vec![Axis {
                start: range.coordinate(number),
                least_reach: 0.0,
            }],
            Domain::Whole(range) => vec![Axis {
                start: range.coordinate(number + 0.5),
                least_reach: WHOLE_REACH / (range.high - range.low),
            }],
            Domain::Choice(choices) => {
                let axis = |choice: &String| Axis {
                    start: if *choice == self.start {
                        CHOSEN
                    } else {
                        NOT_CHOSEN
                    },
                    least_reach: CHOICE_REACH,
                };
                choices.iter().map(axis).collect()
            }
        }
    }
}

impl Domain {
    fn of(parameter: &Parameter) -> Option<Self> {
        let bounds = parameter.min.zip(parameter.max);
        let bounds = bounds.filter(|&(min, max)| -HUGE < min && min < max && max < HUGE);
        match parameter.kind {
            ParameterKind::Switch => Some(Self::Choice(vec!["false".into(), "true".into()])),
            ParameterKind::Text if parameter.choices.len() > 1 => {
                Some(Self::Choice(parameter.choices.clone()))
            }
            ParameterKind::Whole => {
                let (min, max) = bounds?;
                let range = Range::new(min.ceil(), max.floor(), 1.0);
                (range.min < range.max).then_some(Self::Whole(range))
            }
            ParameterKind::Number => {
                let (min, max) = bounds?;
                Some(Self::Number(Range::new(min, max, 0.0)))
            }
            _ => None,
        }
    }

    fn value(&self, coordinates: &[f64]) -> String {
        match self {
            Self::Whole(range) => {
                let whole = range.at(coordinates[0]).floor();
                (whole.clamp(range.min, range.max) as i64).to_string()
            }
            Self::Number(range) => {
                let number = range.at(coordinates[0]);
                let size = match range.ratio_offset {
                    Some(_) => number,
                    None => range.max - range.min,
                };
                let decimals = (-(size * PRECISION).log10()).ceil().max(0.0) as usize;
                let rounded = format!("{number:.decimals$}").parse().unwrap_or(number);
                // Adding 0 turns -0 into 0.
                (rounded.clamp(range.min, range.max) + 0.0).to_string()
            }
            Self::Choice(choices) => {
                let scored = coordinates.iter().zip(choices);
                let best = scored.max_by(|a, b| a.0.total_cmp(b.0));
                best.expect("there are choices").1.clone()
            }
        }
    }
}

impl Range {
    /// `step` is 1 for whole numbers, and else 0.
    fn new(min: f64, max: f64, step: f64) -> Self {
        let offset = if min == 0.0 { step } else { 0.0 };
        let is_wide = min + offset > 0.0 && max >= WIDE_RATIO * (min + offset);
        Self {
            min,
            max,
            low: min,
            high: max + step,
            ratio_offset: is_wide.then_some(offset),
        }
    }

    fn coordinate(&self, number: f64) -> f64 {
        let number = number.clamp(self.low, self.high);
        let [number, low, high] = [number, self.low, self.high].map(|it| self.on_scale(it));
        (number - low) / (high - low)
    }

    fn at(&self, coordinate: f64) -> f64 {
        let low = self.on_scale(self.low);
        let scaled = low + coordinate.clamp(0.0, 1.0) * (self.on_scale(self.high) - low);
        match self.ratio_offset {
            Some(offset) => scaled.exp() - offset,
            None => scaled,
        }
    }

    fn on_scale(&self, number: f64) -> f64 {
        match self.ratio_offset {
            Some(offset) => (number + offset).ln(),
            None => number,
        }
    }
}
