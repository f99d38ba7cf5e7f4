//! Standee's sun shadows for Bevy games.
