//! Reading and writing SGF. The files here imitate each server's habits.

use dots_core::sgf::{MAX_BYTES, Omission, SgfGame};
use dots_core::{Dots, DotsOptions, Finish, Move, Opening, Point, Rules, Side, Verdict};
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
        let mut options = DotsOptions::default();
        let mut rng = Rng::new(seed);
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
    fn classic_play_goes_on_from_a_polish_game_and_is_written_with_chains(seed: u64, length in 0..60usize) {
        let mut rng = Rng::new(seed);
        let mut points: Vec<(u8, u8)> = (b'a'..b'j').flat_map(|x| (b'a'..b'j').map(move |y| (x, y))).collect();
        let mut text = "(;GM[40]SZ[9]RU[MustSurr=0]".to_owned();
        for _ in 0..length {
            let (x, y) = points.swap_remove(rng.below(points.len()));
            text += &format!(";{}[{}{}]", ["B", "B", "W"][rng.below(3)], char::from(x), char::from(y));
        }
        let mut sgf = read(&(text + ")"));
        let mut game = Dots::from(sgf.replay().unwrap());
        prop_assert_eq!(game.view().scores(), [0, 0]);
        while game.view().turn().is_some() {
            sgf.moves.push(Dots::random_move(game.view(), &mut rng));
            game.play(sgf.moves.last().unwrap()).unwrap();
            game.check().unwrap();
        }
        prop_assert_eq!(&read(&sgf.write().unwrap()).replay().unwrap(), game.view());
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
            "RU[MustSurr=0]RE[B+3.5];B[cd.cddcedde];W[aa];TB[.cddcedde.aabb]TW[]",
            2,
            [1, 0],
        ),
        (
            "szkrab",
            "\r\nAP[www.szkrab.net.pl:0.0.1]\r\n;B[cd.dceddecddc];W[aa]\r\n",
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
fn the_files_result_decides_the_winner() {
    let declared = |verdict, grounded| Some(Finish::Declared { verdict, grounded });
    let first = Verdict::Won(Side::First);
    let second = Verdict::Won(Side::Second);
    let resigned = Some(Finish::Resigned(Side::First));
    for (rest, finish, ranks) in [
        ("RE[W+R]", resigned, &[2, 1][..]),
        ("RE[w + resign];B[cd]", resigned, &[2, 1]),
        (";B[resign]", resigned, &[2, 1]),
        ("RE[W+T];B[cd]", declared(second, None), &[2, 1]),
        ("RE[B+G];B[cd];W[aa]", declared(first, None), &[1, 2]),
        ("RE[B+]", declared(first, None), &[1, 2]),
        (";B[cd];W[aa]RE[B+?]", declared(first, None), &[1, 2]),
        ("RE[B+17];B[resign]", declared(first, None), &[1, 2]),
        ("RE[0];B[cd]", declared(Verdict::Drawn, None), &[1, 1]),
        ("RE[Draw]", declared(Verdict::Drawn, None), &[1, 1]),
        ("RE[W+3];B[]", Some(Finish::Grounded(Side::First)), &[2, 1]),
        (
            "KM[-3.5]RE[B+0.5];B[]",
            declared(first, Some(Side::First)),
            &[1, 2],
        ),
        ("RE[?];B[cd]", None, &[]),
        ("RE[Void]", None, &[]),
        ("RE[W+R];B[dd]", None, &[]),
    ] {
        let game = read_after_root(rest);
        let end = game.replay().unwrap();
        assert_eq!(end.finish(), finish, "{rest}");
        assert_eq!(
            end.outcome().map_or(&[][..], |it| it.ranks()),
            ranks,
            "{rest}"
        );
        Dots::from(end.clone()).check().unwrap();
        assert_eq!(
            read(&game.write().unwrap()).replay().unwrap(),
            end,
            "{rest}"
        );
    }
    let komi = read_after_root("KM[-3.5]RE[B+0.5];B[]");
    assert_eq!(komi.replay().unwrap().scores(), [0, 3]);
}

#[test]
fn under_polish_rules_only_the_chains_capture() {
    let scores = |rest: &str| {
        let game = read_after_root(&format!("RU[MustSurr=0]{rest}"));
        assert_eq!(game.refused, None, "{rest}");
        assert_eq!(read(&game.write().unwrap()), game, "{rest}");
        let end = game.replay().unwrap();
        Dots::from(end.clone()).check().unwrap();
        end.scores()
    };
    assert_eq!(scores(";B[cd]"), [0, 0]);
    assert_eq!(scores(";B[cd];W[aa];B[ii.dceddecddc]"), [1, 0]);
    assert_eq!(scores(";B[cd];W[aa.cddeeddc]"), [1, 0]);
    // A wider chain than need be takes all inside it, and a chain round a base frees its captives.
    assert_eq!(scores(";W[cd];B[cc][ce][bd.bdccdceddece]"), [2, 0]);
    let ring = ";W[db][ec][fd][ee][df][ce][bd][cc.dbecfdeedfcebdccdb]";
    assert_eq!(scores(&format!(";B[cd.cddcedde]{ring}")), [0, 4]);
}

#[test]
fn a_chain_that_is_no_loop_of_live_dots_refuses_its_move() {
    for chain in ["cddced", "cddcdeed", "cddcedee", "cddcddde", "cddcedZZ"] {
        let game = read_after_root(&format!("AP[Kropki];B[cd.{chain}]"));
        assert_eq!(game.moves, []);
        assert!(game.refused.unwrap().reason.contains("loop"), "{chain}");
    }
}

#[test]
fn writing_keeps_what_the_file_says() {
    let root = "RU[Без территории]EV[Cup \\] 2]DT[2016-03-13]RE[W+2.5]KM[2.5]BR[Master, 1823]WR[1505]C[one\ntwo]";
    let moves = ";B[cd]C[good]BL[9.5];C[more];W[aa]XY[a][b]";
    let game = read_after_root(&format!("{root}{moves}"));
    let written = game.write().unwrap();
    assert!(
        written.ends_with(&format!("{root}\n{moves})\n")),
        "{written}"
    );
    assert_eq!(written.matches("RE[").count(), 1);
    assert_eq!(read(&written), game);
}

#[test]
fn variations_and_further_games_are_told() {
    let omissions = |rest: &str| read(&format!("{ROOT}{rest}")).omissions;
    assert_eq!(omissions("C[(;](;B[aa](;W[bb]))) the end (sic)"), []);
    assert_eq!(omissions("(;B[aa])(;B[bb]))"), [Omission::Variations]);
    assert_eq!(omissions(")\n(;GM[40]"), [Omission::FurtherGames]);
}

#[test]
fn old_and_typed_names_are_read_and_no_move_is_skipped() {
    let old = "(;GaMe[40]FileFormat[3]SiZe[9]AddBlack[dc][ed][de]aw[dd]PlayerBlack[Ann];Black[cd];w [aa]B[bb])";
    assert_eq!(read(old), read_after_root("PB[Ann];B[cd];W[aa];B[bb]"));
    for (rest, problem) in [
        (";black[aa])", "capitals"),
        (";B W[aa])", "`B` has no `[value]`"),
        (";В[aa])", "out of place"),
        (";B[aa]);W[bb])", "goes on after"),
        ("(;B[aa]);W[bb])", "goes on after"),
    ] {
        assert_refused(&format!("{ROOT}{rest}"), problem);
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
    let russian = "Синий игрок Иванов";
    let polish = "Żółć Łukasz";
    let japanese = "表ソ";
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
        (file("", polish).into_bytes(), polish),
        (legacy(encoding_rs::WINDOWS_1251, "", russian), russian),
        (legacy(encoding_rs::KOI8_R, "CA [ KOI8-R ]", "Ян"), "Ян"),
        (legacy(encoding_rs::IBM866, "ChArset[cp866]", "Ян"), "Ян"),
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
        (file("", "a\u{1b}[2J\nb").into_bytes(), "a\u{fffd}[2J b"),
    ] {
        assert!(SgfGame::recognise(&bytes));
        assert_eq!(SgfGame::read(&bytes).unwrap().names[0], name);
    }
}

#[test]
fn letters_that_are_not_in_the_named_encoding_are_told() {
    let game = SgfGame::read(b"(;GM[40]CA[UTF-8]SZ[9]PB[Jos\xe9];B[aa])").unwrap();
    assert_eq!(game.names[0], "Jos\u{fffd}");
    assert_eq!(game.omissions, [Omission::Letters("UTF-8")]);
}

#[test]
fn a_file_that_is_no_game_of_dots_is_told_why() {
    assert_refused("", "it is empty");
    assert_refused("(countries: 60)", "not an SGF file");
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
fn a_file_of_any_depth_is_read_and_a_larger_one_than_the_limit_refused() {
    let depth = 300_000;
    let nested = format!("{}B[cd]{}", "(;".repeat(depth), ")".repeat(depth));
    assert_eq!(read_after_root(&nested).moves.len(), 1);
    assert_refused(&format!("{ROOT}C[{}])", " ".repeat(MAX_BYTES)), "1 MiB");
}
