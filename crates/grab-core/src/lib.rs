//! The rules of Grab, a game of conquest on a map that wraps round
