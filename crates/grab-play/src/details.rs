//! What playing a game takes besides its rules: opponents, colours, words and coaching.

use std::ops::RangeInclusive;

use grab_game::{Field, Game, Options, PlayerId, Spot, View};
use grab_match::{Colour, Record, Seat};
use jiff::civil::Date;

use crate::campaign::{Course, Level};
use crate::choice::{BetterLine, Choice};
use crate::palette;
use crate::take_back::TakeBackRule;

/// What a game says about itself. Nothing here depends on how it is drawn.
pub trait GameDetails: Game {
    /// The game in a sentence.
    const ABOUT: &'static str;
    /// What [`View::score`] measures, as the title of a chart.
    const SCORE_TITLE: &'static str;
    /// Whether the seats' scores are shares of one whole.
    const SCORES_ARE_SHARES: bool = false;
    /// Whether the seed changes the game, by drawing a map or throwing dice. Where it does not, two games with the
    /// same options and moves are one game, and a tournament counts it once.
    const HAS_CHANCE: bool;
    /// The seats' default colours, one for every seat that there can be.
    const COLOURS: &'static [Colour] = &palette::SEATS;
    /// What the seats are called, such as "First". Without names they are numbered.
    const SEAT_NAMES: &'static [&'static str] = &[];
    /// The robot that gives hints and takes over in "Finish for me".
    const ADVISER: &'static str;
    /// The opponents on offer, from the easiest. There are at least two.
    const LINE_UPS: &'static [LineUp];
    /// The index of the line-up of a default game.
    const USUAL_LINE_UP: usize;
    /// The options that a form shows at once. The others are under Advanced.
    const MAIN_OPTIONS: &'static [&'static str];
    /// The options that [`fit`](Self::fit) sets, which a form leaves out.
    const FITTED_OPTIONS: &'static [&'static str] = &[];
    /// How the daily game is chosen, if there is one.
    const DAILY: Option<Daily<Self>> = None;
    /// How moves are judged in a review, if they can be.
    const REGRET: Option<Regret<Self>> = None;
    /// Whether a review can also go through a robot's moves. Its words must then fit any player.
    const REVIEWS_ROBOTS: bool = false;
    /// Whether "Finish for me" is closed until the player has earned it. It then gets a button of its own.
    const FINISH_IS_EARNED: bool = false;
    /// Which moves can be taken back in a game at one screen, if any can.
    const TAKE_BACK: Option<TakeBackRule<Self>> = None;
    /// What the levels of [`campaign`](Self::campaign) are, and so how the home screen offers them.
    const COURSE: Course = Course::Campaign;
    /// The name of the preset that the window plays until other options are chosen, unless that is the default game.
    const FIRST_PRESET: Option<&'static str> = None;

    /// The options that a form offers.
    fn offered_fields() -> impl Iterator<Item = &'static Field<Self::Options>> {
        Self::Options::FIELDS
            .iter()
            .filter(|field| !Self::FITTED_OPTIONS.contains(&field.name))
    }

    /// The campaign's levels in order, if the game has one.
    fn campaign() -> &'static [Level<Self>] {
        &[]
    }

    /// In a guided game, whether a seat has done all that the guide teaches.
    fn has_graduated(_view: &Self::View, _seat: PlayerId) -> bool {
        false
    }

    /// Whether all the robots that still play would give up to the person in seat `leader`, who is on turn. `seats`
    /// says who sits where now.
    fn offers_surrender(_view: &Self::View, _leader: PlayerId, _seats: &[Seat]) -> bool {
        false
    }

    /// The seat that wins whatever moves are made from now on, if the rules can prove that.
    fn certain_winner(_view: &Self::View) -> Option<PlayerId> {
        None
    }

    /// The move that does nothing, if the game has one. Pass and Autoplay play it for a person.
    fn pass() -> Option<Self::Move> {
        None
    }

    /// What keeps "Finish for me" closed to a seat, as a sentence, if anything does.
    fn why_cannot_finish(_view: &Self::View, _seat: PlayerId) -> Option<&'static str> {
        None
    }

    /// Whether a seat still takes part.
    fn is_playing(_view: &Self::View, _seat: PlayerId) -> bool {
        true
    }

    /// Shapes a new game to a board of this width over height.
    fn fit(_options: &mut Self::Options, _aspect: f32) {}

    /// A move in exact words, for a robot's author. Here and below, `view` is the position before it.
    fn describe(_view: &Self::View, chosen: &Self::Move) -> String {
        chosen.to_string()
    }

    /// A move as an order to the player, for a hint or a review.
    fn order(view: &Self::View, chosen: &Self::Move) -> String {
        Self::describe(view, chosen)
    }

    /// A move as something that the player with this name has done, for a replay.
    fn recount(view: &Self::View, chosen: &Self::Move, name: &str) -> String {
        format!("{name}: {}", Self::order(view, chosen))
    }

    /// What speaks for a move in a sentence or two, if the position shows it.
    fn explain(_view: &Self::View, _chosen: &Self::Move) -> Option<String> {
        None
    }

    /// What a mistake lost, in a few sentences.
    fn tell_loss(choice: &Choice<Self>) -> String {
        format!("You chose to {}.", Self::order(choice.view, choice.played))
    }

    /// The better move, as a sentence of advice.
    fn tell_better(choice: &Choice<Self>) -> String {
        format!("Better: {}.", Self::order(choice.view, choice.better))
    }

    /// How play goes on from a better move than the one that was played, if the game can tell.
    fn better_line(
        _view: &Self::View,
        _played: &Self::Move,
        _better: &Self::Move,
    ) -> BetterLine<Self> {
        BetterLine::default()
    }

    /// How a game ended and who won, in whole sentences, if the game has its own words for that. `names` are by seat.
    fn tell_ending(
        _view: &Self::View,
        _names: &[&str],
        _record: Option<&Record<Self>>,
    ) -> Option<String> {
        None
    }

    /// The places on the board that a move involves, its target first.
    fn places(_view: &Self::View, _chosen: &Self::Move) -> Vec<Spot> {
        Vec::new()
    }

    /// The nearest that a person can come to a robot's move.
    fn for_a_person(_view: &Self::View, chosen: Self::Move) -> Self::Move {
        chosen
    }

    /// What a seat's score is the sum of, if the game keeps count: each part's name and its points. All seats have the
    /// same parts.
    fn score_parts(_view: &Self::View, _seat: PlayerId) -> Vec<(String, i32)> {
        Vec::new()
    }

    /// What tells a robot's author most about a seat besides its score, with names for JSON. All seats and positions
    /// have the same names.
    fn figures(_view: &Self::View, _seat: PlayerId) -> Vec<(&'static str, f64)> {
        Vec::new()
    }

    /// A position as lines of text for a robot's author, with the ids that moves use.
    fn describe_position(view: &Self::View) -> String {
        format!("{:#?}", view.frame())
    }

    /// A seat's score in words.
    fn describe_score(view: &Self::View, seat: PlayerId) -> String {
        view.score(seat).to_string()
    }
}

/// A named set of opponents.
pub struct LineUp {
    /// Such as "Easy".
    pub name: &'static str,
    /// What it is like, in a sentence.
    pub help: &'static str,
    /// The robots' names, repeated as far as there are seats.
    pub robots: &'static [&'static str],
}

/// The daily game is the first one of the day's seeds that one robot wins from the player's seat and another does not.
pub struct Daily<G: Game> {
    /// The options of a date's game.
    pub options: fn(Date) -> G::Options,
    /// The robots that the player faces on a date.
    pub opponents: fn(Date) -> &'static [&'static str],
    /// The robot that must win. Its rounds are the par.
    pub winner: &'static str,
    /// The robot that must not have won after twice the longest par.
    pub loser: &'static str,
    /// What the par may be.
    pub par: RangeInclusive<u32>,
}

/// Given a position, the move played in it and a better one, what the difference is worth to the mover.
pub type Regret<G> = fn(&<G as Game>::View, &<G as Game>::Move, &<G as Game>::Move) -> f64;
