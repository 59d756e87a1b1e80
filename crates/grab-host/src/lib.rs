//! Finds and runs robots, drives matches, and reads and writes records
