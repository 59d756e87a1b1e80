//! The page's side of a worker.

use std::cell::RefCell;

use grab_match::{Fault, FaultKind};
use grab_play::platform::PlatformError;
use grab_protocol::encoding::{decode, encode};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::file::PackedFile;
use super::wire::{Reply, Request};
use crate::page;
use crate::promise::BrowserError;

/// The seconds for compiling a file.
const COMPILE_TIME: u32 = 20;
/// So many workers are kept for later games, since finding the daily map plays dozens.
const MOST_IDLE: usize = 8;

#[wasm_bindgen(module = "/js/workers.js")]
extern "C" {
    #[derive(Clone)]
    type RobotWorker;

    #[wasm_bindgen(constructor, catch)]
    fn new(script: &str) -> Result<RobotWorker, JsValue>;
    #[wasm_bindgen(method, catch)]
    async fn ask(
        this: &RobotWorker,
        question: Uint8Array,
        seconds: u32,
    ) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method)]
    fn end(this: &RobotWorker);
}

thread_local! {
    /// The longest idle first.
    static IDLE: RefCell<Vec<(PackedFile, RobotWorker)>> = const { RefCell::new(Vec::new()) };
}

/// Why a worker gave no reply.
pub(super) enum Failure {
    Robot(Fault),
    /// It is not the robot's fault, and it can be asked again.
    Browser(PlatformError),
}

impl From<JsValue> for Failure {
    fn from(thrown: JsValue) -> Self {
        Self::Browser(BrowserError::from(thrown).into())
    }
}

/// A worker that has loaded a file. Dropping it ends it, unless it is idle.
pub(super) struct Worker {
    file: PackedFile,
    worker: RobotWorker,
    is_idle: bool,
}

impl Worker {
    /// One that is idle, or else a new one.
    pub(super) async fn with(file: &PackedFile) -> Result<Self, Failure> {
        let idle = IDLE.with_borrow_mut(|idle| {
            let index = idle.iter().rposition(|(loaded, _)| loaded == file)?;
            Some(idle.remove(index))
        });
        if let Some((file, worker)) = idle {
            return Ok(Self {
                file,
                worker,
                is_idle: true,
            });
        }
        let request = Request::Load(file.read().await.map_err(Failure::Browser)?);
        let mut new = Self {
            file: file.clone(),
            worker: RobotWorker::new(&page::release_file("worker-start.js"))?,
            is_idle: false,
        };
        if let Err(fault) = new.ask(&request, COMPILE_TIME).await?.choice {
            new.is_idle = false;
            return Err(Failure::Robot(fault));
        }
        Ok(new)
    }

    /// After a failure it must be dropped.
    pub(super) async fn ask(&mut self, request: &Request, seconds: u32) -> Result<Reply, Failure> {
        self.is_idle = false;
        let question = Uint8Array::from(&encode(request)[..]);
        let Ok(reply) = self
            .worker
            .ask(question, seconds)
            .await?
            .dyn_into::<Uint8Array>()
        else {
            let cause = format!("gave no answer in {seconds} s");
            return Err(Failure::Robot(Fault::new(FaultKind::Timeout, cause)));
        };
        self.is_idle = true;
        Ok(decode(&reply.to_vec()))
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // A stranger's robot may be holding all the memory that it can get.
        if !self.is_idle || matches!(self.file, PackedFile::Added(_)) {
            self.worker.end();
            return;
        }
        IDLE.with_borrow_mut(|idle| {
            idle.push((self.file.clone(), self.worker.clone()));
            if idle.len() > MOST_IDLE {
                idle.remove(0).1.end();
            }
        });
    }
}
