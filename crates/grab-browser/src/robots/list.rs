//! The robots that can be seated: the site's own, and those that the player has added.

use std::collections::BTreeMap;
use std::sync::Arc;

use grab_game::text::{fold, plain};
use grab_game::{Invalid, Options, PlayerId, Seed};
use grab_match::{Parameter, Seat};
use grab_play::platform::{AllRobots, PlatformError, Rights, Robot, RobotListing, Robots};
use grab_play::{GameKind, Playable};
use grab_protocol::Description;
use grab_protocol::packed::{Credits, Label};

use super::added::{self, AddError, Added};
use super::file::PackedFile;
use super::seat::SeatedRobot;
use super::wire::Seating;
use crate::page;

/// The site's list of its own robots: each file's label, by the file's name.
const INDEX: &str = "robots/index.json";

/// Why a seat's robot cannot play.
#[derive(Debug, thiserror::Error)]
enum SeatError {
    #[error("there is no {} robot `{}` here; add its .wasm file first", game.title(), plain(name, 60))]
    Missing { game: GameKind, name: String },
    #[error("for {robot}, {problem}")]
    BadParameter { robot: String, problem: Invalid },
    #[error(
        "{robot} does not know edition {needed} of {}'s rules; play with the default options, or ask its author for a \
         newer file",
        game.title()
    )]
    OldEdition {
        robot: String,
        game: GameKind,
        needed: u32,
    },
}

#[derive(Clone)]
struct Listed {
    /// What it is called here. Its description has the name that its file gives it.
    name: String,
    description: Description,
    credits: Credits,
    file: PackedFile,
}

/// A file that the player has added.
#[derive(Clone, Debug, PartialEq)]
pub struct AddedFile {
    /// The name that it is stored under.
    pub id: String,
    /// What its robots are called here, with their games.
    pub robots: Vec<(String, GameKind)>,
}

/// The robots of every game.
#[derive(Clone)]
pub struct SiteRobots(Vec<Listed>);

impl SiteRobots {
    /// Lists the site's robots and the stored ones. None of their files is fetched.
    ///
    /// # Errors
    /// If the site's list cannot be had.
    pub async fn find() -> Result<Self, PlatformError> {
        let index = page::fetch(page::release_file(INDEX)).await?;
        let labels: BTreeMap<String, serde_json::Value> = serde_json::from_slice(&index)?;
        let mut robots = Self(Vec::new());
        for (name, label) in labels {
            let label = Label::read(label.to_string().as_bytes())?;
            let file = PackedFile::Shipped(page::release_file(&format!("robots/{name}")));
            robots.list_file(&file, &label, &[]);
        }
        for added in Added::all() {
            robots.list_file(&PackedFile::Added(added.file), &added.label, &added.names);
        }
        Ok(robots)
    }

    /// Adds and stores a packed file. `id` must be new. It replaces an earlier build by the same author, and a robot
    /// whose name is taken gets a number.
    ///
    /// # Errors
    /// If it is no packed robot.
    pub fn add(&mut self, id: u64, bytes: &[u8]) -> Result<AddedFile, AddError> {
        let label = added::label_of(bytes)?;
        for old in self.added() {
            if self.is_earlier_build(&old.id, &label) {
                self.remove(&old.id);
            }
        }
        let file = format!("robots/{id:016x}.wasm");
        self.list_file(&PackedFile::Added(file.clone()), &label, &[]);
        let listed = self.added_file(&file);
        let names = listed.robots.iter().map(|(name, _)| name.clone()).collect();
        Added { file, label, names }.save(bytes);
        Ok(listed)
    }

    /// Deletes an added file.
    pub fn remove(&mut self, id: &str) {
        added::remove(id);
        self.0
            .retain(|robot| robot.file != PackedFile::Added(id.to_owned()));
    }

    /// The added files.
    pub fn added(&self) -> Vec<AddedFile> {
        let mut ids = Vec::new();
        for robot in &self.0 {
            if let PackedFile::Added(id) = &robot.file {
                ids.push(id);
            }
        }
        ids.dedup();
        ids.into_iter().map(|id| self.added_file(id)).collect()
    }

    fn in_file(&self, id: &str) -> impl Iterator<Item = &Listed> {
        let file = PackedFile::Added(id.to_owned());
        self.0.iter().filter(move |robot| robot.file == file)
    }

    fn added_file(&self, id: &str) -> AddedFile {
        let robot = |robot: &Listed| (robot.name.clone(), robot.description.game);
        AddedFile {
            id: id.to_owned(),
            robots: self.in_file(id).map(robot).collect(),
        }
    }

    /// Whether a label has the author and all the robots of an added file.
    fn is_earlier_build(&self, id: &str, label: &Label) -> bool {
        self.in_file(id).all(|old| {
            let is_same = |new: &Description| {
                new.game == old.description.game && new.name == old.description.name
            };
            old.credits.author == label.credits.author && label.robots.iter().any(is_same)
        })
    }

    /// `names` are those that the robots were given earlier, if they were.
    fn list_file(&mut self, file: &PackedFile, label: &Label, names: &[String]) {
        for (index, description) in label.robots.iter().enumerate() {
            let wanted = names.get(index).unwrap_or(&description.name);
            self.0.push(Listed {
                name: self.free_name(description.game, wanted),
                description: description.clone(),
                credits: label.credits.clone(),
                file: file.clone(),
            });
        }
    }

    fn free_name(&self, game: GameKind, wanted: &str) -> String {
        let numbered = (2..).map(|number| format!("{wanted} {number}"));
        std::iter::once(wanted.to_owned())
            .chain(numbered)
            .find(|name| self.named(game, name).is_err())
            .expect("the names have no end")
    }

    fn of_game(&self, game: GameKind) -> impl Iterator<Item = &Listed> {
        self.0
            .iter()
            .filter(move |robot| robot.description.game == game)
    }

    fn named(&self, game: GameKind, name: &str) -> Result<&Listed, SeatError> {
        let wanted = fold(name);
        let found = self.of_game(game).find(|robot| fold(&robot.name) == wanted);
        found.ok_or_else(|| SeatError::Missing {
            game,
            name: name.to_owned(),
        })
    }
}

impl Listed {
    fn is_shipped(&self) -> bool {
        matches!(self.file, PackedFile::Shipped(_))
    }

    fn listing(&self) -> RobotListing {
        let mut listing = RobotListing {
            name: self.name.clone(),
            description: self.description.description.clone(),
            place: "On this site".to_owned(),
            parameters: self.description.parameters.clone(),
            rights: Rights::Shipped,
            credits: String::new(),
        };
        if !self.is_shipped() {
            listing.place = "Added in this browser".to_owned();
            listing.rights = Rights::Sandboxed;
            listing.credits = self.credits.to_string();
        }
        listing
    }

    fn parameters_for(&self, sitter: &Seat) -> Result<BTreeMap<String, String>, SeatError> {
        let typed = sitter.parameters.iter();
        let typed = typed.map(|(name, value)| (name.as_str(), value.as_str()));
        Parameter::settle(&self.description.parameters, typed).map_err(|problem| {
            let robot = self.name.clone();
            SeatError::BadParameter { robot, problem }
        })
    }
}

impl AllRobots for SiteRobots {
    fn of<G: Playable>(self: Arc<Self>) -> Arc<dyn Robots<G>> {
        self
    }
}

impl<G: Playable> Robots<G> for SiteRobots {
    fn list(&self) -> Vec<RobotListing> {
        let mut listed = Vec::from_iter(self.of_game(G::KIND).map(Listed::listing));
        listed.sort_by_key(|robot| robot.name.to_lowercase());
        listed
    }

    fn find(&self, sitter: &Seat) -> Option<RobotListing> {
        Some(self.named(G::KIND, &sitter.name).ok()?.listing())
    }

    fn shipped(&self) -> Arc<dyn Robots<G>> {
        let mut shipped = self.clone();
        shipped.0.retain(Listed::is_shipped);
        Arc::new(shipped)
    }

    fn default_seat(&self) -> Seat {
        let robots = self.of_game(G::KIND);
        let default = robots.min_by_key(|robot| !robot.description.is_default);
        Seat::robot(default.map_or("", |robot| &robot.name))
    }

    fn check(&self, sitter: &Seat) -> Result<(), PlatformError> {
        self.named(G::KIND, &sitter.name)?.parameters_for(sitter)?;
        Ok(())
    }

    fn check_options(&self, sitter: &Seat, options: &G::Options) -> Result<(), PlatformError> {
        let robot = self.named(G::KIND, &sitter.name)?;
        if robot.description.edition < options.edition() {
            return Err(Box::new(SeatError::OldEdition {
                robot: robot.name.clone(),
                game: G::KIND,
                needed: options.edition(),
            }));
        }
        Ok(())
    }

    fn launch(
        &self,
        sitter: &Seat,
        seat: PlayerId,
        seed: Seed,
    ) -> Result<Box<dyn Robot<G>>, PlatformError> {
        let robot = self.named(G::KIND, &sitter.name)?;
        let seating = Seating {
            game: G::KIND,
            robot: robot.description.name.clone(),
            parameters: robot.parameters_for(sitter)?,
            seat,
            seed,
            fixed: Vec::new(),
        };
        Ok(Box::new(SeatedRobot::new(robot.file.clone(), seating)))
    }
}
