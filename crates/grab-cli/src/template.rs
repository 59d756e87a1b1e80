//! The robots that `grab-cli new` forks. `templates/games/NAME.toml` describes the one for each game.

use grab_game::Game;
use grab_play::{GameKind, with_game};

/// The robot that a new one is forked from. `build.rs` makes these, and says what the files hold.
pub(crate) struct Template {
    game: &'static str,
    source: &'static str,
    robot_type: &'static str,
    game_type: Option<&'static str>,
    pub(crate) rules_crate: &'static str,
    pub(crate) opponents: &'static str,
}

const TEMPLATES: &[Template] = &include!(concat!(env!("OUT_DIR"), "/templates.rs"));

impl Template {
    pub(crate) fn of(game: GameKind) -> &'static Self {
        with_game!(game, G => {
            // As a constant, a template that is missing is a compile error.
            const TEMPLATE: &Template = Template::find(G::NAME);
            TEMPLATE
        })
    }

    const fn find(game: &str) -> &'static Self {
        let mut rest = TEMPLATES;
        while let [first, others @ ..] = rest {
            if first.game.eq_ignore_ascii_case(game) {
                return first;
            }
            rest = others;
        }
        panic!("each game needs a file crates/grab-cli/templates/games/NAME.toml")
    }

    /// The source with the new robot's name in its attribute.
    pub(crate) fn fork(&self, name: &str) -> String {
        let source = self
            .source
            .replace('\r', "")
            .replace(self.robot_type, "MyRobot");
        let (before, rest) = source
            .split_once("\n#[robot(")
            .expect("a template has the attribute");
        let (_, after) = rest.split_once(")]\n").expect("the attribute ends a line");
        let game = match self.game_type {
            Some(game_type) => format!(", game = {game_type}"),
            None => String::new(),
        };
        format!(
            "{before}\n#[robot(name = {name:?}, description = \"Say here how it plays\"{game})]\n{after}"
        )
    }
}
