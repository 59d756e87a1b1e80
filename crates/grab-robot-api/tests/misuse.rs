//! Each misuse of `#[robot]` gives a compile error that says what to write.

#[test]
fn misuse_is_explained() {
    trybuild::TestCases::new().compile_fail("tests/misuse/*.rs");
}
