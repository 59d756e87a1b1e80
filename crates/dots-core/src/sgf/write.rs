//! From a game to a file.

use grab_game::{Invalid, View};

use super::{DOTS_GAME_TYPE, SgfGame, colour, write_point};
use crate::{DotsView, Finish, Move, Rules, Scoring, Side};

const NODES_PER_LINE: usize = 16;

impl SgfGame {
    /// The game as the text of an SGF file: one dot to a node, grounding as an empty move, and no chains.
    ///
    /// # Errors
    /// If the fields are not a legal game.
    pub fn write(&self) -> Result<String, Invalid> {
        let mut nodes = Vec::new();
        let end = self.replay_with(|side, chosen| {
            let point = if let Move::Place(point) = chosen {
                write_point(point)
            } else {
                String::new()
            };
            nodes.push(format!(";{}[{point}]", colour(side)));
        })?;
        let lines = nodes.chunks(NODES_PER_LINE).map(<[String]>::concat);
        Ok(format!(
            "({})\n",
            Vec::from_iter([self.root(&end)].into_iter().chain(lines)).join("\n")
        ))
    }

    fn root(&self, end: &DotsView) -> String {
        let options = &self.options;
        let size = match (options.width, options.height) {
            (width, height) if width == height => width.to_string(),
            (width, height) => format!("{width}:{height}"),
        };
        let rules = match (options.rules, options.scoring) {
            (Rules::Classic, _) => "russian",
            (Rules::Mania, Scoring::Area) => "mania",
            (Rules::Mania, Scoring::Captures) => "mania-captures",
        };
        let version = env!("CARGO_PKG_VERSION");
        let mut root =
            format!(";FF[4]GM[{DOTS_GAME_TYPE}]CA[UTF-8]AP[Grab:{version}]SZ[{size}]RU[{rules}]");
        for (side, name) in Side::BOTH
            .into_iter()
            .zip(&self.names)
            .filter(|(_, name)| !name.is_empty())
        {
            root += &format!(
                "P{}[{}]",
                colour(side),
                name.replace('\\', "\\\\").replace(']', "\\]")
            );
        }
        root.extend(result_of(end).map(|result| format!("RE[{result}]")));
        for (name, dots) in [("AB", &self.setup.first), ("AW", &self.setup.second)] {
            root.extend(dots.first().map(|_| name));
            root.extend(
                dots.iter()
                    .map(|&point| format!("[{}]", write_point(point))),
            );
        }
        if self.setup.turns.first() == Some(&Side::Second) {
            root += "PL[W]";
        }
        root
    }
}

/// A finished game's result as the `RE` property gives it: `B+17`, `W+R` or `0`.
pub fn result_of(end: &DotsView) -> Option<String> {
    let Some(winner) = end.outcome()?.winner() else {
        return Some("0".to_owned());
    };
    let [first, second] = end.scores();
    let reason = match end.finish()? {
        Finish::Resigned(_) => "R".to_owned(),
        Finish::Full | Finish::Grounded(_) => first.abs_diff(second).to_string(),
    };
    Some(format!("{}+{reason}", colour(winner.try_into().ok()?)))
}
