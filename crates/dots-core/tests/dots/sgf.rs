//! Reading and writing SGF. The files here imitate each server's habits.

use dots_core::sgf::{MAX_BYTES, MAX_DEPTH, SgfGame};
use dots_core::{Dots, DotsOptions, Finish, Move, Opening, Point, Rules, Side};
use grab_game::{Control, Game, Options, Rng, Seed, View};
use proptest::prelude::*;

/// A board on which `B[cd]` captures one dot.
const ROOT: &str = "(;GM[40]SZ[9]AB[dc][ed][de]AW[dd]";

fn read(text: &str) -> SgfGame {
    SgfGame::read(text.as_bytes()).unwrap()
}

fn read_after_root(rest: &str) -> SgfGame {
    read(&format!("{ROOT}{rest})"))
}

#[track_caller]
fn assert_refused(text: &str, problem: &str) {
    let message = SgfGame::read(text.as_bytes()).unwrap_err().to_string();
    assert!(message.contains(problem), "{message}");
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn writing_and_reading_gives_the_same_game(seed: u64, length in 0..700usize, resigns: bool, name in "[a-zЖż:;()\\[\\]\\\\]{0,12}") {
        let (mut options, mut rng) = (DotsOptions::default(), Rng::new(seed));
        options.randomize(2, &mut rng);
        let mut sgf = SgfGame::new(options, Dots::setup(&options, &[Control::Robot; 2], Seed::default()).unwrap());
        let mut game = Dots::new(&options).unwrap();
        while sgf.moves.len() < length && game.view().turn().is_some() {
            sgf.moves.push(Dots::random_move(game.view(), &mut rng));
            game.play(sgf.moves.last().unwrap()).unwrap();
        }
        if resigns && game.view().turn().is_some() {
            game.resign(Side::Second.into());
            sgf.resigned = Some(Side::Second);
        }
        sgf.names[1] = name;

        let mut back = read(&sgf.write().unwrap());
        prop_assert_eq!(&back.replay().unwrap(), game.view());
        prop_assert_eq!(back.result.take().is_some(), game.view().turn().is_none());
        prop_assert_eq!(back, sgf);
    }

    #[test]
    fn a_damaged_file_is_refused_or_is_a_legal_game(edits in prop::collection::vec((0..70usize, "[\\]\\[();:.\\\\BWAaZ9é]?"), 1..4)) {
        let mut letters: Vec<String> = format!("{ROOT}RE[B+R];B[cd.cddc](;W[aa][ab];B[])(;W[bb]))").chars().map(String::from).collect();
        for (index, letter) in edits {
            letters[index] = letter;
        }
        if let Ok(game) = SgfGame::read(letters.concat().as_bytes()) {
            prop_assert_eq!(read(&game.write().unwrap()).replay(), game.replay());
        }
    }
}

#[test]
fn a_game_is_written_in_the_usual_form() {
    let text = read("(;GM[40]SZ[39:32]AW[up][tq]AB[uq][tp]PB[Ann];B[tt];W[Ma];B[])")
        .write()
        .unwrap();
    let root = "SZ[39:32]RU[russian]PB[Ann]RE[W+3]AB[tp][uq]AW[up][tq]";
    let version = env!("CARGO_PKG_VERSION");
    assert_eq!(
        text,
        format!("(;FF[4]GM[40]CA[UTF-8]AP[Grab:{version}]{root}\n;B[tt];W[Ma];B[])\n")
    );
    let game = read(&text);
    assert_eq!(game.options, DotsOptions::new(Rules::Classic));
    assert_eq!(
        game.moves,
        [
            Point::new(19, 19).into(),
            Point::new(38, 0).into(),
            Move::Ground
        ]
    );
}

#[test]
fn either_colour_may_open_or_move_many_times() {
    let game = read_after_root(";W[aa];W[ab];B[cd];W[ac]");
    assert_eq!(game.setup.turns, [Side::Second, Side::Second]);
    assert_eq!(
        game.replay()
            .unwrap()
            .board()
            .live_dots(Side::Second)
            .count(),
        3
    );
    assert_eq!(read(&game.write().unwrap()), game);
    assert_eq!(
        read_after_root("PL[W]").replay().unwrap().side(),
        Side::Second
    );
}

#[test]
fn every_writers_habits_are_read() {
    for (writer, rest, moves, scores) in [
        (
            "zagram",
            "RU[MustSurr=1,MinArea=1]OT[0+30];B[cd.cddceddecd]BL[9.5];W[aa]C[W pressed STOP];B[ba];B[bb]",
            4,
            [1, 0],
        ),
        (
            "Polish zagram",
            "RU[MustSurr=0]RE[B+3.5];B[cd];W[aa];TB[.cddcedde.aabb]TW[]",
            2,
            [1, 0],
        ),
        (
            "szkrab",
            "\r\nAP[www.szkrab.net.pl:0.0.1]\r\n;B[cd];W[aa]\r\n",
            2,
            [1, 0],
        ),
        (
            "playdots",
            "RU[russian]BR[Master, 1823]OT[20 sec / move]DT[2016-03-13 01:14:30]\n;B[aa]\n;W[ba][ab]",
            3,
            [0, 0],
        ),
        ("Kropki", "AP[Kropki];B[cd.cddceddecd];W[aa]", 2, [1, 0]),
        (
            "notAgo",
            "RU[Без территории, с заземлением]RE[B+G];B[cd];W[aa]",
            2,
            [1, 0],
        ),
        (
            "katago",
            "RU[dotsCaptureEmptyBase0startPosIsRandom1sui1]KM[0.5]XY[?];B[cd];W[]",
            2,
            [1, 0],
        ),
        (
            "an editor",
            "C[a \\] (; b](;B[cd](;W[aa])(;W[bb];B[cc]))(;B[ii])",
            2,
            [1, 0],
        ),
    ] {
        let game = read_after_root(rest);
        let found = (
            game.moves.len(),
            game.replay().unwrap().scores(),
            game.refused,
            game.polish,
        );
        assert_eq!(
            found,
            (
                moves,
                scores,
                None,
                matches!(writer, "Polish zagram" | "szkrab" | "Kropki")
            ),
            "{writer}"
        );
    }
}

#[test]
fn only_resignation_and_time_are_taken_from_the_result() {
    let finish = |rest: &str| read_after_root(rest).replay().unwrap().finish();
    for rest in ["RE[W+R]", "RE[W+Resign]", "RE[W+T]", ";B[resign]"] {
        assert_eq!(finish(rest), Some(Finish::Resigned(Side::First)), "{rest}");
    }
    for rest in [
        "RE[W+]",
        "RE[B+?]",
        "RE[0]",
        "RE[Draw]",
        "RE[?]",
        "RE[B+17]",
        "RE[W+R];B[dd]",
    ] {
        assert_eq!(finish(rest), None, "{rest}");
    }
}

#[test]
fn a_move_that_cannot_be_played_is_reported_with_the_game_before_it() {
    for (second, problem) in [
        (
            "W[dd]",
            "move 2 of 3, W[dd], is refused: (3, 3) lies in a captured area, where no dot may go",
        ),
        ("W[tt]", "(19, 19) is off the board"),
        ("W[a1]", "two letters"),
        ("AW[aa]", "cannot be edited"),
    ] {
        let game = read_after_root(&format!(";B[cd];{second};B[ii]"));
        assert_eq!(game.replay().unwrap().scores(), [1, 0]);
        let message = game.refused.unwrap().to_string();
        assert!(
            message.starts_with("move 2 ") && message.contains(problem),
            "{message}"
        );
    }
}

#[test]
fn setup_may_be_rectangles_or_come_in_a_later_node() {
    let game = read("Saved game:\n( ;GM[40]SZ[ 9 : 7 ];AB[bb:cd]AE[cc]AW[];W[aa])\ntrailing (text");
    assert_eq!(
        (
            game.setup.first.len(),
            game.options.height,
            game.options.start
        ),
        (5, 7, Opening::Empty)
    );
}

#[test]
fn names_survive_any_encoding() {
    let file = |charset: &str, name: &str| format!("{ROOT}{charset}PB[{name}])");
    let (russian, polish, japanese) = ("Синий игрок Иванов", "Żółć Łukasz", "表ソ");
    let legacy = |encoding: &'static encoding_rs::Encoding, charset, name| {
        encoding.encode(&file(charset, name)).0.into_owned()
    };
    let utf16 =
        |text: String, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    for (bytes, name) in [
        (
            format!("\u{feff}{}", file("", russian)).into_bytes(),
            russian,
        ),
        (file("CA[windows-1251]", russian).into_bytes(), russian),
        (legacy(encoding_rs::WINDOWS_1251, "", russian), russian),
        (
            legacy(encoding_rs::WINDOWS_1251, "CA[UTF-8]", russian),
            russian,
        ),
        (
            legacy(encoding_rs::ISO_8859_2, "CA[ISO-8859-2]", polish),
            polish,
        ),
        (
            legacy(encoding_rs::SHIFT_JIS, "CA[Shift_JIS]", japanese),
            japanese,
        ),
        (
            utf16(
                format!("\u{feff}{}", file("CA[UTF-8]", polish)),
                u16::to_le_bytes,
            ),
            polish,
        ),
        (utf16(file("", polish), u16::to_be_bytes), polish),
        (file("", "a\u{1b}[2J\nb").into_bytes(), "a\u{fffd}[2J b"),
    ] {
        assert!(SgfGame::recognise(&bytes));
        assert_eq!(SgfGame::read(&bytes).unwrap().names[0], name);
    }
}

#[test]
fn a_file_that_is_no_game_of_dots_is_told_why() {
    assert_refused("", "not an SGF file");
    assert_refused("(;GM[1]SZ[19];B[aa])", "another game");
    assert_refused("(;GM[11]SZ[19])", "another game");
    assert_refused("(;GM[40])", "SZ[39:32]");
    assert_refused(
        "(;GM[40]SZ[300:20])",
        "width must be a whole number from 5 to 52, not `300`",
    );
    assert_refused("(;GM[40]SZ[9]AB[aa]AW[aa])", "(0, 0) already has a dot");
    assert_refused("(;GM[40]SZ[9]AB[a:b:c])", "not a point");
    assert_refused("(;GM[40]SZ[9];B[a", "cut short");
    assert_refused("(;GM[40]SZ[9]\n;B[aa]\n;W;B[bb])", "line 3");
}

#[test]
fn files_up_to_the_limits_are_read_and_larger_ones_refused() {
    let nested = |depth: usize| format!("{ROOT}{}{}", "(;".repeat(depth - 1), ")".repeat(depth));
    let long = |depth: usize| format!("{ROOT}(;B[cd])({}))", ";".repeat(depth - 1));
    for make in [&nested as &dyn Fn(usize) -> String, &long] {
        assert_eq!(read(&make(MAX_DEPTH)).refused, None);
        assert_refused(&make(MAX_DEPTH + 1), "3000 nodes");
        assert_refused(&make(300_000), "3000 nodes");
    }
    assert_refused(&format!("{ROOT}C[{}])", " ".repeat(MAX_BYTES)), "1 MiB");
}
