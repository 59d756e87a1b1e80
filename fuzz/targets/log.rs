//! A tournament's log, through to its reports.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    if let Ok(report) = grab_arena::Logs::new([&file]).read() {
        serde_json::to_string(&report).unwrap();
        assert!(!report.to_string().contains('\u{1b}'));
        // The page has one script of its own.
        assert_eq!(report.to_html().matches("<script").count(), 1);
    }
});
