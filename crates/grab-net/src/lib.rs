//! Network play for the Grab games
