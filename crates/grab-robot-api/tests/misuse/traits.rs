use grab_robot_api::dots::prelude::{self as dots, Dots, DotsView};
use grab_robot_api::prelude::*;

#[robot]
#[derive(Default)]
struct NoImpl;

#[robot]
struct NoDefault {
    #[param]
    targets: Vec<u8>,
}

impl Robot for NoDefault {
    fn plan_move(&mut self, _view: &GameView) -> Move {
        Move::Pass
    }
}

#[robot]
#[derive(Default)]
struct GameNotNamed;

impl Robot<Dots> for GameNotNamed {
    fn plan_move(&mut self, _view: &DotsView) -> dots::Move {
        dots::Move::Ground
    }
}

fn main() {}
