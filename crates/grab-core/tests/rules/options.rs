//! Options, presets and random options.

use grab_core::*;

use crate::common::options;

#[test]
fn every_preset_starts_a_game() {
    let presets = GrabOptions::presets();
    assert_eq!(presets[0].options, GrabOptions::default());
    for preset in presets {
        Grab::new(&preset.options, &vec![Control::Robot; preset.seats], 1).unwrap();
    }
}

#[test]
fn random_options_are_rounded_and_suit_the_most_seats() {
    let mut rng = Rng::new(1);
    let mut drawn = [0; 5];
    for _ in 0..15_000 {
        let mut options = GrabOptions::default();
        options.randomize(16, &mut rng);
        options.validate(16).unwrap();
        assert!((20..=300).contains(&options.countries) && (0.2..=0.6).contains(&options.attack));
        assert!(options.growth.to_string().len() <= "0.00".len());
        drawn[options.distribution as usize] += 1;
    }
    assert_eq!(drawn.map(|count| (count + 500) / 1000), [6, 6, 1, 1, 1]);
}

#[test]
fn bad_options_are_named() {
    let refusal = |options: GrabOptions, seats| {
        Grab::new(&options, &vec![Control::Robot; seats], 1)
            .unwrap_err()
            .to_string()
    };
    let mut wild = GrabOptions::default();
    wild.attack = 0.0;
    wild.growth = f64::NAN;
    assert_eq!(
        refusal(wild, 4),
        "growth must be a number from 0.01 to 1, not `NaN`; attack must be a number from 0.05 to 1, not `0`"
    );
    assert_eq!(
        refusal(GrabOptions::default(), 17),
        "Grab takes 2 to 16 seats, not 17"
    );
    assert!(
        refusal(options(&[("shape_width", "37")]), 4)
            .starts_with("a map of shape 37:9 is too narrow")
    );

    let crowded = options(&[("countries", "10"), ("mountains", "50")]);
    assert!(
        refusal(crowded, 6)
            .starts_with("10 countries with 50 % mountains leave 5 land countries for 6 seats")
    );
    assert!(crowded.validate(5).is_ok());
}

#[test]
fn an_options_file_names_only_what_differs() {
    let read: GrabOptions = ron::from_str("(countries: 60, distribution: compact)").unwrap();
    assert_eq!(
        read,
        options(&[("countries", "60"), ("distribution", "Compact")])
    );
    assert!(ron::from_str::<GrabOptions>("(contries: 60)").is_err());
}
