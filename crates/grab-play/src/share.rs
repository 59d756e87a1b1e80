//! Share codes: a [`Plan`] as a short text.
//!
//! A code is a version byte, a [`Payload`] in postcard and three bytes of their CRC-32, written in Crockford's base 32.
//! It leaves out names and colours, so two people who play the same game have the same code.

use std::collections::BTreeMap;

use data_encoding::{Encoding, Specification};
use grab_game::text::plain;
use grab_game::{Control, Field, Game, Invalid, MAX_PLAYERS, Options, Seed};
use grab_match::Seat;
use serde::{Deserialize, Serialize};

use crate::plan::Plan;

/// The most characters that a pasted code may have.
pub const LENGTH_LIMIT: usize = 4000;
/// What stands between a site's address and a code. A browser sends nothing after the `#` to the site's server.
pub const LINK_MARK: &str = "#play=";

const VERSION: u8 = 1;
const CHECK_BYTES: usize = 3;
const GROUP: usize = 5;
/// Names that a code gives by their place here. The list may only grow.
const WORDS: [&str; 14] = [
    "grab",
    "dots",
    "archipelago",
    "Simple Robot",
    "Basic Robot",
    "Tactician",
    "Strategist",
    "Champion",
    "Pupil",
    "Scholar",
    "Master",
    "Deckhand",
    "Captain",
    "Admiral",
];

/// Why a text gives no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadCode {
    /// It is not what was copied.
    #[error("this code is mistyped or incomplete; check it, or copy it again")]
    Mistyped,
    /// It is past [`LENGTH_LIMIT`].
    #[error(
        "this is longer than any code ({LENGTH_LIMIT} characters); paste the code alone, or open the saved game"
    )]
    TooLong,
    /// It needs something that this version lacks.
    #[error("this code comes from a newer Grab; update Grab to play it")]
    Newer,
    /// Its options break the rules.
    #[error("this code is no playable game: {0}")]
    Unplayable(Invalid),
    /// Its game cannot have that many seats.
    #[error("this code is no playable game: it has a wrong number of seats")]
    Seats,
}

/// A code that has been read, for a game yet to be looked up.
#[derive(Debug, Serialize, Deserialize)]
pub struct Payload {
    game: Word,
    generator: u32,
    seed: PackedSeed,
    /// The options that differ from their defaults, each under a hash of its name.
    options: Vec<([u8; 2], Number)>,
    /// Runs of equal seats.
    seats: Vec<(u8, PackedSeat)>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Word {
    Listed(u8),
    Spelt(String),
}

#[derive(Debug, Serialize, Deserialize)]
enum PackedSeed {
    Short(u64),
    Long([u8; 32]),
}

#[derive(Debug, Serialize, Deserialize)]
enum Number {
    Whole(u32),
    Hundredths(u32),
    Exact(f64),
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum PackedSeat {
    Human,
    Robot(Word, BTreeMap<String, String>),
}

/// Whether a code is short enough to be read again. Only very long robot parameters make one that is not.
pub fn fits(code: &str) -> bool {
    code.chars().nth(LENGTH_LIMIT).is_none()
}

/// The code of a plan. Ask whether it [`fits`] before handing it out.
pub fn encode<G: Game>(plan: &Plan<G>) -> String {
    // Setting one option may adjust later ones, so each is compared with what the reader will have by then.
    let mut so_far = G::Options::default();
    let mut options = Vec::new();
    for field in G::Options::FIELDS {
        let value = field.get(&plan.options);
        if value != field.get(&so_far) {
            field.set(&mut so_far, value);
            options.push((key(field), Number::new(value)));
        }
    }
    let mut seats: Vec<(u8, PackedSeat)> = Vec::new();
    for seat in plan.seats.iter().map(PackedSeat::new) {
        match seats.last_mut() {
            Some((run, last)) if *last == seat => *run += 1,
            _ => seats.push((1, seat)),
        }
    }
    let seed = plan
        .seed
        .as_u64()
        .map_or(PackedSeed::Long(plan.seed.to_bytes()), PackedSeed::Short);
    let payload = Payload {
        game: Word::new(G::NAME),
        generator: G::GENERATOR,
        seed,
        options,
        seats,
    };
    spell(postcard::to_extend(&payload, vec![VERSION]).expect("plain data fits in a vector"))
}

fn spell(mut bytes: Vec<u8>) -> String {
    bytes.extend(check(&bytes));
    let letters = Vec::from_iter(base32().encode(&bytes).chars());
    Vec::from_iter(letters.chunks(GROUP).map(String::from_iter)).join("-")
}

/// The link that starts a code's game on the site with this address.
pub fn link(site: &str, code: &str) -> String {
    format!("{site}{LINK_MARK}{code}")
}

/// Reads a code or a link to one, in any case, with any spaces, dashes, quotes and line breaks.
pub fn decode(text: &str) -> Result<Payload, BadCode> {
    let text = text.rsplit_once(LINK_MARK).map_or(text, |(_, code)| code);
    if !fits(text) {
        return Err(BadCode::TooLong);
    }
    let letters = String::from_iter(text.chars().filter(|letter| letter.is_alphanumeric()));
    let bytes = base32()
        .decode(letters.as_bytes())
        .map_err(|_| BadCode::Mistyped)?;
    match bytes
        .split_last_chunk()
        .filter(|&(body, sum)| check(body) == *sum)
    {
        Some(([VERSION, payload @ ..], _)) => {
            postcard::from_bytes(payload).map_err(|_| BadCode::Newer)
        }
        Some(([_, ..], _)) => Err(BadCode::Newer),
        _ => Err(BadCode::Mistyped),
    }
}

impl Payload {
    /// The name of the code's game.
    pub fn game(&self) -> Result<String, BadCode> {
        self.game.text()
    }

    /// The plan, for the game that the code names. People's seats have no names yet.
    pub fn plan<G: Game>(&self) -> Result<Plan<G>, BadCode> {
        if self.generator != G::GENERATOR {
            return Err(BadCode::Newer);
        }
        let mut options = G::Options::default();
        for (wanted, number) in &self.options {
            let field = G::Options::FIELDS
                .iter()
                .find(|field| key(field) == *wanted)
                .ok_or(BadCode::Newer)?;
            let value = number.value();
            field.set(&mut options, value);
            if field.get(&options) != value {
                return Err(BadCode::Newer);
            }
        }
        let packed = self
            .seats
            .iter()
            .flat_map(|(run, packed_seat)| std::iter::repeat_n(packed_seat, usize::from(*run)));
        let seats = packed
            .take(MAX_PLAYERS + 1)
            .map(PackedSeat::seat)
            .collect::<Result<Vec<_>, _>>()?;
        if !G::SEATS.contains(&seats.len()) {
            return Err(BadCode::Seats);
        }
        options.validate(seats.len()).map_err(BadCode::Unplayable)?;
        let seed = match self.seed {
            PackedSeed::Short(number) => Seed::from(number),
            PackedSeed::Long(bytes) => Seed::from(bytes),
        };
        Ok(Plan {
            options,
            seats,
            seed,
        })
    }
}

impl Word {
    fn new(text: &str) -> Self {
        WORDS
            .iter()
            .position(|&word| word == text)
            .map_or_else(|| Word::Spelt(text.to_owned()), |at| Word::Listed(at as u8))
    }

    fn text(&self) -> Result<String, BadCode> {
        match self {
            Word::Listed(at) => WORDS
                .get(usize::from(*at))
                .map(|&word| word.to_owned())
                .ok_or(BadCode::Newer),
            Word::Spelt(text) => Ok(plain(text, Seat::NAME_LENGTH)),
        }
    }
}

impl Number {
    fn new(value: f64) -> Self {
        let short = [
            Number::Whole(value as u32),
            Number::Hundredths((value * 100.0).round() as u32),
        ];
        short
            .into_iter()
            .find(|number| number.value() == value)
            .unwrap_or(Number::Exact(value))
    }

    fn value(&self) -> f64 {
        match *self {
            Number::Whole(whole) => whole.into(),
            Number::Hundredths(hundredths) => f64::from(hundredths) / 100.0,
            Number::Exact(value) => value,
        }
    }
}

impl PackedSeat {
    fn new(seat: &Seat) -> Self {
        match seat.control {
            Control::Human => PackedSeat::Human,
            Control::Robot => PackedSeat::Robot(Word::new(&seat.name), seat.parameters.clone()),
        }
    }

    fn seat(&self) -> Result<Seat, BadCode> {
        let PackedSeat::Robot(name, parameters) = self else {
            return Ok(Seat::human(""));
        };
        let mut seat = Seat::robot(&name.text()?);
        seat.parameters = parameters.clone();
        Ok(seat)
    }
}

fn key<O>(field: &Field<O>) -> [u8; 2] {
    let [first, second, _] = check(field.name.as_bytes());
    [first, second]
}

fn check(bytes: &[u8]) -> [u8; CHECK_BYTES] {
    let [check @ .., _] = crc32fast::hash(bytes).to_le_bytes();
    check
}

/// Crockford's alphabet, which reads `O` as `0`, and `I` and `L` as `1`.
fn base32() -> Encoding {
    let mut alphabet = Specification::new();
    alphabet
        .symbols
        .push_str("0123456789ABCDEFGHJKMNPQRSTVWXYZ");
    alphabet
        .translate
        .from
        .push_str("abcdefghjkmnpqrstvwxyzoOiIlL");
    alphabet
        .translate
        .to
        .push_str("ABCDEFGHJKMNPQRSTVWXYZ001111");
    alphabet
        .encoding()
        .expect("the alphabet has 32 different letters")
}

#[cfg(test)]
mod tests {
    use archipelago_core::Archipelago;
    use dots_core::Dots;
    use grab_core::{Grab, GrabOptions};
    use grab_game::Rng;

    use super::*;

    /// Seed 7 with the default options, against three Basic Robots. Released codes must open for ever.
    const VERSION_1: &str = "04000-0800W-00408-00C0G-0100C-5DQ6";

    fn read<G: Game>(code: &str) -> Result<Plan<G>, BadCode> {
        decode(code)?.plan()
    }

    #[test]
    fn a_link_is_read_as_its_code() {
        let plan = Plan::<crate::games::dots::rules::Dots> {
            options: Default::default(),
            seats: vec![Seat::human(""), Seat::robot("Master")],
            seed: 7.into(),
        };
        let code = encode(&plan);
        let pasted = format!(" <{}>\n", link("https://example.org/grab/", &code));
        let read = decode(&pasted)
            .unwrap()
            .plan::<crate::games::dots::rules::Dots>();
        assert_eq!(encode(&read.unwrap()), code);
    }

    #[test]
    fn a_code_of_version_1_opens_however_it_was_pasted() {
        let seats = [vec![Seat::human("")], vec![Seat::robot("Basic Robot"); 3]].concat();
        let plan = Plan::<Grab> {
            options: GrabOptions::default(),
            seats,
            seed: 7.into(),
        };
        assert_eq!(encode(&plan), VERSION_1);
        let mangled = [
            VERSION_1.to_lowercase(),
            VERSION_1.replace('-', " \r\n"),
            VERSION_1
                .replace('0', "O")
                .replace('1', "l")
                .replace('-', "–"),
            format!("\u{feff}“{VERSION_1}”.\u{a0}"),
        ];
        for code in mangled {
            let read = read::<Grab>(&code).unwrap();
            assert_eq!(
                (read.options, read.seats, read.seed),
                (plan.options, plan.seats.clone(), plan.seed),
                "{code}"
            );
        }
    }

    #[test]
    fn any_one_wrong_missing_or_swapped_letter_is_refused() {
        let letters = VERSION_1.replace('-', "").into_bytes();
        for at in 0..letters.len() {
            let changed = |change: &dyn Fn(&mut Vec<u8>)| {
                let mut letters = letters.clone();
                change(&mut letters);
                letters
            };
            let wrong =
                b"0123456789ABCDEFGHJKMNPQRSTVWXYZ".map(|letter| changed(&|it| it[at] = letter));
            let others = [
                changed(&|it| _ = it.remove(at)),
                changed(&|it| it.swap(at, at.saturating_sub(1))),
            ];
            for typo in wrong
                .into_iter()
                .chain(others)
                .filter(|typo| *typo != letters)
            {
                assert_eq!(
                    decode(str::from_utf8(&typo).unwrap()).unwrap_err(),
                    BadCode::Mistyped
                );
            }
        }
    }

    #[test]
    fn a_code_that_fits_can_be_read_and_one_that_does_not_says_so() {
        for (length, expected) in [(2000, Ok(())), (2100, Err(BadCode::TooLong))] {
            let mut talker = Seat::robot("Talker");
            talker
                .parameters
                .insert("motto".to_owned(), "x".repeat(length));
            let code = encode(&Plan::<Grab> {
                options: GrabOptions::default(),
                seats: vec![talker; 2],
                seed: 1.into(),
            });
            assert_eq!(
                (fits(&code), read::<Grab>(&code).map(drop)),
                (expected.is_ok(), expected)
            );
        }
        assert_eq!(
            decode(&"0".repeat(LENGTH_LIMIT)).unwrap_err(),
            BadCode::Mistyped
        );
        assert_eq!(
            decode(&"0".repeat(LENGTH_LIMIT + 1)).unwrap_err(),
            BadCode::TooLong
        );
    }

    fn survives<G: Game>() {
        let keys = std::collections::HashSet::<_>::from_iter(G::Options::FIELDS.iter().map(key));
        assert_eq!(keys.len(), G::Options::FIELDS.len());
        let mut rng = Rng::new(1);
        for attempt in 0..100 {
            let count = rng.between(*G::SEATS.start() as u32, *G::SEATS.end() as u32) as usize;
            let mut mine = Seat::robot("Żółw");
            mine.parameters.insert("depth".to_owned(), "3".to_owned());
            let packed = [Seat::human(""), Seat::robot("Champion"), mine];
            let seats = Vec::from_iter((0..count).map(|_| rng.pick(&packed).unwrap().clone()));
            let mut options = G::Options::default();
            options.randomize(count, &mut rng);
            let seed = if attempt % 2 == 0 {
                Seed::from(rng.bits())
            } else {
                Seed::from(attempt).derive(0)
            };
            let read = read::<G>(&encode(&Plan::<G> {
                options: options.clone(),
                seats: seats.clone(),
                seed,
            }))
            .unwrap();
            assert_eq!(
                (read.options, read.seats, read.seed),
                (options, seats, seed)
            );
        }
    }

    #[test]
    fn every_game_survives_its_code() {
        survives::<Grab>();
        survives::<Dots>();
        survives::<Archipelago>();
    }

    #[test]
    fn a_well_formed_code_of_any_content_gives_a_valid_plan_or_a_reason() {
        assert_eq!(
            decode(&spell(vec![VERSION + 1, 0, 0])).unwrap_err(),
            BadCode::Newer
        );
        let options = GrabOptions::presets().pop().unwrap().options;
        let code = encode(&Plan::<Grab> {
            options,
            seats: vec![Seat::robot("Mine"); 5],
            seed: 9.into(),
        });
        let bytes = base32().decode(code.replace('-', "").as_bytes()).unwrap();
        let mut rng = Rng::new(2);
        for _ in 0..3000 {
            let mut bytes = bytes[..bytes.len() - CHECK_BYTES].to_vec();
            for _ in 0..rng.between(1, 3) {
                let at = rng.below(bytes.len());
                bytes[at] = rng.bits() as u8;
            }
            if let Ok(plan) = read::<Grab>(&spell(bytes)) {
                assert_eq!(plan.options.validate(plan.seats.len()), Ok(()));
            }
        }
    }
}
