//! The names that follow from the one that an author types for a new robot.

use grab_game::text::fold;

/// Names that Rust or Cargo will not take for a library, or that would hide one of Rust's own.
const RESERVED: &str = "abstract alloc as async await become box break build const continue core crate deps do dyn \
    else enum examples extern false final fn for gen if impl in incremental let loop macro match mod move mut override \
    priv proc-macro pub ref return self static std struct super test trait true try type typeof unsafe unsized use \
    virtual where while yield";

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
}

/// `ink_blot` as "Ink Blot".
pub(crate) fn title(typed: &str) -> String {
    let words: Vec<String> = words(typed).map(capitalised).collect();
    words.join(" ")
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}

/// "Ink Blot" as `ink-blot`, which needs no quotes in a shell.
pub(crate) fn for_command_line(name: &str) -> String {
    let words: Vec<&str> = words(name).collect();
    words.join("-").to_lowercase()
}

/// A name that Cargo takes, and that no crate in this lock file has.
pub(crate) fn for_crate(name: &str, lock_file: &str) -> String {
    let words: Vec<String> = words(name).map(in_ascii).collect();
    let name = words.join("-");
    let is_locked = |name: &str| lock_file.contains(&format!("name = \"{name}\""));
    let is_taken = RESERVED.split(' ').any(|word| word == name)
        || is_locked(&name)
        || is_locked(&name.replace('-', "_"));
    if is_taken || name.starts_with(|c: char| c.is_ascii_digit()) {
        format!("my-{name}")
    } else {
        name
    }
}

/// A word in small letters, with hex digits for each letter that ASCII lacks.
fn in_ascii(word: &str) -> String {
    let mut ascii = String::new();
    for letter in fold(word).chars() {
        if letter.is_ascii() {
            ascii.push(letter);
        } else {
            ascii += &format!("{:x}", u32::from(letter));
        }
    }
    ascii
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_gives_a_crate_name_that_cargo_takes() {
        let lock_file = crate::sdk::lock_file::SDK_PACKAGES;
        let cases = [
            ("ink_blot", "ink-blot"),
            ("Match", "my-match"),
            ("serde", "my-serde"),
            ("2b", "my-2b"),
            ("żuk", "my-17cuk"),
        ];
        for (typed, expected) in cases {
            assert_eq!(for_crate(&title(typed), lock_file), expected);
        }
    }
}
