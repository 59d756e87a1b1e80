//! `grab-cli join`

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use grab_game::{PlayerId, View};
use grab_host::args::RobotArgs;
use grab_host::files::{Output, Outputs};
use grab_host::{Catalog, Entrant, Home, ProcessRobot, Runner};
use grab_match::{Match, Seat, Seated, Start};
use grab_net::{Address, Code, Guest, Invitation, Joining, News, Proposal};
use grab_play::{GameKind, Playable, with_game};

use crate::chat::ChatPrinter;
use crate::error::CliError;
use crate::output::{self, INCIDENTS_SHOWN};

const STEP: Duration = Duration::from_millis(50);
/// How long a host that was lost is tried by default.
const PATIENCE: Duration = Duration::from_secs(60);

/// Play or watch a game that another machine hosts
#[derive(clap::Args)]
#[command(after_help = "\
If this program dies, the same command gets the same seat back.

Examples:
  grab-cli join 192.168.1.20:4722 --robot turtle --code K7QM-2XPD-9HVA-W4TE --save game.ron
  grab-cli join 192.168.1.20:4722 --watch")]
pub(crate) struct Args {
    /// The host
    #[arg(value_name = "ADDR:PORT")]
    address: Address,

    /// The robot that plays: a name or a library's path, with any parameters as `:name=value`
    #[arg(long, value_name = "A", required_unless_present = "watch")]
    robot: Option<String>,

    /// Take no seat, and only fetch the result and the record
    #[arg(long, conflicts_with = "robot")]
    watch: bool,

    /// The host's code; without this it is taken from GRAB_CODE, or asked for
    #[arg(long, value_name = "CODE", allow_hyphen_values = true)]
    code: Option<Code>,

    /// How long to keep trying a host that is down [default: 10 at first, and 60 once it has answered]
    #[arg(long, value_name = "SECONDS")]
    wait: Option<u32>,

    /// The game that is expected, if the robot's name is that of robots for several
    #[arg(long, value_name = "GAME")]
    game: Option<GameKind>,

    /// Write the record, which `grab FILE` and `grab-cli show FILE` open; for Dots, NAME.sgf writes SGF
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Replace a file even if it is of another kind or write-protected
    #[arg(long, requires = "save")]
    force: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    loading: RobotArgs,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let (catalog, runner) = args.loading.scan()?;
    let robots = match &args.robot {
        Some(typed) => candidates(&catalog, typed, args.game)?,
        None => Vec::new(),
    };
    let seat = match robots.first() {
        Some(robot) => robot.seat(),
        None => Seat::human("Watcher"),
    };
    let mut invitation = Invitation::new(args.address.clone(), code(args)?, seat, Home::find()?);
    let wait = args.wait.map(|seconds| Duration::from_secs(seconds.into()));
    invitation.first_patience = wait.unwrap_or(invitation.first_patience);
    invitation.patience = wait.or(Some(PATIENCE));
    invitation.games = robots.iter().map(|robot| robot.robot().game).collect();

    // A bad `--save` is refused before a seat is taken. Only the host knows the game, so the check assumes Dots,
    // which can be saved in every format.
    game_file(args, &robots, args.game.unwrap_or(GameKind::Dots))?;
    let mut file = None;

    let mut joining = Joining::start(invitation, || {})?;
    let mut chat = ChatPrinter::default();
    let mut greeted_for = None;
    let mut checked = None;
    let kind = loop {
        if let Some(notice) = joining.step(STEP)? {
            output::progress(notice);
        }
        if let Some(warning) = joining.take_warning() {
            output::progress(warning);
        }
        chat.print_new(joining.chat());
        let Some(kind) = joining.game() else { continue };
        // A host in a window may change the game while its guests wait.
        if greeted_for != Some(kind) {
            greeted_for = Some(kind);
            file = game_file(args, &robots, kind)?;
            output::progress(format_args!(
                "Joined the game of {} at {}.",
                kind.title(),
                args.address
            ));
        }
        if joining.has_begun() {
            break kind;
        }
        // A robot that cannot play gives its seat up while another guest can still take it.
        if let Some(proposal) = joining.proposal()
            && checked.as_ref() != Some(proposal)
        {
            check_edition(&robots, kind, proposal)?;
            checked = Some(proposal.clone());
        }
    };
    let robot = robots.into_iter().find(|robot| robot.robot().game == kind);
    with_game!(kind, G => {
        let game = play::<G>(Guest::enter(joining)?, robot, &runner, &mut chat)?;
        conclude(args, &game, file)
    })
}

/// Refuses the robot for a game if it does not know the rules that the host proposes.
fn check_edition(robots: &[Entrant], game: GameKind, proposal: &Proposal) -> Result<()> {
    let robot = robots.iter().find(|robot| robot.robot().game == game);
    let edition = with_game!(game, G => proposal.open::<G>().map(|it| it.view.edition()));
    // While the host changes the game, the proposal may still be of the one before.
    if let (Some(robot), Ok(edition)) = (robot, edition) {
        robot.check_edition(edition)?;
    }
    Ok(())
}

/// Checks `--save` for a record of this game.
fn game_file(args: &Args, robots: &[Entrant], game: GameKind) -> Result<Option<Output>> {
    let Some(path) = &args.save else {
        return Ok(None);
    };
    let robot_files = robots.iter().flat_map(|robot| robot.robot().input_files());
    let mut outputs = Outputs::new(robot_files, args.force);
    Ok(Some(outputs.add_game(path, game)?))
}

/// The robot that was typed, for each game that has one of that name. The host says later which game it is.
fn candidates(catalog: &Catalog, typed: &str, game: Option<GameKind>) -> Result<Vec<Entrant>> {
    let games = GameKind::ALL
        .into_iter()
        .filter(|&kind| game.is_none_or(|game| game == kind));
    let found = Vec::from_iter(games.filter_map(|kind| catalog.entrant(kind, typed).ok()));
    if found.is_empty() {
        Ok(vec![catalog.entrant(game.unwrap_or_default(), typed)?])
    } else {
        Ok(found)
    }
}

fn code(args: &Args) -> Result<Code> {
    if let Some(code) = &args.code {
        return Ok(code.clone());
    }
    if let Some(code) = std::env::var("GRAB_CODE")
        .ok()
        .filter(|code| !code.is_empty())
    {
        return Ok(code.parse()?);
    }
    if !io::stdin().is_terminal() {
        return Err(CliError::NoCode.into());
    }
    output::progress("Type the host's code:");
    let typed = io::stdin().lines().next().and_then(io::Result::ok);
    Ok(typed.unwrap_or_default().parse()?)
}

fn conclude<G: Playable>(args: &Args, game: &Match<G>, file: Option<Output>) -> Result<()> {
    output::summary(&game.summary(), args.json)?;
    if let Some(file) = file {
        file.write_game(game.record())?;
    }
    Ok(())
}

fn play<G: Playable>(
    mut guest: Guest<G>,
    robot: Option<Entrant>,
    runner: &Runner,
    chat: &mut ChatPrinter,
) -> Result<Match<G>> {
    let mut player = robot
        .map(|robot| Player::seat(robot, &guest, runner))
        .transpose()?;
    let mut was_lent = false;
    loop {
        chat.print_new(guest.chat());
        if !was_lent && let Some(robot) = guest.stand_in() {
            output::progress(format_args!(
                "The host has lent the seat to {}. The record comes when the game is over. Until then, joining \
                 again takes the seat back.",
                robot.name
            ));
        }
        was_lent = guest.stand_in().is_some();
        if let Some(game) = guest.finished() {
            if let Some(player) = &mut player {
                player.end(game);
            }
            return Ok(game.clone());
        }
        // The robot moves only once no message from the host is waiting.
        let is_asked = guest.is_asked() && player.is_some();
        let wait = if is_asked { Duration::ZERO } else { STEP };
        match (guest.step(wait)?, &mut player) {
            (Some(News::Notice(text) | News::Warning(text)), _) => output::progress(text),
            (Some(News::Refused(reason)), Some(player)) => {
                player.handle_refusal(reason, guest.view().round())
            }
            (None, Some(player)) if is_asked => player.take_turn(&mut guest)?,
            _ => {}
        }
    }
}

/// This machine's robot in its seat.
struct Player {
    robot: Seated<ProcessRobot>,
    name: String,
    seat: PlayerId,
    refusals: usize,
}

impl Player {
    fn seat<G: Playable>(robot: Entrant, guest: &Guest<G>, runner: &Runner) -> Result<Self> {
        let seat = guest.seat().ok_or(CliError::NoSeat)?;
        let seed = guest.robot_seed().ok_or(CliError::NoSeat)?;
        robot.check_edition(guest.view().edition())?;
        let name = robot.seat().name;
        output::progress(format_args!(
            "{name} plays seat {seat}, from round {}.",
            guest.view().round()
        ));
        let start = Start::new(seat, seed, runner.limits.move_time);
        let mut robot = Seated::with_start(ProcessRobot::new(robot, runner), start);
        if guest.view().turn().is_some() {
            robot.start_early::<G>(guest.view());
        }
        robot.brain.trouble.check()?;
        Ok(Self {
            robot,
            name,
            seat,
            refusals: 0,
        })
    }

    fn take_turn<G: Playable>(&mut self, guest: &mut Guest<G>) -> Result<()> {
        let choice = self.robot.choose::<G>(guest.view());
        // If this machine failed, and not the robot, no move is forfeited. The seat waits for the command to run again.
        self.robot.brain.trouble.check()?;
        match choice {
            Ok(chosen) => guest.play(&chosen)?,
            Err(fault) => {
                self.report(guest.view().round(), &fault);
                guest.forfeit(fault.kind())?;
            }
        }
        Ok(())
    }

    fn handle_refusal(&mut self, reason: String, round: u32) {
        self.refusals += 1;
        if self.refusals <= INCIDENTS_SHOWN {
            self.report(round, format_args!("had its move refused: {reason}"));
        }
        self.robot.refused(reason);
    }

    fn report(&self, round: u32, event: impl std::fmt::Display) {
        let event = event.to_string();
        output::progress(format_args!(
            "Round {round}: {} (seat {}) {}.",
            self.name,
            self.seat,
            event.trim_end_matches('.')
        ));
    }

    fn end<G: Playable>(&mut self, game: &Match<G>) {
        if let Err(fault) = self.robot.end::<G>(game.view()) {
            self.report(game.view().round(), fault);
        }
    }
}
