//! A league's table, as `--json` prints it.

use std::collections::BTreeMap;

use grab_game::Seed;
use grab_game::text::plain;
use grab_play::GameKind;
use serde::Serialize;

use super::error::LeagueError;
use super::folder::League;
use super::results::Results;
use super::roster::Status;
use crate::report::figures::{counted, grouped};
use crate::stats::Stop;
use crate::{Measure, Standing};

/// A league's results so far. It prints as tables, and serialises as what `--json` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standings {
    /// The game.
    pub game: GameKind,
    /// The league's seed.
    pub seed: Seed,
    /// The seats in each game.
    pub seats: usize,
    /// Whether options are drawn for each map.
    pub random_options: bool,
    /// The options that all games have.
    pub options: BTreeMap<String, String>,
    /// How many seeded moves begin each game.
    pub openings: u32,
    /// What the ratings go by.
    pub by: Measure,
    /// The games played.
    pub games: u64,
    /// The maps that they were played on.
    pub maps: u64,
    /// The maps among them that repeated a game of an earlier map, and so are no further evidence.
    pub repeated_maps: u64,
    /// The moves in them, passes included.
    pub moves: u64,
    /// Every version of every entry, in the order of entering. The average rating of those that are playing is 0.
    pub robots: Vec<EntryStanding>,
    /// Whatever should be known before the figures are trusted, in sentences.
    pub notes: Vec<String>,
}

/// The results of one version of an entry.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct EntryStanding {
    /// As in a tournament. Its name has the version, unless this is the version that stands for the entry.
    #[serde(flatten)]
    pub standing: Standing,
    /// The name that all its versions share.
    pub entry: String,
    /// From 1.
    pub version: usize,
    /// Whether it gets further games.
    pub status: Status,
    /// Why it was set aside, if it was.
    pub reason: Option<String>,
    /// The hash of its build, if it gave a robot.
    pub build: Option<String>,
    /// The number of the last game that it won.
    pub latest_win: Option<u64>,
}

impl League {
    /// Rates all games so far. No robot is loaded.
    ///
    /// # Errors
    /// If the league's file or the list of its logs cannot be read. A damaged log is named in the notes.
    pub fn standings(&mut self, by: Measure) -> Result<Standings, LeagueError> {
        let results = self.read_results(by, |_, _| {})?;
        Ok(self.standings_of(results, by))
    }

    pub(super) fn standings_of(&self, results: Results, by: Measure) -> Standings {
        let roster = &self.roster;
        let notes = notes_on(&results);
        let ratings = results
            .duels
            .ratings_around(&roster.playing(), Stop::Planned);
        let versions = roster.versions();
        let mut robots = Vec::new();
        for (row, (results, version)) in results.rows.into_iter().zip(versions).enumerate() {
            let entry = &roster.entries[row];
            let mut interval = results.evidence.interval(Stop::Planned);
            // Repeated games count toward the rate alone.
            if results.games > 0 {
                let rate = results.wins as f64 / results.games as f64;
                interval = [interval[0].min(rate), interval[1].max(rate)];
            }
            robots.push(EntryStanding {
                standing: results.tally.standing(
                    version.label,
                    results.games,
                    results.wins,
                    interval,
                    ratings[row],
                    roster.seats,
                ),
                entry: entry.name.clone(),
                version: version.number,
                status: version.status,
                reason: entry.set_aside.clone().filter(|_| !entry.retired),
                build: entry.build.clone(),
                latest_win: results.latest_win,
            });
        }
        let options = roster.options.iter();
        Standings {
            game: roster.game,
            seed: roster.seed,
            seats: roster.seats,
            random_options: roster.random_options,
            options: options
                .map(|(name, value)| (plain(name, 40), plain(value, 40)))
                .collect(),
            openings: roster.openings,
            by,
            games: results.games,
            maps: results.maps,
            repeated_maps: results.repeated_maps,
            moves: results.moves,
            robots,
            notes,
        }
    }
}

impl Standings {
    /// The versions that are playing, or else the others, the highest rating first. One that has left without a game is
    /// in neither list.
    pub(super) fn ranking(&self, playing: bool) -> Vec<(usize, &EntryStanding)> {
        let mut ranking = Vec::from_iter(self.robots.iter().enumerate());
        ranking.retain(|(_, robot)| (robot.status == Status::Playing) == playing);
        ranking.retain(|(_, robot)| robot.status != Status::Retired || robot.standing.games > 0);
        ranking.sort_by(|(_, a), (_, b)| a.standing.cmp_place(&b.standing));
        ranking
    }
}

fn notes_on(results: &Results) -> Vec<String> {
    let mut notes = results.notes.clone();
    if results.further_notes > 0 {
        let logs = counted(results.further_notes, "further log");
        notes.push(format!("The same goes for {logs}."));
    }
    if results.orphans > 0 {
        notes.push(format!(
            "Entries that are missing from the league's file played {}, which do not count.",
            counted(results.orphans, "game")
        ));
    }
    if results.repeated_maps > 0 {
        notes.push(format!(
            "{} of {} repeated an earlier game, and added nothing to the ratings and intervals. \
             A league with more --openings varies its games.",
            grouped(results.repeated_maps),
            counted(results.maps, "map"),
        ));
    }
    notes
}
