//! `tournament`, `compare`, `report`, `tune` and `league`.

mod builds;
mod compare;
mod faults;
mod isolation;
mod league;
mod logs;
mod machine;
mod report;
mod tournament;
mod tune;

use serde_json::Value;

use crate::support::WorkDir;

/// A quick tournament whose games differ from one another.
const SMALL: &str = "tournament --robots basic,simple,basic --countries 20 --seed 3 --json";

/// The result of a command, less the times, which alone differ from run to run.
#[track_caller]
fn result(dir: &WorkDir, command: &str) -> Value {
    without_times(dir.run(command).json())
}

fn without_times(mut report: Value) -> Value {
    for robot in report["robots"].as_array_mut().unwrap() {
        robot["seconds_per_move"] = Value::Null;
    }
    report
}

/// One field of each robot.
fn column(report: &Value, field: &str) -> Value {
    report["robots"]
        .as_array()
        .unwrap()
        .iter()
        .map(|robot| robot[field].clone())
        .collect()
}
