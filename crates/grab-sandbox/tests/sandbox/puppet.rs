//! Calls every import with awkward arguments.

use grab_game::Rng;
use grab_sandbox::Failure;

use crate::support::{ask, compile, sandbox};

const ANSWER: u32 = 0;
const READ: u32 = 2;
const OPEN: u32 = 12;

fn puppet() -> grab_sandbox::Compiled {
    compile(&wat::parse_str(include_str!("puppet.wat")).unwrap()).unwrap()
}

fn message(orders: &[[u32; 10]]) -> Vec<u8> {
    let numbers = orders.as_flattened().iter();
    numbers.flat_map(|number| number.to_le_bytes()).collect()
}

#[test]
fn the_puppet_can_read_its_data() {
    let orders = [
        [OPEN, 3, 0, 0, 16, 0, 0, 0, 0, 100],
        [READ, 4, 16, 1, 100, 0, 0, 0, 0, 0],
        [ANSWER, 32, 5, 0, 0, 0, 0, 0, 0, 0],
    ];
    assert_eq!(ask(&puppet(), 1, &message(&orders)).unwrap(), b"hello");
}

#[test]
fn no_arguments_make_an_import_panic() {
    let small = [0, 1, 2, 3, 3, 3, 4, 4, 5, 10, 16, 16, 100];
    let large = [65_528, 65_535, 65_536, 1 << 29, 1 << 31, u32::MAX];
    let puppet = puppet();
    let mut rng = Rng::new(1);
    let mut survivors = 0;
    for _ in 0..3000 {
        let mut orders = vec![[OPEN, 3, 0, 0, 16, 0, 0, 0, 0, 100]; 6];
        for order in &mut orders[1..] {
            for number in order.iter_mut() {
                let choices = if rng.chance(0.1) { &large[..] } else { &small };
                *number = *rng.pick(choices).unwrap();
            }
            order[0] = rng.between(0, 18);
        }
        let mut sandbox = sandbox(&puppet, 1).unwrap();
        sandbox.message().extend(message(&orders));
        match sandbox.call() {
            Ok(()) => survivors += 1,
            Err(Failure::WildPointer { .. } | Failure::ExtraAnswer) => {}
            Err(other) => panic!("{other}: {orders:?}"),
        }
    }
    assert!((500..2900).contains(&survivors), "{survivors}");
}
