//! The rules of Archipelago, a sailing and trading game
