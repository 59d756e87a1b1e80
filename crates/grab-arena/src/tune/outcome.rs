//! What a tuning found, as data and as text.

use std::collections::BTreeMap;
use std::fmt;

use grab_game::Seed;
use grab_game::text::plain;
use grab_host::Entrant;
use serde::Serialize;

use super::tuning::Tuning;
use crate::report::figures::counted;
use crate::report::table;
use crate::{Comparison, Reason, Verdict};

/// The end of a tuning. It prints as tables with a verdict, and serialises as what `--json` prints.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TuningOutcome {
    /// Whether the values that the search found are better than the starting ones.
    pub verdict: Verdict,
    /// The result as a command line takes it, with the robot's name.
    pub robot: String,
    /// The result: the values that the search found, or the starting ones if those are not better.
    pub parameters: BTreeMap<String, String>,
    /// Each parameter that was searched.
    pub searched: Vec<TunedParameter>,
    /// The tuning's seed.
    pub seed: Seed,
    /// The games of the search.
    pub games: u64,
    /// The generations of the search.
    pub generations: u64,
    /// The check on fresh maps. There is none if the search ended at the starting values.
    pub comparison: Option<Comparison>,
    /// Whatever else should be known, in sentences.
    pub notes: Vec<String>,
    /// The result, ready for a seat.
    #[serde(skip)]
    pub entrant: Entrant,
}

/// One parameter before and after the search.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TunedParameter {
    /// Its name.
    pub name: String,
    /// Its range or its choices, in words.
    pub allowed: String,
    /// Its value before.
    pub start: String,
    /// The value that the search found.
    pub tuned: String,
}

impl TuningOutcome {
    pub(super) fn new(
        tuning: &Tuning,
        values: &[String],
        tuned: Entrant,
        comparison: Option<Comparison>,
        damage: Option<String>,
    ) -> Self {
        let verdict = comparison.as_ref().map(|comparison| comparison.verdict);
        let verdict = verdict.unwrap_or(Verdict::NotBetter);
        let entrant = match verdict {
            Verdict::Better | Verdict::Undecided => tuned,
            Verdict::NotBetter => tuning.start().clone(),
        };
        let mut parameters = entrant.parameters().clone();
        let mut searched = Vec::new();
        for (parameter, value) in tuning.space.parameters.iter().zip(values) {
            let name = parameter.parameter.name.clone();
            let start = parameter.start.clone();
            parameters.entry(name.clone()).or_insert(start.clone());
            searched.push(TunedParameter {
                name,
                allowed: parameter.parameter.allowed(),
                start,
                tuned: value.clone(),
            });
        }
        let mut notes = Vec::from_iter(damage.map(|note| plain(&note, 600)));
        if !tuning.space.without_range.is_empty() {
            let names = tuning.space.without_range.join(", ");
            notes.push(format!(
                "Not searched, for want of a range or choices: {names}."
            ));
        }
        let mut seat = entrant.seat();
        seat.name.clone_from(&entrant.robot().name);
        Self {
            verdict,
            robot: seat.label(),
            parameters,
            searched,
            seed: tuning.seed(),
            games: tuning.search_games(),
            generations: tuning.budget.generations,
            comparison,
            notes,
            entrant,
        }
    }

    fn conclusion(&self) -> String {
        let Some(comparison) = &self.comparison else {
            return "No gain: the search found no reason to leave the starting values.".to_owned();
        };
        let by = comparison.report.by;
        let cure = match (comparison.verdict, comparison.reason) {
            (Verdict::Better, _) => {
                let mut gain = format!("Gain: on fresh maps, the tuned values are stronger than the starting ones, by {by}.");
                if self.searched.len() > 1 {
                    gain += "\nThat holds for them together. A parameter that matters little drifts by chance.";
                }
                return gain;
            }
            (Verdict::NotBetter, _) => {
                return format!(
                    "No gain: on fresh maps, the tuned values are not {} rating points stronger, by {by}. \
                     The starting values stand.",
                    comparison.test.margin()
                );
            }
            (_, Some(Reason::RepeatedGames)) => format!(
                "The robots repeat the same games; tune again with --openings {}.",
                comparison.report.suggested_openings()
            ),
            (_, Some(Reason::OneSidedField)) => {
                "Both always beat this field or neither ever does; choose one nearer to their strength.".to_owned()
            }
            (_, Some(Reason::TooFewGames) | None) => {
                "Give them to `grab-cli compare`, or tune with more --games.".to_owned()
            }
        };
        format!(
            "No gain shown: {} on fresh maps cannot tell whether the tuned values are stronger or weaker.\n{cure}",
            counted(comparison.report.games, "game")
        )
    }
}

impl fmt::Display for TuningOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "Searched with {} in {}.\n",
            counted(self.games, "game"),
            counted(self.generations, "generation")
        )?;
        let mut rows = vec![["Parameter", "Start", "Tuned"].map(String::from).to_vec()];
        for parameter in &self.searched {
            let row = [&parameter.name, &parameter.start, &parameter.tuned];
            rows.push(row.map(|text| plain(text, 60)).to_vec());
        }
        writeln!(f, "{}", table(&rows, 0))?;
        for note in &self.notes {
            writeln!(f, "{note}")?;
        }
        if let Some(comparison) = &self.comparison {
            writeln!(f, "\nThe check on fresh maps. {}", comparison.report)?;
        }
        let robot = plain(&self.robot, 100_000);
        write!(f, "\n{}\nResult: {robot}", self.conclusion())
    }
}
