//! The arguments about robots.

use std::path::PathBuf;
use std::time::Duration;

use crate::{Catalog, Folders, Limits, Result, Runner};

/// How much memory a robot may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::Args)]
pub struct MemoryArgs {
    /// The most memory that a robot may have; it has 1024 unless its manifest asks for another amount
    #[arg(long, value_name = "MIB", default_value_t = MemoryArgs::default().max_memory)]
    #[arg(value_parser = clap::value_parser!(u64).range(64..=u32::MAX.into()))]
    pub max_memory: u64,
}

impl Default for MemoryArgs {
    fn default() -> Self {
        let max_memory = Limits::default().max_memory >> 20;
        Self { max_memory }
    }
}

impl MemoryArgs {
    /// Puts this limit among the others.
    pub fn apply(self, limits: &mut Limits) {
        limits.max_memory = self.max_memory << 20;
        limits.memory = limits.memory.min(limits.max_memory);
    }
}

/// Where robots are looked for, and how long they may think.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Robots")]
pub struct RobotArgs {
    /// Another folder of robots, which wins over those of the same name elsewhere
    #[arg(long, value_name = "DIR")]
    pub robots_dir: Vec<PathBuf>,

    /// Processor time that a robot may take for a move; 0 lifts the limit, for debuggers
    #[arg(long, value_name = "MS", default_value_t = RobotArgs::DEFAULT_MOVE_TIME)]
    pub move_time: u32,

    /// The limit of memory.
    #[command(flatten)]
    pub memory: MemoryArgs,

    /// Which robots may run.
    #[command(flatten)]
    pub trust: TrustArgs,
}

impl Default for RobotArgs {
    /// As on a command line that gives none of them.
    fn default() -> Self {
        Self {
            robots_dir: Vec::new(),
            move_time: Self::DEFAULT_MOVE_TIME,
            memory: MemoryArgs::default(),
            trust: TrustArgs::default(),
        }
    }
}

/// Which robots may run.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct TrustArgs {
    /// Refuse all but packed robots and the built-in ones, without loading or starting the others
    #[arg(long)]
    pub sandboxed_only: bool,
}

impl TrustArgs {
    /// A runner for these robots.
    ///
    /// # Errors
    /// As [`Runner::new`] does.
    pub fn runner(&self) -> Result<Runner> {
        let mut runner = Runner::new()?;
        runner.sandboxed_only = self.sandboxed_only;
        Ok(runner)
    }
}

impl RobotArgs {
    /// What `--move-time` is if it is not given.
    pub const DEFAULT_MOVE_TIME: u32 = grab_protocol::limits::MOVE_TIME.as_millis() as u32;

    /// A runner with these limits.
    ///
    /// # Errors
    /// As [`Runner::new`] does.
    pub fn runner(&self) -> Result<Runner> {
        let mut runner = self.trust.runner()?;
        runner.limits.move_time = match self.move_time {
            0 => None,
            millis => Some(Duration::from_millis(millis.into())),
        };
        self.memory.apply(&mut runner.limits);
        Ok(runner)
    }

    /// The folders to look in.
    ///
    /// # Errors
    /// If a given folder does not exist.
    pub fn folders(&self) -> Result<Folders> {
        Folders::standard(&self.robots_dir)
    }

    /// Scans the folders.
    ///
    /// # Errors
    /// As [`runner`](Self::runner) and [`folders`](Self::folders) do.
    pub fn scan(&self) -> Result<(Catalog, Runner)> {
        let runner = self.runner()?;
        Ok((Catalog::scan(&self.folders()?, &runner), runner))
    }
}
