//! The Grab client: Grab, Dots and Archipelago in a window
