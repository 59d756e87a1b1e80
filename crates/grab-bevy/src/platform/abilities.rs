//! What the menus may offer on this platform.

use bevy_egui::egui::Key;

const IS_DESKTOP: bool = cfg!(not(target_arch = "wasm32"));

/// Whether games can be hosted and joined.
pub(crate) const HAS_NETWORK: bool = IS_DESKTOP;

/// Whether the client can end itself.
pub(crate) const CAN_QUIT: bool = IS_DESKTOP;

/// Whether the client gets this key when it is pressed with Ctrl. A browser keeps some for itself.
pub(crate) fn gets_shortcut(key: Key) -> bool {
    IS_DESKTOP || !matches!(key, Key::N | Key::Q | Key::R)
}
