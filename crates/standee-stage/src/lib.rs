//! A small forward renderer that draws Standee's scenes.
