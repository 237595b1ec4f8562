//! The error of generating a level, or of placing pieces in a designer's walls.

use crate::solver::BudgetExceeded;

/// Why no level was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct GenerateError {
    message: String,
    pub(crate) out_of_budget: bool,
}

impl GenerateError {
    pub(super) fn refusal(message: String) -> Self {
        Self { message, out_of_budget: false }
    }

    pub(super) fn budget_exceeded(_: BudgetExceeded) -> Self {
        let message = "time ran out before a level was found; ask for fewer keys or a smaller size".into();
        Self { message, out_of_budget: true }
    }
}
