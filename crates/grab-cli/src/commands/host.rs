//! `grab-cli host`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use grab_game::text::fold;
use grab_game::{Options, PlayerId, View};
use grab_host::args::{GameArgs, RobotArgs};
use grab_host::files::{Output, Outputs};
use grab_host::{Entrant, Home, Runner, rejoin_paths};
use grab_match::{Match, Seat, notation};
use grab_net::{Address, Code, Host, Lobby, News, Place, Proposal, Room, Unfinished};
use grab_play::words::counted;
use grab_play::{Playable, with_game};

use crate::chat::ChatPrinter;
use crate::error::CliError;
use crate::output::{self, INCIDENTS_SHOWN};

/// What stands for a guest's seat among the robots.
const REMOTE: &str = "remote";
/// The longest that one player is waited for before the others are heard.
const STEP: Duration = Duration::from_millis(50);
/// How often `--save` is brought up to date.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);
/// How long a finished game waits for guests to fetch the record.
const LINGER: Duration = Duration::from_secs(20);

/// Host a game for robots or people on other machines
#[derive(clap::Args)]
#[command(after_help = "\
The game starts when every `remote` seat has a guest. If the host dies, the same command resumes the game.

Examples:
  grab-cli host --robots remote,champion --listen 0.0.0.0:4722 --save game.ron
  grab-cli host --game dots --robots remote,remote --listen 0.0.0.0:4722 --wait 120 --stand-in scholar")]
pub(crate) struct Args {
    /// For each seat a robot on this machine, or `remote` for a guest
    #[arg(
        long,
        required = true,
        value_delimiter = ',',
        value_name = "A,remote,.."
    )]
    robots: Vec<String>,

    /// Where to listen: 0.0.0.0 means every address of this machine, and port 0 any free one
    #[arg(long, value_name = "ADDR:PORT")]
    listen: Address,

    /// What guests must know; a random code, which is safer, is drawn if none is given
    #[arg(long, value_name = "CODE", allow_hyphen_values = true)]
    code: Option<Code>,

    /// Lend a guest's seat to a robot once it has kept the game waiting this long, until it joins again
    #[arg(long, value_name = "SECONDS")]
    wait: Option<u32>,

    /// The robot for that; by default the one that new seats get
    #[arg(long, value_name = "ROBOT", requires = "wait")]
    stand_in: Option<String>,

    /// Start a new game, and set aside any that this command left unfinished
    #[arg(long)]
    new: bool,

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
    setup: GameArgs,

    #[command(flatten)]
    loading: RobotArgs,
}

/// The robots that play on this machine.
struct LocalRobots {
    /// By seat; `None` for a guest's.
    robots: Vec<Option<Entrant>>,
    /// How long a guest is waited for, and who then plays for it.
    stand_in: Option<(Duration, Entrant)>,
    runner: Runner,
}

impl LocalRobots {
    /// Those with a seat, and the stand-in.
    fn all(&self) -> impl Iterator<Item = &Entrant> {
        let stand_in = self.stand_in.iter().map(|(_, robot)| robot);
        self.robots.iter().flatten().chain(stand_in)
    }
}

pub(crate) fn run(args: &Args) -> Result<()> {
    with_game!(args.setup.kind(), G => host::<G>(args))
}

fn host<G: Playable>(args: &Args) -> Result<()> {
    let home = Home::find()?;
    let local = local_robots::<G>(args)?;
    let label = label::<G>(args, &local)?;
    let file = game_file::<G>(args, &local)?;
    let unfinished = unfinished(args, &home, &label);
    let has_this_code =
        |saved: &&Unfinished| args.code.as_ref().is_none_or(|code| code == saved.code());
    let mut chat = ChatPrinter::default();
    let mut host = match unfinished.iter().find(has_this_code) {
        Some(saved) if !args.new => resume::<G>(args, saved, &local)?,
        _ => start_new::<G>(args, &local, &home, &label, &unfinished, &mut chat)?,
    };
    play(&mut host, &local, file.as_ref(), &mut chat)?;
    save(file.as_ref(), &host)?;
    deliver(&mut host);
    chat.print_new(host.room().chat());
    if let Err(error) = host.close() {
        output::progress(format_args!("warning: {error}"));
    }
    let (game, late_incidents) = host.finish();
    for incident in late_incidents {
        output::progress(incident);
    }
    output::summary(&game.summary(), args.json)
}

fn local_robots<G: Playable>(args: &Args) -> Result<LocalRobots> {
    let seats = rejoin_paths(&args.robots);
    let is_remote = |typed: &String| fold(typed) == REMOTE;
    if !seats.iter().any(is_remote) {
        return Err(CliError::NoGuestSeat.into());
    }
    let (catalog, runner) = args.loading.scan()?;
    let own = Vec::from_iter(seats.iter().filter(|typed| !is_remote(typed)));
    let mut own = catalog.entrants(G::KIND, &own)?.into_iter();
    let robots = seats
        .iter()
        .map(|typed| if is_remote(typed) { None } else { own.next() })
        .collect();
    let mut stand_in = None;
    if let Some(seconds) = args.wait {
        let default = catalog.default_robot(G::KIND).map(|robot| &*robot.name);
        let name = args.stand_in.as_deref().or(default).unwrap_or_default();
        let robot = catalog.entrant(G::KIND, name)?;
        stand_in = Some((Duration::from_secs(seconds.into()), robot));
    }
    Ok(LocalRobots {
        robots,
        stand_in,
        runner,
    })
}

/// Checks `--save` before any guest is kept waiting.
fn game_file<G: Playable>(args: &Args, local: &LocalRobots) -> Result<Option<Output>> {
    let Some(path) = &args.save else {
        return Ok(None);
    };
    let robot_files = local.all().flat_map(|robot| robot.robot().input_files());
    let mut outputs = Outputs::new(robot_files.chain(args.setup.options.clone()), args.force);
    Ok(Some(outputs.add_game(path, G::KIND)?))
}

/// What the command line says of the game, so that the same command finds its own game again.
fn label<G: Playable>(args: &Args, local: &LocalRobots) -> Result<String> {
    let seats = local
        .robots
        .iter()
        .map(|robot| robot.as_ref().map(|robot| robot.seat().label()));
    let options = args
        .setup
        .options::<G>(local.robots.len(), args.setup.seed.unwrap_or_default())?;
    let command = (
        "grab-cli host",
        G::NAME,
        Vec::from_iter(seats),
        args.setup.seed,
        options,
    );
    Ok(notation::write(&command, 0).trim_end().to_owned())
}

/// The games that this same command left unfinished, whatever their codes. The latest is first.
fn unfinished(args: &Args, home: &Home, label: &str) -> Vec<Unfinished> {
    let (mut games, unreadable) = Unfinished::list(home);
    for error in unreadable {
        output::progress(format_args!("warning: {error}"));
    }
    games.retain(|saved| saved.label() == label && args.listen.allows_port(saved.address().port()));
    games
}

/// Keeps this command from ever resuming these games.
fn abandon(games: &[Unfinished]) -> Result<()> {
    for saved in games {
        saved.abandon()?;
        output::progress(format_args!(
            "The unfinished game is set aside in {}. The window can still resume or discard it.",
            saved.folder().display()
        ));
    }
    Ok(())
}

fn resume<G: Playable>(args: &Args, saved: &Unfinished, local: &LocalRobots) -> Result<Host<G>> {
    let robot = |seat: PlayerId, occupant: &Seat| {
        let robot = local.robots.get(seat.index()).cloned().flatten();
        let player = occupant.label();
        robot.ok_or_else(|| CliError::SeatTaken { seat, player }.into())
    };
    let address = args.listen.with_port(saved.address().port());
    let host = Host::<G>::resume(saved, &address, robot, &local.runner, || {})
        .map_err(|error| CliError::Resume(error.into()))?;
    let round = host.table().view().round();
    let moves = counted(host.table().game().moves(), "move", "moves");
    output::progress(format_args!(
        "Resuming the unfinished game in round {round}, after {moves}."
    ));
    invite::<G>(host.room());
    Ok(host)
}

/// Waits for the guests, and starts a new game with them.
fn start_new<G: Playable>(
    args: &Args,
    local: &LocalRobots,
    home: &Home,
    label: &str,
    unfinished: &[Unfinished],
    chat: &mut ChatPrinter,
) -> Result<Host<G>> {
    let seed = args.setup.seed::<G>()?;
    let options = args.setup.options::<G>(local.robots.len(), seed)?;
    // Nobody should be kept waiting for a game that cannot be set up.
    Match::<G>::new(
        options.clone(),
        vec![Seat::robot(REMOTE); local.robots.len()],
        seed,
    )?;
    for robot in local.all() {
        robot.check_edition(options.edition())?;
    }
    let seats = local
        .robots
        .iter()
        .map(|robot| robot.as_ref().map(Entrant::seat))
        .collect();
    if args.new {
        Lobby::forget(home, label, &args.listen);
    }
    let code = args.code.clone();
    let mut lobby = Lobby::open_or_restore(&args.listen, code, G::KIND, seats, || {}, home, label)?;
    if args.new {
        abandon(unfinished)?;
    }
    if let Err(error) = lobby.save(home, label) {
        output::progress(format_args!(
            "warning: if this host is killed, it comes back with another code: {error}"
        ));
    }
    if !lobby.room().code().is_strong() {
        output::progress(
            "warning: a short code can be guessed; without --code a safe one is drawn",
        );
    }
    if G::SECRET_SEED && seed.as_u64().is_some() {
        output::progress(
            "warning: guests can work out a short seed and foresee the game's chance; leave out --seed",
        );
    }
    invite::<G>(lobby.room());
    let mut proposed_for = Vec::new();
    loop {
        if let Some(seats) = lobby.room().roster().seats() {
            let game = Match::new(options, seats, seed)?;
            output::progress("The game begins.");
            return Ok(Host::start(
                lobby,
                game,
                local.robots.clone(),
                &local.runner,
                home,
                label,
            ));
        }
        // A set-up may depend on which seats are people's.
        let expected = lobby.room().roster().expected_seats();
        let controls = Vec::from_iter(expected.iter().map(|seat| seat.control));
        if controls != proposed_for {
            proposed_for = controls;
            let game = Match::<G>::new(options.clone(), expected, seed)?;
            lobby.propose(Proposal::of(&game));
        }
        if let Some(notice) = lobby.step(Duration::MAX) {
            output::progress(notice);
        }
        chat.print_new(lobby.room().chat());
    }
}

fn invite<G: Playable>(room: &Room) {
    let addresses = Vec::from_iter(room.addresses().iter().map(Address::to_string)).join(" or ");
    output::progress(format_args!(
        "Hosting {} at {addresses} with the code {}",
        G::TITLE,
        room.code()
    ));
}

fn play<G: Playable>(
    host: &mut Host<G>,
    local: &LocalRobots,
    file: Option<&Output>,
    chat: &mut ChatPrinter,
) -> Result<()> {
    save(file, host)?;
    let mut moved_at = Instant::now();
    let mut saved_at = Instant::now();
    let mut is_saved = true;
    let mut incidents = 0;
    while host.table().view().turn().is_some() {
        match host.step(STEP) {
            Some(News::Moved(played)) => {
                moved_at = Instant::now();
                is_saved = false;
                if let Some(incident) = played.incident {
                    incidents += 1;
                    if incidents <= INCIDENTS_SHOWN || incident.fault.kind().is_strike() {
                        output::progress(incident);
                    }
                }
            }
            Some(News::Changed) => {
                moved_at = Instant::now();
                is_saved = false;
            }
            Some(News::Notice(text) | News::Warning(text)) => output::progress(text),
            _ => {}
        }
        chat.print_new(host.room().chat());
        if let Some(seat) = host.awaited()
            && let Some((wait, robot)) = &local.stand_in
            && moved_at.elapsed() >= *wait
        {
            let guest = &host.table().game().seats()[seat.index()].name;
            let name = robot.seat().name;
            output::progress(format_args!(
                "{name} stands in for {guest} (seat {seat}), who kept the game waiting."
            ));
            host.give_to_robot(seat, robot.clone())?;
        }
        if !is_saved && saved_at.elapsed() >= SAVE_INTERVAL {
            // The autosave has every move, and a failure that lasts is reported at the end.
            is_saved = save(file, host).is_ok();
            saved_at = Instant::now();
        }
    }
    Ok(())
}

fn save<G: Playable>(file: Option<&Output>, host: &Host<G>) -> Result<()> {
    if let Some(file) = file {
        file.write_game(host.table().game().record())?;
    }
    Ok(())
}

/// Gives the guests a while to fetch the record.
fn deliver<G: Playable>(host: &mut Host<G>) {
    let ended_at = Instant::now();
    let is_absent = |place: &Place| matches!(place, Place::Away(_) | Place::StandIn { .. });
    if host.room().roster().places.iter().any(is_absent) {
        output::progress(format_args!(
            "Waiting for the guests to fetch the record, for up to {} seconds.",
            LINGER.as_secs()
        ));
    }
    while !host.is_delivered() {
        if ended_at.elapsed() >= LINGER {
            output::progress("Not every guest has fetched the record.");
            return;
        }
        if let Some(News::Notice(text) | News::Warning(text)) = host.step(STEP) {
            output::progress(text);
        }
    }
}
