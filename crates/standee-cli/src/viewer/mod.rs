//! The viewer.

/// There is no display to open a window on.
#[derive(Debug)]
pub struct NoDisplay;
impl std::fmt::Display for NoDisplay {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            f,
            "there is no display to open a window on; `standee render` needs none"
        )
    }
}
impl std::error::Error for NoDisplay {}

pub fn run(_scene: &std::path::Path, _overrides: &[String]) -> anyhow::Result<()> {
    Err(NoDisplay.into())
}
