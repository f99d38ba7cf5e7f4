//! Reads sheets as a host would, from bytes that each test writes.

mod animated;
mod aseprite;
mod aseprite_export;
mod aseprite_files;
mod aseprite_layers;
mod atlases;
mod fixtures;
mod fuzz;
mod limits;
mod packing;
mod pages;
