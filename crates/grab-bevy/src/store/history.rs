//! Past games: a record and a short entry for each, in files of their own, so that two clients never share one.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use grab_game::{Control, Game, PlayerId, View};
use grab_match::{Record, Seat, notation};
use serde::{Deserialize, Serialize};

use super::writer::Writer;
use super::{Plan, share};

pub(super) const VERSION: u32 = 1;
const ENTRY_SUFFIX: &str = ".entry.ron";

/// What the client knows about a game beyond its record.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Notes {
    version: u32,
    /// Tells this game from other attempts at the same map, and names its files.
    id: u64,
    /// The share code of its start.
    pub code: String,
    /// The seat of the one person who plays it here. With none or several, it counts toward no win rate.
    pub player: Option<PlayerId>,
    /// Whether the player had help or a second try at some move, so that it sets no personal best.
    pub assisted: bool,
    /// The rounds to beat, in a daily game.
    pub par: Option<u32>,
}

impl Notes {
    /// Notes for a new game.
    pub(crate) fn new() -> Self {
        Self {
            version: VERSION,
            id: jiff::Timestamp::now().as_nanosecond() as u64,
            ..Self::default()
        }
    }

    /// Notes for a game that goes on from its record alone.
    pub(crate) fn of<G: Game>(record: &Record<G>) -> Self {
        let mut people = PlayerId::all(record.seats.len())
            .filter(|it| record.seats[it.index()].control == Control::Human);
        Self {
            code: share::encode(&Plan::of(record)),
            player: people.next().filter(|_| people.next().is_none()),
            assisted: !record.events.is_empty(),
            ..Self::new()
        }
    }
}

/// How a game went.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Verdict {
    /// The player won.
    Won,
    /// The player lost.
    Lost,
    /// The first place was shared.
    Drawn,
    /// In a game without one player here, somebody of this name won.
    Winner(String),
    /// It was put aside for another game.
    Unfinished,
}

impl Verdict {
    /// How a game stands for the `player`, if there is one.
    pub(crate) fn of(
        view: &impl View,
        player: Option<PlayerId>,
        name: impl Fn(PlayerId) -> String,
    ) -> Self {
        let Some(outcome) = view.outcome() else {
            return Verdict::Unfinished;
        };
        let is_first = |seat: PlayerId| outcome.ranks().get(seat.index()) == Some(&1);
        match (player, outcome.winner()) {
            (Some(player), _) if !is_first(player) => Verdict::Lost,
            (_, None) => Verdict::Drawn,
            (Some(_), Some(_)) => Verdict::Won,
            (None, Some(winner)) => Verdict::Winner(name(winner)),
        }
    }
}

/// A line of the history.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entry {
    version: u32,
    /// The game's name.
    pub game: String,
    /// When it ended, in seconds since 1970.
    pub time: i64,
    /// How it went.
    pub verdict: Verdict,
    /// How long it took.
    pub rounds: u32,
    /// The opponents, such as "3 × Basic Robot".
    pub line_up: String,
    /// The rest.
    pub notes: Notes,
}

impl Entry {
    /// The entry for a game that ends or is put aside now.
    pub(crate) fn new<G: Game>(
        record: &Record<G>,
        notes: Notes,
        verdict: Verdict,
        rounds: u32,
    ) -> Self {
        let others = PlayerId::all(record.seats.len()).filter(|&seat| Some(seat) != notes.player);
        let line_up = line_up(others.map(|seat| &record.seats[seat.index()]));
        let time = jiff::Timestamp::now().as_second();
        Self {
            version: VERSION,
            game: G::NAME.to_owned(),
            time,
            verdict,
            rounds,
            line_up,
            notes,
        }
    }
}

fn line_up<'a>(seats: impl Iterator<Item = &'a Seat>) -> String {
    let mut counts = BTreeMap::<String, usize>::new();
    seats.for_each(|seat| *counts.entry(seat.label()).or_default() += 1);
    let part = |(name, count)| {
        if count == 1 {
            name
        } else {
            format!("{count} × {name}")
        }
    };
    Vec::from_iter(counts.into_iter().map(part)).join(", ")
}

/// The wins and the games against one line-up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    /// Games won.
    pub won: u32,
    /// Games finished.
    pub played: u32,
}

/// The history's folder, and the entries that have been read from it.
#[derive(Clone)]
pub(crate) struct History {
    folder: PathBuf,
    /// The newest first.
    entries: Vec<Entry>,
}

impl History {
    /// Reads the entries in a folder, passing over any that cannot be read.
    pub(crate) fn open(folder: &Path) -> Self {
        let mut history = Self {
            folder: folder.to_owned(),
            entries: Vec::new(),
        };
        history.refresh();
        history
    }

    /// Adds the games that other clients have ended since.
    pub(crate) fn refresh(&mut self) {
        let known = std::collections::HashSet::<PathBuf>::from_iter(
            self.entries.iter().map(|it| self.file(it, ENTRY_SUFFIX)),
        );
        let files = std::fs::read_dir(&self.folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|file| file.path());
        let new = files
            .filter(|path| path.to_string_lossy().ends_with(ENTRY_SUFFIX) && !known.contains(path));
        for entry in new.filter_map(|path| super::read_versioned::<Entry>(&path, VERSION).ok()) {
            if !known.contains(&self.file(&entry, ENTRY_SUFFIX)) {
                self.entries.push(entry);
            }
        }
        self.entries
            .sort_by_key(|entry| std::cmp::Reverse(entry.time));
    }

    /// The games, the newest first.
    pub(crate) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Where an entry's record is.
    pub(crate) fn record_file(&self, entry: &Entry) -> PathBuf {
        self.file(entry, ".ron")
    }

    /// Keeps a game, in place of any earlier state of it.
    pub(crate) fn keep<G: Game>(&mut self, entry: Entry, record: Record<G>, writer: &Writer) {
        let (record_file, entry_file) = (self.record_file(&entry), self.file(&entry, ENTRY_SUFFIX));
        let text = notation::write(&entry, 2);
        writer.queue(record_file.clone(), move || {
            let written = super::write(&record_file, record.to_ron().as_bytes());
            let written = written.and_then(|()| super::write(&entry_file, text.as_bytes()));
            written.map_err(|error| format!("The game was not added to the history: {error}."))
        });
        self.entries.retain(|old| old.notes.id != entry.notes.id);
        self.entries.insert(0, entry);
    }

    /// The fewest rounds in which the player has won a code unaided, other than in the game with these notes.
    pub(crate) fn best(&self, code: &str, except: Option<&Notes>) -> Option<u32> {
        let counts = |entry: &&Entry| {
            entry.verdict == Verdict::Won && !entry.notes.assisted && entry.notes.code == code
        };
        let others = self
            .entries
            .iter()
            .filter(|entry| except.is_none_or(|notes| notes.id != entry.notes.id));
        // A guest has no code.
        others
            .filter(counts)
            .filter(|_| !code.is_empty())
            .map(|entry| entry.rounds)
            .min()
    }

    /// The player's results by game and line-up.
    pub(crate) fn tallies(&self) -> BTreeMap<(&str, &str), Tally> {
        let mut tallies = BTreeMap::<_, Tally>::new();
        for entry in self
            .entries
            .iter()
            .filter(|it| it.notes.player.is_some() && it.verdict != Verdict::Unfinished)
        {
            let tally = tallies
                .entry((entry.game.as_str(), entry.line_up.as_str()))
                .or_default();
            tally.played += 1;
            tally.won += u32::from(entry.verdict == Verdict::Won);
        }
        tallies
    }

    fn file(&self, entry: &Entry, suffix: &str) -> PathBuf {
        self.folder.join(format!("{:016x}{suffix}", entry.notes.id))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bests_and_win_rates_count_only_what_they_should() {
        let folder = tempfile::tempdir().unwrap();
        let fixture = include_str!("../../tests/fixtures/history-1.entry.ron");
        let games = [
            ("Won", 90, false),
            ("Won", 40, true),
            ("Lost", 10, false),
            ("Unfinished", 5, false),
        ];
        for (id, (verdict, rounds, assisted)) in games.into_iter().enumerate() {
            let text = fixture
                .replace("Won", verdict)
                .replace("rounds: 90", &format!("rounds: {rounds}"));
            let text = text
                .replace("id: 7", &format!("id: {id}"))
                .replace("false", &assisted.to_string());
            std::fs::write(folder.path().join(format!("{id:016x}{ENTRY_SUFFIX}")), text).unwrap();
        }
        std::fs::write(folder.path().join(format!("broken{ENTRY_SUFFIX}")), "(").unwrap();

        let mut history = History::open(folder.path());
        history.refresh();
        assert_eq!(history.entries().len(), 4);
        assert_eq!(history.best("CODE", None), Some(90));
        assert_eq!(history.best("OTHER", None), None);
        assert_eq!(
            history.tallies()[&("grab", "3 × Basic Robot")],
            Tally { won: 2, played: 3 }
        );
    }

    #[test]
    fn a_line_up_does_not_depend_on_the_order_of_seats() {
        let seats = ["Basic", "Ace", "Basic"].map(Seat::robot);
        assert_eq!(line_up(seats.iter()), "Ace, 2 × Basic");
    }
}
