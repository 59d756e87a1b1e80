//! The games that a league's page links to. They are played again by the kept builds, and saved beside the page.

use std::path::Path;

use grab_host::Entrant;
use grab_host::files::Outputs;

use super::builds::{Kept, Loader};
use super::error::LeagueError;
use super::folder::League;
use super::logs::BATCH_NUMBERS;
use super::standings::Standings;
use crate::LoggedGame;
use crate::result::GameResult;
use crate::settings::Settings;

/// The page has games of this many entries, from the top of the table.
const LEADERS: usize = 5;
/// The folder of the records, beside the page.
const FOLDER: &str = "games";

/// A game on the page.
pub(super) struct ShownGame {
    pub(super) number: u64,
    /// Why it was chosen.
    pub(super) occasion: String,
    /// The place and the name of each seat, the winner first.
    pub(super) places: Vec<(u8, String)>,
    pub(super) rounds: u32,
    /// Its record's path from the page on, unless one of its builds can no longer be loaded.
    pub(super) record: Option<String>,
    /// Whether the record has the moves that were logged.
    pub(super) is_faithful: bool,
}

/// A game as its log has it.
struct FoundGame {
    settings: Settings,
    result: GameResult,
    /// The league's row for each seat.
    rows: Vec<usize>,
}

impl League {
    /// Saves the games that were `asked` for, and each leader's latest win and worst loss.
    pub(super) fn save_games(
        &self,
        standings: &Standings,
        asked: &[u64],
        page: &Path,
        outputs: &mut Outputs,
        loader: &Loader,
    ) -> Result<Vec<ShownGame>, LeagueError> {
        let mut shown = Vec::<ShownGame>::new();
        for (number, occasion) in choose(standings, asked) {
            if shown.iter().any(|game| game.number == number) {
                continue;
            }
            let found = self.find_game(number);
            let found = found.ok_or(LeagueError::NoSuchGame(number))?;
            let names = found.rows.iter();
            let names = names.map(|&row| standings.robots[row].standing.name.clone());
            let mut places = Vec::from_iter(found.result.ranks.iter().copied().zip(names));
            places.sort_by_key(|&(rank, _)| rank);
            let mut game = ShownGame {
                number,
                occasion,
                places,
                rounds: found.result.rounds,
                record: None,
                is_faithful: false,
            };
            if let Some(entrants) = self.entrants_in(&found.rows, loader)? {
                // The hash keeps apart the games of two leagues whose pages share a folder.
                let digits = found.result.hash.chars().filter(char::is_ascii_hexdigit);
                let record = format!(
                    "{FOLDER}/{number}-{}.ron",
                    String::from_iter(digits.take(8))
                );
                let file = outputs.add_game(&page.with_file_name(&record), self.game())?;
                let logged = LoggedGame::new(found.settings, found.result);
                game.is_faithful = logged.save_as_played_by(entrants, &loader.runner, &file)?;
                game.record = Some(record);
            }
            shown.push(game);
        }
        Ok(shown)
    }

    fn find_game(&self, number: u64) -> Option<FoundGame> {
        let batch = u32::try_from(number / BATCH_NUMBERS).ok()?;
        let logged = self.read_log(batch).ok()??;
        let mut games = logged.games.into_iter();
        let result = games.find(|game| game.number == number % BATCH_NUMBERS)?;
        let row_of = |&robot: &u8| logged.rows[usize::from(robot)];
        Some(FoundGame {
            rows: result.robots.iter().map(row_of).collect::<Option<_>>()?,
            settings: logged.settings,
            result,
        })
    }

    /// The robots of these rows, with their parameters spelt out for the record. `None` if one is broken.
    fn entrants_in(
        &self,
        rows: &[usize],
        loader: &Loader,
    ) -> Result<Option<Vec<Entrant>>, LeagueError> {
        let mut entrants = Vec::new();
        for &row in rows {
            let kept = match loader.load(self, &self.roster.entries[row])? {
                Kept::Same(kept) | Kept::OtherRelease(kept) => kept,
                Kept::Broken(_) => return Ok(None),
            };
            let parameters = kept.parameters().iter();
            let parameters = parameters.map(|(name, value)| (name.as_str(), value.as_str()));
            entrants.push(Entrant::new(kept.robot().clone(), parameters)?);
        }
        Ok(Some(entrants))
    }
}

/// Each game's number, and why it is chosen.
fn choose(standings: &Standings, asked: &[u64]) -> Vec<(u64, String)> {
    let mut chosen = Vec::new();
    for &number in asked {
        chosen.push((number, "Picked for this page".to_owned()));
    }
    for (_, robot) in standings.ranking(true).into_iter().take(LEADERS) {
        let name = &robot.standing.name;
        if let Some(number) = robot.latest_win {
            chosen.push((number, format!("Latest win of {name}")));
        }
        if let Some(loss) = robot.standing.worst_losses.first() {
            chosen.push((loss.game, format!("Worst loss of {name}")));
        }
    }
    chosen
}
