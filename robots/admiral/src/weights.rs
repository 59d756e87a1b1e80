//! The numbers behind Admiral's judgement. Unless they say otherwise, they are in points.

/// They were tuned together by stochastic search, in games against three Captains.
#[derive(Clone, Debug)]
pub(crate) struct Weights {
    /// The share of a prize that is lost for each tick of waiting.
    pub(crate) impatience: f64,
    /// The share of the voyage from a resource to a port that does not count as waiting.
    pub(crate) long_haul: f64,
    /// The share of a contract's whole voyage that does not count as waiting either. It grows from 0 to this by the
    /// last round, when a ship has little else to do.
    pub(crate) late_patience: f64,
    /// How much each further errand counts towards a stop, as a share of the one before.
    pub(crate) breadth: f64,
    /// Making the best headway that the turn allows, however far off the prize is.
    pub(crate) pace: f64,
    /// Lying beside an own resource, ready for the next contract.
    pub(crate) stand_by: f64,
    /// What the points saved by lying on an own route count for: whirlpools land only on empty tiles.
    pub(crate) shielding: f64,

    /// A further kind of resource, with the whole game still to play.
    pub(crate) resource: f64,
    /// More, if ships that the team lacks are built with it.
    pub(crate) material: f64,
    /// More again, if it is the last such material that the team lacks.
    pub(crate) last_material: f64,
    /// More, for each point that its routes can be expected to keep.
    pub(crate) remoteness: f64,
    /// More, for the ironworks, since iron is what ships wait for.
    pub(crate) iron: f64,
    /// More, as a share of the next best island's worth from there.
    pub(crate) cluster: f64,
    /// More, if a port wants its goods now.
    pub(crate) demand: f64,
    /// More, while the bonus for owning all six is still to be won.
    pub(crate) full_set: f64,

    /// What keeping a port free for a better contract is worth, early in the game.
    pub(crate) free_port: f64,
    /// More, for each port that the team already serves.
    pub(crate) last_port: f64,
    /// The rounds before the end over which that worth dwindles to nothing.
    pub(crate) free_port_rounds: f64,
    /// What a first delivery's bonus counts for, as a multiple of its points: a rival loses it too.
    pub(crate) first_delivery: f64,
    /// Any delivery, for denying it to the rivals.
    pub(crate) denial: f64,
    /// More, for each point that a rival could be expected to make of it.
    pub(crate) spite: f64,
    /// More again, if that is the leading rival.
    pub(crate) spite_leader: f64,
    /// The share of a route's risk that is ignored, since only first place counts.
    pub(crate) daring: f64,
    /// What all of a contract's worth counts for, against that of islands.
    pub(crate) trade: f64,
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
    /// The cost of each round that a ship waits in harbour with its goods, for each other port still to serve.
    pub(crate) idling: f64,

    /// What a point for a gift counts for, given that the tax ship moves on and the hold is full meanwhile.
    pub(crate) gift: f64,
    /// Each good that is taken from a store before the tax ship gets it.
    pub(crate) untaxed: f64,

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
        impatience: 0.044,
        late_patience: 0.17,
        long_haul: 0.36,
        breadth: 0.48,
        pace: 0.9,
        stand_by: 0.1,
        shielding: 1.4,
        resource: 5.1,
        material: 3.6,
        last_material: 1.8,
        remoteness: 0.14,
        iron: 2.1,
        cluster: 0.24,
        demand: 1.5,
        full_set: 1.1,
        free_port: 2.8,
        last_port: 0.53,
        free_port_rounds: 31.0,
        first_delivery: 2.1,
        denial: 1.2,
        spite: 0.18,
        spite_leader: 0.2,
        daring: 0.17,
        trade: 0.8,
        spent_material: 0.17,
        laden_rival: 0.95,
        empty_rival: 0.2,
        finish_ahead: 5.2,
        finish_behind: 5.2,
        rival_growth: 6.3,
        survival: 0.92,
        idling: 0.14,
        gift: 0.8,
        untaxed: 0.1,
        defeat: 1.8,
        delay: 0.7,
        theft: 0.12,
        sighted: 0.047,
    };
}
