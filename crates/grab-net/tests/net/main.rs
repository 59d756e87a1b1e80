//! Hosts and guests in one process, over loopback. The tests of separate processes are with `grab-cli`.

mod background;
mod chat;
mod drops;
mod games;
mod intruders;
mod lobby;
mod raw;
mod rematches;
mod support;
