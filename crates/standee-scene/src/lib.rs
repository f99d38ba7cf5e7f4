//! Standee's scene files, models, sprite sheets and posing.
