//! The platform's errors.

/// A failure of the platform's own. This crate only passes it on.
pub type PlatformError = Box<dyn std::error::Error + Send + Sync>;
