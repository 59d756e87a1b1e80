//! Loads a library, checks its layouts, and lists its robots.

use std::mem::ManuallyDrop;
use std::path::Path;

use abi_stable::StableAbi;
use abi_stable::abi_stability::check_layout_compatibility;
use abi_stable::std_types::RVec;
use grab_game::text::plain;
use grab_match::{Fault, Parameter, ParameterKind, Seat};
use grab_play::{GameKind, with_game};
use grab_protocol::{Description, ProtocolError};
use grab_robot_abi as abi;
use grab_robot_api::__private::{Exported, grab_robot_choices_v1, grab_robot_edition_v1};
use serde::{Deserialize, Serialize};

use super::error::PluginError;
use super::native::NativeFactory;

/// Where a library's robot reads its data, and where it may write.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RobotFolders {
    pub(crate) data: String,
    pub(crate) state: String,
}

/// A loaded library's robots. A library is never unloaded, so its functions are `'static`.
pub(crate) struct Library {
    robots: Vec<(GameKind, NativeFactory)>,
    edition: Option<abi::Edition>,
    choices: Option<abi::Choices>,
}

impl Library {
    /// Loads a library, which runs its code, or with `None` takes the robots that are built into this program.
    pub(crate) fn open(path: Option<&Path>, folders: Option<&RobotFolders>) -> Result<Self, Fault> {
        let loaded = match path {
            Some(path) => Some(load(path, folders)?),
            None => None,
        };
        let mut robots = Vec::new();
        for game in GameKind::ALL {
            let entry_point = match &loaded {
                Some(library) => entry_point(library, game),
                None => Some(with_game!(game, G => <G as Exported>::ENTRY_POINT)),
            };
            if let Some(entry_point) = entry_point {
                for factory in factories(game, entry_point())? {
                    robots.push((game, factory));
                }
            }
        }
        let Some(library) = &loaded else {
            return Ok(Self {
                robots,
                edition: Some(grab_robot_edition_v1),
                choices: Some(grab_robot_choices_v1),
            });
        };
        // SAFETY: a symbol of this name has this type by the ABI.
        let edition = unsafe { library.get::<abi::Edition>(abi::EDITION_SYMBOL) };
        // SAFETY: a symbol of this name has this type by the ABI.
        let choices = unsafe { library.get::<abi::Choices>(abi::CHOICES_SYMBOL) };
        Ok(Self {
            robots,
            edition: edition.ok().map(|symbol| *symbol),
            choices: choices.ok().map(|symbol| *symbol),
        })
    }

    pub(crate) fn describe(&self) -> Vec<Description> {
        let describe = |&(game, NativeFactory { entry, .. }): &(GameKind, NativeFactory)| {
            // A robot that panics here is listed without parameters, and shows its panic when it is seated.
            let mut parameters = RVec::new();
            (entry.parameters)(&mut parameters, &mut abi::Reply::default());
            let with_choices = |wire: &abi::Parameter| {
                let mut list = RVec::new();
                if let Some(choices) = self.choices {
                    choices(
                        game.name().into(),
                        entry.name,
                        wire.name.as_rstr(),
                        &mut list,
                    );
                }
                parameter(wire).among(list)
            };
            Description {
                game,
                name: plain(&entry.name, Seat::NAME_LENGTH),
                description: plain(&entry.description, Description::LENGTH),
                is_default: entry.is_default,
                parameters: parameters.iter().map(with_choices).collect(),
                edition: self
                    .edition
                    .map_or(1, |edition| edition(game.name().into())),
            }
        };
        self.robots.iter().map(describe).collect()
    }

    pub(crate) fn find(&self, game: GameKind, name: &str) -> Result<NativeFactory, Fault> {
        let matches = |(kind, factory): &&(GameKind, NativeFactory)| {
            *kind == game && plain(&factory.entry.name, Seat::NAME_LENGTH) == name
        };
        let found = self
            .robots
            .iter()
            .find(matches)
            .map(|&(_, factory)| factory);
        Ok(found.ok_or_else(|| ProtocolError::NoSuchRobot {
            name: name.to_owned(),
            game,
        })?)
    }
}

/// Loads a library for good, and tells it its folders.
fn load(
    path: &Path,
    folders: Option<&RobotFolders>,
) -> Result<ManuallyDrop<libloading::Library>, ProtocolError> {
    // SAFETY: loading runs the library's code, and nothing can make that safe. It is why this is a child process.
    let library = match unsafe { libloading::Library::new(path) } {
        Ok(library) => ManuallyDrop::new(library),
        Err(error) => return Err(load_error(path, &error)),
    };
    // SAFETY: a symbol of this name has this type by the ABI.
    let set_folders = unsafe { library.get::<abi::SetFolders>(abi::SET_FOLDERS_SYMBOL) };
    if let Ok(set_folders) = set_folders
        && let Some(RobotFolders { data, state }) = folders
    {
        set_folders(data.as_str().into(), state.as_str().into());
    }
    Ok(library)
}

fn load_error(path: &Path, error: &libloading::Error) -> ProtocolError {
    // `libloading` keeps the error's number to itself.
    #[cfg(windows)]
    crate::os::exit_if_load_crashed(&std::io::Error::last_os_error());
    let words = match std::error::Error::source(error) {
        Some(source) => source.to_string(),
        None => error.to_string(),
    };
    // The path is that of a private copy, which would mean nothing to the user.
    let cause = words.replace(&format!("{}: ", path.display()), "");
    ProtocolError::NotLoaded { cause }
}

/// The function that a library exports for a game. One that was built before the game existed has none.
fn entry_point(library: &libloading::Library, game: GameKind) -> Option<abi::Entry> {
    let name = abi::symbol(game.name(), abi::VERSION);
    // SAFETY: a symbol of this name has this type by the ABI.
    let symbol = unsafe { library.get::<abi::Entry>(name.as_str()) };
    symbol.ok().map(|symbol| *symbol)
}

/// A factory for each robot that a library exports for a game.
fn factories(game: GameKind, export: abi::Export) -> Result<Vec<NativeFactory>, PluginError> {
    let functions;
    let plan_flat;
    if game == GameKind::Grab {
        let grab = checked::<abi::GrabTable>(export)?;
        functions = &grab.common;
        plan_flat = Some(grab.plan);
    } else {
        functions = checked::<abi::Table>(export)?;
        plan_flat = None;
    }
    let entries = functions.robots.as_slice().iter();
    Ok(entries
        .map(|entry| NativeFactory {
            functions,
            plan_flat,
            entry,
        })
        .collect())
}

/// The functions of an export, if their layout is the one that this program was compiled with.
fn checked<T: StableAbi>(export: abi::Export) -> Result<&'static T, PluginError> {
    if let Err(error) = check_layout_compatibility(T::LAYOUT, export.layout).into_result() {
        // `abi_stable` names the field that differs only in its report, which is about a thousand lines long.
        let report = error.to_string();
        let mut fields = report
            .lines()
            .filter_map(|line| line.trim().strip_prefix("field_name:"));
        let field = fields.next_back().map(|field| field.trim().to_owned());
        return Err(PluginError::OtherLayout { field });
    }
    // SAFETY: the layout is `T`'s, the value lives as long as its library, and that is never unloaded.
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
