// Bevy's modules are queued to load before this file, so its coming says that they have.
