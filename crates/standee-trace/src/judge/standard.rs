//! What the caller asks of a picture.

use super::fault::Fault;
use crate::EdgeWidth;

/// What a picture is held to. Start from [`default`](Self::default).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standard {
    /// How far from a true edge a pixel must be to count as wrong.
    pub edge_width: EdgeWidth,
    /// The share of such pixels that may be wrong in each way, from 0 to 1. Default 0.001.
    pub most_wrong: f64,
    /// Judges only these objects' pixels, by their indices in the pose's names. Default: all.
    pub objects: Option<Vec<usize>>,
    /// Faults that the scene has on purpose, and that are not reported. Default: none.
    pub allowed: Vec<Fault>,
}

impl Default for Standard {
    fn default() -> Self {
        Self {
            edge_width: EdgeWidth::default(),
            most_wrong: 0.001,
            objects: None,
            allowed: Vec::new(),
        }
    }
}
