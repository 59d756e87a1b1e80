//! The #[robot] attribute of grab-robot-api
