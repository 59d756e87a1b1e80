//! `grab-cli new`

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::Result;
use grab_host::{Error, Manifest};
use grab_play::GameKind;

use crate::error::CliError;
use crate::sdk::{self, lock_file};
use crate::template::Template;
use crate::{output, python_robot, robot_name};

const MANIFEST: &str = include_str!("../../templates/manifest.toml");
const README: &str = include_str!("../../templates/readme.md");
/// The version that a new crate starts with.
const VERSION: &str = "0.1.0";

/// Make a robot of your own, forked from a short working robot
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grab-cli new turtle
  grab-cli new --game dots ink-blot
  grab-cli new --language python viper")]
pub(crate) struct Args {
    /// The folder to make, whose name becomes the robot's
    name: PathBuf,

    #[arg(long, default_value_t, help = output::all_games(GameKind::name, "or"))]
    game: GameKind,

    /// What it is written in
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    language: Language,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Language {
    #[default]
    Rust,
    Python,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let folder = &args.name;
    let typed = folder.file_name().unwrap_or_default().to_string_lossy();
    let name = robot_name::title(&typed);
    Manifest::check_name(&name)?;
    if is_in_use(folder) {
        return Err(CliError::FolderExists(folder.clone()).into());
    }

    let template = Template::of(args.game);
    let game_flag = if args.game == GameKind::default() {
        String::new()
    } else {
        format!("--game {} ", args.game)
    };
    let word = robot_name::for_command_line(&name);
    let line_up = format!("{word},{}", template.opponents);
    let crate_name = robot_name::for_crate(&name, lock_file::SDK_PACKAGES);
    let blanks = [
        ("{crate}", crate_name.as_str()),
        ("{version}", VERSION),
        ("{core}", template.rules_crate),
        ("{title}", args.game.title()),
        ("{game}", &game_flag),
        ("{word}", &word),
        ("{line-up}", &line_up),
        ("{name}", &name),
    ];
    let crate_files = || {
        vec![
            (PathBuf::from("Cargo.toml"), fill(MANIFEST, &blanks)),
            (
                PathBuf::from("Cargo.lock"),
                lock_file::for_crate(&crate_name, VERSION),
            ),
            (PathBuf::from("README.md"), fill(README, &blanks)),
            (PathBuf::from(".gitignore"), "/target\n".to_owned()),
            (PathBuf::from("src/lib.rs"), template.fork(&name)),
        ]
    };
    let python_files = || {
        let filled = |(path, text): (&str, String)| (PathBuf::from(path), fill(&text, &blanks));
        Vec::from(python_robot::files(args.game).map(filled))
    };
    let (files, source) = match args.language {
        Language::Rust => (crate_files(), "src/lib.rs"),
        Language::Python => (python_files(), python_robot::SOURCE_FILE),
    };
    write_folder(folder, &files, args.language)
        .map_err(|error| Error::io("make", folder, &error))?;

    let shown = folder.display().to_string();
    let argument = if needs_quotes(&shown) {
        "FOLDER"
    } else {
        &shown
    };
    output::line(format_args!(
        "Made {name} in {shown}. Edit {source} there, then:\n\n  grab-cli install {argument}\n  \
         grab-cli play {game_flag}--robots {line_up}\n  grab {game_flag}--spectate --robots {line_up}"
    ))?;
    if args.language == Language::Python
        && let Err(missing) = python_robot::check_installed(folder)
    {
        output::line(format_args!("\nBefore that, {missing}"))?;
    }
    Ok(())
}

/// Whether anything but an empty folder is at this path.
fn is_in_use(path: &Path) -> bool {
    match fs::read_dir(path) {
        Ok(mut entries) => entries.next().is_some(),
        Err(_) => path.exists(),
    }
}

fn fill(text: &str, blanks: &[(&str, &str)]) -> String {
    let mut text = text.to_owned();
    for (blank, value) in blanks {
        text = text.replace(blank, value);
    }
    text
}

fn needs_quotes(path: &str) -> bool {
    !path
        .chars()
        .all(|c| c.is_alphanumeric() || "-_./\\:".contains(c))
}

/// Makes the folder, with these files and for Rust the SDK, whole or not at all.
fn write_folder(folder: &Path, files: &[(PathBuf, String)], language: Language) -> io::Result<()> {
    let folder = std::path::absolute(folder)?;
    let parent = folder.parent().ok_or(io::ErrorKind::AlreadyExists)?;
    fs::create_dir_all(parent)?;
    let scratch = tempfile::Builder::new()
        .prefix(".grab-")
        .tempdir_in(parent)?;
    let draft = scratch.path().join("crate");
    for (path, text) in files {
        let path = draft.join(path);
        fs::create_dir_all(path.parent().unwrap_or(&draft))?;
        fs::write(path, text)?;
    }
    if language == Language::Rust {
        sdk::files::write(&draft.join(sdk::files::FOLDER))?;
    }
    if folder.exists() {
        fs::remove_dir(&folder)?;
    }
    grab_host::files::rename(&draft, &folder)
}
