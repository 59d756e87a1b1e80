//! Reading logs: a released one, for ever, however it was saved, and whatever has happened to it.

use grab_arena::{LogError, Logs, Report};
use grab_game::Rng;
use grab_match::FaultKind;

/// Written by version 1 of the format. It must never be changed.
const FIXTURE: &str = include_str!("fixtures/log-v1.jsonl");

fn read(bytes: impl AsRef<[u8]>) -> Result<Report, LogError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    Logs::new([&file]).read()
}

/// All but the commands, which name the file.
fn figures(bytes: impl AsRef<[u8]>) -> String {
    serde_json::to_string(&read(bytes).unwrap()).unwrap()
}

#[test]
fn a_log_of_version_1_opens() {
    let report = read(FIXTURE).unwrap();
    assert_eq!(report.games, 12);
    assert_eq!(report.maps, 6);
    assert_eq!(report.moves, 22846);
    assert_eq!(report.adjudicated, 2);
    let rows = Vec::from_iter(
        report
            .robots
            .iter()
            .map(|it| (it.name.as_str(), it.games, it.wins, it.faults)),
    );
    assert_eq!(
        rows,
        [
            ("Basic Robot", 8, 6, 0),
            ("Simple Robot", 8, 0, 0),
            ("Misfit:does=abort:round=2", 8, 6, 8)
        ]
    );
    assert_eq!(report.robots[2].fault_kinds[0].kind, FaultKind::Crash);
    assert_eq!(report.notes, [""; 0]);
}

#[test]
fn it_reads_the_same_however_an_editor_saved_it() {
    let marked = format!("\u{feff}{FIXTURE}");
    let windows = FIXTURE.replace('\n', "\r\n");
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| Vec::from_iter(text.encode_utf16().flat_map(order));
    let saved = [
        utf16(&format!("\u{feff}{windows}"), u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        marked.into(),
        windows.into(),
        FIXTURE.replace('\n', "\r").into(),
        FIXTURE.replace('\n', " \n\n").into(),
        FIXTURE.trim_end().into(),
        format!(
            "# Monday's run\n{}// the end",
            FIXTURE.replace('\n', "\n  // checked\n")
        )
        .into(),
        FIXTURE
            .replace("\"number\"", "\"Number\"")
            .replace("grab_log", "GRAB_LOG")
            .into(),
        FIXTURE
            .replace("\"faults\":[],", "")
            .replace("\"adjudicated\":false,", "")
            .into(),
        format!("{FIXTURE}\0\0\0").into(),
        FIXTURE
            .replace("\"number\"", "\"from a later version\": [1], \"number\"")
            .into(),
    ];
    for (index, bytes) in saved.iter().enumerate() {
        assert_eq!(figures(bytes), figures(FIXTURE), "form {index}");
    }
}

#[test]
fn what_cannot_be_read_is_refused_with_the_reason() {
    let endless = format!("{FIXTURE}{}\n", "x".repeat(2 << 20));
    let joined = format!(
        "{FIXTURE}{}",
        FIXTURE.replace(r#""seed":"1""#, r#""seed":"2""#)
    );
    for (text, reason) in [
        ("", "is empty"),
        ("(version: 1)\n", "it is not a log"),
        ("# My notes\n\n", "it is not a log"),
        ("# My notes", "it is not a log"),
        (
            "# My notes\n{\"grab_l",
            "its settings in line 2 are damaged",
        ),
        (
            FIXTURE.split_once('\n').unwrap().1,
            "its first line, which holds the settings, is missing",
        ),
        (
            "{\"grab_log\":4,\"all\":\"new\"}\n",
            "newer Grab (log version 4",
        ),
        (
            &FIXTURE.replace("\"seats\":2", "\"seats\":99"),
            "its settings in line 1 are damaged",
        ),
        (&endless, "from line 14 on, it is over the limit of 1 MiB"),
        (
            &joined,
            "from line 14 on, it is another tournament's log: its seed is 2, not 1",
        ),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(reason), "`{reason}` is not in: {error}");
    }
}

#[test]
fn utf16_without_a_byte_order_mark_is_refused_with_the_cure() {
    let bytes = Vec::from_iter(FIXTURE.encode_utf16().flat_map(u16::to_le_bytes));
    assert!(read(bytes).unwrap_err().to_string().contains("in UTF-8"));
}

#[test]
fn text_from_a_log_stays_text() {
    let hostile = r#"<script>alert(\"x\")</script>\u001b[2J"#;
    let mut log = FIXTURE.to_owned();
    for harmless in ["Basic Robot", "aborted", "compact"] {
        log = log.replace(harmless, &format!("{hostile}{harmless}"));
    }
    let report = read(log.replace("\"path\":null", &format!("\"path\":\"{hostile}\""))).unwrap();
    let page = report.to_html();
    let text = report.to_string();
    assert_eq!(report.games, 12);
    assert!(page.contains("&#60;script&#62;alert(&#34;x&#34;)") && !page.contains("<script>"));
    assert!(text.contains("<script>") && !text.contains('\u{1b}') && !page.contains('\u{1b}'));
}

#[test]
fn no_number_in_a_log_makes_a_panic_or_a_nan() {
    let extremes = [
        "0",
        "1",
        "2",
        "16",
        "255",
        "-1",
        "99999",
        "4294967295",
        "-9223372036854775808",
        "18446744073709551615",
    ];
    let mut rng = Rng::new(1);
    let mut opened = 0;
    for _ in 0..600 {
        let mut log = FIXTURE.to_owned();
        for _ in 0..3 {
            let from = rng.below(log.len());
            let Some(start) = log[from..].find(|letter: char| letter.is_ascii_digit()) else {
                continue;
            };
            let digits = log[from + start..]
                .bytes()
                .take_while(u8::is_ascii_digit)
                .count();
            log.replace_range(
                from + start..from + start + digits,
                rng.pick(&extremes).unwrap(),
            );
        }
        if let Ok(report) = read(&log) {
            assert!(
                !format!("{report:?} {report} {}", report.to_html()).contains("NaN"),
                "{log}"
            );
            opened += 1;
        }
    }
    assert!(opened > 300, "only {opened} logs were opened at all");
}
