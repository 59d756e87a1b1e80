//! Robots that misbehave, for the tests.
//!
//! `misfit:does=abort:at=move:round=3` does one of the deeds in `misbehave`. With `MISFIT_ON_LOAD=abort` in the
//! environment, the library does it while it is being loaded; with `MISFIT_ON_WORKER_LOAD`, only in an arena's worker.

#![expect(unsafe_code, reason = "a real crash needs it")]

use std::fmt::Write as _;
use std::hint::black_box;
use std::time::Duration;

use grab_robot_api::archipelago::prelude::{Action, Archipelago, ArchipelagoView};
use grab_robot_api::dots::prelude::{self as dots, Dots, DotsView};
use grab_robot_api::prelude::*;

fn misbehave(deed: &str) {
    match deed {
        "panic" => panic!("misfit's own \u{1b}[31mpanic"),
        "abort" => std::process::abort(),
        // SAFETY: none. This is the crash under test.
        "segfault" => unsafe {
            std::ptr::without_provenance_mut::<u64>(black_box(8)).write_volatile(1)
        },
        "overflow" => drop(black_box(recurse(0))),
        "exit" => std::process::exit(7),
        "loop" => loop {
            black_box(0);
        },
        "sleep" => sleep(),
        "eat" => loop {
            black_box(vec![1u8; 16 << 20].leak());
            // The watchdog on a starved test machine gets a chance before the kernel's does.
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
        _ => {}
    }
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

/// Plays as Basic Robot, apart from its deed.
#[robot]
#[derive(Default)]
struct Misfit {
    /// The deed; also `illegal`, and `dice` for moves that do not repeat.
    #[param]
    does: String,
    /// When: `start`, `end`, or else at a move.
    #[param]
    at: String,
    /// The only round in which it misbehaves; 0 for every round.
    #[param(max = 1000)]
    round: u32,
    policy: BasicPolicy,
}

impl Robot for Misfit {
    fn start(&mut self, _start: &Start) {
        if self.does.is_empty() {
            self.does = std::env::var("MISFIT_DOES").unwrap_or_default();
        }
        misbehave(if self.at == "start" { &self.does } else { "" });
    }

    fn plan_move(&mut self, view: &GameView) -> Move {
        if !matches!(self.at.as_str(), "start" | "end") && [0, view.round()].contains(&self.round) {
            match self.does.as_str() {
                "illegal" => return Move::attack(CountryId(9999), [CountryId(0)]),
                "dice" => {
                    let seed =
                        Seed::from(u64::from(std::process::id())).derive(view.round().into());
                    return Grab::random_move(view, &mut Rng::new(seed));
                }
                deed => misbehave(deed),
            }
        }
        self.policy.plan(view)
    }

    fn end(&mut self, _view: &GameView, _outcome: &Outcome) {
        misbehave(if self.at == "end" { &self.does } else { "" });
    }
}

/// Does its deed at every move.
#[robot(name = "Misfit", game = Dots)]
#[derive(Default)]
struct DotsMisfit {
    /// The deed.
    #[param]
    does: String,
}

impl Robot<Dots> for DotsMisfit {
    fn plan_move(&mut self, view: &DotsView) -> dots::Move {
        misbehave(&self.does);
        Dots::random_move(view, &mut Rng::new(0))
    }
}

/// Does its deed at every move.
#[robot(name = "Misfit", game = Archipelago)]
#[derive(Default)]
struct ArchipelagoMisfit {
    /// The deed.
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
