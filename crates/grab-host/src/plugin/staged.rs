//! Robots loaded into a worker process that plays whole games, with no pipe between them and the rules.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::rc::Rc;

use grab_game::View;
use grab_match::{Brain, Fault, Start};
use grab_play::{GameKind, Playable};
use grab_protocol::encoding::{encode, encode_frame};
use serde::{Deserialize, Serialize};

use super::instance::{Instance, RobotFactory};
use super::library::{Library, RobotFolders};
use super::packed::SandboxSettings;
use crate::catalog::Source;
use crate::{Entrant, Runner};

/// All that a worker process needs to load a robot. It can be sent there.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Staged {
    library: Option<OsString>,
    /// Set if that file is a packed robot.
    sandbox: Option<SandboxSettings>,
    game: GameKind,
    robot: String,
    folders: Option<RobotFolders>,
    parameters: BTreeMap<String, String>,
}

impl Staged {
    /// Puts a copy of a robot's library into a scratch folder. Entrants with different numbers share no statics.
    /// `None` if the robot is a program of its own.
    ///
    /// # Errors
    /// If the copy cannot be written.
    pub fn new(
        entrant: &Entrant,
        number: usize,
        scratch: &Path,
        runner: &Runner,
    ) -> io::Result<Option<Self>> {
        let robot = entrant.robot();
        let Source::Library {
            image, exported_as, ..
        } = &robot.source
        else {
            return Ok(None);
        };
        let library = match image {
            Some(image) => Some(image.copy_into(scratch, number)?.into()),
            None => None,
        };
        Ok(Some(Self {
            library,
            sandbox: robot.is_sandboxed().then(|| runner.sandbox_settings()),
            game: robot.game,
            robot: exported_as.clone(),
            folders: robot.folders(runner),
            parameters: entrant.parameters().clone(),
        }))
    }

    /// Makes those changes to this process that loading the robot needs, so that they are not taken for the robot's own.
    pub fn prepare_process(&self) {
        if self.sandbox.is_some() {
            grab_sandbox::prepare_process();
        }
    }

    /// Loads the library into this process for good. Its crashes become this process's, so only a worker may call this.
    ///
    /// # Errors
    /// If it cannot be loaded.
    pub fn load(&self) -> Result<InProcess, Fault> {
        let path = self.library.as_deref().map(Path::new);
        let factory = if let (Some(path), Some(sandbox)) = (path, &self.sandbox) {
            let module = sandbox.open(path)?;
            RobotFactory::Packed(module.find(self.game, &self.robot)?)
        } else {
            let library = Library::open(path, self.folders.as_ref())?;
            RobotFactory::Native(library.find(self.game, &self.robot)?)
        };
        Ok(InProcess {
            factory,
            parameters: self.parameters.clone(),
            robot: None,
            board: None,
        })
    }
}

/// Runs a robot by calls into its library. Panics are caught; nothing else is. A clone is not yet started.
pub struct InProcess {
    factory: RobotFactory,
    parameters: BTreeMap<String, String>,
    robot: Option<Instance>,
    board: Option<SameBoard>,
}

/// A promise that some robots all play on one board, so that its fixed part is encoded only once.
#[derive(Clone, Debug, Default)]
pub struct SameBoard(Rc<OnceCell<Vec<u8>>>);

impl Clone for InProcess {
    fn clone(&self) -> Self {
        Self {
            factory: self.factory.clone(),
            parameters: self.parameters.clone(),
            robot: None,
            board: None,
        }
    }
}

impl InProcess {
    /// A clone that will only play on the board of the others that were given this promise.
    #[must_use]
    pub fn on(&self, board: &SameBoard) -> Self {
        Self {
            board: Some(board.clone()),
            ..self.clone()
        }
    }

    #[inline]
    fn started(&mut self) -> &mut Instance {
        self.robot
            .as_mut()
            .expect("a robot is started before it is asked")
    }
}

impl<G: Playable> Brain<G> for InProcess {
    fn start(&mut self, start: &Start, view: &G::View) -> Result<(), Fault> {
        self.robot = None;
        let board = self.board.clone().unwrap_or_default();
        let fixed = board.0.get_or_init(|| encode(&view.fixed()));
        let frame = encode_frame(view);
        self.robot = Some(
            self.factory
                .create(start, &self.parameters, fixed, &frame)?,
        );
        Ok(())
    }

    #[inline]
    fn plan(&mut self, view: &G::View) -> Result<G::Move, Fault> {
        self.started().choose::<G>(view)
    }

    fn refused(&mut self, reason: &str) -> Result<(), Fault> {
        self.started().refused(reason)
    }

    fn end(&mut self, view: &G::View) -> Result<(), Fault> {
        match self.robot.take() {
            Some(robot) => robot.end(&encode_frame(view)),
            None => Ok(()),
        }
    }
}
