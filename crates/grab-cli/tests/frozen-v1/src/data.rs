//! Each game's `Fixed`, `Frame` and `Move` as version 1 has them, in postcard and in JSON.

macro_rules! data {
    ($($item:item)*) => {$(
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        $item
    )*};
}

data! {
    pub enum Ending { Played, Adjudicated, Resignation, HumansOut }
    pub struct Outcome { ending: Ending, ranks: Vec<u8> }
}

pub mod grab {
    data! {
        pub struct Fixed { rules: Rules, seats: u8, countries: Vec<Country> }
        pub struct Rules {
            armies_in_biggest: u32, growth: f64, protection: f64, attack: f64, benefit: f64, round_limit: u32,
        }
        pub struct Country { size: u32, capacity: u32, mountain: bool, neighbours: Vec<u16> }
        pub struct Frame {
            round: u32, turn: u8, owners: Vec<Option<u8>>, armies: Vec<f64>, players: Vec<Player>,
            last_round: Vec<Played>, last_lively_round: u32, last_human_round: u32, ending: Option<super::Ending>,
        }
        pub struct Player { control: Control, out_at: Option<u32>, resigned: bool }
        pub enum Control { Human, Robot }
        pub struct Played { player: u8, chosen: Move, result: MoveResult }
        pub enum MoveResult {
            Passed,
            Gathered { armies: f64 },
            Conquered { defender: u8, losses: f64 },
            Repelled { defender: u8, losses: f64 },
        }
        pub enum Move { Pass, Gather { target: u16, sources: Vec<u16> }, Attack { target: u16, sources: Vec<u16> } }
    }
}

pub mod dots {
    data! {
        pub struct Fixed { rules: Rules, width: u8, height: u8, scoring: Scoring }
        pub enum Rules { Mania, Classic }
        pub enum Scoring { Area, Captures }
        pub struct Frame {
            board: Vec<String>, turn: u8, score: [u32; 2], round: u32, dots_placed: u32, recent: Vec<Played>,
            finish: Option<Finish>,
        }
        pub struct Played { side: u8, point: (u8, u8), effect: Effect }
        pub enum Effect { Quiet, Encircled, Trapped }
        pub enum Finish { Full, Grounded(u8), Resigned(u8) }
        pub enum Move { Place((u8, u8)), Ground }
    }
}

pub mod archipelago {
    type Tile = (u8, u8);

    #[derive(serde::Serialize, serde::Deserialize)]
    pub enum Wind {
        N,
        NE,
        E,
        SE,
        S,
        SW,
        W,
        NW,
    }
    #[derive(serde::Serialize, serde::Deserialize)]
    pub enum Side {
        N,
        E,
        S,
        W,
    }

    data! {
        pub struct Fixed { map: Vec<String>, order: [Team; 4], options: Options }
        pub struct Options { pirates: u8, whirlpools: bool }
        pub struct Frame {
            round: u32, team: Team, wind: Wind, actions: u8, teams: [Holdings; 4], out: Vec<Team>, ships: Vec<Ship>,
            pirates: Vec<Pirate>, whirlpools: Vec<Tile>, obstacles: Vec<Tile>, unexplored: Vec<Tile>,
            resources: Vec<Resource>, contracts: Vec<Contract>, supplied: Vec<Port>, built: Vec<Kind>,
            outcome: Option<super::Outcome>, earlier_events: u32, #[serde(serialize_with = "events")] events: Vec<u8>,
        }
        pub enum Team { North, West, East, South }
        pub enum Kind { Catamaran, Warship, Cargoship }
        pub enum Good { Wood, Iron, Stone, Coffee, Cloth, Pottery }
        pub enum Port { Narwhal, Needlefish, Swordfish, Seahorse }
        pub enum Cause { Claims, Ownership, Ships, Routes, FirstDeliveries, BrokenRoutes }
        pub enum Condition { Sound, Limping, InYard(u8) }
        pub struct Holdings { points: Points, store: Option<Cargo> }
        pub struct Points {
            total: i16, claims: i16, ownership: i16, ships: i16, routes: i16, first_deliveries: i16, broken_routes: i16,
        }
        pub struct Cargo { good: Good, quantity: u8 }
        pub struct Ship { team: Team, kind: Kind, at: Tile, condition: Condition, cargo: Option<Cargo>, moved: bool }
        pub struct Pirate { at: Tile, condition: Condition }
        pub struct Resource { at: Tile, good: Good, production: u8, stock: u8, owner: Option<Team> }
        pub struct Contract { port: Port, good: Good, amount: u8, stage: Stage }
        pub enum Stage { Open, Active { team: Team, upkeeps: u8, route: Vec<Tile> }, Completed { team: Team } }
        pub enum Move {
            EndTurn,
            Move { ship: Kind, to: Tile },
            Claim { ship: Kind, side: Side },
            Load { ship: Kind, side: Side, quantity: u8 },
            Unload { ship: Kind, side: Side, quantity: u8 },
            Deliver { ship: Kind },
            Build { kind: Kind, harbour: Tile },
        }
        pub enum Event {
            Round { round: u32 },
            Turn { team: Team, wind: Wind },
            PiratesTurn { wind: Wind },
            Sailed { team: Team, ship: Kind, path: Vec<Tile> },
            Discovered { team: Team, at: Tile, good: Option<Good> },
            Claimed { team: Team, at: Tile, good: Good },
            Loaded { team: Team, ship: Kind, cargo: Cargo },
            Unloaded { team: Team, ship: Kind, cargo: Cargo, lost: u8 },
            Built { team: Team, ship: Kind, at: Tile },
            Offered { port: Port, cargo: Cargo },
            Delivered { team: Team, port: Port, cargo: Cargo },
            Completed { team: Team, port: Port, good: Good },
            Broken { team: Team, port: Port, good: Good },
            PirateSailed { pirate: u8, path: Vec<Tile> },
            Battle { pirate: u8, team: Team, ship: Kind, at: Tile, won: bool, stolen: Option<Cargo> },
            Docked { team: Team, ship: Kind },
            Launched { team: Team, ship: Kind },
            Whirlpool { from: Option<Tile>, to: Tile },
            Scored { team: Team, cause: Cause, points: i16 },
            Eliminated { team: Team },
            Resigned { team: Team },
            Ended { winner: Team },
        }
    }

    /// Each event is postcard after a byte of length.
    fn events<S: serde::Serializer>(mut rest: &[u8], output: S) -> Result<S::Ok, S::Error> {
        output.collect_seq(std::iter::from_fn(|| {
            let (&length, tail) = rest.split_first()?;
            let entry;
            (entry, rest) = tail.split_at(length.into());
            Some(postcard::from_bytes::<Event>(entry).expect("an event of version 1"))
        }))
    }
}
