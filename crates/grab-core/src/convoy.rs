//! Where Basic Robot's convoy marches to.

use crate::{CountryId, GameView};

/// Memory that the search reuses, so that it need not allocate.
#[derive(Default)]
pub(crate) struct PathSearch {
    seen: Vec<bool>,
    paths: Vec<Path>,
}

/// The first path by which the search from the convoy reached a country.
#[derive(Clone, Copy)]
struct Path {
    end: CountryId,
    first_step: CountryId,
    /// The sum of the rounded-down armies on it.
    weight: f64,
}

impl PathSearch {
    /// The first step of the heaviest among the shortest paths from the convoy to the border. Only inland countries
    /// are searched from, so the search never leaves the convoy owner's land.
    pub(crate) fn next_stop(&mut self, view: &GameView, convoy: CountryId) -> Option<CountryId> {
        let PathSearch { seen, paths } = self;
        seen.clear();
        seen.resize(view.map().country_count(), false);
        seen[convoy] = true;
        paths.clear();
        paths.push(Path {
            end: convoy,
            first_step: convoy,
            weight: 0.0,
        });
        let mut level = 0..1;
        while !level.is_empty() {
            for index in level.clone() {
                let Path {
                    end,
                    first_step,
                    weight,
                } = paths[index];
                let unseen = view.map().neighbours[end].select(|other| !seen[other]);
                for &next in unseen.iter() {
                    seen[next] = true;
                    let first_step = if index == 0 { next } else { first_step };
                    let whole_armies = view.armies(next) as i64;
                    paths.push(Path {
                        end: next,
                        first_step,
                        weight: weight + whole_armies as f64,
                    });
                }
            }
            level = level.end..paths.len();
            let arrived = paths[level.clone()]
                .iter()
                .filter(|path| !view.is_inland(path.end));
            let heaviest = arrived.reduce(|best, path| {
                if path.weight > best.weight {
                    path
                } else {
                    best
                }
            });
            if let Some(path) = heaviest {
                return Some(path.first_step);
            }
        }
        None
    }
}
