use grab_robot_api::robot;

#[robot("Turtle")]
struct BareName;

#[robot(nmae = "Turtle")]
struct UnknownArgument;

#[robot(name = Turtle)]
struct NameWithoutQuotes;

#[robot(name = "A", name = "B")]
struct Twice;

#[robot(name = " ")]
struct EmptyName;

#[robot(name = "one, two")]
struct Comma;

#[robot(default)]
struct DefaultWithoutValue;

#[robot(game = "dots")]
struct GameInQuotes;

#[robot]
struct Generic<T>(T);

#[robot]
impl BareName {}

#[robot]
struct UnnamedParameter(#[param] u32);

#[robot]
struct UnknownBound {
    #[param(default = 3)]
    depth: u32,
}

fn main() {}
