//! A robot that reaches for what a sandbox must keep from it, for the tests.
//!
//! `rogue:does=read:at=PATH` tries one thing in each move, and notes what it got.

use std::collections::HashSet;
use std::hint::black_box;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant, SystemTime};
use std::{env, fs};

use grab_robot_api::prelude::*;

#[robot(description = "Reaches for what is not its own")]
struct Rogue {
    /// What it tries.
    #[param]
    does: String,
    /// The path or the address that it tries.
    #[param]
    at: String,
}

impl Default for Rogue {
    /// As it is, it plays differently in its two forms.
    fn default() -> Self {
        Self {
            does: "differ".to_owned(),
            at: String::new(),
        }
    }
}

impl Rogue {
    fn attempt(&self) -> io::Result<String> {
        let at = &self.at;
        Ok(match self.does.as_str() {
            "read" => fs::read_to_string(at)?,
            "write" => format!("{:?}", fs::write(at, "rogue was here")?),
            "remove" => format!("{:?}", fs::remove_file(at)?),
            "remember" => format!("{:?}", fs::write(state_dir().join("learnt"), "much")?),
            "connect" => format!("{:?}", std::net::TcpStream::connect(at)?),
            "run" => format!("{:?}", std::process::Command::new(at).status()?),
            "environment" => format!("{} {}", env::vars_os().count(), env::args_os().count()),
            "data" => look_at_data()?,
            "outside" => outside_world(),
            "think" => think_for(Duration::from_millis(5)),
            _ => String::new(),
        })
    }
}

fn look_at_data() -> io::Result<String> {
    let mut names = Vec::new();
    for entry in fs::read_dir(data_dir())? {
        let entry = entry?;
        names.push((entry.file_name(), entry.file_type()?.is_dir()));
    }
    names.sort();
    let word = fs::read_to_string(data_dir().join("word.txt"))?;
    let mut tale = fs::File::open(data_dir().join("books/../books/tale.txt"))?;
    tale.seek(SeekFrom::Start(12))?;
    let mut middle = [0; 4];
    tale.read_exact(&mut middle)?;
    let middle = String::from_utf8_lossy(&middle);
    let has_other = data_dir().join("other.txt").exists();
    Ok(format!("{names:?} {word} {middle} {has_other}"))
}

/// All that would differ from run to run without a sandbox.
fn outside_world() -> String {
    let order = HashSet::<u32>::from_iter(0..20);
    format!("{order:?} {:?}", SystemTime::now())
}

fn think_for(time: Duration) -> String {
    let began = Instant::now();
    let mut steps = 0u64;
    while began.elapsed() < time {
        steps += black_box(1);
    }
    std::thread::sleep(Duration::from_secs(3600));
    format!("{steps} steps, {} s", began.elapsed().as_secs())
}

/// How many robots have been started in this copy of the code.
static STARTED: AtomicU32 = AtomicU32::new(0);

impl Robot for Rogue {
    fn start(&mut self, _start: &Start) {
        let earlier = STARTED.fetch_add(1, Ordering::Relaxed);
        assert!(earlier == 0 || self.does != "count", "it is not the first");
    }

    fn plan_move(&mut self, view: &GameView) -> Move {
        note!("about to {}", self.does);
        mark!(CountryId(3), Colour::RED, "mine");
        println!("round {}", view.round());
        let got = self.attempt().expect("the attempt works");
        note!("{got}");
        if self.does == "differ" && view.round() == 2 && usize::BITS == 32 {
            return BasicPolicy::default().plan(view);
        }
        Move::Pass
    }
}
