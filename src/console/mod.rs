//! x
pub(crate) mod style;
