//! Every example in `--help` works.

use crate::network::participants::Running;
use crate::support::{WorkDir, library_name};

/// The commands, in an order in which each finds the files that its examples name.
const COMMANDS: &str = "new upgrade pack install robots play show check tournament compare report tune league host join uninstall completions";

/// The `grab-cli` command lines in a help text, without the program's name.
fn examples(dir: &WorkDir, command: &str) -> Vec<String> {
    let help = dir.run(&format!("{command} --help")).out;
    let lines = help.lines().skip_while(|line| *line != "Examples:");
    // A long example is wrapped, and goes on in a line that is not indented.
    let text = Vec::from_iter(lines.take_while(|line| !line.is_empty())).join(" ");
    let text = text.replace("  grab-cli ", " && grab-cli ");
    let commands = text
        .split(" && ")
        .filter_map(|command| command.strip_prefix("grab-cli "));
    commands.map(|command| command.trim().to_owned()).collect()
}

/// The example with another value for a flag.
fn with_flag(example: &str, flag: &str, value: &str) -> String {
    let mut words = Vec::from_iter(example.split_whitespace());
    match words.iter().position(|word| *word == flag) {
        Some(at) => words[at + 1] = value,
        None => words.extend([flag, value]),
    }
    words.join(" ")
}

/// Runs an example as it stands, but for the number of games, and with this machine as the only one on the network.
fn run(dir: &WorkDir, example: &str) {
    let example = example.replace("libturtle.so", &library_name("turtle"));
    let words = Vec::from_iter(example.split_whitespace());
    match words[0] {
        // One example watches game 17 of a log.
        "tournament" if example.contains("--out") => {
            dir.run(&with_flag(&example, "--games", "18"));
        }
        "tournament" => {
            dir.run(&with_flag(&example, "--games", "1"));
        }
        "compare" => {
            let ended = dir
                .command(&with_flag(&example, "--games", "1"))
                .output()
                .unwrap();
            assert_eq!(
                ended.status.code(),
                Some(4),
                "{example}: {}",
                String::from_utf8_lossy(&ended.stderr)
            );
        }
        "league" if words[1] == "run" => {
            dir.run(&with_flag(&example, "--games", "1"));
        }
        "tune" => {
            dir.run(&with_flag(&example, "--games", "8"));
        }
        "report" => {
            dir.run(&example.replace("shard-*.jsonl", "run.jsonl"));
        }
        "host" => {
            let example = with_flag(&example, "--listen", "127.0.0.1:0");
            Running::start(dir.command(&example)).wait_for("Hosting");
        }
        "join" => join(dir, &example, words[1]),
        _ => {
            dir.run(&example);
        }
    }
}

/// Joins a host on this machine in place of `address`. A watcher is let in while the host still waits for its player.
fn join(dir: &WorkDir, example: &str, address: &str) {
    let code = "K7QM-2XPD-9HVA-W4TE";
    let hosting = format!(
        "host --new --robots remote,basic --countries 10 --listen 127.0.0.1:0 --code {code}"
    );
    let mut host = Running::start(dir.command(&hosting));
    let example = with_flag(
        &example.replace(address, &host.address().to_string()),
        "--code",
        code,
    );
    if example.contains("--watch") {
        let _watcher = Running::start(dir.command(&example));
        host.wait_for("to watch");
    } else {
        dir.run(&example);
    }
}

#[test]
fn every_example_of_every_command_runs() {
    let dir = WorkDir::new();
    let overview = dir.run("--help").out;
    let listed = overview
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    for line in listed.filter(|line| !line.starts_with("   ")) {
        let command = line.split_whitespace().next().unwrap();
        assert!(
            command == "help" || COMMANDS.split(' ').any(|known| known == command),
            "add `{command}` above"
        );
    }

    let mut count = 0;
    for command in COMMANDS.split(' ') {
        for example in examples(&dir, command) {
            run(&dir, &example);
            count += 1;
        }
    }
    let fresh = WorkDir::new();
    for example in examples(&fresh, "") {
        run(&fresh, &example);
        count += 1;
    }
    assert!(count >= 30, "only {count} examples were found");
}
