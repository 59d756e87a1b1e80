//! The resources that only the desktop has.

use std::sync::Arc;

use bevy::prelude::*;
use grab_host::Home;
use grab_host::desktop::InstalledRobots;

/// The player's folder.
#[derive(Resource, Deref)]
pub(super) struct HomeFolder(pub Home);

/// The robots of every game, with what the desktop knows of them.
#[derive(Resource, Deref)]
pub(super) struct Installed(pub Arc<InstalledRobots>);
