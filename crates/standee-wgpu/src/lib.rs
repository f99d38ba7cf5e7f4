//! Standee's sun shadows for any wgpu renderer.
