//! The worker's side: it loads one packed file, and answers the page.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Write};

use grab_game::{Game, View};
use grab_match::{Brain, Fault, Seated, Start, Thoughts};
use grab_play::with_game;
use grab_protocol::encoding::{decode, decode_move, encode, encode_frame};
use grab_protocol::limits::{MEMORY, MOVE_TIME, OUTPUT};
use grab_protocol::packed::{PackedFactory, PackedInstance, PackedModule};
use grab_sandbox::Limits;
use web_time::Instant;

use super::wire::{Order, Reply, Request, Seating};

const LIMITS: Limits = Limits {
    memory: MEMORY,
    output: OUTPUT,
};

/// A robot in its seat, of whichever game.
type AnySeated = Box<dyn FnMut(Order) -> Reply>;

thread_local! {
    static MODULE: RefCell<Option<PackedModule>> = const { RefCell::new(None) };
    static SEATED: RefCell<Option<AnySeated>> = const { RefCell::new(None) };
    /// What the robot has printed since its last move.
    static PRINTED: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// A worker's answer to a message from the page.
pub fn answer(message: &[u8]) -> Vec<u8> {
    let no_move = |()| Vec::new();
    encode(&match decode(message) {
        Request::Load(file) => load(file).map(no_move).into(),
        Request::Seat(seating) => seat(seating).map(no_move).into(),
        Request::Order(order) => SEATED.with_borrow_mut(|seated| {
            seated.as_mut().expect("the page seats a robot first")(order)
        }),
    })
}

fn load(file: Vec<u8>) -> Result<(), Fault> {
    let module = PackedModule::new(file.into(), None, LIMITS, || Box::new(Printer))?;
    MODULE.set(Some(module));
    Ok(())
}

fn seat(seating: Seating) -> Result<(), Fault> {
    let factory = MODULE.with_borrow(|module| {
        let module = module.as_ref().expect("the page loads a file first");
        module.find(seating.game, &seating.robot)
    })?;
    PRINTED.take();
    SEATED.set(Some(
        with_game!(seating.game, G => seated::<G>(factory, seating)),
    ));
    Ok(())
}

fn seated<G: Game>(factory: PackedFactory, seating: Seating) -> AnySeated {
    let brain = PackedBrain {
        factory,
        parameters: seating.parameters,
        instance: None,
        is_watched: false,
    };
    let start = Start::new(seating.seat, seating.seed, Some(MOVE_TIME));
    let mut robot = Seated::with_start(brain, start);
    let fixed = decode(&seating.fixed);
    let view = move |frame: &[u8]| {
        G::View::assemble(&fixed, decode(frame)).expect("the page encoded a real position")
    };
    Box::new(move |order| {
        match order {
            Order::Choose { frame, is_watched } => {
                robot.brain.is_watched = is_watched;
                return choose::<G>(&mut robot, &view(&frame));
            }
            Order::Start { frame } => robot.start_early::<G>(&view(&frame)),
            Order::Refused(rule) => robot.refused(rule),
            Order::Restart => robot.restart(),
        }
        Ok(Vec::new()).into()
    })
}

fn choose<G: Game>(robot: &mut Seated<PackedBrain>, view: &G::View) -> Reply {
    let began = Instant::now();
    let choice = robot.choose::<G>(view).map(|chosen| encode(&chosen));
    let time = began.elapsed();
    let mut thoughts = robot.brain.take_thoughts();
    thoughts.time = time;
    Reply { choice, thoughts }
}

struct PackedBrain {
    factory: PackedFactory,
    parameters: BTreeMap<String, String>,
    instance: Option<Box<dyn PackedInstance>>,
    is_watched: bool,
}

impl PackedBrain {
    fn started(&mut self) -> &mut dyn PackedInstance {
        self.instance
            .as_deref_mut()
            .expect("a seat starts its robot first")
    }

    fn take_thoughts(&mut self) -> Thoughts {
        let printed = PRINTED.take();
        let thoughts = self.instance.as_mut().map(|robot| robot.take_thoughts());
        if !self.is_watched {
            return Thoughts::default();
        }
        let mut thoughts = thoughts.unwrap_or_default();
        thoughts.print(&String::from_utf8_lossy(&printed));
        thoughts
    }
}

impl<G: Game> Brain<G> for PackedBrain {
    fn start(&mut self, start: &Start, view: &G::View) -> Result<(), Fault> {
        self.instance = None;
        let fixed = encode(&view.fixed());
        let created = self
            .factory
            .create(start, &self.parameters, &fixed, &encode_frame(view));
        let while_starting =
            |fault: Fault| Fault::new(fault.kind(), format!("could not start: it {fault}"));
        self.instance = Some(created.map_err(while_starting)?);
        Ok(())
    }

    fn plan(&mut self, view: &G::View) -> Result<G::Move, Fault> {
        let is_watched = self.is_watched;
        decode_move(self.started().plan(&encode_frame(view), is_watched)?)
    }

    fn refused(&mut self, reason: &str) -> Result<(), Fault> {
        self.started().refused(reason)
    }

    fn end(&mut self, view: &G::View) -> Result<(), Fault> {
        self.started().end(&encode_frame(view))
    }
}

struct Printer;

impl Write for Printer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        PRINTED.with_borrow_mut(|printed| printed.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
