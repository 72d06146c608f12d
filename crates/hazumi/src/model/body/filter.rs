//! Which bodies, and which of their shapes, may meet.

use crate::BodyId;

/// Two bodies that a caller has kept apart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ignored {
    /// The lower first.
    pub pair: [BodyId; 2],
    /// How much longer; without it, for good.
    pub seconds: Option<f64>,
}
