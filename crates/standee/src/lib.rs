//! Sun shadows for game characters: settings, planning and shaders, with no GPU or engine.
