//! What a player must not miss. It is read from the position, so it is gone as soon as the player has acted.

use archipelago_core::{ArchipelagoView, Event, Team};
use grab_game::View;

use super::goal::points;

const LAST_ROUND: &str = "This is the last round!";

/// Whether news is welcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// It is.
    Good,
    /// It is not.
    Bad,
    /// It is about somebody else.
    Neutral,
}

/// A sentence on something that has just happened.
#[derive(Clone, Debug, PartialEq)]
pub struct News {
    /// The sentence.
    pub text: String,
    /// Whether it is welcome.
    pub tone: Tone,
}

impl News {
    /// The weightiest event since a team last acted, that action included, and in the last round that it is the last.
    /// `name` gives a team's player.
    pub fn latest(
        view: &ArchipelagoView,
        team: Team,
        name: impl Fn(Team) -> String,
    ) -> Option<Self> {
        let events: Vec<_> = view.events().collect();
        let fresh = &events[last_action(&events, team)..];
        let told = (0..fresh.len()).filter_map(|index| tell(&fresh[index..], team, &name));
        let news = told.max_by_key(|&(weight, _)| weight).map(|(_, news)| news);
        if view.round() != view.options().last_round() {
            return news;
        }
        Some(match news {
            Some(news) => Self {
                text: format!("{LAST_ROUND} {}", news.text),
                ..news
            },
            None => Self {
                text: LAST_ROUND.to_owned(),
                tone: Tone::Neutral,
            },
        })
    }
}

/// The index of the event with which a team's last action began. Ending the turn is an action too.
fn last_action(events: &[Event], team: Team) -> usize {
    let mut start = 0;
    let mut is_own_turn = false;
    for (index, event) in events.iter().enumerate() {
        let is_turn_change = matches!(event, Event::Turn { .. } | Event::PiratesTurn { .. });
        if is_own_turn && (is_turn_change || is_action(event)) {
            start = index;
        }
        if is_turn_change {
            is_own_turn = matches!(*event, Event::Turn { team: next, .. } if next == team);
        }
    }
    start
}

fn is_action(event: &Event) -> bool {
    matches!(
        event,
        Event::Sailed { .. }
            | Event::Claimed { .. }
            | Event::Loaded { .. }
            | Event::Unloaded { .. }
            | Event::Built { .. }
            | Event::Delivered { .. }
            | Event::Bartered { .. }
            | Event::Gave { .. }
    )
}

/// The first of some events as news for a team, with its weight. The points that it brought follow it.
fn tell(events: &[Event], own: Team, name: impl Fn(Team) -> String) -> Option<(u8, News)> {
    let (event, later) = events.split_first()?;
    let scored = later.iter().map_while(|event| match *event {
        Event::Scored { points, .. } => Some(i32::from(points).abs()),
        _ => None,
    });
    let points = points(scored.sum());
    let (weight, tone, text) = match *event {
        Event::Eliminated { team } if team == own => (
            9,
            Tone::Bad,
            "You had the lowest score, and are out.".to_owned(),
        ),
        Event::Eliminated { team } => {
            let text = format!("{} had the lowest score, and is out.", name(team));
            (7, Tone::Neutral, text)
        }
        Event::Battle {
            team,
            ship,
            won,
            stolen,
            ..
        } if team == own => match (won, stolen) {
            (true, _) => (5, Tone::Good, format!("Your {ship} beat off a pirate!")),
            (false, None) => (8, Tone::Bad, format!("A pirate beat your {ship}.")),
            (false, Some(cargo)) => {
                let text = format!("A pirate beat your {ship} and took {cargo}.");
                (8, Tone::Bad, text)
            }
        },
        Event::Broken { team, port, .. } if team == own => {
            let text = format!("A whirlpool broke your route to {port}, which cost {points}.");
            (6, Tone::Bad, text)
        }
        Event::Delivered { team, port, cargo } if team == own => {
            let text = format!("You delivered {cargo} to {port} for {points}!");
            (5, Tone::Good, text)
        }
        Event::Completed { team, port, .. } if team == own => {
            let text = format!("Your route to {port} has lasted, so its points are safe.");
            (4, Tone::Good, text)
        }
        Event::Delivered { team, port, cargo } => {
            let text = format!("{} delivered {cargo} to {port}.", name(team));
            (3, Tone::Neutral, text)
        }
        Event::Taxed { team, cargo, .. } if team == own => {
            (4, Tone::Bad, format!("The tax ship took {cargo} from you."))
        }
        Event::MarketOpened => (
            4,
            Tone::Neutral,
            "The market at Central has opened: barter there for goods that you do not make."
                .to_owned(),
        ),
        Event::Discovered {
            team, good: None, ..
        } if team == own => (1, Tone::Neutral, "That island is a desert.".to_owned()),
        _ => return None,
    };
    Some((weight, News { text, tone }))
}

#[cfg(test)]
mod tests {
    use archipelago_core::{Action, Good, Port, Scenario, ShipKind, Tile};
    use grab_game::Rng;

    use super::*;

    #[test]
    fn the_last_round_is_news() {
        let news_in = |round| {
            let view = Scenario::new().round(round).build().unwrap();
            News::latest(&view, Team::North, |team| team.to_string()).map(|news| news.text)
        };
        assert_eq!(news_in(63), None);
        assert_eq!(news_in(64).unwrap(), "This is the last round!");
    }

    #[test]
    fn news_lasts_until_the_player_acts() {
        let ship = ShipKind::Catamaran;
        let mut view = Scenario::new()
            .turn(Team::South)
            .resource(Tile::new(2, 10), Good::Wood, 0)
            .owned_by(Team::North)
            .contract(Port::Narwhal, Good::Wood, 3)
            .ship(Team::North, ship, Tile::new(8, 9))
            .carrying(Good::Wood, 3)
            .build()
            .unwrap();
        let mut play = |action: Action| {
            view.play(&action, &mut Rng::new(1)).unwrap();
            [Team::North, Team::West].map(|team| {
                let news = News::latest(&view, team, |team| team.to_string());
                news.map(|news| news.text).unwrap_or_default()
            })
        };
        let of_a_rival = "North delivered 3 wood to Narwhal.";
        assert_eq!(play(Action::EndTurn), ["", ""]);
        assert_eq!(
            play(Action::Deliver { ship }),
            ["You delivered 3 wood to Narwhal for 10 points!", of_a_rival]
        );
        assert_eq!(play(Action::EndTurn), ["", of_a_rival]);
        assert_eq!(play(Action::EndTurn), ["", ""]);
    }
}
