//! The ray-traced reference that Standee's shadows are measured against.
