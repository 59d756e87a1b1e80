//! The ways in which a game comes on screen: new, from a code, from a file, as the daily game or as the lesson.
//!
//! All of this may take a while, so it runs as a [`Job`] on a thread.

use std::path::{Path, PathBuf};

use grab_game::{Control, Game, PlayerId, View};
use grab_host::files::RecordFile;
use grab_match::{Event, Match, Record, Seat};
use grab_play::{GameKind, Playable};

use super::draft::Draft;
use super::feed::Local;
use super::live::Live;
use super::players::name_people;
use super::services::{Job, Kit, Opened};
use super::viewer::Viewer;
use crate::args::Args;
use crate::board::{Board, Foreign};
use crate::games::with_board;
use crate::store::Plan;
use crate::store::history::Notes;
use crate::store::share::{self, BadCode};
use crate::task::Progress;

/// What is done with a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Going on if a person is still to play, and otherwise watching.
    Open,
    /// Going on.
    Resume,
    /// Watching it.
    Watch,
    /// Playing it from the beginning.
    Retry,
}

/// Sets a plan's game up, with names for its people.
pub(crate) fn set_up<G: Game>(mut plan: Plan<G>, kit: &Kit) -> Result<Match<G>, String> {
    name_people(&mut plan.seats, &kit.settings.player_name);
    Match::new(plan.options, plan.seats, plan.seed).map_err(|invalid| invalid.to_string())
}

/// Goes on with a match at this screen. Seats whose robots are gone get the usual ones.
pub(crate) fn live<B: Board>(
    mut game: Match<B::Game>,
    mut notes: Notes,
    kit: &Kit,
) -> Result<Live<B>, String> {
    let mut missing = Vec::new();
    for (seat, sitter) in PlayerId::all(game.seats().len()).zip(game.seats().to_vec()) {
        if sitter.control == Control::Robot && kit.robots.entrant(B::Game::KIND, &sitter).is_err() {
            let stand_in = kit.robots.usual::<B>(0);
            missing.push(format!(
                "{} is not installed, so {} takes seat {}.",
                sitter.label(),
                stand_in.name,
                seat.0 + 1
            ));
            game.apply(Event::HandOver(seat, Box::new(stand_in)))
                .map_err(|refusal| refusal.to_string())?;
            notes.assisted = true;
        }
    }
    let mut live = Live::new(Box::new(Local::new(game, kit)?), notes);
    if !missing.is_empty() {
        live.greet("A robot is missing", missing.join("\n"));
    }
    Ok(live)
}

/// Starts a plan's game, if all its robots are installed.
pub(crate) fn planned<B: Board>(plan: Plan<B::Game>, kit: &Kit) -> Result<Live<B>, String> {
    kit.robots.entrants(B::Game::KIND, &plan.seats)?;
    let game = set_up(plan, kit)?;
    let notes = Notes::of(game.record());
    live(game, notes, kit)
}

/// Starts the game that a draft describes.
pub(crate) fn drafted<B: Board>(draft: &Draft<B>, kit: &Kit) -> Opened {
    let mut live = planned::<B>(draft.plan(kit), kit)?;
    if draft.random {
        live.show_options();
    }
    Ok(Box::new(live))
}

/// A new game with the options that were chosen last.
pub(crate) fn new_game(kind: GameKind) -> Job {
    Box::new(move |kit, _| with_board!(kind, B => drafted(&Draft::<B>::remembered(kit), kit)))
}

/// The new game that a command line asks for, against these robots. Its choices go into the kit's settings.
pub(crate) fn from_args<B: Board>(args: &Args, robots: Vec<Seat>, kit: &mut Kit) -> Opened {
    let usual = if args.game.sets_options() || args.game.seed.is_some() {
        Draft::<B>::usual(kit)
    } else {
        Draft::remembered(kit)
    };
    let seats = match (robots.is_empty(), args.spectate) {
        (true, false) => usual.seats,
        (true, true) => (0..usual.seats.len())
            .map(|place| kit.robots.usual::<B>(place))
            .collect(),
        (false, true) => robots,
        (false, false) => [Seat::human("")].into_iter().chain(robots).collect(),
    };
    let seed = args
        .game
        .seed::<B::Game>()
        .map_err(|error| error.to_string())?;
    let mut options = args
        .game
        .options::<B::Game>(seats.len(), seed)
        .map_err(|error| error.to_string())?;
    // A seed gives the same map here as in `grab-cli`, whatever the window.
    let shaped = args.game.options.is_some()
        || args
            .game
            .flags
            .0
            .iter()
            .any(|(name, _)| B::FITTED_OPTIONS.contains(&name.as_str()));
    if args.game.seed.is_none() && !shaped {
        if !args.game.sets_options()
            && grab_game::Options::validate(&usual.options, seats.len()).is_ok()
        {
            options = usual.options;
        }
        B::fit(&mut options, kit.aspect);
    }
    let draft = Draft::<B> {
        options,
        random: args.game.random_options,
        seats,
        seed,
    };
    kit.settings
        .games
        .insert(B::Game::NAME.to_owned(), draft.choices());
    let mut live = planned::<B>(
        Plan {
            options: draft.options,
            seats: draft.seats,
            seed,
        },
        kit,
    )?;
    if args.game.random_options {
        live.show_options();
    }
    Ok(Box::new(live))
}

/// The game of a share code.
pub(crate) fn from_code(text: &str) -> Result<Job, BadCode> {
    fn job<B: Board>(plan: Plan<B::Game>) -> Job {
        Box::new(move |kit, _| Ok(Box::new(planned::<B>(plan, kit)?)))
    }
    let payload = share::decode(text)?;
    let kind: GameKind = payload.game()?.parse().map_err(|_| BadCode::Newer)?;
    with_board!(kind, B => Ok(job::<B>(payload.plan()?)))
}

/// A recorded game from its beginning, with the newest builds of its robots.
pub(crate) fn again<B: Board>(record: &Record<B::Game>, par: Option<u32>) -> Job {
    let record = record.truncated(0);
    Box::new(move |kit, _| {
        let mut notes = Notes::of(&record);
        notes.par = par;
        Ok(Box::new(live::<B>(
            Match::resume(record).map_err(|invalid| invalid.to_string())?,
            notes,
            kit,
        )?))
    })
}

/// A record, or a file of another program, as a [`Job`].
pub(crate) fn file(path: PathBuf, purpose: Purpose, notes: Option<Notes>) -> Job {
    Box::new(move |kit, progress| open(&path, purpose, notes, kit, progress))
}

/// Opens a record, or a file of another program. `notes` are used if they belong to it.
pub(crate) fn open(
    path: &Path,
    purpose: Purpose,
    notes: Option<Notes>,
    kit: &Kit,
    progress: &Progress,
) -> Opened {
    for kind in GameKind::ALL {
        with_board!(kind, B => if let Some(format) = B::FOREIGN.filter(|it| (it.recognise)(path)) {
            return import::<B>(path, &format, progress);
        });
    }
    let file = RecordFile::open(path).map_err(|error| error.to_string())?;
    with_board!(file.game(), B => use_match::<B>(file.resume().map_err(|it| it.to_string())?, purpose, notes, kit, progress))
}

fn use_match<B: Board>(
    game: Match<B::Game>,
    purpose: Purpose,
    notes: Option<Notes>,
    kit: &Kit,
    progress: &Progress,
) -> Opened {
    let fresh = Notes::of(game.record());
    let notes = notes
        .filter(|notes| notes.code == fresh.code)
        .unwrap_or(fresh);
    let awaits_a_person = game.view().turn().is_some()
        && game
            .seats()
            .iter()
            .any(|seat| seat.control == Control::Human);
    match purpose {
        Purpose::Retry => again::<B>(game.record(), notes.par)(kit, progress),
        Purpose::Resume if game.view().turn().is_none() => new_game(B::Game::KIND)(kit, progress),
        Purpose::Resume => Ok(Box::new(live::<B>(game, notes, kit)?)),
        Purpose::Open if awaits_a_person => Ok(Box::new(live::<B>(game, notes, kit)?)),
        Purpose::Open | Purpose::Watch => Ok(Box::new(Viewer::<B>::new(
            game.record().clone(),
            notes,
            progress,
        )?)),
    }
}

fn import<B: Board>(path: &Path, format: &Foreign<B::Game>, progress: &Progress) -> Opened {
    let import = (format.open)(path).map_err(|error| error.to_string())?;
    let notes = Notes::of(&import.record);
    let mut viewer = Viewer::<B>::new(import.record, notes, progress)?;
    viewer.show_end(import.warning);
    Ok(Box::new(viewer))
}

/// The game's lesson, if it has one.
pub(crate) fn lesson<B: Board>() -> Option<Job> {
    let lesson = B::LESSON?;
    let seats = vec![Seat::human(""), Seat::robot(lesson.opponent)];
    let plan = Plan {
        options: (lesson.options)(),
        seats,
        seed: lesson.seed.into(),
    };
    Some(Box::new(move |kit, _| {
        let mut live = planned::<B>(plan, kit)?;
        live.teach();
        Ok(Box::new(live))
    }))
}
