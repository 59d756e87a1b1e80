//! Parrot, for each game. In the folder that its parameter names, it plays the moves of `script.json` and writes all
//! that it is shown to `seen.jsonl`, so that a test can tell whether both sides still mean the same.

mod data;

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use abi_stable::StableAbi;
use abi_stable::std_types::{ROption, RSlice, RStr, RVec};
use grab_robot_abi::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::data::{archipelago, dots, grab};

const OK: Status = Status(0);

struct Parrot {
    script: std::vec::IntoIter<Value>,
    seen: File,
}

impl Parrot {
    /// # Safety
    /// The instance must be a live one from `create`.
    unsafe fn behind<'a>(instance: Instance) -> &'a mut Self {
        // SAFETY: as the caller promises.
        unsafe { &mut *instance.0.cast() }
    }

    fn see(&mut self, what: &Value) {
        self.seen.write_all(format!("{what}\n").as_bytes()).expect("the folder is writable");
    }

    fn next<M: DeserializeOwned>(&mut self) -> M {
        serde_json::from_value(self.script.next().expect("a move is left")).expect("a move of version 1")
    }
}

fn read<T: DeserializeOwned + Serialize>(bytes: &[u8]) -> Value {
    json!(postcard::from_bytes::<T>(bytes).expect("data of version 1"))
}

extern "C" fn parameters(list: &mut RVec<Parameter>, _: &mut Reply) -> Status {
    let (min, max) = (ROption::RNone, ROption::RNone);
    list.push(Parameter { name: "folder".into(), help: "".into(), kind: 0, default: "".into(), min, max });
    OK
}

extern "C" fn create<Fixed: DeserializeOwned + Serialize>(
    start: &Start<'_>,
    made: &mut Instance,
    _: &mut Reply,
) -> Status {
    let folder = Path::new(start.settings[0].value.as_str());
    let script = fs::read(folder.join("script.json")).expect("there is a script");
    let script: Vec<Value> = serde_json::from_slice(&script).expect("the script is a list");
    let seen = File::create(folder.join("seen.jsonl")).expect("the folder is writable");
    let mut parrot = Parrot { script: script.into_iter(), seen };
    parrot.see(&json!({"seat": start.seat, "fixed": read::<Fixed>(&start.fixed)}));
    made.0 = Box::into_raw(Box::new(parrot)).cast();
    OK
}

unsafe extern "C" fn plan<Frame: DeserializeOwned + Serialize, Move: DeserializeOwned + Serialize>(
    instance: Instance,
    frame: RSlice<'_, u8>,
    _watched: bool,
    reply: &mut Reply,
) -> Status {
    // SAFETY: the table's contract.
    let parrot = unsafe { Parrot::behind(instance) };
    parrot.see(&read::<Frame>(&frame));
    reply.bytes.extend(postcard::to_stdvec(&parrot.next::<Move>()).expect("a move is plain data"));
    OK
}

unsafe extern "C" fn plan_flat(
    instance: Instance,
    frame: &GrabFrame<'_>,
    chosen: &mut GrabMove,
    _: &mut Reply,
) -> Status {
    // SAFETY: the table's contract.
    let parrot = unsafe { Parrot::behind(instance) };
    let seats = frame.out_at.len();
    let played = |player: usize| {
        let (entry, amount) = (&frame.last_moves[20 * player..], frame.last_amounts[player]);
        let aim = json!({"target": entry[1], "sources": &entry[4..4 + usize::from(entry[3])]});
        let battle = json!({"defender": entry[2], "losses": amount});
        let (chosen, result) = match entry[0] {
            0 => return None,
            1 => (json!("pass"), json!("passed")),
            2 => (json!({"gather": aim}), json!({"gathered": {"armies": amount}})),
            3 => (json!({"attack": aim}), json!({"conquered": battle})),
            _ => (json!({"attack": aim}), json!({"repelled": battle})),
        };
        Some(json!({"player": player, "chosen": chosen, "result": result}))
    };
    parrot.see(&json!({
        "round": frame.round,
        "turn": frame.turn,
        "owners": Vec::from_iter(frame.owners.iter().map(|&owner| (owner != 255).then_some(owner))),
        "armies": frame.armies.as_slice(),
        "players": Vec::from_iter(frame.out_at.iter().map(|&at| json!({"out_at": (at != 0).then_some(at)}))),
        "last_round": Vec::from_iter((0..seats).filter_map(|step| played((usize::from(frame.turn) + step) % seats))),
        "last_lively_round": frame.last_lively_round,
    }));
    let (kind, target, sources) = match parrot.next() {
        grab::Move::Pass => (0, 0, Vec::new()),
        grab::Move::Gather { target, sources } => (1, target, sources),
        grab::Move::Attack { target, sources } => (2, target, sources),
    };
    (chosen.kind, chosen.target, chosen.source_count) = (kind, target, sources.len() as u8);
    chosen.sources[..sources.len()].copy_from_slice(&sources);
    OK
}

unsafe extern "C" fn refused(_: Instance, _: RStr<'_>, _: &mut Reply) -> Status {
    OK
}

unsafe extern "C" fn end<Frame: DeserializeOwned + Serialize>(
    instance: Instance,
    frame: RSlice<'_, u8>,
    _: &mut Reply,
) -> Status {
    // SAFETY: the table's contract.
    unsafe { Parrot::behind(instance) }.see(&read::<Frame>(&frame));
    OK
}

unsafe extern "C" fn release(instance: Instance, _: &mut Reply) -> Status {
    // SAFETY: the table's contract.
    drop(unsafe { Box::from_raw(instance.0.cast::<Parrot>()) });
    OK
}

macro_rules! table {
    ($game:ident) => {{
        let (name, description, create) = ("Parrot".into(), "".into(), create::<$game::Fixed>);
        let robots = &*vec![RobotEntry { name, description, is_default: false, parameters, create }].leak();
        let (plan, end) = (plan::<$game::Frame, $game::Move>, end::<$game::Frame>);
        Table { robots: robots.into(), plan, refused, end, drop: release }
    }};
}

fn export<T: StableAbi>(table: T) -> Export {
    Export { layout: T::LAYOUT, table: Box::into_raw(Box::new(table)).cast_const().cast() }
}

#[unsafe(no_mangle)]
extern "C" fn grab_robots_v1() -> Export {
    export(GrabTable { common: table!(grab), plan: plan_flat })
}

#[unsafe(no_mangle)]
extern "C" fn dots_robots_v1() -> Export {
    export(table!(dots))
}

#[unsafe(no_mangle)]
extern "C" fn archipelago_robots_v1() -> Export {
    export(table!(archipelago))
}
