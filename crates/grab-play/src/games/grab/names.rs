//! The countries' invented names.

use grab_core::{CountryId, Map};

/// How many countries' sizes decide which names a map gets.
const SIZES_MIXED_IN: usize = 8;

/// A name is a beginning and an ending. Both lists have a prime length, so walking them in step, by any strides, meets
/// every pair once before it meets one again.
const BEGINNINGS: [&str; 127] = [
    "Ald", "Alm", "Alv", "Amb", "Ard", "Arv", "Arn", "Ask", "Bal", "Bar", "Bel", "Ber", "Bran",
    "Brev", "Bryn", "Cad", "Cal", "Cam", "Carv", "Ced", "Cel", "Clar", "Cor", "Dal", "Dar", "Del",
    "Dor", "Dov", "Drav", "Dun", "Eld", "Elm", "Elv", "Emb", "Esk", "Erl", "Fal", "Far", "Fen",
    "Fern", "Fin", "Fros", "Gal", "Gar", "Gild", "Glen", "Gol", "Gren", "Hal", "Har", "Hav", "Hel",
    "Hol", "Ild", "Ilm", "Ist", "Jal", "Jar", "Jor", "Jun", "Kal", "Kar", "Kel", "Kest", "Kir",
    "Kov", "Lan", "Lar", "Lesk", "Lin", "Lor", "Lum", "Lyr", "Mar", "Mel", "Mer", "Mav", "Mir",
    "Myr", "Nal", "Nar", "Nim", "Nol", "Nor", "Old", "Olm", "Orl", "Orv", "Osk", "Ost", "Pal",
    "Par", "Pel", "Perl", "Quel", "Quin", "Rav", "Ren", "Riv", "Ros", "Rov", "Sar", "Sel", "Sil",
    "Sol", "Sor", "Tal", "Tam", "Tar", "Tel", "Thal", "Tor", "Trev", "Ulm", "Ulv", "Val", "Var",
    "Vel", "Ver", "Vol", "Wel", "Wend", "Wil", "Yar", "Zal", "Zan", "Zel",
];
const ENDINGS: [&str; 83] = [
    "ada", "adia", "adon", "ador", "aine", "amar", "ana", "and", "anda", "ania", "anor", "ant",
    "ara", "aris", "ath", "ava", "avia", "avon", "eda", "eden", "ela", "emar", "ena", "enne",
    "eon", "era", "erin", "esse", "esta", "eth", "etia", "eva", "ia", "ica", "ida", "idor", "ien",
    "ika", "ila", "imar", "ina", "inor", "inth", "ion", "ira", "isca", "ista", "ith", "iel", "iva",
    "oa", "oda", "odel", "oma", "ona", "ond", "onia", "ont", "ora", "oren", "orne", "osa", "oth",
    "ova", "ovia", "ow", "uin", "una", "und", "ura", "uva", "yra", "yth", "ane", "arra", "ensa",
    "eria", "ery", "ior", "ola", "oria", "ovar", "umar",
];

/// A country's name. No two countries of a map share one, and a map has the same names on every machine.
pub fn name(map: &Map, country: CountryId) -> String {
    let sizes = map.countries().take(SIZES_MIXED_IN);
    let mixed = sizes.fold(0_u32, |mixed, country| {
        mixed.wrapping_mul(7919).wrapping_add(map.size(country))
    });
    name_on(mixed, country)
}

fn name_on(map: u32, country: CountryId) -> String {
    let pick = |parts: &[&'static str]| {
        let count = parts.len();
        let first = map as usize % count;
        let stride = 1 + map as usize / count % (count - 1);
        parts[(first + stride * country.index()) % count]
    };
    [pick(&BEGINNINGS), pick(&ENDINGS)].concat()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use grab_core::Grab;

    use super::*;

    fn names(map: u32, count: usize) -> BTreeSet<String> {
        (0..count as u16)
            .map(|id| name_on(map, CountryId(id)))
            .collect()
    }

    #[test]
    fn the_largest_map_has_no_name_twice() {
        for map in [0, 1, 126 * 127, 82 * 83, 0xdead_beef, u32::MAX] {
            assert_eq!(names(map, Map::MAX_COUNTRIES).len(), Map::MAX_COUNTRIES);
        }
    }

    #[test]
    fn every_name_is_short_and_free_of_coarse_words() {
        const COARSE: [&str; 16] = [
            "anal", "anus", "arse", "ass", "cum", "dild", "fag", "fart", "hell", "homo", "moron",
            "nazi", "nig", "rape", "shit", "vulva",
        ];
        for name in names(0, BEGINNINGS.len() * ENDINGS.len()) {
            let name = name.to_lowercase();
            assert!((5..=8).contains(&name.len()), "{name}");
            assert!(!COARSE.iter().any(|word| name.contains(word)), "{name}");
        }
    }

    #[test]
    fn names_go_with_the_map() {
        let first_names = |seed| {
            let view = Grab::example(seed).snapshot();
            [0, 1, 2].map(|id| name(view.map(), CountryId(id)))
        };
        assert_eq!(first_names(7), first_names(7));
        assert_ne!(first_names(7), first_names(8));
    }
}
