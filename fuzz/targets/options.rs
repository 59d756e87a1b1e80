//! Options files and manifests. What is read must survive being written.

#![no_main]

use grab_game::{Game, Options};
use grab_host::Manifest;
use grab_match::notation;
use grab_play::{GameKind, with_game};

fn read<O: Options>(text: &str) {
    if let Ok(options) = notation::read_options::<O>(text) {
        let _ = options.validate(4);
        assert_eq!(
            notation::read_options(&notation::write(&options, 1)),
            Ok(options)
        );
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = notation::decode(bytes.to_vec()) else {
        return;
    };
    for kind in GameKind::ALL {
        with_game!(kind, G => read::<<G as Game>::Options>(&text));
    }
    if let Ok(manifest) = Manifest::from_ron(&text) {
        let again = Manifest::from_ron(&manifest.to_ron()).unwrap();
        assert_eq!(again.to_ron(), manifest.to_ron());
    }
});
