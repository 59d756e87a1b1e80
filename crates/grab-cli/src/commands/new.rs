//! `grab-cli new`

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::Result;
use grab_game::text::fold;
use grab_host::{Error, Manifest};
use grab_play::GameKind;

use crate::error::CliError;
use crate::output;

include!(concat!(env!("OUT_DIR"), "/sdk.rs"));

/// The versions that the SDK was tested with. Cargo drops the crates that a robot does not need.
const LOCK_FILE: &str = include_str!("../../../../Cargo.lock");

/// Names that Rust or Cargo will not take for a library, or that would hide one of Rust's own.
const RESERVED: &str = "abstract alloc as async await become box break build const continue core crate deps do dyn \
    else enum examples extern false final fn for gen if impl in incremental let loop macro match mod move mut override \
    priv proc-macro pub ref return self static std struct super test trait true try type typeof unsafe unsized use \
    virtual where while yield";

/// Make a robot crate of your own, forked from a short working robot
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  grab-cli new turtle\n  grab-cli new --game dots ink-blot")]
pub(crate) struct Args {
    /// The folder to make, whose name becomes the robot's
    name: PathBuf,

    /// grab, dots or archipelago
    #[arg(long, default_value_t)]
    game: GameKind,
}

/// The robot that a new one is forked from.
struct Template {
    source: &'static str,
    type_name: &'static str,
    core: &'static str,
    opponents: &'static str,
}

impl Template {
    fn of(game: GameKind) -> Self {
        match game {
            GameKind::Grab => Self {
                source: include_str!("../../../../robots/simple-robot/src/lib.rs"),
                type_name: "SimpleRobot",
                core: "grab-core",
                opponents: "basic",
            },
            GameKind::Dots => Self {
                source: include_str!("../../../../robots/pupil/src/lib.rs"),
                type_name: "Pupil",
                core: "dots-core",
                opponents: "pupil",
            },
            GameKind::Archipelago => Self {
                source: include_str!("../../../../robots/deckhand/src/lib.rs"),
                type_name: "Deckhand",
                core: "archipelago-core",
                opponents: "captain,captain,captain",
            },
        }
    }

    /// The source with the new robot's name in its attribute.
    fn fork(&self, name: &str, game: GameKind) -> String {
        let source = self
            .source
            .replace('\r', "")
            .replace(self.type_name, "MyRobot");
        let (before, rest) = source
            .split_once("\n#[robot(")
            .expect("a template has the attribute");
        let (_, after) = rest.split_once(")]\n").expect("the attribute ends a line");
        let game = if game == GameKind::Grab {
            String::new()
        } else {
            format!(", game = {}", game.title())
        };
        format!(
            "{before}\n#[robot(name = {name:?}, description = \"Say here how it plays\"{game})]\n{after}"
        )
    }
}

pub(crate) fn run(Args { name: folder, game }: &Args) -> Result<()> {
    let typed = folder
        .file_name()
        .map(|name| name.to_string_lossy())
        .unwrap_or_default();
    let name = title(&typed);
    Manifest::check_name(&name)?;
    if fs::read_dir(folder).map_or(folder.exists(), |mut inside| inside.next().is_some()) {
        return Err(CliError::FolderExists(folder.clone()).into());
    }
    let template = Template::of(*game);
    let flag = if *game == GameKind::Grab {
        String::new()
    } else {
        format!("--game {game} ")
    };
    let word = words(&name).collect::<Vec<_>>().join("-").to_lowercase();
    let line_up = format!("{word},{}", template.opponents);
    let blanks = [
        ("{crate}", crate_name(&name)),
        ("{core}", template.core.to_owned()),
        ("{title}", game.title().to_owned()),
        ("{game}", flag.clone()),
        ("{word}", word),
        ("{line-up}", line_up.clone()),
        ("{name}", name.clone()),
    ];
    let fill = |text: &str| {
        blanks.iter().fold(text.to_owned(), |text, (blank, value)| {
            text.replace(blank, value)
        })
    };
    let own = [
        (
            "Cargo.toml",
            fill(include_str!("../../templates/manifest.toml")),
        ),
        ("Cargo.lock", LOCK_FILE.to_owned()),
        ("README.md", fill(include_str!("../../templates/readme.md"))),
        (".gitignore", "/target\n".to_owned()),
        ("src/lib.rs", template.fork(&name, *game)),
    ];
    let own = own
        .iter()
        .map(|(path, text)| (PathBuf::from(path), text.as_str()));
    let sdk = SDK
        .iter()
        .map(|&(path, text)| (Path::new("sdk").join(path), text));
    write_folder(folder, own.chain(sdk)).map_err(|error| Error::io("make", folder, &error))?;

    let shown = folder.display().to_string();
    let quoted = if shown
        .chars()
        .all(|c| c.is_alphanumeric() || "-_./\\:".contains(c))
    {
        &shown
    } else {
        "FOLDER"
    };
    output::line(format_args!(
        "Made {name} in {shown}. Edit src/lib.rs there, then:\n\n  grab-cli install {quoted}\n  \
         grab-cli play {flag}--robots {line_up}\n  grab {flag}--spectate --robots {line_up}"
    ))
}

/// Makes the folder whole or not at all.
fn write_folder<'a>(
    folder: &Path,
    files: impl Iterator<Item = (PathBuf, &'a str)>,
) -> io::Result<()> {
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
    if folder.exists() {
        fs::remove_dir(&folder)?;
    }
    grab_host::files::rename(&draft, &folder)
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
}

/// `ink-blot` as "Ink Blot".
fn title(typed: &str) -> String {
    let capitalised = |word: &str| {
        word.chars()
            .take(1)
            .flat_map(char::to_uppercase)
            .chain(word.chars().skip(1))
            .collect()
    };
    words(typed)
        .map(capitalised)
        .collect::<Vec<String>>()
        .join(" ")
}

/// A name that Cargo takes and that no dependency has.
fn crate_name(name: &str) -> String {
    let ascii = |c: char| {
        if c.is_ascii() {
            c.to_string()
        } else {
            format!("{:x}", u32::from(c))
        }
    };
    let plain = words(name)
        .map(|word| fold(word).chars().map(ascii).collect())
        .collect::<Vec<String>>()
        .join("-");
    let is_locked = |name: &str| LOCK_FILE.contains(&format!("name = \"{name}\""));
    let is_taken = RESERVED.split(' ').any(|word| word == plain)
        || is_locked(&plain)
        || is_locked(&plain.replace('-', "_"));
    if is_taken || plain.starts_with(|c: char| c.is_ascii_digit()) {
        format!("my-{plain}")
    } else {
        plain
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_gives_a_crate_name_that_cargo_takes() {
        let cases = [
            ("ink_blot", "ink-blot"),
            ("Match", "my-match"),
            ("serde", "my-serde"),
            ("2b", "my-2b"),
            ("żuk", "my-17cuk"),
        ];
        for (typed, expected) in cases {
            assert_eq!(crate_name(&title(typed)), expected);
        }
    }
}
