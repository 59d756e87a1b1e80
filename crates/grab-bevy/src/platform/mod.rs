//! All that differs from one platform to another. The rest of the client reaches it through resources and messages.

mod desktop;

pub use self::desktop::run;
