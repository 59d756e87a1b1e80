use std::collections::HashSet;

use super::*;

#[test]
fn a_round_is_each_team_in_the_drawn_order_and_then_the_pirates() {
    let mut game = new_game(3);
    let order = game.view().order();
    for _ in 0..4 {
        game.play(&Action::EndTurn).unwrap();
    }
    let turns = game.view().events().filter_map(|event| match event {
        Event::Turn { team, .. } => Some(Some(team)),
        Event::PiratesTurn { .. } => Some(None),
        _ => None,
    });
    assert_eq!(
        Vec::from_iter(turns),
        [&order.map(Some)[..], &[None, Some(order[0])]].concat()
    );
    assert_eq!(game.view().round(), 2);
    assert_eq!(
        HashSet::<_>::from_iter((0..300).map(|seed| new_game(seed).view().order())).len(),
        24
    );
}

#[test]
fn every_wind_is_as_likely_whatever_the_last_was() {
    let view = Scenario::new().wind(Direction::N).build().unwrap();
    for wind in Direction::ALL {
        assert_odds(0.125, 2000, |seed| {
            after_with(&view, Action::EndTurn, seed).wind() == wind
        });
    }
}

#[test]
fn a_turn_ends_after_64_accepted_actions() {
    let mut view = catamaran_at(LANDING)
        .resource(ISLAND, Good::Wood, 1)
        .owned_by(North)
        .build()
        .unwrap();
    let ship = Catamaran;
    let side = Side::N;
    let quantity = 1;
    for _ in 0..32 {
        assert_eq!(view.me(), North);
        refusal(&view, Action::Deliver { ship });
        view = after(
            &after(
                &view,
                Action::Load {
                    ship,
                    side,
                    quantity,
                },
            ),
            Action::Unload {
                ship,
                side,
                quantity,
            },
        );
    }
    assert_eq!((view.me(), view.actions_taken()), (Team::West, 0));
}

#[test]
fn a_view_recalls_this_round_and_the_last() {
    let view = rounds_later(&Scenario::new().build().unwrap(), 5);
    let rounds = view
        .events()
        .filter(|event| matches!(event, Event::Round { .. }));
    assert_eq!(
        Vec::from_iter(rounds),
        [Event::Round { round: 5 }, Event::Round { round: 6 }]
    );
    let next = after(&view, Action::EndTurn);
    let news = Vec::from_iter(next.events_since(view.event_count()));
    assert_eq!(
        news,
        [Event::Turn {
            team: Team::West,
            wind: next.wind()
        }]
    );
}
