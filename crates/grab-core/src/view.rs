//! The snapshot that robots choose from and screens are drawn from.

use std::sync::Arc;

use grab_game::PlayerId;

use crate::board::NOBODY;
use crate::position::Position;
use crate::{CountryId, IllegalMove, Map, Move, MoveResult, PlayedMove, Rules, Sources};

/// One country in this many is marked as an easy target.
const COUNTRIES_PER_EASY_TARGET: usize = 15;

/// A position that never changes. Cloning it copies a pointer.
///
/// The methods with `my` in their name speak for [`me`](GameView::me), the seat on turn. Every method that takes a
/// country or a seat panics if the game has no such one, unless it returns a `Result`. The [`View`](crate::View) trait
/// adds `seats`, `round`, `turn` and `outcome`.
///
/// ```
/// use grab_core::Grab;
///
/// let view = Grab::example(7).snapshot();
/// let attack = view.my_targets().filter_map(|target| view.click(target).ok()).find(|attack| view.wins(attack));
/// let attack = attack.expect("this opening has a weak neighbour");
///
/// let after = view.try_move(&attack)?;
/// assert_eq!(after.owner(attack.target().unwrap()), Some(view.me()));
/// # Ok::<(), grab_core::IllegalMove>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct GameView(pub(crate) Arc<Position>);

impl GameView {
    /// The position, for changing. It is copied first if a clone of this view is alive.
    #[inline]
    pub(crate) fn edit(&mut self) -> &mut Position {
        Arc::make_mut(&mut self.0)
    }

    /// [`my_neighbours`](GameView::my_neighbours), collected without a branch.
    #[inline]
    pub(crate) fn all_sources(&self, target: CountryId) -> Sources {
        let owners = &self.0.board.owners[..];
        let me = self.me().0;
        self.map().neighbours[target].select(|other| owners[other] == me)
    }

    /// The countries, their sizes and their neighbours.
    #[inline]
    pub fn map(&self) -> &Map {
        &self.0.map
    }

    /// The numbers that govern play.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.0.rules
    }

    /// The seat on turn; once the game is over, the one that would have been next.
    #[inline]
    pub fn me(&self) -> PlayerId {
        self.0.mover()
    }

    /// Whether the game has ended.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.0.outcome.is_some()
    }

    /// The country's owner; `None` for a mountain.
    #[inline]
    pub fn owner(&self, country: CountryId) -> Option<PlayerId> {
        match self.0.board.owners[country] {
            NOBODY => None,
            owner => Some(PlayerId(owner)),
        }
    }

    /// Whether the seat on turn owns the country.
    #[inline]
    pub fn is_mine(&self, country: CountryId) -> bool {
        self.0.board.owners[country] == self.me().0
    }

    /// The country's armies. The screen shows them rounded down.
    #[inline]
    pub fn armies(&self, country: CountryId) -> f64 {
        self.0.board.armies[country]
    }

    /// The country's area: short for [`Map::size`].
    #[inline]
    pub fn size(&self, country: CountryId) -> u32 {
        self.map().size(country)
    }

    /// The armies up to which the country grows: short for [`Map::capacity`].
    #[inline]
    pub fn capacity(&self, country: CountryId) -> f64 {
        self.map().capacity(country)
    }

    /// The land next to the country, by ascending id: short for [`Map::neighbours`].
    #[inline]
    pub fn neighbours(&self, country: CountryId) -> &[CountryId] {
        self.map().neighbours(country)
    }

    /// The country's neighbours that have another owner, by ascending id.
    #[inline]
    pub fn enemies(&self, country: CountryId) -> impl Iterator<Item = CountryId> + Clone {
        let owners = &self.0.board.owners;
        let owner = self.0.board.owners[country];
        self.neighbours(country)
            .iter()
            .copied()
            .filter(move |&other| owners[other] != owner)
    }

    /// The country's neighbours that have the same owner, by ascending id.
    #[inline]
    pub fn friends(&self, country: CountryId) -> impl Iterator<Item = CountryId> + Clone {
        self.neighbours_of(PlayerId(self.0.board.owners[country]), country)
    }

    /// My countries next to the country, by ascending id: the sources that a move on it can have.
    #[inline]
    pub fn my_neighbours(&self, country: CountryId) -> impl Iterator<Item = CountryId> + Clone {
        self.neighbours_of(self.me(), country)
    }

    /// A player's countries next to the country, by ascending id.
    #[inline]
    pub fn neighbours_of(
        &self,
        player: PlayerId,
        country: CountryId,
    ) -> impl Iterator<Item = CountryId> + Clone {
        let owners = &self.0.board.owners;
        self.neighbours(country)
            .iter()
            .copied()
            .filter(move |&other| owners[other] == player.0)
    }

    /// How many [`enemies`](GameView::enemies) the country has, without counting them.
    #[inline]
    pub fn enemy_count(&self, country: CountryId) -> usize {
        self.0.board.enemy_counts[country].into()
    }

    /// Whether the country has no enemies.
    #[inline]
    pub fn is_inland(&self, country: CountryId) -> bool {
        self.enemy_count(country) == 0
    }

    /// The most armies that any one rival has next to the country; 0 if it is inland.
    #[inline]
    pub fn threat(&self, country: CountryId) -> f64 {
        self.0.threat(country)
    }

    /// The armies that the country holds back: its [`threat`](GameView::threat) times the protection.
    #[inline]
    pub fn need(&self, country: CountryId) -> f64 {
        self.0.need(country)
    }

    /// The armies that the country would give to a gather: those above its [`need`](GameView::need).
    #[inline]
    pub fn spare(&self, country: CountryId) -> f64 {
        self.0.spare(country)
    }

    /// A player's countries, by ascending id.
    #[inline]
    pub fn countries_of(&self, player: PlayerId) -> impl Iterator<Item = CountryId> + Clone {
        self.0.board.countries_of(player)
    }

    /// A player's countries that have enemies, by ascending id.
    #[inline]
    pub fn border_of(&self, player: PlayerId) -> impl Iterator<Item = CountryId> + Clone {
        self.0.board.border_of(player)
    }

    /// My countries, by ascending id.
    #[inline]
    pub fn my_countries(&self) -> impl Iterator<Item = CountryId> + Clone {
        self.countries_of(self.me())
    }

    /// My countries that have enemies, by ascending id.
    #[inline]
    pub fn my_border(&self) -> impl Iterator<Item = CountryId> + Clone {
        self.border_of(self.me())
    }

    /// The countries that I can attack, by ascending id.
    #[inline]
    pub fn my_targets(&self) -> impl Iterator<Item = CountryId> + Clone {
        self.0
            .board
            .foreign_border(self.me())
            .filter(|&country| self.my_neighbours(country).next().is_some())
    }

    /// The weakest countries that are not inland, whoever owns them, the weakest first: one for every 15 countries
    /// of the map, and at least one.
    pub fn easy_targets(&self) -> Vec<CountryId> {
        let mut exposed = Vec::from_iter(
            self.map()
                .land()
                .filter(|&country| !self.is_inland(country)),
        );
        exposed.sort_by(|&a, &b| self.armies(a).total_cmp(&self.armies(b)));
        exposed.truncate((self.map().country_count() / COUNTRIES_PER_EASY_TARGET).max(1));
        exposed
    }

    /// Each seat's latest move with its result, the oldest first. In the first round there are fewer.
    pub fn last_round(&self) -> impl DoubleEndedIterator<Item = PlayedMove> + Clone {
        let first = self.me().0;
        let seats = self.0.seats as u8;
        (first..seats)
            .chain(0..first)
            .filter_map(|seat| self.0.history.latest(PlayerId(seat)))
    }

    /// The move that a human makes by clicking on a country: an attack or a gather from all my neighbours of it.
    ///
    /// # Errors
    /// If that move is illegal.
    #[inline]
    pub fn click(&self, target: CountryId) -> Result<Move, IllegalMove> {
        if self.is_over() {
            return Err(IllegalMove::GameOver);
        }
        if !self.map().contains(target) {
            return Err(IllegalMove::NoSuchCountry(target));
        }
        let sources = self.all_sources(target);
        match self.owner(target) {
            None => Err(IllegalMove::Mountain(target)),
            Some(_) if sources.is_empty() => Err(IllegalMove::NoSources(target)),
            Some(owner) if owner == self.me() => Ok(Move::Gather { target, sources }),
            Some(_) => Ok(Move::Attack { target, sources }),
        }
    }

    /// Judges a move of the seat on turn without playing it.
    ///
    /// # Errors
    /// With the first rule that it breaks.
    pub fn check_move(&self, chosen: &Move) -> Result<(), IllegalMove> {
        self.0.check_move(chosen)
    }

    /// Whether the move is a legal attack that takes its target.
    #[inline]
    pub fn wins(&self, chosen: &Move) -> bool {
        matches!(chosen, Move::Attack { target, sources }
            if self.0.check_move(chosen).is_ok() && self.0.would_fall(*target, sources))
    }

    /// The position after a move and its growth, by the real rules. To try many moves, use a
    /// [`Sandbox`](crate::Sandbox), which does not allocate.
    ///
    /// # Errors
    /// If the move is illegal.
    pub fn try_move(&self, chosen: &Move) -> Result<GameView, IllegalMove> {
        self.check_move(chosen)?;
        let mut after = self.clone();
        after.edit().play(chosen)?;
        Ok(after)
    }

    /// What a move itself does, before the growth that follows it: its result, and the armies that it leaves in its
    /// target and then in each source.
    ///
    /// # Errors
    /// If the move is illegal.
    pub fn before_growth(&self, chosen: &Move) -> Result<(MoveResult, Vec<f64>), IllegalMove> {
        self.check_move(chosen)?;
        let mut after = self.clone();
        let result = match chosen {
            Move::Pass => MoveResult::Passed,
            Move::Gather { target, sources } => after.edit().gather(*target, sources),
            Move::Attack { target, sources } => after.edit().attack(*target, sources),
        };
        let involved = chosen
            .target()
            .into_iter()
            .chain(chosen.sources().iter().copied());
        Ok((
            result,
            involved.map(|country| after.armies(country)).collect(),
        ))
    }
}
