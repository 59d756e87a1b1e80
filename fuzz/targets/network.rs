//! One decrypted message, as a host and as a guest of each game would take it.

#![no_main]

libfuzzer_sys::fuzz_target!(
    init: {
        // Run from the checkout, this seeds the corpus with a sound message of each kind.
        for (number, sample) in grab_net::fuzz::samples().iter().enumerate() {
            let _ = std::fs::write(format!("fuzz/corpus/network/sample-{number}"), sample);
        }
    },
    |bytes: &[u8]| {
        grab_net::fuzz::decode(bytes);
    }
);
