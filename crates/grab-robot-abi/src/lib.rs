//! The frozen wire types between Grab and a robot library
