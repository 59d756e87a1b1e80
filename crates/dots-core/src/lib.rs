//! The rules of Dots (Kropki), with SGF reading and writing
