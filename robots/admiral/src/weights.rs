//! The numbers behind Admiral's judgement. Unless they say otherwise, they are in points.

/// They were tuned together by stochastic search, in games against three Captains.
#[derive(Clone, Debug)]
pub(crate) struct Weights {
    /// The share of a prize that is lost for each tick of waiting.
    pub(crate) impatience: f64,
    /// How much each further errand counts towards a stop, as a share of the one before.
    pub(crate) breadth: f64,
    /// Lying beside an own resource, ready for the next contract.
    pub(crate) stand_by: f64,

    /// A further kind of resource, with the whole game still to play.
    pub(crate) resource: f64,
    /// More, if ships that the team lacks are built with it.
    pub(crate) material: f64,
    /// More, for each point that its routes can be expected to keep.
    pub(crate) remoteness: f64,
    /// More, if a port wants its goods now.
    pub(crate) demand: f64,
    /// More, while the bonus for owning all six is still to be won.
    pub(crate) full_set: f64,

    /// What keeping a port free for a better contract is worth, early in the game.
    pub(crate) free_port: f64,
    /// The rounds before the end over which that worth dwindles to nothing.
    pub(crate) free_port_rounds: f64,
    /// What a first delivery's bonus counts for, as a multiple of its points: a rival loses it too.
    pub(crate) first_delivery: f64,
    /// Any delivery, for denying it to the rivals.
    pub(crate) denial: f64,
    /// The cost of each good that ships could have been built with.
    pub(crate) spent_material: f64,
    /// The chance that a rival that has the goods aboard takes a contract, if it can get there first.
    pub(crate) laden_rival: f64,
    /// The same for a rival that has yet to load.
    pub(crate) empty_rival: f64,
    /// Ending the game with a safe lead.
    pub(crate) finish_ahead: f64,
    /// The cost of ending the game far behind.
    pub(crate) finish_behind: f64,
    /// What the best rival is expected to gain before the game can be ended.
    pub(crate) rival_growth: f64,
    /// What points count extra, as a share, when they come in time to avert an elimination.
    pub(crate) survival: f64,

    /// The cost of a lost battle.
    pub(crate) defeat: f64,
    /// More, as a share of what the ship's errands are worth.
    pub(crate) delay: f64,
    /// More, as a share again, if it carries goods for a contract.
    pub(crate) theft: f64,
    /// The share of a lost battle's cost for stopping within a pirate's sight.
    pub(crate) sighted: f64,
}

impl Weights {
    pub(super) const TUNED: Weights = Weights {
        impatience: 0.039,
        breadth: 0.59,
        stand_by: 0.32,
        resource: 4.1,
        material: 3.4,
        remoteness: 0.28,
        demand: 1.3,
        full_set: 0.89,
        free_port: 1.8,
        free_port_rounds: 31.0,
        first_delivery: 1.7,
        denial: 1.4,
        spent_material: 0.18,
        laden_rival: 0.92,
        empty_rival: 0.2,
        finish_ahead: 3.9,
        finish_behind: 6.1,
        rival_growth: 8.4,
        survival: 0.95,
        defeat: 1.5,
        delay: 0.59,
        theft: 0.12,
        sighted: 0.046,
    };
}
