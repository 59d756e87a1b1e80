//! Loads a packed file, and makes a fresh sandbox for each seat of each game.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use grab_match::{Fault, Start};
use grab_play::{GameKind, with_game};
use grab_sandbox::{Compiled, Limits, Package, Sandbox};

use super::faults::fault_of;
use super::instance::PackedInstance;
use super::json::JsonRobot;
use super::label::{Label, Messages};
use super::sdk::SdkRobot;
use crate::description::Description;
use crate::error::ProtocolError;

/// Tells the sandbox's own chance from whatever the robot derives from its seed.
const SANDBOX_CHANCE: u64 = u64::from_le_bytes(*b"sandbox!");

/// Makes the place that one sandbox prints to.
pub type Printer = fn() -> Box<dyn Write + Send>;

/// A packed file that has been compiled.
pub struct PackedModule {
    compiled: Compiled,
    label: Label,
    limits: Limits,
    printer: Printer,
}

impl PackedModule {
    /// Compiles a packed file, unless its code is in the `cache` folder.
    pub fn new(
        file: Arc<[u8]>,
        cache: Option<&Path>,
        limits: Limits,
        printer: Printer,
    ) -> Result<Self, Fault> {
        let package = Package::read(file).map_err(not_loaded)?;
        let label = Label::read(package.label()).map_err(not_loaded)?;
        Ok(Self {
            compiled: Compiled::new(package, cache).map_err(|failure| fault_of(&failure))?,
            label,
            limits,
            printer,
        })
    }

    /// One of its robots.
    pub fn find(&self, game: GameKind, name: &str) -> Result<PackedFactory, Fault> {
        let is_meant = |robot: &&Description| robot.game == game && robot.name == name;
        let Some(robot) = self.label.robots.iter().find(is_meant) else {
            let name = name.to_owned();
            return Err(ProtocolError::NoSuchRobot { name, game }.into());
        };
        Ok(PackedFactory {
            compiled: self.compiled.clone(),
            messages: self.label.messages,
            robot: Arc::new(robot.clone()),
            limits: self.limits,
            printer: self.printer,
        })
    }
}

fn not_loaded(cause: impl ToString) -> ProtocolError {
    ProtocolError::NotLoaded {
        cause: cause.to_string(),
    }
}

/// What it takes to make one of a packed file's robots.
#[derive(Clone)]
pub struct PackedFactory {
    compiled: Compiled,
    messages: Messages,
    robot: Arc<Description>,
    limits: Limits,
    printer: Printer,
}

impl PackedFactory {
    /// Starts the robot in a fresh sandbox, at an encoded position.
    pub fn create(
        &self,
        start: &Start,
        parameters: &BTreeMap<String, String>,
        fixed: &[u8],
        frame: &[u8],
    ) -> Result<Box<dyn PackedInstance>, Fault> {
        let seed = start.seed.derive(SANDBOX_CHANCE);
        let sandbox = Sandbox::new(&self.compiled, self.limits, seed, (self.printer)())
            .map_err(|failure| fault_of(&failure))?;
        let robot = &self.robot;
        Ok(match self.messages {
            Messages::Sdk => Box::new(SdkRobot::start(
                sandbox, robot, start, parameters, fixed, frame,
            )?),
            Messages::Json => with_game!(robot.game, G => {
                Box::new(JsonRobot::<G>::start(sandbox, robot, start, parameters, fixed, frame)?)
            }),
        })
    }
}
