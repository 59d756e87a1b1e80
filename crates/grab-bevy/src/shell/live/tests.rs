//! The flow of a live game, driven through egui with no window, renderer or robots.

use bevy_egui::egui::{Event, Key, Modifiers, Pos2, RawInput, Rect, vec2};
use grab_core::{Grab, GrabOptions};
use grab_host::files::RecordFile;
use grab_host::{Catalog, Folders, Home, Runner};
use grab_match::Seat;

use super::*;
use crate::games::grab::GrabBoard;
use crate::shell::draft::Draft;
use crate::shell::robots::Robots;
use crate::shell::services::Kit;
use crate::shell::start::services;
use crate::store::Plan;
use crate::task::Waker;
use crate::ui::theme;

fn kit(home: &std::path::Path) -> Kit {
    let runner = Runner::with_program(home.join("no-such-program"));
    let robots = Robots::new(Catalog::scan(&Folders::default(), &runner), runner);
    Kit {
        robots,
        waker: Waker::default(),
        settings: Settings::default(),
        aspect: 1.5,
    }
}

/// Two people at one screen.
struct Desk {
    ctx: Context,
    live: Live<GrabBoard>,
    services: Services,
    home: tempfile::TempDir,
}

impl Desk {
    fn new() -> Self {
        let (ctx, home) = (Context::default(), tempfile::tempdir().unwrap());
        theme::install(&ctx);
        let plan = Plan {
            options: GrabOptions::default(),
            seats: vec![Seat::human(""); 2],
            seed: 7.into(),
        };
        let live = opening::planned(plan, &kit(home.path())).unwrap();
        let mut services = services(Home::at(home.path()), kit(home.path()));
        services.keys = true;
        Self {
            ctx,
            live,
            services,
            home,
        }
    }

    fn frame(&mut self, seconds_later: f64, key: Option<Key>) {
        let press = |key| Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1000.0, 600.0)));
        self.services.now += seconds_later;
        let input = RawInput {
            screen_rect,
            events: key.map(press).into_iter().collect(),
            ..RawInput::default()
        };
        let mut output = self.ctx.run_ui(input, |ui| {
            self.live.update(ui.ctx(), &mut self.services, true);
            self.live.show(ui, &mut self.services);
        });
        output.textures_delta.clear();
    }

    fn events(&self) -> usize {
        self.live.game.feed.record().unwrap().events.len()
    }
}

#[test]
fn the_screen_takes_the_side_of_whoever_is_on_turn_and_the_last_move_is_saved_on_closing() {
    let mut desk = Desk::new();
    assert!(desk.live.question(true).is_none());
    desk.frame(0.0, Some(Key::W));
    desk.frame(0.0, Some(Key::Enter));
    assert_eq!((desk.events(), desk.live.game.me), (1, Some(PlayerId(1))));
    assert!(desk.live.question(true).is_some() && desk.live.question(false).is_none());

    let Desk {
        mut live,
        mut services,
        home,
        ..
    } = desk;
    live.close(&mut services);
    drop(services);
    let saved = RecordFile::open(&home.path().join("saves/autosave.ron"))
        .unwrap()
        .resume::<Grab>()
        .unwrap();
    assert_eq!(saved.view().frame(), live.game.feed.view().frame());
}

#[test]
fn autoplay_keeps_to_its_pace_and_waits_while_a_dialog_is_open() {
    let mut desk = Desk::new();
    desk.frame(10.0, Some(Key::A));
    // A busy machine may need more than one frame for a round.
    let mut settle = |seconds_later, covered| {
        desk.services.covered = covered;
        [seconds_later, 0.0, 0.0, 0.0, 0.0]
            .into_iter()
            .for_each(|later| desk.frame(later, None));
        desk.events()
    };
    assert_eq!(
        [
            settle(0.0, false),
            settle(0.4, false),
            settle(0.1, false),
            settle(5.0, true)
        ],
        [2, 2, 4, 4]
    );
}

#[test]
fn a_resignation_ends_the_game_and_puts_it_in_the_history_once() {
    let mut desk = Desk::new();
    desk.live
        .perform(Deed::Resign(PlayerId(0)), &mut desk.services);
    (0..3).for_each(|_| desk.frame(1.0, None));
    desk.live.put_aside(&mut desk.services);
    let verdicts = Vec::from_iter(
        desk.services
            .history
            .entries()
            .iter()
            .map(|entry| entry.verdict.clone()),
    );
    assert_eq!(verdicts, [Verdict::Winner("Player 2".to_owned())]);
}

#[test]
fn remembered_options_keep_what_is_usable_and_random_ones_are_always_playable() {
    let home = tempfile::tempdir().unwrap();
    let mut kit = kit(home.path());
    let mut choices = Draft::<GrabBoard>::usual(&kit).choices();
    for (name, value) in [
        ("countries", "60"),
        ("Mountains", "12 %"),
        ("growth", "900"),
        ("gone", "1"),
    ] {
        choices
            .options
            .retain(|old, _| !old.eq_ignore_ascii_case(name));
        choices.options.insert(name.to_owned(), value.to_owned());
    }
    kit.settings.games.insert("grab".to_owned(), choices);
    let mut draft = Draft::<GrabBoard>::remembered(&kit);
    assert_eq!(
        (
            draft.options.countries,
            draft.options.mountains,
            draft.options.growth
        ),
        (60, 12, 0.1)
    );

    draft.random = true;
    let seat_counts = std::collections::BTreeSet::from_iter((0..60).map(|seed| {
        draft.seed = seed.into();
        let plan = draft.plan(&kit);
        assert_eq!(
            grab_game::Options::validate(&plan.options, plan.seats.len()),
            Ok(())
        );
        assert_eq!(plan.seats[0].control, Control::Human);
        plan.seats.len()
    }));
    assert_eq!(Vec::from_iter(seat_counts), [2, 3, 4, 5, 6]);
}
