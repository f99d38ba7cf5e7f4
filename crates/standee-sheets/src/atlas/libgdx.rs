//! Reads the `.atlas` text of libGDX and Spine, in its older and its newer form.
//!
//! A line with no colon names something, and the `key: value` lines after it describe that. The
//! first name, and each after an empty line, is a page's image. The others are its regions.

use super::parts::{Atlas, Page, Region, parse_whole};
use crate::{error::Cause, limits};

pub(super) fn parse(text: &str) -> Result<Atlas, Cause> {
    // Spine keeps a polygon-packed region's outline in its skeleton's file.
    let mut atlas = Atlas { may_omit_outlines: true, ..Atlas::default() };
    let mut lines = (1..).zip(text.lines().map(str::trim)).peekable();
    let mut starts_page = true;
    while let Some((number, name)) = lines.next() {
        if name.is_empty() {
            starts_page = true;
            continue;
        }
        // The newer form may begin with keys of its own.
        if atlas.pages.is_empty() && key_and_value(name).is_some() {
            continue;
        }
        let mut description = Description::default();
        while let Some((number, line)) = lines.next_if(|(_, line)| key_and_value(line).is_some()) {
            description.read(line).map_err(on_line(number))?;
        }
        // An editor may have put an empty line before a region, which always has a place.
        if atlas.pages.is_empty() || (starts_page && description.corner.is_none()) {
            limits::FRAMES.check(atlas.pages.len() + 1)?;
            atlas.pages.push(description.into_page(name));
        } else {
            atlas.push(description.into_region(name).map_err(on_line(number))?)?;
        }
        starts_page = false;
    }
    Ok(atlas)
}

fn on_line(number: usize) -> impl Fn(Cause) -> Cause {
    move |cause| format!("line {number}: {cause}")
}

fn key_and_value(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(':')?;
    // `C:/art/hero.png` is a page's name.
    (!value.starts_with(['/', '\\'])).then(|| (key.trim(), value.trim()))
}

/// What the lines after a name say.
#[derive(Default)]
struct Description {
    corner: Option<[u32; 2]>,
    /// A region's is the upright one.
    size: Option<[u32; 2]>,
    /// From the cell's bottom left.
    offset: [i32; 2],
    cell_size: Option<[u32; 2]>,
    /// Anticlockwise, as stored.
    degrees: u16,
    /// Its place in an animation.
    index: Option<u32>,
    premultiplied: bool,
}

impl Description {
    fn read(&mut self, line: &str) -> Result<(), Cause> {
        let (key, value) = key_and_value(line).unwrap_or_default();
        let is_true = value.eq_ignore_ascii_case("true");
        match key {
            "xy" => self.corner = Some(pixels(numbers(value)?)?),
            "size" => self.size = Some(pixels(numbers(value)?)?),
            "bounds" => {
                let [x, y, width, height] = numbers(value)?;
                self.corner = Some(pixels([x, y])?);
                self.size = Some(pixels([width, height])?);
            }
            "offset" => self.offset = numbers(value)?,
            "orig" => self.cell_size = Some(pixels(numbers(value)?)?),
            "offsets" => {
                let [x, y, width, height] = numbers(value)?;
                self.offset = [x, y];
                self.cell_size = Some(pixels([width, height])?);
            }
            "rotate" if is_true => self.degrees = 90,
            "rotate" if value.eq_ignore_ascii_case("false") => self.degrees = 0,
            "rotate" => self.degrees = parse_whole(value)?,
            "index" => self.index = parse_whole::<i32>(value)?.try_into().ok(),
            "pma" => self.premultiplied = is_true,
            _ => {}
        }
        Ok(())
    }

    fn into_page(self, image: &str) -> Page {
        Page { image: Some(image.to_owned()), size: self.size, premultiplied: self.premultiplied }
    }

    fn into_region(self, name: &str) -> Result<Region, Cause> {
        let (Some(corner), Some(size)) = (self.corner, self.size) else {
            return Err(format!("`{name}` has no `bounds`, nor `xy` and `size`"));
        };
        // The packer took the index off the end of the picture's name.
        let name = match self.index {
            Some(index) => format!("{name}_{index}"),
            None => name.to_owned(),
        };
        let cell_size = self.cell_size.filter(|cell| *cell != [0; 2]).unwrap_or(size);
        let [left, bottom] = self.offset;
        let top = cell_size[1] as i32 - size[1] as i32 - bottom;
        let mut region = Region::new(name, corner, size, [left, top], cell_size)?;
        (region.frame.rotated, region.upside_down) = match self.degrees {
            0 => (false, false),
            90 => (true, true),
            180 => (false, true),
            270 => (true, false),
            other => return Err(format!("a turn of {other}° isn't a multiple of 90°")),
        };
        Ok(region)
    }
}

/// Each is at most 16 bits, so that sums of them can't overflow.
fn numbers<const N: usize>(list: &str) -> Result<[i32; N], Cause> {
    let number = |text| parse_whole::<i16>(text).map(i32::from);
    let numbers: Vec<i32> = list.splitn(N + 1, ',').map(number).collect::<Result<_, _>>()?;
    let wrong_count = |_| format!("`{list}` isn't {N} numbers");
    numbers.try_into().map_err(wrong_count)
}

fn pixels(numbers: [i32; 2]) -> Result<[u32; 2], Cause> {
    match numbers.map(u32::try_from) {
        [Ok(x), Ok(y)] => Ok([x, y]),
        _ => Err("a place or a size is negative".into()),
    }
}
