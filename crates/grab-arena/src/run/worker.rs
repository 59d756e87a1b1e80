//! The worker process: loads the robots and plays batches of whole games.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;
use std::time::Instant;

use grab_host::{Brain, Fault, Hosted, InProcess, SameBoard, Start, take_stdio, with_game};

use super::beacon::{Beacon, Phase, Signal};
use super::job::BATCH_TIME;
use super::pipe::{self, Briefing, Delivery};
use super::referee::{self, Referee};
use super::stopwatch::{Clocks, Stopwatch, Timed};
use crate::result::GameResult;

/// The hidden first argument of a worker.
pub(super) const WORKER_ARGUMENT: &str = "__arena";

/// As much as a robot has in a process of its own.
const STACK: usize = 16 << 20;

/// If this process was started to play a tournament's games, does that and exits. Otherwise returns at once.
pub fn run_if_worker() {
    if std::env::args_os()
        .nth(1)
        .is_some_and(|first| first == WORKER_ARGUMENT)
    {
        // Serving only ever ends with an error, which is mostly that the supervisor has gone.
        let _ = std::thread::Builder::new()
            .stack_size(STACK)
            .spawn(serve)
            .map(|thread| thread.join());
        std::process::exit(0);
    }
}

fn serve() -> io::Result<()> {
    let (input, output) = take_stdio()?;
    let mut input = BufReader::new(input);
    let briefing: Briefing = pipe::receive(&mut input)?;
    let beacon = Beacon::open(Path::new(&briefing.scratch))?;
    with_game!(briefing.settings.game, G => Worker::<G>::new(&briefing, beacon.signal(), output)?.serve(input))
}

struct Worker<'a, G: Hosted> {
    briefing: &'a Briefing,
    signal: &'a Signal,
    referee: Referee<'a, G>,
    loaded: Vec<Option<InProcess>>,
    /// The map of the last game.
    board: (u64, SameBoard),
    printed: File,
    output: File,
}

impl<'a, G: Hosted> Worker<'a, G> {
    fn new(briefing: &'a Briefing, signal: &'a Signal, output: File) -> io::Result<Self> {
        let printed = File::options()
            .write(true)
            .open(Path::new(&briefing.scratch).join(pipe::PRINTED))?;
        let (referee, loaded) = (
            Referee::new(&briefing.settings),
            vec![None; briefing.robots.len()],
        );
        Ok(Self {
            briefing,
            signal,
            referee,
            loaded,
            board: Default::default(),
            printed,
            output,
        })
    }

    fn serve(&mut self, mut input: BufReader<File>) -> io::Result<()> {
        loop {
            let batch: Vec<u64> = pipe::receive(&mut input)?;
            let (mut delivery, mut sent, clocks) =
                (Delivery::default(), Instant::now(), Clocks::new());
            for &number in &batch {
                let result = self.play(number, &clocks);
                delivery.declined = result.is_none();
                delivery.games.extend(result);
                let is_last = delivery.declined || batch.last() == Some(&number);
                if is_last || sent.elapsed() > 2 * BATCH_TIME {
                    sent = Instant::now();
                    pipe::send(&mut self.output, &std::mem::take(&mut delivery))?;
                }
                if is_last {
                    break;
                }
            }
        }
    }

    /// `None` if the game needs a process for each robot. Any error comes up again there, and is reported from there.
    fn play(&mut self, number: u64, clocks: &Clocks) -> Option<GameResult> {
        self.signal.begin_game(number);
        let (signal, settings) = (self.signal, &self.briefing.settings);
        if self.board.0 != settings.map_of(number) {
            self.board = (settings.map_of(number), SameBoard::default());
        }
        let (game, mut result) = self.referee.open(number).ok()?;
        let mut robots = Vec::new();
        for index in result.robots.iter().map(|&robot| usize::from(robot)) {
            let robot = match &mut self.loaded[index] {
                Some(robot) => robot,
                vacant => vacant.insert(self.briefing.robots[index].as_ref()?.load().ok()?),
            };
            robots.push(Watched {
                robot: robot.on(&self.board.1),
                signal,
                clocks,
                stopwatch: Stopwatch::default(),
            });
        }
        referee::play(game, robots, settings.move_time(), &mut result);
        // The limit is for one move of one robot, so a game that printed less in all is sure to have kept it.
        let printed = self.printed.metadata().ok()?.len();
        if printed > 0 {
            self.printed.set_len(0).ok()?;
        }
        (printed <= self.briefing.output_limit).then_some(result)
    }
}

/// A loaded robot whose every call is shown to the supervisor.
struct Watched<'a> {
    robot: InProcess,
    signal: &'a Signal,
    clocks: &'a Clocks,
    stopwatch: Stopwatch,
}

impl<G: Hosted> Brain<G> for Watched<'_> {
    fn start(&mut self, start: &Start, view: &G::View) -> Result<(), Fault> {
        self.signal.enter(Phase::Starting);
        Brain::<G>::start(&mut self.robot, start, view)
    }

    #[inline]
    fn plan(&mut self, view: &G::View) -> Result<G::Move, Fault> {
        self.signal.enter(Phase::Moving);
        let mut plan = || Brain::<G>::plan(&mut self.robot, view);
        if self.stopwatch.is_due() {
            self.stopwatch.time(self.clocks, plan)
        } else {
            plan()
        }
    }

    fn refused(&mut self, reason: &str) -> Result<(), Fault> {
        self.signal.enter(Phase::Moving);
        Brain::<G>::refused(&mut self.robot, reason)
    }

    fn end(&mut self, view: &G::View) -> Result<(), Fault> {
        self.signal.enter(Phase::Ending);
        Brain::<G>::end(&mut self.robot, view)
    }
}

impl Timed for Watched<'_> {
    fn spent(&self) -> (u32, u64) {
        self.stopwatch.spent()
    }
}
