//! Logging through `tracing`, with the feature of that name. Inner loops do not log.

/// Logs, at the level `info`, that a puzzle goes to this method.
#[inline]
#[cfg_attr(not(feature = "tracing"), allow(unused_variables))]
pub(crate) fn log_method(method: &'static str) {
    #[cfg(feature = "tracing")]
    tracing::info!(target: "triline_solver", "method: {method}");
}
