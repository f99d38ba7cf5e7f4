//! A host with its files in memory, and pictures to put there.

use image::{ImageFormat, Rgba, RgbaImage};
use standee_sheets::{Sheet, SheetFile, plumbing::identity};

pub const CLEAR: [u8; 4] = [0; 4];
pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];

/// Files by their paths.
pub type Files<'a> = &'a [(&'a str, Vec<u8>)];

pub fn try_open(name: &str, bytes: impl AsRef<[u8]>, files: Files) -> Result<Sheet, String> {
    let read = || {
        let mut file = SheetFile::parse(name.as_ref(), bytes.as_ref())?;
        while let Some(wanted) = file.wanted_image().map(identity) {
            let found = files.iter().find(|(path, _)| *wanted == **path);
            file.supply(found.map(|(_, bytes)| bytes.clone()).ok_or("not found"))?;
        }
        file.into_sheet()
    };
    read().map_err(|error| error.to_string())
}

#[track_caller]
pub fn open(name: &str, bytes: impl AsRef<[u8]>, files: Files) -> Sheet {
    try_open(name, bytes, files).unwrap_or_else(|error| panic!("{error}"))
}

/// Checks that the file is refused by name, for a cause that has these words.
#[track_caller]
pub fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, files: Files, words: &[&str]) {
    let error = try_open(name, bytes, files).map(drop).expect_err(name);
    let is_there = |word: &&str| error.contains(word);
    assert!(is_there(&name) && words.iter().all(is_there), "{words:?}: {error}");
}

pub fn encoded(image: &RgbaImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn png(image: &RgbaImage) -> Vec<u8> {
    encoded(image, ImageFormat::Png)
}

/// A solid picture whose pixels all differ.
pub fn gradient(width: u32, height: u32) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| Rgba([x as u8, y as u8, 99, 255]))
}

/// A frame's whole cell, upright, as it is drawn.
pub fn cell(sheet: &Sheet, index: usize) -> RgbaImage {
    let frame = sheet.frames[index];
    let ([left, top], [width, height]) = (frame.atlas_position, frame.size);
    let mut cell = RgbaImage::new(frame.cell_size[0], frame.cell_size[1]);
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let (across, down) = if frame.rotated { (height - 1 - y, x) } else { (x, y) };
        cell[(frame.trim_offset[0] + x, frame.trim_offset[1] + y)] =
            sheet.image[(left + across, top + down)];
    }
    cell
}

pub fn pixels(sheet: &Sheet, index: usize) -> Vec<[u8; 4]> {
    cell(sheet, index).pixels().map(|pixel| pixel.0).collect()
}

/// Each tag, and the frames that it plays.
pub fn tags(sheet: &Sheet) -> Vec<(&str, Vec<u32>)> {
    let tags = sheet.tags.iter();
    tags.map(|(name, animation)| (name.as_str(), animation.frames().collect())).collect()
}
