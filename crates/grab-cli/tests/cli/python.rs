//! Python robots for Dots, for the tests that need a program.

use crate::support::WorkDir;

/// A game of a dozen moves each.
pub(crate) const DOTS: &str = "--game dots --width 5 --height 5 --seed 1";

/// A robot that takes the free point with the index `pick`. Each field is a line of Python for that moment.
#[derive(Clone, Copy)]
pub(crate) struct Script<'a> {
    pub(crate) on_load: &'a str,
    pub(crate) on_start: &'a str,
    /// It may change `answer`.
    pub(crate) on_turn: &'a str,
    pub(crate) on_end: &'a str,
}

pub(crate) const PLAIN: Script<'static> = Script {
    on_load: "pass",
    on_start: "pass",
    on_turn: "pass",
    on_end: "pass",
};

impl Script<'_> {
    pub(crate) fn text(self) -> String {
        let Self {
            on_load,
            on_start,
            on_turn,
            on_end,
        } = self;
        format!(
            "import json, os, subprocess, sys, time
def say(answer): print(json.dumps(answer), flush=True)
pick = 0
{on_load}
for line in sys.stdin:
    message = json.loads(line)
    if message['type'] == 'start':
        {on_start}
        say({{'type': 'ready'}})
    elif message['type'] == 'turn':
        frame = message['frame']
        free = [[x, y] for y, row in enumerate(frame['board']) for x, point in enumerate(row) if point == '.']
        answer = {{'type': 'move', 'move': {{'place': free[pick]}}}}
        {on_turn}
        say(answer)
    elif message['type'] == 'end':
        {on_end}
        say({{'type': 'done'}})
"
        )
    }

    /// Writes it into a folder, as a robot called Mine.
    pub(crate) fn write(self, dir: &WorkDir, folder: &str) {
        dir.write(&format!("{folder}/main.py"), self.text());
        write_manifest(dir, folder, "Mine", r#""python3", "main.py""#);
    }
}

pub(crate) fn write_manifest(dir: &WorkDir, folder: &str, name: &str, command: &str) {
    dir.write(
        &format!("{folder}/robot.ron"),
        format!(r#"(name: "{name}", game: "dots", command: [{command}])"#),
    );
}
