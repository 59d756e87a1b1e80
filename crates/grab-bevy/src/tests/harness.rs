//! Builds the app, and works it with the messages that a window would send.

use std::sync::Arc;
use std::task::Waker;
use std::time::Duration;

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput, NativeKey};
use bevy::input::mouse::MouseButtonInput;
use bevy::input::touch::TouchPhase;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::render::sync_world::SyncWorldPlugin;
use bevy::window::{WindowEvent, WindowResized};
use bevy::winit::WinitPlugin;
use bevy_egui::egui::{self, Shape, pos2};
use bevy_egui::{EguiFullOutput, EguiPostUpdateSet};
use grab_core::{Grab, GrabOptions};
use grab_match::Seat;
use grab_play::opening::{AnyOpened, Opener};
use grab_play::plan::Plan;
use grab_play::settings::Settings;
use grab_play::{GameKind, with_game};

use super::platform::{ManualClock, MemoryStorage, RandomRobots};
use crate::board::ClientGame;
use crate::dev_tools::Probe;
use crate::feedback::Sound;
use crate::frame::{GameClock, WindowWaker};
use crate::play::{AvailableRobots, FreshSeeds, Live, Loading};
use crate::screens::switching;
use crate::states::Screen;
use crate::storage::{PastGames, Store, UserSettings};
use crate::ui::layout::BoardArea;
use crate::ui::touch::TouchInUse;

/// egui needs this many frames to lay a new dialog out and to notice one that has closed.
const SETTLING_FRAMES: usize = 4;

/// A game of Grab on 30 countries, with so many people and then so many robots.
pub(super) fn small_grab(people: usize, robots: usize) -> Plan<Grab> {
    let mut options = GrabOptions::default();
    options.countries = 30;
    Plan {
        options,
        seats: [
            vec![Seat::human(""); people],
            vec![Seat::robot("Random"); robots],
        ]
        .concat(),
        seed: 7.into(),
    }
}

/// A game with its default options, in which a person begins against robots.
pub(super) fn usual<G: ClientGame>() -> Plan<G> {
    let robots = RandomRobots::default();
    grab_play::draft::Draft::<G>::usual(&robots, 7.into()).plan(&robots, 1.5)
}

fn opener<G: ClientGame>(robots: &RandomRobots, clock: &Arc<ManualClock>) -> Opener<G> {
    Opener {
        robots: Arc::new(robots.clone()),
        clock: clock.clone(),
        waker: Waker::noop().clone(),
        player_name: String::new(),
    }
}

/// The sounds since the test last asked.
#[derive(Resource, Default)]
struct Heard(Vec<Sound>);

fn listen(mut sounds: MessageReader<Sound>, mut heard: ResMut<Heard>) {
    heard.0.extend(sounds.read());
}

/// The texts of the last frame that egui ended with an ellipsis. It shows the rest only to a mouse.
#[derive(Resource, Default)]
struct Shortened(Vec<String>);

fn note_shortened(output: Single<&EguiFullOutput>, mut shortened: ResMut<Shortened>) {
    shortened.0.clear();
    for clipped in output.0.iter().flat_map(|output| &output.shapes) {
        if let Shape::Text(text) = &clipped.shape
            && text.galley.elided
        {
            shortened.0.push(text.galley.text().to_owned());
        }
    }
}

/// A running client, and its platform.
pub(super) struct Client {
    pub app: App,
    pub robots: RandomRobots,
    pub storage: MemoryStorage,
    clock: Arc<ManualClock>,
    window: Entity,
}

impl Client {
    /// Starts with a plan's game on screen, and no animations.
    pub(super) fn start<G: ClientGame>(plan: Plan<G>) -> Self {
        let no_renderer = RenderPlugin {
            render_creation: WgpuSettings {
                backends: None,
                ..default()
            }
            .into(),
            ..default()
        };
        let mut app = App::new();
        app.add_plugins(
            DefaultPlugins
                .set(no_renderer)
                .disable::<WinitPlugin>()
                .disable::<LogPlugin>(),
        );
        // Without a renderer Bevy leaves this out, but still needs it to despawn a camera.
        app.add_plugins(SyncWorldPlugin);
        app.add_plugins(crate::client::plugin);

        let clock = Arc::new(ManualClock::default());
        let robots = RandomRobots::default();
        let storage = MemoryStorage::default();
        let mut settings = Settings::default();
        settings.reduced_motion = true;
        app.insert_resource(GameClock(clock.clone()))
            .insert_resource(WindowWaker(Waker::noop().clone()))
            .insert_resource(FreshSeeds(|_| 11.into()))
            .insert_resource(Store(Box::new(storage.clone())))
            .insert_resource(UserSettings(settings))
            .init_resource::<PastGames>()
            .init_resource::<Probe>()
            .init_resource::<Heard>()
            .init_resource::<Shortened>()
            .add_systems(
                PostUpdate,
                note_shortened.before(EguiPostUpdateSet::ProcessOutput),
            )
            .add_systems(Last, listen);
        for game in GameKind::ALL {
            with_game!(game, A => app.insert_resource(AvailableRobots::<A>(Arc::new(robots.clone()))));
        }
        let opener = opener::<G>(&robots, &clock);
        let world = app.world_mut();
        switching::show(world, AnyOpened::new(opener.plan(plan).unwrap()));
        let window = world
            .query_filtered::<Entity, With<Window>>()
            .single(world)
            .unwrap();
        app.finish();
        app.cleanup();
        let mut client = Self {
            app,
            robots,
            storage,
            clock,
            window,
        };
        client.settle();
        client
    }

    /// Runs frames until a game that is being opened is on screen and the interface is at rest. No time passes.
    pub(super) fn settle(&mut self) {
        let mut frames_left = SETTLING_FRAMES;
        while frames_left > 0 {
            let was_loading = self.is_loading();
            self.app.update();
            frames_left -= 1;
            // A task may end in any frame, and what it brings needs all the frames after that.
            if was_loading || self.is_loading() {
                frames_left = SETTLING_FRAMES;
                std::thread::yield_now();
            }
        }
    }

    fn is_loading(&self) -> bool {
        self.app.world().contains_resource::<Loading>()
    }

    /// Runs frames until a task has done its work.
    pub(super) fn run_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        while !is_done(self) {
            std::thread::yield_now();
            self.app.update();
        }
        self.frames(SETTLING_FRAMES);
    }

    pub(super) fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.app.update();
        }
    }

    /// Moves the clock on, and runs one frame.
    pub(super) fn after(&mut self, milliseconds: u64) {
        self.clock.advance(Duration::from_millis(milliseconds));
        self.app.update();
    }

    /// Makes the window as small as it can be with the large layout.
    pub(super) fn shrink_window(&mut self) {
        self.resize([800.0, 600.0]);
    }

    /// Makes it a touch screen of this size.
    pub(super) fn on_touch_screen(mut self, size: [f32; 2]) -> Self {
        self.app.insert_resource(TouchInUse(true));
        self.resize(size);
        self
    }

    pub(super) fn resize(&mut self, [width, height]: [f32; 2]) {
        let mut window = self.app.world_mut().get_mut::<Window>(self.window).unwrap();
        window.resolution.set(width, height);
        self.send(WindowResized {
            window: self.window,
            width,
            height,
        });
        self.settle();
    }

    /// The sounds since this was last asked.
    pub(super) fn heard(&mut self) -> Vec<Sound> {
        std::mem::take(&mut self.app.world_mut().resource_mut::<Heard>().0)
    }

    /// The texts that do not fit, and so end in an ellipsis.
    pub(super) fn shortened(&self) -> &[String] {
        &self.app.world().resource::<Shortened>().0
    }

    pub(super) fn board_area(&self) -> egui::Rect {
        **self.app.world().resource::<BoardArea>()
    }

    /// The first label that contains some text, and where it is.
    pub(super) fn label(&self, text: &str) -> (String, egui::Rect) {
        let mut items = self.probe().items.iter();
        let item = items.find(|item| item.name.contains(text)).expect(text);
        let [left, top, right, bottom] = item.rect;
        let rect = egui::Rect::from_min_max(pos2(left, top), pos2(right, bottom));
        (item.name.clone(), rect)
    }

    /// What the button or field with this name holds besides.
    pub(super) fn value(&self, name: &str) -> &str {
        let mut items = self.probe().items.iter();
        &items.find(|item| item.name == name).expect(name).value
    }

    /// Whether the label that contains some text lies over any of the board.
    pub(super) fn covers_board(&self, text: &str) -> bool {
        let (_, rect) = self.label(text);
        rect.intersects(self.board_area().shrink(1.0))
    }

    pub(super) fn settings(&mut self) -> Mut<'_, UserSettings> {
        self.app.world_mut().resource_mut()
    }

    pub(super) fn live<G: ClientGame>(&self) -> &Live<G> {
        self.app.world().resource()
    }

    /// Opens games as the client does.
    pub(super) fn opener<G: ClientGame>(&self) -> Opener<G> {
        opener(&self.robots, &self.clock)
    }

    pub(super) fn screen(&self) -> Screen {
        **self.app.world().resource::<State<Screen>>()
    }

    /// How many entities have a component.
    pub(super) fn count<C: Component>(&mut self) -> usize {
        let world = self.app.world_mut();
        world.query::<&C>().iter(world).count()
    }

    /// A fact of the last frame, or "".
    pub(super) fn fact(&self, name: &str) -> &str {
        self.probe().facts.get(name).map_or("", String::as_str)
    }

    /// How many events led to the position on screen.
    pub(super) fn events(&self) -> usize {
        self.fact("events").parse().unwrap()
    }

    /// Whether any label contains this text.
    pub(super) fn shows(&self, text: &str) -> bool {
        self.probe()
            .items
            .iter()
            .any(|item| item.name.contains(text))
    }

    /// The middle of the lowest widget or place with this name, which is the dialog's if there is one.
    pub(super) fn find(&self, name: &str) -> Vec2 {
        let items = &self.probe().items;
        let Some(item) = items
            .iter()
            .rfind(|item| item.clickable && item.name == name)
        else {
            panic!(
                "no `{name}` among {:?}",
                Vec::from_iter(items.iter().map(|item| &item.name))
            );
        };
        let [left, top, right, bottom] = item.rect;
        Vec2::new(left + right, top + bottom) / 2.0
    }

    /// Moves the pointer, and runs one frame.
    pub(super) fn point_at(&mut self, position: Vec2) {
        self.send(WindowEvent::CursorMoved(CursorMoved {
            window: self.window,
            position,
            delta: None,
        }));
    }

    /// Presses or releases the left button, and runs one frame.
    pub(super) fn button(&mut self, state: ButtonState) {
        self.send(WindowEvent::MouseButtonInput(MouseButtonInput {
            button: MouseButton::Left,
            state,
            window: self.window,
        }));
    }

    /// Clicks a point, and runs no frame after that of the release.
    pub(super) fn click_at(&mut self, position: Vec2) {
        self.point_at(position);
        self.button(ButtonState::Pressed);
        self.button(ButtonState::Released);
    }

    /// Clicks the widget or place with this name, and lets the client settle.
    pub(super) fn click(&mut self, name: &str) {
        self.click_at(self.find(name));
        self.settle();
    }

    /// Presses and releases a key, and lets the client settle.
    pub(super) fn key(&mut self, key_code: KeyCode) {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            self.app.world_mut().write_message(KeyboardInput {
                key_code,
                logical_key: Key::Unidentified(NativeKey::Unidentified),
                state,
                text: None,
                repeat: false,
                window: self.window,
            });
        }
        self.settle();
    }

    /// Puts a finger down, moves it or lifts it, and runs one frame.
    pub(super) fn touch(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        self.send(TouchInput {
            phase,
            position,
            window: self.window,
            force: None,
            id,
        });
    }

    /// Taps a point, and lets the client settle.
    pub(super) fn tap_at(&mut self, position: Vec2) {
        self.touch(0, TouchPhase::Started, position);
        self.touch(0, TouchPhase::Ended, position);
        self.settle();
    }

    /// Taps the widget or place with this name.
    pub(super) fn tap(&mut self, name: &str) {
        self.tap_at(self.find(name));
    }

    /// Drags a finger from one point to another, where it rests before it is lifted.
    pub(super) fn swipe(&mut self, from: Vec2, to: Vec2) {
        self.touch(0, TouchPhase::Started, from);
        self.touch(0, TouchPhase::Moved, from.midpoint(to));
        self.touch(0, TouchPhase::Moved, to);
        for _ in 0..SETTLING_FRAMES {
            self.after(100);
        }
        self.touch(0, TouchPhase::Ended, to);
        self.settle();
    }

    /// Writes a message, and runs one frame.
    pub(super) fn send(&mut self, message: impl Message) {
        self.app.world_mut().write_message(message);
        self.app.update();
    }

    pub(super) fn probe(&self) -> &Probe {
        self.app.world().resource()
    }
}
