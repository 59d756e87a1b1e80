//! Loads a library, checks its layouts, and lists its robots.

use std::mem::ManuallyDrop;
use std::path::Path;

use abi_stable::StableAbi;
use abi_stable::abi_stability::check_layout_compatibility;
use abi_stable::std_types::RVec;
use grab_game::text::plain;
use grab_match::{Fault, FaultKind, Parameter, ParameterKind, Seat};
use grab_play::GameKind;
use grab_robot_abi as abi;
use serde::{Deserialize, Serialize};

use super::instance::Maker;

/// What a library says of one of its robots.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Description {
    pub(crate) game: GameKind,
    pub(crate) name: String,
    pub(crate) description: String,
    pub(crate) is_default: bool,
    pub(crate) parameters: Vec<Parameter>,
}

/// Where a library's robot reads its data, and where it may write.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RobotFolders {
    pub(crate) data: String,
    pub(crate) state: String,
}

/// A loaded library's robots. A library is never unloaded, so its tables are `'static`.
pub(crate) struct Library(Vec<(GameKind, Maker)>);

impl Library {
    /// Loads a library, which runs its code, or with `None` takes the robots that are built into this program.
    pub(crate) fn open(path: Option<&Path>, folders: Option<&RobotFolders>) -> Result<Self, Fault> {
        let refuse = |cause: String| Fault::new(FaultKind::Protocol, cause);
        let entries = match path {
            None => GameKind::ALL.map(|game| grab_robot_api::__private::entry(game.name())),
            Some(path) => exported_entries(path, folders).map_err(refuse)?,
        };
        let mut robots = Vec::new();
        for (game, entry) in GameKind::ALL.into_iter().zip(entries) {
            let (table, flat) = match (game, entry) {
                (_, None) => continue,
                (GameKind::Grab, Some(entry)) => {
                    let grab = checked::<abi::GrabTable>(entry()).map_err(refuse)?;
                    (&grab.common, Some(grab.plan))
                }
                (_, Some(entry)) => (checked::<abi::Table>(entry()).map_err(refuse)?, None),
            };
            robots.extend(
                table
                    .robots
                    .as_slice()
                    .iter()
                    .map(|entry| (game, Maker { table, flat, entry })),
            );
        }
        Ok(Self(robots))
    }

    pub(crate) fn describe(&self) -> Vec<Description> {
        let describe = |&(game, Maker { entry, .. }): &(GameKind, Maker)| {
            // A robot that panics here is listed without parameters, and shows its panic when it is seated.
            let mut parameters = RVec::new();
            (entry.parameters)(&mut parameters, &mut abi::Reply::default());
            Description {
                game,
                name: plain(&entry.name, Seat::NAME_LENGTH),
                description: plain(&entry.description, 400),
                is_default: entry.is_default,
                parameters: parameters.iter().map(parameter).collect(),
            }
        };
        self.0.iter().map(describe).collect()
    }

    pub(crate) fn find(&self, game: GameKind, name: &str) -> Result<Maker, Fault> {
        let is_it = |(kind, maker): &&(GameKind, Maker)| {
            *kind == game && plain(&maker.entry.name, Seat::NAME_LENGTH) == name
        };
        let found = self.0.iter().find(is_it).map(|&(_, maker)| maker);
        found.ok_or_else(|| {
            Fault::new(
                FaultKind::Protocol,
                format!("has no robot `{name}` for {}", game.title()),
            )
        })
    }
}

fn load(path: &Path) -> Result<libloading::Library, String> {
    // SAFETY: loading runs the library's code, and nothing can make that safe. It is why this is a child process.
    let error = match unsafe { libloading::Library::new(path) } {
        Ok(library) => return Ok(library),
        Err(error) => error,
    };
    // `libloading` keeps the error's number to itself.
    #[cfg(windows)]
    crate::os::exit_if_load_crashed(&std::io::Error::last_os_error());
    let cause = std::error::Error::source(&error)
        .map_or_else(|| error.to_string(), ToString::to_string)
        .replace(&format!("{}: ", path.display()), "");
    Err(format!(
        "cannot be loaded ({cause}); if it is whole, build it again on this machine"
    ))
}

fn exported_entries(
    path: &Path,
    folders: Option<&RobotFolders>,
) -> Result<[Option<abi::Entry>; GameKind::ALL.len()], String> {
    let library = ManuallyDrop::new(load(path)?);
    // SAFETY: a symbol of this name has this type by the ABI.
    let set_folders = unsafe { library.get::<abi::SetFolders>(abi::SET_FOLDERS_SYMBOL) };
    if let (Ok(set_folders), Some(RobotFolders { data, state })) = (set_folders, folders) {
        set_folders(data.as_str().into(), state.as_str().into());
    }
    let entry = |game: GameKind| {
        let name = abi::symbol(game.name(), abi::VERSION);
        // SAFETY: a symbol of this name has this type by the ABI.
        let symbol = unsafe { library.get::<abi::Entry>(name.as_str()) };
        symbol.ok().map(|symbol| *symbol)
    };
    Ok(GameKind::ALL.map(entry))
}

/// The table of an export, if its layout is the one that this program was compiled with.
fn checked<T: StableAbi>(export: abi::Export) -> Result<&'static T, String> {
    if let Err(error) = check_layout_compatibility(T::LAYOUT, export.layout).into_result() {
        // The whole report is about a thousand lines.
        let report = error.to_string();
        let mut fields = report
            .lines()
            .filter_map(|line| line.trim().strip_prefix("field_name:"));
        let place = fields
            .next_back()
            .map(|field| format!(" in `{}`", field.trim()))
            .unwrap_or_default();
        return Err(format!(
            "was built with wire types that differ from this Grab's{place}; build it again with an unchanged \
             grab-robot-api"
        ));
    }
    // SAFETY: the layout is `T`'s, the table lives as long as its library, and that is never unloaded.
    Ok(unsafe { &*export.table.cast::<T>() })
}

fn parameter(wire: &abi::Parameter) -> Parameter {
    let kind = match wire.kind {
        abi::Parameter::WHOLE => ParameterKind::Whole,
        abi::Parameter::NUMBER => ParameterKind::Number,
        abi::Parameter::SWITCH => ParameterKind::Switch,
        _ => ParameterKind::Text,
    };
    Parameter::new(&wire.name, &wire.help, kind, &wire.default)
        .within(wire.min.into(), wire.max.into())
}
