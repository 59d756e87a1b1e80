//! A game's options as somebody reads them who has not chosen them.

use grab_game::{Field, Kind};

use crate::details::GameDetails;
use crate::words::caption;

/// The options worth naming: the main ones, and every other that is not at its default.
pub fn notable_fields<G: GameDetails>(options: &G::Options) -> Vec<&'static Field<G::Options>> {
    let usual = G::Options::default();
    G::offered_fields()
        .filter(|field| {
            G::MAIN_OPTIONS.contains(&field.name) || field.get(options) != field.get(&usual)
        })
        .collect()
}

/// Whether two sets of options are the same, but for how the board is fitted to a window.
pub fn are_same<G: GameDetails>(one: &G::Options, other: &G::Options) -> bool {
    G::offered_fields().all(|field| field.get(one) == field.get(other))
}

/// An option's value, such as "Double cross", "No" or "5 %".
pub fn value<O>(field: &Field<O>, options: &O) -> String {
    let number = (field.get(options) * 1000.0).round() / 1000.0;
    match field.kind {
        Kind::Switch if number == 0.0 => "No".to_owned(),
        Kind::Switch => "Yes".to_owned(),
        Kind::Choice(_) => caption(&field.show(options)),
        Kind::Percent(..) => format!("{number} %"),
        _ => number.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use grab_core::{Grab, GrabOptions};

    use super::*;

    #[test]
    fn no_option_that_was_changed_goes_unsaid() {
        let usual = GrabOptions::default();
        let names = |options: &GrabOptions| {
            Vec::from_iter(notable_fields::<Grab>(options).iter().map(|it| it.name))
        };
        assert_eq!(names(&usual), Grab::MAIN_OPTIONS);
        for field in Grab::offered_fields() {
            let mut options = usual;
            let (low, high) = field.kind.bounds();
            let other = if field.get(&usual) == low { high } else { low };
            field.set(&mut options, other);
            assert!(names(&options).contains(&field.name), "{}", field.name);
            assert!(!are_same::<Grab>(&options, &usual));
        }
    }
}
