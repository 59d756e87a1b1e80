//! `grab-cli`: the games without a window.

mod build_robot;
mod cargo;
mod chat;
mod commands;
mod error;
mod output;
mod packing;
mod python_robot;
mod robot_crate;
mod robot_name;
mod rounds;
mod sdk;
mod template;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use grab_builtin as _;
use grab_game::text::plain;
use grab_play::GameKind;

/// The most characters of an error that are printed.
const ERROR_LENGTH: usize = 2000;

const EXAMPLES: &str = "\
Examples:
  grab-cli play --robots basic,basic,simple --seed 7 --save game.ron
  grab-cli new turtle && grab-cli install turtle
  grab-cli tournament --robots turtle,basic --games 1000

Set GRAB_HOME to keep settings, saves and your robots in a folder of your choice.";

fn about() -> String {
    let games = output::all_games(GameKind::title, "and");
    format!("Play {games} between robots, and write, check and rank your own")
}

#[derive(Parser)]
#[command(name = "grab-cli", version = grab_host::version(), about = about())]
#[command(after_help = EXAMPLES, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Robots(commands::robots::Args),
    Play(commands::play::Args),
    Show(commands::show::Args),
    New(commands::new::Args),
    Upgrade(commands::upgrade::Args),
    Check(commands::check::Args),
    Install(commands::install::Args),
    Uninstall(commands::uninstall::Args),
    Pack(commands::pack::Args),
    Tournament(commands::tournament::Args),
    Compare(commands::compare::Args),
    Report(commands::report::Args),
    Tune(commands::tune::Args),
    League(commands::league::Args),
    Host(commands::host::Args),
    Join(commands::join::Args),
    #[command(hide = true)]
    Seat(commands::seat::Args),
    /// Print a script that completes these commands in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    grab_host::run_if_child();
    grab_arena::run_if_worker();
    match run(Cli::parse().command) {
        Ok(code) => code,
        Err(error) => {
            // An error may quote a path or a robot, whose text must not control the terminal.
            let message = plain(&error.to_string(), ERROR_LENGTH);
            output::progress(format_args!("error: {message}"));
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Robots(args) => commands::robots::run(&args)?,
        Command::Play(args) => commands::play::run(&args)?,
        Command::Show(args) => commands::show::run(&args)?,
        Command::New(args) => commands::new::run(&args)?,
        Command::Upgrade(args) => commands::upgrade::run(&args)?,
        Command::Check(args) => commands::check::run(&args)?,
        Command::Install(args) => commands::install::run(&args)?,
        Command::Pack(args) => commands::pack::run(&args)?,
        Command::Uninstall(args) => commands::uninstall::run(&args)?,
        Command::Tournament(args) => commands::tournament::run(&args)?,
        Command::Compare(args) => return commands::compare::run(&args),
        Command::Report(args) => commands::report::run(&args)?,
        Command::Tune(args) => commands::tune::run(&args)?,
        Command::League(args) => commands::league::run(&args)?,
        Command::Host(args) => commands::host::run(&args)?,
        Command::Join(args) => commands::join::run(&args)?,
        Command::Seat(args) => commands::seat::run(&args)?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "grab-cli", &mut script);
            output::line(String::from_utf8_lossy(&script).trim_end())?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
