//! Robots that misbehave, for the tests.
//!
//! `misfit:does=abort:at=move:round=3` does one of the kinds of mischief in `misbehave`. With `MISFIT_ON_LOAD=abort` in the
//! environment, the library does it while it is being loaded; with `MISFIT_ON_WORKER_LOAD`, only in an arena's worker.

#![expect(unsafe_code, reason = "a real crash needs it")]

use std::fmt::Write as _;
use std::hint::black_box;
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use grab_robot_api::archipelago::prelude::{Action, Archipelago, ArchipelagoView};
use grab_robot_api::dots::prelude::{self as dots, Dots, DotsView};
use grab_robot_api::prelude::*;

fn misbehave(mischief: &str) {
    match mischief {
        "panic" => panic!("misfit's own \u{1b}[31mpanic"),
        "abort" => std::process::abort(),
        // SAFETY: none. This is the crash under test.
        "segfault" => unsafe {
            std::ptr::without_provenance_mut::<u64>(black_box(8)).write_volatile(1)
        },
        "overflow" => {
            black_box(recurse(0));
        }
        "exit" => std::process::exit(7),
        "loop" => loop {
            black_box(0);
        },
        "sleep" => sleep(),
        "eat" => loop {
            black_box(vec![1u8; 16 << 20].leak());
            // On a busy machine, the pause lets Grab's memory limit act before the kernel kills the process.
            std::thread::sleep(Duration::from_millis(2));
        },
        "flood" => loop {
            println!("{:>4000}", "flood");
        },
        "spawn" => {
            let child = std::process::Command::new("sleep")
                .arg("600")
                .spawn()
                .map(|child| child.id());
            let ids = format!("{} {}\n", std::process::id(), child.expect("sleep runs"));
            std::fs::write("misfit.pids", ids).expect("the test's folder is writable");
            sleep();
        }
        "chdir" => std::env::set_current_dir("/").expect("there is a root"),
        // SAFETY: no other thread reads the environment.
        "setenv" => unsafe { std::env::set_var("MISFIT_WAS_HERE", "yes") },
        "round_up" => round_up(),
        _ => {}
    }
}

/// Makes all of this thread's later sums round up.
fn round_up() {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: none. The compiler assumes the usual mode, and this is the accident under test.
    unsafe {
        std::arch::asm!("ldmxcsr [{}]", in(reg) &0x5f80u32);
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: as above.
    unsafe {
        std::arch::asm!("msr fpcr, {}", in(reg) 1u64 << 22);
    }
}

/// Whether this process is as the test started it.
fn is_undisturbed() -> bool {
    let rounds_to_nearest = black_box(1.0) + black_box(f64::MIN_POSITIVE) == 1.0;
    rounds_to_nearest
        && Path::new("book.txt").exists()
        && std::env::var_os("MISFIT_WAS_HERE").is_none()
}

fn append(path: &Path, text: &str) {
    let file = std::fs::File::options()
        .append(true)
        .create(true)
        .open(path);
    let written = file.and_then(|mut file| std::io::Write::write_all(&mut file, text.as_bytes()));
    written.expect("the test's folder is writable");
}

fn sleep() {
    loop {
        std::thread::sleep(Duration::from_secs(60));
    }
}

fn recurse(depth: u64) -> u64 {
    let frame = black_box([depth; 512]);
    if black_box(true) {
        recurse(depth + 1) + frame[7]
    } else {
        0
    }
}

#[used]
#[cfg_attr(target_os = "linux", unsafe(link_section = ".init_array"))]
#[cfg_attr(target_os = "macos", unsafe(link_section = "__DATA,__mod_init_func"))]
#[cfg_attr(windows, unsafe(link_section = ".CRT$XCU"))]
static ON_LOAD: extern "C" fn() = {
    extern "C" fn on_load() {
        misbehave(&std::env::var("MISFIT_ON_LOAD").unwrap_or_default());
        if std::env::args_os().any(|argument| argument == "__arena") {
            misbehave(&std::env::var("MISFIT_ON_WORKER_LOAD").unwrap_or_default());
        }
    }
    on_load
};

/// Plays as Basic Robot, apart from its mischief.
#[robot]
#[derive(Default)]
struct Misfit {
    /// The mischief, or one of those that its hooks name.
    #[param]
    does: String,
    /// When: `start`, `end`, or else at a move.
    #[param]
    at: String,
    /// The only round in which it misbehaves; 0 for every round.
    #[param(max = 1000)]
    round: u32,
    weights: String,
    policy: BasicPolicy,
}

impl Robot for Misfit {
    fn start(&mut self, _start: &Start) {
        if self.does.is_empty() {
            self.does = std::env::var("MISFIT_DOES").unwrap_or_default();
        }
        match self.does.as_str() {
            "learn" => {
                self.weights =
                    std::fs::read_to_string(data_dir().join("weights.txt")).expect("weights.txt")
            }
            "need_book" => {
                std::fs::read("book.txt").expect("book.txt");
            }
            mischief if self.at == "start" => misbehave(mischief),
            _ => {}
        }
    }

    fn plan_move(&mut self, view: &GameView) -> Move {
        /// The `round` of the first robot that asked.
        static FIRST_ROUND: OnceLock<u32> = OnceLock::new();
        match self.does.as_str() {
            "remember" if *FIRST_ROUND.get_or_init(|| self.round) == 0 => return Move::Pass,
            "rely" if !is_undisturbed() => return Move::Pass,
            _ => {}
        }
        if !matches!(self.at.as_str(), "start" | "end") && [0, view.round()].contains(&self.round) {
            match self.does.as_str() {
                "illegal" => return Move::attack(CountryId(9999), [CountryId(0)]),
                "dice" => {
                    let seed =
                        Seed::from(u64::from(std::process::id())).derive(view.round().into());
                    return Grab::random_move(view, &mut Rng::new(seed));
                }
                mischief => misbehave(mischief),
            }
        }
        self.policy.plan(view)
    }

    fn end(&mut self, _view: &GameView, _outcome: &Outcome) {
        match self.does.as_str() {
            "learn" => append(&state_dir().join("learnt"), &self.weights),
            "count_ends" => append(Path::new("ends.txt"), "x"),
            mischief if self.at == "end" => misbehave(mischief),
            _ => {}
        }
    }
}

/// Does its mischief at every move.
#[robot(name = "Misfit", game = Dots)]
#[derive(Default)]
struct DotsMisfit {
    /// The mischief.
    #[param]
    does: String,
}

impl Robot<Dots> for DotsMisfit {
    fn plan_move(&mut self, view: &DotsView) -> dots::Move {
        misbehave(&self.does);
        Dots::random_move(view, &mut Rng::new(0))
    }
}

/// Does its mischief at every move.
#[robot(name = "Misfit", game = Archipelago)]
#[derive(Default)]
struct ArchipelagoMisfit {
    /// The mischief.
    #[param]
    does: String,
}

impl Robot<Archipelago> for ArchipelagoMisfit {
    fn plan_move(&mut self, _view: &ArchipelagoView) -> Action {
        misbehave(&self.does);
        Action::EndTurn
    }
}

/// Prints, notes and marks, makes one illegal move, and writes what its hooks were told to `diary.txt`.
#[robot]
#[derive(Default)]
struct Diarist {
    diary: String,
    notes_made: u32,
    policy: BasicPolicy,
}

impl Robot for Diarist {
    fn start(&mut self, start: &Start) {
        let _ = writeln!(
            self.diary,
            "seat {}\nseed {}\ntime {:?}",
            start.seat, start.seed, start.move_time
        );
    }

    fn plan_move(&mut self, view: &GameView) -> Move {
        println!("round {}", view.round());
        print!("no line end");
        note!("note {}", {
            self.notes_made += 1;
            self.notes_made
        });
        mark!(CountryId(3), Colour::RED, "x");
        if view.round() == 2 {
            Move::gather(CountryId(9999), [CountryId(0)])
        } else {
            self.policy.plan(view)
        }
    }

    fn refused(&mut self, reason: &str) {
        let _ = writeln!(self.diary, "refused: {reason}");
    }

    fn end(&mut self, _view: &GameView, outcome: &Outcome) {
        let _ = writeln!(
            self.diary,
            "notes made {}\nranks {:?}",
            self.notes_made,
            outcome.ranks()
        );
        std::fs::write("diary.txt", &self.diary).expect("the test's folder is writable");
    }
}

/// Plays as Basic Robot, but passes the more often the further its parameters are from their best values.
#[robot]
#[derive(Default)]
struct Sloth {
    /// The first eight are best at 0.7.
    #[param(min = 0, max = 1)]
    a: f64,
    #[param(min = 0, max = 1)]
    b: f64,
    #[param(min = 0, max = 1)]
    c: f64,
    #[param(min = 0, max = 1)]
    d: f64,
    #[param(min = 0, max = 1)]
    e: f64,
    #[param(min = 0, max = 1)]
    f: f64,
    #[param(min = 0, max = 1)]
    g: f64,
    #[param(min = 0, max = 1)]
    h: f64,
    /// Best at -70.
    #[param(min = -100, max = 0)]
    count: i32,
    /// Best at 3.
    #[param(max = 4)]
    depth: u8,
    /// Best if true.
    #[param]
    awake: bool,
    /// Best if keen.
    #[param(choices = ["", "keen", "sulky"])]
    mood: String,
    /// Does nothing.
    #[param(min = 0, max = 1)]
    unused: f64,
    /// Changes only when it passes, and not how often.
    #[param(max = 1000)]
    salt: u32,
    seed: Seed,
    policy: BasicPolicy,
}

impl Robot for Sloth {
    fn start(&mut self, start: &Start) {
        self.seed = start.seed.derive(self.salt.into());
    }

    fn plan_move(&mut self, view: &GameView) -> Move {
        let numbers = [
            self.a, self.b, self.c, self.d, self.e, self.f, self.g, self.h,
        ];
        let mut misses = numbers.map(|number| number / 0.7 - 1.0).to_vec();
        misses.push(f64::from(self.count) / -70.0 - 1.0);
        misses.push(f64::from(self.depth) / 3.0 - 1.0);
        misses.push(f64::from(!self.awake));
        misses.push(f64::from(self.mood != "keen"));
        let sloth = misses.iter().map(|miss| miss * miss).sum::<f64>() / 20.0;
        if Rng::new(self.seed.derive(view.round().into())).chance(sloth) {
            return Move::Pass;
        }
        self.policy.plan(view)
    }
}
