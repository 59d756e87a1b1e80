//! Loads a packed file, and makes a fresh sandbox for each seat of each game.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use grab_match::{Fault, Start};
use grab_play::{GameKind, with_game};
use grab_sandbox::{Compiled, Limits, Package, Sandbox};
use serde::{Deserialize, Serialize};

use super::faults::fault_of;
use super::instance::PackedInstance;
use super::json::JsonRobot;
use super::label::{Label, Messages};
use super::sdk::SdkRobot;
use crate::plugin::description::Description;
use crate::plugin::error::PluginError;

/// Tells the sandbox's own chance from whatever the robot derives from its seed.
const SANDBOX_CHANCE: u64 = u64::from_le_bytes(*b"sandbox!");

/// All that another process needs to know to run packed robots.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SandboxSettings {
    /// The folder for compiled code.
    pub(crate) cache: Option<OsString>,
    pub(crate) memory_limit: u64,
    pub(crate) output_limit: u64,
}

/// A packed file that has been compiled.
pub(crate) struct PackedModule {
    compiled: Compiled,
    label: Label,
    limits: Limits,
}

impl PackedModule {
    /// Compiles a private copy of a packed file, unless its code is in the cache.
    pub(crate) fn open(path: &Path, settings: &SandboxSettings) -> Result<Self, Fault> {
        let bytes = std::fs::read(path).map_err(not_loaded)?;
        let package = Package::read(bytes.into()).map_err(not_loaded)?;
        let label = Label::read(package.label()).map_err(not_loaded)?;
        let cache = settings.cache.as_deref().map(Path::new);
        Ok(Self {
            compiled: Compiled::new(package, cache).map_err(|failure| fault_of(&failure))?,
            label,
            limits: Limits {
                memory: settings.memory_limit,
                output: settings.output_limit,
            },
        })
    }

    pub(crate) fn find(&self, game: GameKind, name: &str) -> Result<PackedFactory, Fault> {
        let is_meant = |robot: &&Description| robot.game == game && robot.name == name;
        let Some(robot) = self.label.robots.iter().find(is_meant) else {
            let name = name.to_owned();
            return Err(PluginError::NoSuchRobot { name, game }.into());
        };
        Ok(PackedFactory {
            compiled: self.compiled.clone(),
            messages: self.label.messages,
            robot: Arc::new(robot.clone()),
            limits: self.limits,
        })
    }
}

fn not_loaded(cause: impl ToString) -> PluginError {
    PluginError::NotLoaded {
        cause: cause.to_string(),
    }
}

/// What it takes to make one of a packed file's robots.
#[derive(Clone)]
pub(crate) struct PackedFactory {
    compiled: Compiled,
    messages: Messages,
    robot: Arc<Description>,
    limits: Limits,
}

impl PackedFactory {
    pub(crate) fn create(
        &self,
        start: &Start,
        parameters: &BTreeMap<String, String>,
        fixed: &[u8],
        frame: &[u8],
    ) -> Result<Box<dyn PackedInstance>, Fault> {
        let seed = start.seed.derive(SANDBOX_CHANCE);
        let printer = Box::new(std::io::stderr());
        let sandbox = Sandbox::new(&self.compiled, self.limits, seed, printer)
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
