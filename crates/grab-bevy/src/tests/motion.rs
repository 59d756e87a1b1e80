//! How Grab's moves are shown, by the clock.

use std::time::Duration;

use bevy::prelude::*;
use grab_core::{BasicPolicy, CountryId, GameView, Grab, Move, MoveResult, PlayerId};
use grab_match::Event;

use super::harness::{Client, small_grab};
use crate::board::{Animation, Mode};
use crate::feedback::Sound;
use crate::games::grab::seen::{self, Holder};
use crate::play::{MoveWanted, PlayRequest};
use crate::ui::RepaintDelay;

const ME: PlayerId = PlayerId(0);
const RIVAL: PlayerId = PlayerId(1);
/// The milliseconds from one frame to the next.
const FRAME: u64 = 20;

fn start(people: usize, robots: usize, countries: u32) -> Client {
    let mut plan = small_grab(people, robots);
    plan.options.countries = countries;
    let mut client = Client::start(plan);
    client.settings().reduced_motion = false;
    client.heard();
    client
}

fn view(client: &Client) -> GameView {
    client.live::<Grab>().view().clone()
}

fn shown(client: &Client) -> Vec<Holder> {
    seen::countries(client.app.world(), client.live::<Grab>().board)
}

fn shows_the_truth(client: &Client) -> bool {
    shown(client) == seen::truth(&view(client))
}

fn is_idle(client: &Client) -> bool {
    **client.app.world().resource::<RepaintDelay>() > Duration::from_secs(1)
}

/// Runs frames until the window would draw no more, and returns the milliseconds that took.
fn run_out(client: &mut Client) -> u64 {
    let mut passed = 0;
    while !is_idle(client) {
        assert!(passed < 10_000, "the window never rests");
        client.after(FRAME);
        passed += FRAME;
    }
    passed
}

/// Lets all that is being shown end, in a few frames.
fn skip(client: &mut Client) {
    for _ in 0..3 {
        client.after(10_000);
    }
}

fn play(client: &mut Client, chosen: Move) {
    client.send(MoveWanted::<Grab>(chosen));
}

fn winning_attack(view: &GameView) -> Option<Move> {
    let mut attacks = view
        .my_targets()
        .filter_map(|target| view.click(target).ok());
    attacks.find(|attack| view.wins(attack))
}

/// Two people play on a tiny map, the first one well and the second not at all, until one move would take all the rest.
fn before_the_last_blow() -> (Client, Move) {
    let mut client = start(2, 0, 10);
    for _ in 0..200 {
        let view = view(&client);
        let attack = winning_attack(&view);
        if let Some(attack) = attack
            && view.countries_of(RIVAL).count() == 1
        {
            skip(&mut client);
            client.heard();
            return (client, attack);
        }
        play(
            &mut client,
            attack.unwrap_or_else(|| BasicPolicy::default().plan(&view)),
        );
        play(&mut client, Move::Pass);
    }
    panic!("the first player does not win");
}

/// Passes until a rival has taken one of the player's countries, and returns that. Its move has yet to be shown.
fn lose_a_country(client: &mut Client) -> CountryId {
    for _ in 0..500 {
        skip(client);
        client.heard();
        play(client, Move::Pass);
        for played in view(client).last_round() {
            if let MoveResult::Conquered { defender: ME, .. } = played.result {
                return played.chosen.target().unwrap();
            }
        }
    }
    panic!("no rival takes anything");
}

#[test]
fn a_conquest_is_seen_and_heard_when_the_armies_arrive_at_any_speed() {
    for (speed, march) in [(1.0, 220), (0.25, 880), (2.0, 110)] {
        let mut client = start(1, 1, 30);
        client.settings().animation_speed = speed;
        client.robots.hold(true);
        let before = shown(&client);
        let attack = winning_attack(&view(&client)).unwrap();
        let target = attack.target().unwrap().index();
        play(&mut client, attack);
        let after = seen::truth(&view(&client));
        assert_eq!(after[target].unwrap().0, ME);
        assert_eq!(client.heard(), [Sound::March]);
        for source in attack.sources() {
            assert_eq!(shown(&client)[source.index()], after[source.index()]);
        }

        client.after(march - 2);
        assert_eq!(shown(&client)[target], before[target]);
        assert_eq!(client.heard(), []);
        client.after(4);
        assert_eq!(shown(&client), after);
        assert_eq!(client.heard(), [Sound::Conquest]);
    }
}

#[test]
fn rivals_moves_follow_one_another_and_then_the_window_rests() {
    for rivals in [3, 15] {
        let mut client = start(1, rivals, 140);
        let attack = winning_attack(&view(&client)).unwrap();
        play(&mut client, attack);
        assert_eq!(client.events(), 1 + rivals);
        let view = view(&client);
        let truth = seen::truth(&view);
        // The targets that look different now, and that no other move of the round has touched.
        let moves = Vec::from_iter(view.last_round().map(|played| played.chosen));
        let uses = |country: CountryId| {
            let touches = |chosen: &&Move| {
                chosen.target() == Some(country) || chosen.sources().contains(&country)
            };
            moves.iter().filter(touches).count()
        };
        let at_first = shown(&client);
        let targets = moves.iter().filter_map(Move::target);
        let targets = Vec::from_iter(
            targets.filter(|&it| uses(it) == 1 && at_first[it.index()] != truth[it.index()]),
        );
        assert!(targets.len() > 1 + rivals / 3, "{targets:?}");

        let mut frames_before_change = vec![0; targets.len()];
        let mut passed = 0;
        while !is_idle(&client) {
            assert!(passed < 1_300, "{rivals} rivals take too long");
            client.after(FRAME);
            passed += FRAME;
            let shown = shown(&client);
            for (frames, target) in frames_before_change.iter_mut().zip(&targets) {
                if shown[target.index()] != truth[target.index()] {
                    *frames += 1;
                }
            }
        }
        assert!(
            frames_before_change.is_sorted_by(|a, b| a < b),
            "{frames_before_change:?}"
        );
        assert!(shows_the_truth(&client));
    }
}

#[test]
fn a_click_is_judged_on_the_true_position_and_settles_what_was_waiting() {
    let mut client = start(1, 3, 30);
    let lost = lose_a_country(&mut client);
    assert_eq!(shown(&client)[lost.index()].unwrap().0, ME);
    let events = client.events();
    let counter_attack = view(&client).click(lost).unwrap();
    assert!(matches!(counter_attack, Move::Attack { .. }));
    let before_click = seen::truth(&view(&client));

    client.robots.hold(true);
    client.click_at(client.find(&format!("country {lost}")));
    let record = client.live::<Grab>().record().unwrap();
    assert_eq!(record.events[events], Event::Move(counter_attack));
    let mut expected = seen::truth(&view(&client));
    expected[lost.index()] = before_click[lost.index()];
    assert_eq!(shown(&client), expected);
    assert!(client.heard().contains(&Sound::LandLost));
}

#[test]
fn a_loss_has_its_moment_even_if_the_next_round_overtakes_it() {
    for is_overtaken in [false, true] {
        let mut client = start(1, 3, 30);
        let lost = lose_a_country(&mut client);
        assert_eq!(client.heard(), [Sound::Tap]);
        assert_eq!(seen::shocks(client.app.world_mut()), []);
        if is_overtaken {
            play(&mut client, Move::Pass);
        } else {
            client.after(600);
        }
        assert!(client.heard().contains(&Sound::LandLost));
        assert!(seen::shocks(client.app.world_mut()).contains(&lost));
        run_out(&mut client);
        assert_eq!(seen::shocks(client.app.world_mut()), []);
    }
}

#[test]
fn with_reduced_motion_all_is_shown_at_once_and_still_heard() {
    let mut client = start(1, 3, 30);
    client.settings().reduced_motion = true;
    lose_a_country(&mut client);
    assert!(shows_the_truth(&client));
    assert!(client.heard().contains(&Sound::LandLost));
    assert_eq!(client.count::<Animation>(), 0);
    client.settle();
    assert!(is_idle(&client));
}

#[test]
fn a_hurried_game_is_neither_animated_nor_heard() {
    let mut client = start(1, 3, 30);
    client.settings().pace = 0.05;
    client.send(PlayRequest::ToggleAutoplay);
    for _ in 0..20 {
        client.after(50);
        assert!(shows_the_truth(&client));
    }
    assert!(client.events() > 40);
    assert_eq!(client.heard(), []);
}

#[test]
fn the_last_blow_brings_a_banner_and_a_wave_and_only_then_the_result() {
    let (mut client, attack) = before_the_last_blow();
    play(&mut client, attack);
    assert_eq!(seen::banners(client.app.world_mut()), []);
    client.after(230);
    assert!(client.heard().contains(&Sound::Knockout));
    assert_eq!(seen::banners(client.app.world_mut()), [RIVAL]);
    assert_eq!(seen::finales(client.app.world_mut()), [Some(ME)]);
    client.after(1_000);
    client.settle();
    assert!(!client.shows("Watch"));
    client.after(120);
    client.settle();
    assert!(client.shows("Watch"));

    run_out(&mut client);
    assert_eq!(seen::banners(client.app.world_mut()), []);
    assert_eq!(seen::finales(client.app.world_mut()), []);
}

#[test]
fn a_resignation_has_a_finale_too_which_is_dark_if_the_player_has_lost() {
    for (people, loser, colour) in [(2, RIVAL, Some(ME)), (1, ME, None)] {
        let mut client = start(people, 2 - people, 30);
        client.send(PlayRequest::Resign(loser));
        client.settle();
        assert_eq!(seen::finales(client.app.world_mut()), [colour]);
        assert_eq!(seen::banners(client.app.world_mut()), []);
        assert!(!client.shows("Watch"));
        client.after(1_120);
        client.settle();
        assert!(client.shows("Watch"));
    }
}

#[test]
fn a_replay_shows_a_move_as_the_game_did_and_a_jump_at_once() {
    let mut client = start(1, 1, 30);
    let attack = winning_attack(&view(&client)).unwrap();
    let target = attack.target().unwrap().index();
    play(&mut client, attack);
    client.send(PlayRequest::Resign(ME));
    skip(&mut client);
    client.settle();
    client.click("Watch");
    let world = client.app.world_mut();
    let mut boards = world.query::<(Entity, &Mode)>();
    let mut boards = boards.iter(world);
    let (board, _) = boards.find(|(_, mode)| **mode == Mode::Replay).unwrap();
    let shown = |client: &Client| seen::countries(client.app.world(), board);
    let at_first = shown(&client);

    client.key(KeyCode::ArrowRight);
    assert_eq!(shown(&client)[target], at_first[target]);
    client.after(230);
    assert_eq!(shown(&client)[target].unwrap().0, ME);
    client.key(KeyCode::ArrowLeft);
    assert_eq!(shown(&client), at_first);

    client.key(KeyCode::ArrowRight);
    client.key(KeyCode::Home);
    client.heard();
    client.after(230);
    assert_eq!(shown(&client), at_first);
    assert_eq!(client.heard(), []);
}
