use archipelago_core::ShipKind::{Cargoship, Warship};

use super::*;

const HARBOUR: Tile = at(1, 15);

fn with_materials(wood: u8, iron: u8, cloth: u8) -> Scenario {
    let stocks = [
        (ISLAND, Good::Wood, wood),
        (at(2, 20), Good::Iron, iron),
        (at(4, 6), Good::Cloth, cloth),
    ];
    stocks
        .into_iter()
        .fold(catamaran_at(at(0, 14)), |it, (at, good, stock)| {
            it.resource(at, good, stock).owned_by(North)
        })
}

fn build(kind: ShipKind) -> Action {
    Action::Build {
        kind,
        harbour: HARBOUR,
    }
}

#[test]
fn ships_cost_their_price_and_the_fort_pays_first() {
    let view = with_materials(20, 20, 20)
        .store(North, Good::Iron, 15)
        .build()
        .unwrap();
    let stocks = |view: &ArchipelagoView| {
        Vec::from_iter(view.resources().iter().map(|resource| resource.stock))
    };
    let built = after(&view, build(Warship));
    assert_eq!(
        (stocks(&built), built.store(North)),
        (
            vec![12, 20, 16],
            Some(Cargo {
                good: Good::Iron,
                quantity: 3
            })
        )
    );
    let built = after(
        &with_materials(20, 20, 20)
            .store(North, Good::Iron, 4)
            .build()
            .unwrap(),
        build(Cargoship),
    );
    assert_eq!(
        (stocks(&built), built.store(North)),
        (vec![5, 14, 15], None)
    );
}

#[test]
fn goods_aboard_do_not_pay_for_a_ship() {
    let view = with_materials(8, 11, 4)
        .carrying(Good::Iron, 5)
        .build()
        .unwrap();
    assert_eq!(
        refusal(&view, build(Warship)).to_string(),
        "a warship takes 12 iron, and you have 11 on land"
    );
}

#[test]
fn a_team_builds_one_of_each_kind_in_a_free_home_harbour() {
    let view = with_materials(20, 20, 20).build().unwrap();
    let build_at = |harbour| Action::Build {
        kind: Warship,
        harbour,
    };
    assert_eq!(
        refusal(&view, build(Catamaran)),
        IllegalAction::ShipOwned(Catamaran)
    );
    assert_eq!(
        refusal(&view, build_at(at(0, 14))),
        IllegalAction::Occupied(at(0, 14))
    );
    assert_eq!(
        refusal(&view, build_at(at(15, 1))),
        IllegalAction::NotHomeHarbour(at(15, 1))
    );
    assert_eq!(view.build_action(Warship), Ok(build_at(at(0, 16))));
    assert_eq!(
        refusal(&after(&view, build_at(at(0, 16))), build(Warship)),
        IllegalAction::ShipOwned(Warship)
    );

    let crowded = with_materials(20, 20, 20)
        .ship(Team::West, Catamaran, at(0, 16))
        .ship(Team::East, Catamaran, HARBOUR);
    assert!(matches!(
        crowded.build().unwrap().build_action(Warship),
        Err(IllegalAction::Occupied(_))
    ));
}

#[test]
fn a_new_warship_sails_after_two_rounds_and_a_cargo_ship_after_four() {
    for (kind, rounds) in [(Warship, 2), (Cargoship, 4)] {
        let built = after(&with_materials(20, 20, 20).build().unwrap(), build(kind));
        let sail = Action::Move {
            ship: kind,
            to: at(2, 15),
        };
        let eve = rounds_later(&built, rounds - 1);
        assert_eq!(
            refusal(&eve, sail),
            IllegalAction::InYard {
                ship: kind,
                turns: 1
            }
        );
        assert_eq!(next_round(&eve).check(&sail), Ok(()));
    }
}

#[test]
fn a_limping_ship_is_repaired_in_any_harbour_and_nowhere_else() {
    let view = catamaran_at(at(14, 2))
        .condition(Condition::Limping)
        .build()
        .unwrap();
    let condition = |view: &ArchipelagoView| view.ships()[0].condition;
    let adrift = after(
        &view,
        Action::Move {
            ship: Catamaran,
            to: at(13, 2),
        },
    );
    assert_eq!(condition(&rounds_later(&adrift, 3)), Condition::Limping);
    let docked = after(
        &view,
        Action::Move {
            ship: Catamaran,
            to: at(15, 1),
        },
    );
    let by_round = [0, 1, 2].map(|rounds| condition(&rounds_later(&docked, rounds)));
    assert_eq!(
        by_round,
        [Condition::InYard(2), Condition::InYard(1), Condition::Sound]
    );
}
