//! What the player is to know now: the next goal, how to go about it, and the latest news.

use bevy::prelude::*;
use grab_game::View;
use grab_game::text::plain;
use grab_play::games::archipelago::goal::Goal;
use grab_play::games::archipelago::guide::GuideStep;
use grab_play::games::archipelago::news::{News, Tone};
use grab_play::games::archipelago::rules::{Archipelago, Team, Tile};
use grab_play::words::counted;

use super::helm::Helm;
use super::shown::{Shown, ShownItem};
use super::threat::Elimination;
use crate::play::Live;

/// The most letters of a name in the news.
const NAME_LENGTH: usize = 20;

/// All of that for the live board. It is made anew from each position, so nothing in it outlives its turn.
#[derive(Component, Default, PartialEq)]
pub(super) struct Briefing {
    /// The goal in a few words.
    pub title: String,
    /// What to click or press, while it is the player's turn.
    pub instruction: String,
    /// Why, or in the guided game the rule behind it.
    pub reason: String,
    /// Where the goal is.
    pub place: Option<Tile>,
    pub news: Option<News>,
    pub step: Option<GuideStep>,
}

pub(super) fn update(
    mut boards: Query<(Shown, Ref<Helm>, &mut Briefing)>,
    live: If<Res<Live<Archipelago>>>,
) {
    let Ok((shown, helm, mut briefing)) = boards.get_mut(live.board) else {
        return;
    };
    if !shown.scene.has_moved_on() && !shown.sailing.is_changed() && !helm.is_changed() {
        return;
    }
    let is_guided = live.is_guided();
    briefing.set_if_neq(match shown.scene.seating.me.and_then(Team::in_seat) {
        Some(team) => Briefing::of(&shown, team, &helm, is_guided),
        None => Briefing::for_onlooker(&shown),
    });
}

impl Briefing {
    /// It goes by the position on the chart, so that it gives nothing away before a ship has arrived.
    fn of(shown: &ShownItem, team: Team, helm: &Helm, is_guided: bool) -> Self {
        let view = shown.view();
        let name = |team: Team| plain(shown.scene.name(team.seat()), NAME_LENGTH);
        let news = News::latest(view, team, name);
        if view.outcome().is_some() {
            return Self::game_over();
        }
        if view.is_out(team) {
            return Self::without_goal("You are out", "The others play on to the end.", news);
        }
        let goal = Goal::of(view, team);
        let step = if is_guided {
            GuideStep::of(view, team, &goal)
        } else {
            None
        };
        let is_at_the_helm = shown.scene.seating.acting.is_some() && !shown.is_sailing();
        let warning = Elimination::of(view)
            .and_then(|threat| threat.warning(view, team))
            .or_else(|| goal.warning(view));
        Self {
            title: goal.title(view),
            instruction: if is_at_the_helm {
                goal.instruction(view, helm)
            } else {
                String::new()
            },
            reason: step.map_or_else(|| goal.reason(view), |step| step.text().to_owned()),
            place: goal.place(),
            news: news.or(warning.map(|text| News {
                text,
                tone: Tone::Bad,
            })),
            step,
        }
    }

    /// Who leads, for somebody who only watches.
    fn for_onlooker(shown: &ShownItem) -> Self {
        let view = shown.view();
        if view.outcome().is_some() {
            return Self::game_over();
        }
        let leader = view.leader();
        let most = view.points(leader);
        let points = counted(most, "point", "points");
        let leaders = view.teams().filter(|&team| view.points(team) == most);
        let title = if leaders.count() > 1 {
            format!("The lead is shared, at {points}")
        } else {
            let name = plain(shown.scene.name(leader.seat()), NAME_LENGTH);
            format!("{name} leads with {points}")
        };
        let reason = "Click a team's score to see its goods, ships and routes.";
        Self::without_goal(&title, reason, None)
    }

    fn game_over() -> Self {
        let reason = "Result shows what each team's points were for.";
        Self::without_goal("The game is over", reason, None)
    }

    fn without_goal(title: &str, reason: &str, news: Option<News>) -> Self {
        Self {
            title: title.to_owned(),
            reason: reason.to_owned(),
            news,
            ..default()
        }
    }
}
