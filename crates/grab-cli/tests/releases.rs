//! What each release stored opens whole, through the code that the window uses.
//!
//! `releases/N` holds files just as release N's programs wrote them, with its Grab folder in `home`. They never change,
//! and nor do the share codes here.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::task::Waker;
use std::time::{Duration, Instant};

use archipelago_core::{Archipelago, ShipKind, Team, Tile};
use dots_core::{Dots, Move};
use futures_lite::future::block_on;
use grab_arena::{Logs, Report};
use grab_core::Grab;
use grab_game::{Game, Options, PlayerId, Seed, View};
use grab_host::desktop::{HomeStorage, InstalledRobots, SettingsFile, SystemClock, open_file};
use grab_host::files::RecordFile;
use grab_host::{Catalog, Folders, Home, Runner};
use grab_match::{Event, Match, Record, Seat};
use grab_net::{Guest, Host, Invitation, Joining, Unfinished};
use grab_play::any_opener::AnyOpener;
use grab_play::draft::Draft;
use grab_play::games::archipelago::standing::StandingOrder;
use grab_play::history::{Company, History, Verdict};
use grab_play::opening::{AnyOpened, Opened, Purpose};
use grab_play::platform::{Storage, StoredGame};
use grab_play::session::Session;
use grab_play::settings::Settings;
use grab_play::{GameKind, Playable, share, with_game};
use tempfile::TempDir;
use walkdir::WalkDir;

// Release 1's codes.
const GRAB_WON: &str = "04000-0801C-0TVTR-01810-20010-40060-4T63P-0";
const GRAB_TUNED: &str =
    "04000-0801R-1TVTR-01J0K-E001Y-VGG23-R3040-02080-0G002-0800W-0GCRK-NCHKP-AX016-D7BXT-8";
const DOTS_TYPED_SEED: &str = "04002-0801G-1KS68-004QM-A0081-ZJG01-R2040-02080-140EV-XKF";
const DOTS_DRAWN_SEED: &str = "04002-080MZ-5Y360-F0CY9-J0015-X2G02-0FWM0-0E0G1-000G2-00A01-DKQH8";
const ARCHIPELAGO: &str = "04004-0801M-1EC38-008SE-Y0000-G0G00-81005-G0081-00600-08100-6G1EP-VZW";
// Release 2's.
const MERCHANTS: &str = "04004-0802M-1WQ18-007EE-80015-8N000-83040-02080-1C004-0801G-0BE0T-8";

fn stored(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/releases")
        .join(path)
}

fn stored_match<G: Game>(path: &str) -> Match<G> {
    RecordFile::open(&stored(path)).unwrap().resume().unwrap()
}

/// A copy of a release's Grab folder, opened as the window opens it at its start.
struct Desktop {
    settings: Settings,
    opener: AnyOpener<InstalledRobots>,
    runner: Runner,
    // Dropped before the folder, which it may still write to.
    storage: HomeStorage,
    folder: TempDir,
}

impl Desktop {
    fn of_release(release: u32) -> Self {
        let folder = TempDir::new().unwrap();
        let original = stored(&format!("{release}/home"));
        for entry in WalkDir::new(&original).min_depth(1) {
            let entry = entry.unwrap();
            let copy = folder
                .path()
                .join(entry.path().strip_prefix(&original).unwrap());
            if entry.file_type().is_dir() {
                fs::create_dir(copy).unwrap();
            } else {
                fs::copy(entry.path(), copy).unwrap();
            }
        }
        let home = Home::at(folder.path());
        let mut runner = Runner::with_program(env!("CARGO_BIN_EXE_grab-cli"));
        runner.home = home.clone();
        let catalog = Catalog::scan(&Folders::default(), &runner);
        let (file, settings, set_aside) = SettingsFile::open(home.path());
        assert_eq!(set_aside.map(|it| it.to_string()), None);
        Self {
            opener: AnyOpener {
                robots: Arc::new(InstalledRobots::new(catalog, runner.clone())),
                clock: Arc::new(SystemClock::start()),
                waker: Waker::noop().clone(),
                player_name: settings.player_name.clone(),
            },
            settings,
            runner,
            storage: HomeStorage::open(home, file, Waker::noop().clone()),
            folder,
        }
    }

    fn history(&self) -> History {
        let mut history = History::default();
        self.storage.read_history(&mut history);
        history
    }

    fn open(&self, game: StoredGame, purpose: Purpose) -> AnyOpened {
        block_on(open_file(&self.opener, game, purpose)).unwrap()
    }

    /// The game that Continue goes on with.
    fn autosave<G: Playable>(&mut self) -> Box<Session<G>> {
        let (game, problems) = self.storage.resume(Ok);
        assert!(problems.is_empty(), "{problems:?}");
        live(self.open(game.unwrap(), Purpose::Resume))
    }
}

/// The session, which must have found all its robots.
#[track_caller]
fn live<G: Playable>(opened: AnyOpened) -> Box<Session<G>> {
    let Some(Opened::Live(session)) = opened.downcast() else {
        panic!("it is no game of {} in play", G::NAME);
    };
    assert!(session.introduction.is_none());
    session
}

fn labels(seats: &[Seat]) -> Vec<String> {
    seats.iter().map(Seat::label).collect()
}

#[track_caller]
fn assert_options<G: Game>(options: &G::Options, expected: &[(&str, &str)]) {
    for &(name, value) in expected {
        let field = G::Options::field(name).unwrap();
        assert_eq!(field.show(options), value, "{name}");
    }
}

/// Checks the rounds, the moves and the score that a record leads to.
#[track_caller]
fn assert_stands<G: Game>(record: &Record<G>, rounds: u32, moves: usize, score: &[i64]) {
    let summary = Match::resume(record.clone()).unwrap().summary();
    assert_eq!(
        (summary.rounds, summary.moves, &*summary.score),
        (rounds, moves, score)
    );
}

/// Checks what a code holds, and that it sets up the very game that its release recorded. Returns its seed.
#[track_caller]
fn assert_code<G: Game>(
    code: &str,
    record: &str,
    options: &[(&str, &str)],
    robots: &[&str],
) -> Seed {
    let plan = share::decode(code).unwrap().plan::<G>().unwrap();
    assert_options::<G>(&plan.options, options);
    assert_eq!(labels(&plan.seats[1..]), robots);
    // Personal bests and an autosave's notes are found by the code's text.
    assert_eq!(share::encode(&plan), code);

    let recorded = stored_match::<G>(record).record().truncated(0);
    let mut made = plan.set_up().unwrap().record().clone();
    made.seats[0].name.clone_from(&recorded.seats[0].name);
    assert_eq!(made.to_ron(), recorded.to_ron());
    made.seed
}

fn wins(report: &Report) -> Vec<(&str, u64)> {
    Vec::from_iter(report.robots.iter().map(|it| (&*it.name, it.wins)))
}

#[test]
fn release_1s_settings_hold_and_give_the_remembered_game() {
    let desktop = Desktop::of_release(1);
    let settings = &desktop.settings;
    assert_eq!(settings.player_name, "Zora");
    assert!(settings.reduced_motion && settings.patterns && !settings.mute);
    assert_eq!(settings.game, "dots");

    let robots = desktop.opener.of::<Dots>().robots;
    let draft = Draft::remembered(settings.games.get("dots"), &*robots, Seed::from(1));
    let options = [
        ("rules", "classic"),
        ("width", "8"),
        ("height", "7"),
        ("start", "cross"),
        ("scoring", "captures"),
    ];
    assert_options::<Dots>(&draft.options, &options);
    assert_eq!(draft.seats, [Seat::human(""), Seat::robot("Master")]);
}

#[test]
fn release_1s_history_has_its_games_bests_and_win_rates() {
    let history = Desktop::of_release(1).history();
    let lines = Vec::from_iter(history.entries().iter().map(|it| {
        assert_eq!(it.company, Company::Robots);
        let code = &*it.attempt.code;
        (&*it.game, it.verdict.clone(), it.rounds, &*it.line_up, code)
    }));
    let crew = "Admiral, Captain, Deckhand";
    assert_eq!(
        lines,
        [
            ("archipelago", Verdict::Unfinished, 2, crew, ARCHIPELAGO),
            ("dots", Verdict::Lost, 2, "Master", DOTS_DRAWN_SEED),
            ("dots", Verdict::Unfinished, 2, "Scholar", DOTS_TYPED_SEED),
            ("grab", Verdict::Won, 7, "Simple Robot", GRAB_WON),
        ]
    );
    assert_eq!(history.best(GRAB_WON, None), Some(7));
    let tallies = history.tallies().into_iter();
    assert_eq!(
        Vec::from_iter(tallies.map(|(against, it)| (against, it.won, it.played))),
        [(("dots", "Master"), 0, 1), (("grab", "Simple Robot"), 1, 1)]
    );
}

#[test]
fn release_1s_past_games_are_watched_and_resumed() {
    let desktop = Desktop::of_release(1);
    let history = desktop.history();
    let endings: [(usize, &[i64]); 4] = [
        (11, &[0, 0, 0, 3]),
        (3, &[0, 2]),
        (2, &[0, 0]),
        (14, &[100, 0]),
    ];
    assert_eq!(history.entries().len(), endings.len());
    for (entry, (moves, score)) in history.entries().iter().zip(endings) {
        let open = |purpose| desktop.open(desktop.storage.stored_game(entry), purpose);
        with_game!(entry.kind().unwrap(), G => {
            let Some(Opened::Replay(replay)) = open(Purpose::Watch).downcast::<G>() else {
                panic!("{} is no replay", entry.headline());
            };
            assert_stands(replay.record(), entry.rounds, moves, score);
            assert_eq!(replay.attempt, entry.attempt);

            if entry.verdict == Verdict::Unfinished {
                let session = live::<G>(open(Purpose::Resume));
                assert_stands(session.record().unwrap(), entry.rounds, moves, score);
                assert_eq!(session.view().turn(), Some(PlayerId(0)));
                assert_eq!(session.players()[0].name, "Zora");
                assert_eq!(session.attempt, entry.attempt);
            }
        });
    }
}

#[test]
fn release_1s_autosave_goes_on_with_its_notes() {
    let mut desktop = Desktop::of_release(1);
    let session = desktop.autosave::<Grab>();
    let record = session.record().unwrap();
    assert_stands(record, 4, 9, &[20, 25, 56]);
    assert_eq!(
        labels(&record.seats),
        ["Zora", "Basic Robot", "Champion:budget=3"]
    );
    assert_eq!(session.view().turn(), Some(PlayerId(0)));
    let notes = &session.attempt;
    assert_eq!(notes.id, 1_798_720_930_952_289_079);
    assert_eq!(notes.code, GRAB_TUNED);
    assert_eq!(notes.player, Some(PlayerId(0)));
    assert!(notes.assisted);

    let earlier = stored_match::<Grab>("1/home/saves/autosave.earlier.ron");
    assert_stands(earlier.record(), 3, 6, &[20, 25, 56]);
}

#[test]
fn release_1s_codes_set_up_the_games_that_it_did() {
    let seed = assert_code::<Grab>(
        GRAB_WON,
        "1/home/history/18f65708b7c46154.ron",
        &[("countries", "10")],
        &["Simple Robot"],
    );
    assert_eq!(seed, Seed::from(11));
    let seed = assert_code::<Grab>(
        GRAB_TUNED,
        "1/home/saves/autosave.ron",
        &[
            ("countries", "12"),
            ("distribution", "compact"),
            ("growth", "0.15"),
        ],
        &["Basic Robot", "Champion:budget=3"],
    );
    assert_eq!(seed, Seed::from(14));

    let page = [
        ("rules", "classic"),
        ("width", "8"),
        ("height", "7"),
        ("start", "cross"),
    ];
    let record = "1/home/history/18f6571a2032dfbe.ron";
    let seed = assert_code::<Dots>(DOTS_TYPED_SEED, record, &page, &["Scholar"]);
    assert_eq!(seed, Seed::from(12));
    let record = "1/home/history/18f657206ca185b1.ron";
    assert_code::<Dots>(DOTS_DRAWN_SEED, record, &page, &["Master"]);

    let seed = assert_code::<Archipelago>(
        ARCHIPELAGO,
        "1/home/history/18f65723b1914616.ron",
        &[
            ("pirates", "2"),
            ("whirlpools", "false"),
            ("market", "false"),
            ("tax_ship", "false"),
            ("chart", "classic"),
            ("moons", "8"),
            ("elimination", "true"),
        ],
        &["Deckhand", "Captain", "Admiral"],
    );
    assert_eq!(seed, Seed::from(13));
}

#[test]
fn release_1s_log_reports_the_same_counts() {
    let report = Logs::new([stored("1/log.jsonl")]).read().unwrap();
    assert_eq!((report.games, report.maps, report.moves), (6, 2, 255));
    assert_eq!(report.openings, 0);
    assert_eq!(
        wins(&report),
        [("Basic Robot", 4), ("Simple Robot", 1), ("Tactician", 1)]
    );
}

#[test]
fn each_releases_hosted_game_resumes_and_its_guests_key_gets_the_seat_back() {
    for release in [1, 2] {
        let desktop = Desktop::of_release(release);
        let home = Home::at(desktop.folder.path());
        let (games, errors) = Unfinished::list(&home);
        assert!(errors.is_empty(), "{errors:?}");
        let [saved] = &games[..] else {
            panic!("release {release} left one hosted game");
        };
        assert_eq!(saved.code().to_string(), "K7QM-2XPD-9HVA-W4TE");
        assert_eq!(Vec::from_iter(saved.guests()), [&Seat::robot("Snail")]);

        let robot = |_, seat: &Seat| Ok(desktop.opener.robots.entrant(GameKind::Dots, seat)?);
        // Its own port may be in use on this machine.
        let address = saved.address().with_port(0);
        let mut host =
            Host::<Dots>::resume(saved, &address, robot, &desktop.runner, || {}).unwrap();
        let record = host.table().game().record();
        assert_eq!(labels(&record.seats), ["Pupil", "Snail"]);
        assert_stands(record, 4, 7, &[0, 0]);

        let mut join = |home| {
            let (address, code) = (host.room().socket().into(), saved.code().clone());
            let invitation = Invitation::new(address, code, Seat::robot("Snail"), home);
            let mut joining = Joining::start(invitation, || {}).unwrap();
            let began = Instant::now();
            while !joining.has_begun() {
                assert!(began.elapsed().as_secs() < 120, "the guest is not let in");
                while host.poll().is_some() {}
                joining.step(Duration::from_millis(10)).unwrap();
            }
            Guest::<Dots>::enter(joining).unwrap()
        };
        let keyless = TempDir::new().unwrap();
        assert_eq!(join(Home::at(keyless.path())).seat(), None);
        assert_eq!(join(home).seat(), Some(PlayerId(1)));
    }
}

#[test]
fn release_2s_autosave_goes_on_with_its_standing_order() {
    let mut desktop = Desktop::of_release(2);
    let session = desktop.autosave::<Archipelago>();
    assert_stands(session.record().unwrap(), 2, 10, &[0, 0, 3, 3]);
    let notes = &session.attempt;
    assert_eq!(notes.id, 1_798_721_076_100_673_617);
    assert_eq!(notes.code, MERCHANTS);
    assert!(!notes.assisted);
    let ship = session
        .view()
        .ship(Team::North, ShipKind::Catamaran)
        .unwrap();
    assert_eq!(ship.at, Tile::new(7, 14));
    assert_eq!(
        notes.orders.of(ship),
        Some(StandingOrder::SailTo(Tile::new(24, 13)))
    );
}

#[test]
fn release_2s_code_has_the_options_of_edition_2() {
    let seed = assert_code::<Archipelago>(
        MERCHANTS,
        "2/home/saves/autosave.ron",
        &[
            ("market", "true"),
            ("tax_ship", "true"),
            ("chart", "random"),
        ],
        &["Deckhand", "Captain", "Captain"],
    );
    assert_eq!(seed, Seed::from(21));
}

#[test]
fn release_2s_record_of_edition_2_plays_to_its_end() {
    let game = stored_match::<Archipelago>("2/merchants.ron");
    let options = [
        ("market", "true"),
        ("tax_ship", "true"),
        ("chart", "random"),
        ("moons", "4"),
    ];
    assert_options::<Archipelago>(&game.record().options, &options);
    assert_stands(game.record(), 32, 244, &[8, 19, 3, 53]);
    assert_eq!(game.summary().ranks, [3, 2, 4, 1]);
    assert_eq!(game.seats()[0].label(), "Captain:strategy=trader");
}

#[test]
fn release_2s_record_of_dots_has_an_offer_declined_and_one_agreed() {
    let game = stored_match::<Dots>("2/agreed-end.ron");
    assert_eq!(labels(game.seats()), ["Ola", "Jan"]);
    let events = &game.record().events;
    assert_eq!(
        events[3..5],
        [Move::OfferEnd, Move::PlayOn].map(Event::Move)
    );
    assert_eq!(
        events[6..],
        [Move::OfferEnd, Move::AgreeToEnd].map(Event::Move)
    );
    assert_eq!(game.summary().ranks, [1, 1]);

    let pending = Match::resume(game.record().truncated(4)).unwrap();
    assert!(pending.view().is_end_offered());
    assert_eq!(pending.view().turn(), Some(PlayerId(0)));
}

#[test]
fn release_2s_log_has_its_openings() {
    let report = Logs::new([stored("2/openings.jsonl")]).read().unwrap();
    assert_eq!((report.games, report.maps, report.moves), (6, 3, 594));
    assert_eq!((report.openings, report.repeated_maps), (4, 0));
    assert_eq!(wins(&report), [("Scholar", 6), ("Pupil", 0)]);
}
