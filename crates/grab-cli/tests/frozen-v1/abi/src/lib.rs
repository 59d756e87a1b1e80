//! The wire types of version 1, frozen.

use std::ffi::c_void;

use abi_stable::StableAbi;
use abi_stable::std_types::{ROption, RSlice, RStr, RString, RVec};
use abi_stable::type_layout::TypeLayout;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Export {
    pub layout: &'static TypeLayout,
    pub table: *const c_void,
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Table {
    pub robots: RSlice<'static, RobotEntry>,
    pub plan: unsafe extern "C" fn(Instance, RSlice<'_, u8>, bool, &mut Reply) -> Status,
    pub refused: unsafe extern "C" fn(Instance, RStr<'_>, &mut Reply) -> Status,
    pub end: unsafe extern "C" fn(Instance, RSlice<'_, u8>, &mut Reply) -> Status,
    pub drop: unsafe extern "C" fn(Instance, &mut Reply) -> Status,
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct RobotEntry {
    pub name: RStr<'static>,
    pub description: RStr<'static>,
    pub is_default: bool,
    pub parameters: extern "C" fn(&mut RVec<Parameter>, &mut Reply) -> Status,
    pub create: extern "C" fn(&Start<'_>, &mut Instance, &mut Reply) -> Status,
}

#[repr(transparent)]
#[derive(Clone, Copy, StableAbi)]
pub struct Instance(pub *mut ());

#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, StableAbi)]
pub struct Status(pub u8);

#[repr(C)]
#[derive(Default, StableAbi)]
pub struct Reply {
    pub bytes: RVec<u8>,
    pub error: RString,
    pub notes: RVec<RString>,
    pub marks: RVec<Mark>,
}

#[repr(C)]
#[derive(StableAbi)]
pub struct Mark {
    pub at: [u16; 2],
    pub colour: [u8; 3],
    pub text: RString,
}

#[repr(C)]
#[derive(StableAbi)]
pub struct Parameter {
    pub name: RString,
    pub help: RString,
    pub kind: u8,
    pub default: RString,
    pub min: ROption<f64>,
    pub max: ROption<f64>,
}

#[repr(C)]
#[derive(StableAbi)]
pub struct Setting<'a> {
    pub name: RStr<'a>,
    pub value: RStr<'a>,
}

#[repr(C)]
#[derive(StableAbi)]
pub struct Start<'a> {
    pub seat: u8,
    pub seed: [u8; 32],
    pub move_time_ms: u64,
    pub settings: RSlice<'a, Setting<'a>>,
    pub fixed: RSlice<'a, u8>,
    pub frame: RSlice<'a, u8>,
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct GrabTable {
    pub common: Table,
    pub plan: unsafe extern "C" fn(Instance, &GrabFrame<'_>, &mut GrabMove, &mut Reply) -> Status,
}

#[repr(C)]
#[derive(StableAbi)]
pub struct GrabFrame<'a> {
    pub owners: RSlice<'a, u8>,
    pub armies: RSlice<'a, f64>,
    pub enemy_counts: RSlice<'a, u8>,
    pub border: RSlice<'a, u64>,
    pub held: RSlice<'a, u64>,
    pub sizes: RSlice<'a, u64>,
    pub last_moves: RSlice<'a, u16>,
    pub last_amounts: RSlice<'a, f64>,
    pub out_at: RSlice<'a, u32>,
    pub round: u32,
    pub last_lively_round: u32,
    pub last_human_round: u32,
    pub humans: u16,
    pub resigned: u16,
    #[cfg(not(feature = "drifted"))]
    pub turn: u8,
    #[cfg(feature = "drifted")]
    pub turn: u16,
}

#[repr(C)]
#[derive(Clone, Copy, Default, StableAbi)]
pub struct GrabMove {
    pub kind: u8,
    pub source_count: u8,
    pub target: u16,
    pub sources: [u16; 16],
}
