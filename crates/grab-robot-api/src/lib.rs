//! Write a robot for Grab, Dots or Archipelago
