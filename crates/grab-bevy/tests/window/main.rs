//! The real `grab`, in a window under Xvfb, worked with real clicks and keys.
//!
//! Set `GRAB_SCREENSHOTS` to a folder to have pictures left there.

#![cfg(target_os = "linux")]
#![allow(unreachable_pub, reason = "nothing of a test is reachable")]

mod archipelago;
mod authors;
mod challenges;
mod devices;
mod dots;
mod harness;
mod hosting;
mod learning;
mod network;
mod options;
mod playing;
mod rematch;
mod replays;
mod saving;
mod starting;
