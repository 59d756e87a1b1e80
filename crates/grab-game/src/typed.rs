//! Values as people type them. A game's options and a robot's parameters share this grammar.

use crate::text::plain;

/// A whole number: `10000`, `10 000`, `10_000` or `1e4`. Not `10.000`, which is ten to some people.
pub fn whole(text: &str) -> Option<i128> {
    let digits = ungrouped(text)?;
    if let Ok(exact) = digits.parse() {
        return Some(exact);
    }
    let number: f64 = digits.parse().ok()?;
    let is_exact = number.fract() == 0.0 && number.abs() < 1e15;
    (is_exact && !digits.ends_with(".000")).then_some(number as i128)
}

/// A finite number: `0.5`, `0,5`, `1/2` or `50%`. Not `1,500`, which is one and a half to some people.
pub fn number(text: &str) -> Option<f64> {
    let decimal = |text: &str| ungrouped(text)?.replace(',', ".").parse::<f64>().ok();
    let number = match (text.trim().strip_suffix('%'), text.split_once('/')) {
        (Some(percent), _) => decimal(&format!("{}e-2", percent.trim()))?,
        (_, Some((above, below))) => decimal(above)? / decimal(below)?,
        _ => decimal(text)?,
    };
    (number.is_finite() && !has_unclear_comma(text)).then_some(number)
}

/// `true`, `yes`, `on` or `1`, or their opposites, in any case.
pub fn switch(text: &str) -> Option<bool> {
    match text.trim().to_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Some(true),
        "false" | "no" | "off" | "0" => Some(false),
        _ => None,
    }
}

/// A phrase that says that `text` is not among the values `allowed` for `name`.
pub fn refusal(name: &str, allowed: &str, text: &str) -> String {
    let mut phrase = format!("{name} must be {allowed}, not `{}`", plain(text, 40));
    if has_unclear_comma(text) || text.ends_with(".000") {
        phrase += "; write thousands with no separator, and decimals after a point";
    }
    phrase
}

/// The text without its underscores and the spaces between thousands. `None` if it has any other space,
/// which would separate two numbers.
fn ungrouped(text: &str) -> Option<String> {
    let groups = Vec::from_iter(text.trim().split([' ', '\u{a0}', '\u{202f}']));
    let (first, later) = groups.split_first()?;
    let are_thousands = matches!(first.parse(), Ok(-999..=999))
        && later.iter().all(|group| starts_with_three_digits(group));
    if !later.is_empty() && !are_thousands {
        return None;
    }
    Some(groups.concat().replace('_', ""))
}

/// Whether a comma could mark either thousands or decimals.
fn has_unclear_comma(text: &str) -> bool {
    let (before, after) = text.trim().split_once(',').unwrap_or_default();
    matches!(before.parse(), Ok(1..=999 | -999..=-1)) && starts_with_three_digits(after)
}

fn starts_with_three_digits(text: &str) -> bool {
    text.bytes().take_while(u8::is_ascii_digit).count() == 3
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_number_is_read_exactly_or_not_at_all() {
        for text in [
            "10000",
            " 10 000 ",
            "10\u{202f}000",
            "10_000",
            "1e4",
            "10000.0",
            "+10000",
        ] {
            assert_eq!(whole(text), Some(10_000), "{text}");
        }
        assert_eq!(whole("-1 000 000"), Some(-1_000_000));
        assert_eq!(whole("18446744073709551615"), Some(u64::MAX.into()));
        for text in [
            "10.000",
            "10,000",
            "1.000.000",
            "1 000.000",
            "60 80",
            "3000 500",
            "6 0000",
            "1.5",
            "100%",
            "4/2",
            "1e30",
            "inf",
            "NaN",
            "",
        ] {
            assert_eq!(whole(text), None, "{text}");
        }
    }

    #[test]
    fn a_number_is_refused_where_it_has_two_readings() {
        for (text, value) in [
            ("0,125", 0.125),
            ("1.125", 1.125),
            ("-1,5", -1.5),
            ("1 000,5", 1000.5),
            ("12,5 %", 0.125),
            ("1 / 4", 0.25),
        ] {
            assert_eq!(number(text), Some(value), "{text}");
        }
        for text in [
            "1,000", "-1,500", "1,000.5", "1.000,5", "0.5 100", "1 1/2", "1/0", "NaN", "5%%",
        ] {
            assert_eq!(number(text), None, "{text}");
        }
    }

    #[test]
    fn a_sign_before_a_switch_is_not_ignored() {
        assert_eq!(switch("Yes"), Some(true));
        assert_eq!(switch("OFF"), Some(false));
        for text in ["-1", "!true", ".1", "n/o"] {
            assert_eq!(switch(text), None, "{text}");
        }
    }
}
