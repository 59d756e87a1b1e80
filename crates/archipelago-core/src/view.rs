//! Everything that the players can see.

use grab_game::{Invalid, Options, Outcome, PlayerId, View};

use crate::{
    ArchipelagoFixed, ArchipelagoFrame, ArchipelagoOptions, Cargo, Cause, Chart, Contract, Deck,
    Direction, Event, Good, Pirate, Port, Resource, Ship, ShipKind, Team, Tile, TileSet,
};

/// A position with all that is public: everything but what the unexplored islands are, and what chance will bring.
///
/// A copy is cheap, and [`play`](Self::play) tries an action on it with the real rules and your own dice.
///
/// ```
/// use archipelago_core::{Action, Direction, Scenario, ShipKind, Team, Tile};
/// use grab_game::Rng;
///
/// let ship = ShipKind::Catamaran;
/// let view = Scenario::new().wind(Direction::S).ship(Team::North, ship, Tile::new(0, 14)).build()?;
///
/// let mut copy = view.clone();
/// copy.play(&Action::Move { ship, to: Tile::new(5, 14) }, &mut Rng::new(1))?;
/// assert_eq!(copy.unexplored().len(), view.unexplored().len() - 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArchipelagoView {
    pub(crate) fixed: ArchipelagoFixed,
    pub(crate) frame: ArchipelagoFrame,
}

/// The game and its teams.
impl ArchipelagoView {
    /// The options of this game.
    pub fn options(&self) -> &ArchipelagoOptions {
        &self.fixed.options
    }

    /// The map.
    #[inline]
    pub fn chart(&self) -> &Chart {
        &self.fixed.map
    }

    /// The order in which the teams play each round, those that are out included. The pirates come last.
    pub fn order(&self) -> [Team; 4] {
        self.fixed.order
    }

    /// The team on turn, which is yours when a robot is asked to act. Once the game is over, the last that was.
    #[inline]
    pub fn me(&self) -> Team {
        self.frame.team
    }

    /// The way that the wind blows in this turn.
    #[inline]
    pub fn wind(&self) -> Direction {
        self.frame.wind
    }

    /// The actions taken so far in this turn.
    pub fn actions_taken(&self) -> u8 {
        self.frame.actions
    }

    /// Whether a team has been eliminated or has resigned.
    #[inline]
    pub fn is_out(&self, team: Team) -> bool {
        self.frame.out.contains(&team)
    }

    /// The teams still in the game, by seat.
    pub fn teams(&self) -> impl Iterator<Item = Team> + Clone {
        Team::ALL.into_iter().filter(|&team| !self.is_out(team))
    }

    /// A team's score.
    pub fn points(&self, team: Team) -> i32 {
        self.frame.teams[team as usize].points.total.into()
    }

    /// The part of a team's score that has one cause.
    pub fn points_for(&self, team: Team, cause: Cause) -> i32 {
        self.frame.points_for(team, cause).into()
    }

    /// How many events there have been in the whole game.
    pub fn event_count(&self) -> usize {
        (self.frame.earlier_events as usize).saturating_add(self.frame.events.len())
    }

    /// What has happened in this round and the one before, in order.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.events_since(0)
    }

    /// Those of [`events`](Self::events) that came after an earlier view's [`event_count`](Self::event_count).
    pub fn events_since(&self, count: usize) -> impl Iterator<Item = Event> {
        self.frame
            .events
            .events(count.saturating_sub(self.frame.earlier_events as usize))
    }
}

/// What is afloat.
impl ArchipelagoView {
    /// Every team's ships.
    #[inline]
    pub fn ships(&self) -> &[Ship] {
        &self.frame.ships
    }

    /// A team's ships, in the order in which it got them.
    #[inline]
    pub fn fleet(&self, team: Team) -> impl Iterator<Item = &Ship> + Clone {
        self.frame
            .ships
            .iter()
            .filter(move |ship| ship.team == team)
    }

    /// A team's ship of one kind.
    #[inline]
    pub fn ship(&self, team: Team, kind: ShipKind) -> Option<&Ship> {
        self.fleet(team).find(|ship| ship.kind == kind)
    }

    /// The pirates, by number.
    #[inline]
    pub fn pirates(&self) -> &[Pirate] {
        &self.frame.pirates
    }

    /// Where the whirlpools are.
    pub fn whirlpools(&self) -> &[Tile] {
        &self.frame.whirlpools
    }

    /// The sea tiles that hold a piece, which no ship may enter or pass.
    pub fn occupied(&self) -> TileSet {
        self.afloat().collect()
    }

    pub(crate) fn afloat(&self) -> impl Iterator<Item = Tile> {
        let frame = &self.frame;
        let vessels = frame
            .ships
            .iter()
            .map(|ship| ship.at)
            .chain(frame.pirates.iter().map(|pirate| pirate.at));
        vessels.chain(frame.whirlpools.iter().chain(&frame.obstacles).copied())
    }
}

/// What is ashore.
impl ArchipelagoView {
    /// The islands that nobody has discovered yet, in reading order.
    #[inline]
    pub fn unexplored(&self) -> &[Tile] {
        &self.frame.unexplored
    }

    /// What the unexplored islands may turn out to be.
    pub fn deck(&self) -> Deck {
        Deck::after(&self.frame.resources, self.frame.unexplored.len())
    }

    /// Every resource discovered so far. A discovered island that is not among them is a desert.
    #[inline]
    pub fn resources(&self) -> &[Resource] {
        &self.frame.resources
    }

    /// The resource on a tile.
    #[inline]
    pub fn resource_at(&self, tile: Tile) -> Option<&Resource> {
        self.frame
            .resources
            .iter()
            .find(|resource| resource.at == tile)
    }

    /// The resources that a team has claimed.
    #[inline]
    pub fn resources_of(&self, team: Team) -> impl Iterator<Item = &Resource> + Clone {
        self.frame
            .resources
            .iter()
            .filter(move |resource| resource.owner == Some(team))
    }

    /// A team's resource of one kind.
    #[inline]
    pub fn resource_of(&self, team: Team, good: Good) -> Option<&Resource> {
        self.resources_of(team)
            .find(|resource| resource.good == good)
    }

    /// The goods in a team's fort.
    pub fn store(&self, team: Team) -> Option<Cargo> {
        self.frame.teams[team as usize].store
    }

    /// How many of a good a team has in its fort and its resource together: what it can build with.
    pub fn goods_on_land(&self, team: Team, good: Good) -> u8 {
        Cargo::count(self.store(team), good)
            + self
                .resource_of(team, good)
                .map_or(0, |resource| resource.stock)
    }

    /// The open, active and completed contracts, by port and then by good.
    pub fn contracts(&self) -> &[Contract] {
        &self.frame.contracts
    }

    /// The contracts that are on offer.
    pub fn open_contracts(&self) -> impl Iterator<Item = &Contract> + Clone {
        self.frame
            .contracts
            .iter()
            .filter(|contract| contract.is_open())
    }

    /// A team's active and completed contracts.
    pub fn contracts_of(&self, team: Team) -> impl Iterator<Item = &Contract> + Clone {
        self.frame
            .contracts
            .iter()
            .filter(move |contract| contract.holder() == Some(team))
    }

    /// Whether a team has an active or completed contract with a port, and so may not deliver there.
    pub fn serves(&self, team: Team, port: Port) -> bool {
        self.contracts_of(team)
            .any(|contract| contract.port == port)
    }
}

impl View for ArchipelagoView {
    type Fixed = ArchipelagoFixed;
    type Frame = ArchipelagoFrame;

    fn seats(&self) -> usize {
        Team::ALL.len()
    }

    fn turn(&self) -> Option<PlayerId> {
        self.frame.outcome.is_none().then(|| self.frame.team.seat())
    }

    fn round(&self) -> u32 {
        self.frame.round
    }

    fn outcome(&self) -> Option<&Outcome> {
        self.frame.outcome.as_ref()
    }

    fn score(&self, seat: PlayerId) -> f64 {
        Team::in_seat(seat)
            .map_or(0, |team| self.points(team))
            .into()
    }

    fn edition(&self) -> u32 {
        self.options().edition()
    }

    fn fixed(&self) -> ArchipelagoFixed {
        self.fixed.clone()
    }

    fn frame(&self) -> ArchipelagoFrame {
        self.frame.clone()
    }

    fn assemble(fixed: &ArchipelagoFixed, frame: ArchipelagoFrame) -> Result<Self, Invalid> {
        let view = ArchipelagoView {
            fixed: fixed.clone(),
            frame,
        };
        view.validate()?;
        Ok(view)
    }
}
