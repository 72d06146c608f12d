//! What can go wrong. A call that returns an error has changed nothing.

use std::fmt;

/// The result of a call that checks its input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A value can't be used.
    #[non_exhaustive]
    Invalid {
        /// Where the value was, such as `velocity` or `parts[1].shape.radius`.
        field: String,
        /// What is wrong with it, worded to follow the field's name.
        reason: String,
    },
    /// The body was removed, or never belonged to this world.
    UnknownBody,
    /// The spring was removed, or never belonged to this world.
    UnknownSpring,
    /// The joint was removed, or never belonged to this world.
    UnknownJoint,
}

impl Error {
    #[cold]
    #[inline(never)]
    pub(crate) fn invalid(field: impl Into<String>, reason: impl Into<String>) -> Self {
        Self::Invalid { field: field.into(), reason: reason.into() }
    }

    /// Places the field inside `parent`.
    #[cold]
    #[inline(never)]
    pub(crate) fn within(self, parent: &str) -> Self {
        match self {
            Self::Invalid { field, reason } => Self::Invalid { field: format!("{parent}.{field}"), reason },
            other => other,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const GONE: &str = "was removed, or is not in this world";
        match self {
            Self::Invalid { field, reason } => write!(f, "{field} {reason}"),
            Self::UnknownBody => write!(f, "the body {GONE}"),
            Self::UnknownSpring => write!(f, "the spring {GONE}"),
            Self::UnknownJoint => write!(f, "the joint {GONE}"),
        }
    }
}

impl std::error::Error for Error {}
