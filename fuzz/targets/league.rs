//! A league's file and, after a zero byte, its first log, through to its table.

#![no_main]

use std::fs;

use grab_arena::{League, Measure};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    fs::write(folder.path().join("league.ron"), parts.next().unwrap()).unwrap();
    fs::create_dir(folder.path().join("logs")).unwrap();
    let log = parts.next().unwrap_or_default();
    fs::write(folder.path().join("logs/000001.jsonl"), log).unwrap();
    if let Ok(mut league) = League::open(folder.path()) {
        let standings = league.standings(Measure::Wins).unwrap();
        serde_json::to_string(&standings).unwrap();
        assert!(!standings.to_string().contains('\u{1b}'));
    }
});
