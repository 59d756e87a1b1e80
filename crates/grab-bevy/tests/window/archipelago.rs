//! Playing Archipelago.

use archipelago_core::{Action, Archipelago, ArchipelagoOptions, ShipKind, Team, Tile};
use grab_game::{Game, Rng, View};
use grab_host::files;
use grab_match::{Match, Seat};

use crate::harness::{Client, Home, take_turn};

const SHIP: ShipKind = ShipKind::Catamaran;

/// Waits until the window shows just this position.
fn wait_for(client: &mut Client, game: &Archipelago) {
    client.wait_fact(
        "position",
        crc32fast::hash(&postcard::to_stdvec(&game.view().frame()).unwrap()),
    );
}

/// Clicks, and sees that the window has played the action that the rules play on `game`.
fn click_to(client: &mut Client, name: &str, game: &mut Archipelago, action: Action) {
    client.click(name);
    game.play(&action).unwrap();
    wait_for(client, game);
}

/// A seed whose game North begins, with a first move that finds a resource.
fn lucky_start() -> (u64, Archipelago, Tile) {
    for seed in 1.. {
        let game = Archipelago::new(&ArchipelagoOptions::default(), seed).unwrap();
        if game.view().me() != Team::North {
            continue;
        }
        let ship = game.view().ship(Team::North, SHIP).unwrap();
        for to in game.view().reach(ship).reachable().iter() {
            let mut copy = game.clone();
            copy.play(&Action::Move { ship: SHIP, to }).unwrap();
            if copy.view().any_claim().is_some() {
                return (seed, game, to);
            }
        }
    }
    unreachable!("there is always another seed")
}

/// Starts the client on a new game, and waits for its first position.
fn start(home: &Home, seed: u64, game: &Archipelago) -> Client {
    let mut client = Client::start(
        home,
        &["--game", "archipelago", "--seed", &seed.to_string()],
    );
    wait_for(&mut client, game);
    client
}

#[test]
fn a_ship_sails_discovers_and_claims_and_the_turn_ends() {
    let _turn = take_turn();
    let home = Home::new();
    let (seed, mut game, landing) = lucky_start();
    let mut client = start(&home, seed, &game);
    client.wait_fact(
        "reachable",
        game.view().reach(&game.view().ships()[0]).reachable().len(),
    );

    client.key("c");
    client.wait("the reason", |screen| {
        screen.fact("toast").starts_with("No resource lies")
    });
    client.click("End turn");
    client.wait_text("Your catamaran has not moved.");
    client.click("Cancel");

    client.hover(&landing.to_string());
    client.wait_text("pirate");
    client.screenshot("archipelago-reach");
    click_to(
        &mut client,
        &landing.to_string(),
        &mut game,
        Action::Move {
            ship: SHIP,
            to: landing,
        },
    );
    client.wait_text(&format!("found {}", game.view().resources()[0].good));
    let claim = game.view().any_claim().unwrap();
    let button = format!("Claim the {}", game.view().resources()[0].good.source());
    click_to(&mut client, &button, &mut game, claim);
    client.wait_text("Points for claims");

    client.click("End turn");
    let next = client.wait("the second turn", |screen| {
        screen.number("round") == 2 && screen.fact("acting") == "0"
    });
    assert_eq!(next.fact("dashboard"), "North");
    client.click("East team");
    client.wait_fact("dashboard", "East");
}

#[test]
fn the_keys_sail_a_ship_and_the_robots_play_once_it_has_arrived() {
    let _turn = take_turn();
    let home = Home::with_settings("window: (800, 600)");
    let (seed, mut game, landing) = lucky_start();
    let mut client = start(&home, seed, &game);

    // The first arrow key puts the cursor on the selected ship.
    client.point_at([700.0, 500.0]);
    client.key("Down");
    let moored = game.view().ship(Team::North, SHIP).unwrap().at;
    client.wait_text("Holds 5; wins 20 % of battles.");
    let (rows, columns) = moored.offset_to(landing);
    // Going south first keeps the cursor out of the chart's cut-off corners.
    for _ in 0..rows {
        client.key("Down");
    }
    for _ in 0..columns.abs() {
        client.key(if columns < 0 { "Left" } else { "Right" });
    }
    client.key("Return");
    game.play(&Action::Move {
        ship: SHIP,
        to: landing,
    })
    .unwrap();
    wait_for(&mut client, &game);

    client.key("c");
    game.play(&game.view().any_claim().unwrap()).unwrap();
    wait_for(&mut client, &game);
    client.key("e");
    client.wait("the second turn", |screen| {
        screen.number("round") == 2 && screen.fact("acting") == "0"
    });
}

/// A random game at the start of the first turn of North's whose actions are as `wanted`, and those actions.
fn turn_of_north(wanted: impl Fn(&[Action]) -> bool) -> (Match<Archipelago>, Vec<Action>) {
    for seed in 0.. {
        let seats = vec![
            Seat::human("You"),
            Seat::robot("Captain"),
            Seat::robot("Captain"),
            Seat::robot("Captain"),
        ];
        let mut game =
            Match::<Archipelago>::new(ArchipelagoOptions::default(), seats, seed.into()).unwrap();
        let mut rng = Rng::new(seed);
        let mut turn = Vec::new();
        while let Some(seat) = game.view().turn() {
            if game.view().actions_taken() == 0 {
                turn.clear();
            }
            let action = Archipelago::random_move(game.view(), &mut rng);
            game.play(seat, action).unwrap();
            turn.push(action);
            if seat == Team::North.seat() && wanted(&turn) {
                return (
                    Match::resume(game.record().truncated(game.moves() - turn.len())).unwrap(),
                    turn,
                );
            }
        }
    }
    unreachable!("there is always another seed")
}

#[test]
fn a_saved_game_goes_on_with_a_load_a_new_ship_and_a_delivery() {
    let _turn = take_turn();
    let home = Home::new();
    let resume = |saved: &Match<Archipelago>| {
        std::fs::create_dir_all(home.path().join("saves")).unwrap();
        files::write_record(&home.path().join("saves/autosave.ron"), saved.record()).unwrap();
        let mut client = Client::start(&home, &["--continue"]);
        wait_for(&mut client, saved.game());
        (client, saved.game().clone())
    };

    let (saved, actions) = turn_of_north(|turn| {
        matches!(
            turn,
            [
                Action::Load { ship: SHIP, .. },
                Action::Move { ship: SHIP, .. },
                Action::Deliver { ship: SHIP }
            ]
        )
    });
    let [
        Action::Load { ship, side, .. },
        sail @ Action::Move { to, .. },
        deliver,
    ] = actions[..]
    else {
        unreachable!()
    };
    let (mut client, mut game) = resume(&saved);
    // The window offers just what the contract needs.
    let source = game
        .view()
        .resource_at(game.view().ships()[0].at.step(side).unwrap())
        .unwrap();
    let wanted = game
        .view()
        .open_contracts()
        .find(|contract| contract.good == source.good)
        .unwrap()
        .amount;
    let good = source.good;
    let wanted = wanted - game.view().ships()[0].carries(source.good);
    click_to(
        &mut client,
        &format!("Load {wanted} {good}"),
        &mut game,
        Action::Load {
            ship,
            side,
            quantity: wanted,
        },
    );
    click_to(&mut client, &to.to_string(), &mut game, sail);
    click_to(
        &mut client,
        &format!("Deliver the {good}"),
        &mut game,
        deliver,
    );
    client.wait_text("Points for routes");
    client.screenshot("archipelago-delivered");
    drop(client);

    let (saved, actions) = turn_of_north(|turn| matches!(turn, [Action::Build { .. }]));
    let [build @ Action::Build { kind, harbour }] = actions[..] else {
        unreachable!()
    };
    let (mut client, mut game) = resume(&saved);
    client.click(&format!("Build {kind}"));
    click_to(&mut client, &harbour.to_string(), &mut game, build);
}

#[test]
fn a_newcomer_who_does_as_the_first_voyage_says_delivers_within_ten_rounds() {
    let _turn = take_turn();
    let home = Home::new();
    let mut client = Client::start(&home, &[]);
    client.click("Learn Archipelago");
    let mut events = String::new();
    let mut steps = Vec::new();
    loop {
        let screen = client.wait("the next instruction", |screen| {
            !screen.fact("instruction").is_empty() && screen.fact("events") != events
        });
        screen.fact("events").clone_into(&mut events);
        steps.push(screen.number("guide"));
        assert!(screen.number("round") <= 10, "{steps:?}");
        if screen.shows("You delivered") {
            break;
        }
        match screen.fact("instruction") {
            "Click the place with the gold marker." => client.click(screen.fact("goal")),
            "Press Claim." => client.key("c"),
            "Press Load." => client.key("l"),
            "Press Deliver." => client.key("d"),
            "Press End turn." | "End turn sails the catamaran on." => client.key("e"),
            other => panic!("{other}"),
        }
    }
    client.screenshot("archipelago-first-voyage");
    steps.dedup();
    assert_eq!(steps, [1, 2, 3, 4, 5, 6]);
}
