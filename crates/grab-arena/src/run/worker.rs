//! The worker process: loads the robots and plays batches of whole games.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;
use std::time::Instant;

use grab_host::{InProcess, SameBoard, frame, take_stdio};
use grab_play::{Playable, with_game};

use super::messages::{BATCH_TIME, Briefing, WORKER_ARGUMENT};
use super::referee::{self, Referee};
use super::status::{SharedStatus, WorkerStatus};
use super::watched::{Inspector, Watched};
use crate::result::GameResult;

/// The size of the stack, which is as much as a robot has in a process of its own.
const STACK: usize = 16 << 20;

/// If this process was started to play a tournament's games, does that and exits. Otherwise returns at once.
pub fn run_if_worker() {
    if std::env::args_os()
        .nth(1)
        .is_some_and(|first| first == WORKER_ARGUMENT)
    {
        // The usual error is that the supervisor has closed the pipe, and there is nobody left to tell of it.
        let _ = std::thread::Builder::new()
            .stack_size(STACK)
            .spawn(serve)
            .map(|thread| thread.join());
        std::process::exit(0);
    }
}

fn serve() -> io::Result<()> {
    let (input, mut output) = take_stdio()?;
    let mut input = BufReader::new(input);
    let mut briefing: Briefing = frame::read(&mut input, frame::PROCESS_LIMIT)?;
    briefing.settings.lineups = std::mem::take(&mut briefing.lineups);
    for robot in briefing.robots.iter().flatten() {
        robot.prepare_process();
    }
    let shared_status = SharedStatus::open(Path::new(&briefing.scratch))?;
    with_game!(briefing.settings.game, G => Worker::<G>::new(&briefing, shared_status.status())?.serve(&mut input, &mut output))
}

struct Worker<'a, G: Playable> {
    briefing: &'a Briefing,
    status: &'a WorkerStatus,
    inspector: Inspector<'a>,
    referee: Referee<'a, G>,
    loaded: Vec<Option<InProcess>>,
    /// The map of the last game.
    map: u64,
    same_board: SameBoard,
}

impl<'a, G: Playable> Worker<'a, G> {
    fn new(briefing: &'a Briefing, status: &'a WorkerStatus) -> io::Result<Self> {
        Ok(Self {
            briefing,
            status,
            inspector: Inspector::new(briefing, status)?,
            referee: Referee::new(&briefing.settings),
            loaded: vec![None; briefing.robots.len()],
            map: 0,
            same_board: SameBoard::default(),
        })
    }

    fn serve(&mut self, input: &mut BufReader<File>, output: &mut File) -> io::Result<()> {
        loop {
            let batch: Vec<u64> = frame::read(input, frame::PROCESS_LIMIT)?;
            let mut unsent = Vec::new();
            let mut sent_at = Instant::now();
            for &number in &batch {
                let Some(result) = self.play(number) else {
                    // The supervisor finds the unsent results in the journal.
                    return frame::write(output, &Vec::<GameResult>::new());
                };
                self.status.add_to_journal(&frame::pack(&result));
                unsent.push(result);
                let is_last = batch.last() == Some(&number);
                if is_last || self.status.is_journal_full() || sent_at.elapsed() > 2 * BATCH_TIME {
                    frame::write(output, &std::mem::take(&mut unsent))?;
                    self.status.clear_journal();
                    sent_at = Instant::now();
                }
            }
        }
    }

    /// `None` if the game must be played apart. An error is dropped, since it will come up again then.
    fn play(&mut self, number: u64) -> Option<GameResult> {
        self.status.begin_game(number);
        self.inspector.begin_game();
        let settings = &self.briefing.settings;
        if self.map != settings.map_of(number) {
            self.map = settings.map_of(number);
            self.same_board = SameBoard::default();
        }
        let (game, mut result) = self.referee.open(number).ok()?;
        let mut robots = Vec::new();
        for (seat, &index) in result.robots.iter().enumerate() {
            let index = usize::from(index);
            let robot = match &mut self.loaded[index] {
                Some(robot) => robot,
                vacant => {
                    self.inspector.check_process(None);
                    let robot = self.briefing.robots[index].as_ref()?.load().ok()?;
                    self.inspector.check_process(Some(index));
                    vacant.insert(robot)
                }
            };
            robots.push(Watched::new(
                robot.on(&self.same_board),
                index,
                seat,
                &self.inspector,
            ));
        }
        referee::play(game, robots, settings.move_time(), &mut result);
        self.inspector.end_game().then_some(result)
    }
}
