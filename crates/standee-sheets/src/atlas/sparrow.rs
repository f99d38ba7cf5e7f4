//! Reads the XML atlases of Sparrow and Starling, which Adobe Animate and Kenney's packs use too.

use std::collections::HashMap;

use quick_xml::{
    Reader, XmlVersion,
    events::{BytesStart, Event},
};

use super::{
    names::split_numbers,
    parts::{Atlas, Page, Region, parse_number, parse_whole},
};
use crate::error::Cause;

pub(super) fn parse(text: &str) -> Result<Atlas, Cause> {
    let mut reader = Reader::from_str(text);
    let mut atlas = read(&mut reader).map_err(|cause| {
        let read = text.bytes().take(reader.buffer_position() as usize);
        let line = 1 + read.filter(|&byte| byte == b'\n').count();
        format!("line {line}: {cause}")
    })?;
    share_pivots(&mut atlas.regions);
    Ok(atlas)
}

fn read(reader: &mut Reader<&[u8]>) -> Result<Atlas, Cause> {
    const ROOT: &[u8] = b"TextureAtlas";
    let mut atlas = Atlas::default();
    loop {
        match reader.read_event().map_err(|error| error.to_string())? {
            Event::Start(element) | Event::Empty(element) if atlas.pages.is_empty() => {
                if element.name().as_ref() != ROOT {
                    return Err("it isn't an atlas, whose first element is <TextureAtlas>".into());
                }
                atlas.pages.push(page(&Attributes::of(&element)?)?);
            }
            Event::Start(element) | Event::Empty(element)
                if element.name().as_ref() == b"SubTexture" =>
            {
                atlas.push(region(&Attributes::of(&element)?)?)?;
            }
            Event::End(element) if element.name().as_ref() == ROOT => break,
            Event::Eof => return Err("it ends before </TextureAtlas>".into()),
            _ => {}
        }
    }
    if atlas.regions.is_empty() {
        return Err("it has no <SubTexture>: export it for Sparrow or Starling".into());
    }
    Ok(atlas)
}

fn page(attributes: &Attributes) -> Result<Page, Cause> {
    let size = attributes.pair(["width", "height"], parse_whole::<u32>);
    Ok(Page { image: attributes.0.get("imagePath").cloned(), size: size?, premultiplied: false })
}

fn region(attributes: &Attributes) -> Result<Region, Cause> {
    let pixels = |text: &str| parse_whole::<u16>(text).map(u32::from);
    let required = |names: [&str; 2]| {
        if let Some(missing) = names.iter().find(|&&name| !attributes.0.contains_key(name)) {
            return Err(format!("a <SubTexture> has no `{missing}`"));
        }
        Ok(attributes.pair(names, pixels)?.unwrap_or_default())
    };
    let rotated = attributes.0.get("rotated").map(|flag| flag.trim());
    let rotated = rotated.is_some_and(|flag| flag == "1" || flag.eq_ignore_ascii_case("true"));
    // Unlike in JSON, this is the size as stored.
    let mut size = required(["width", "height"])?;
    if rotated {
        size.reverse();
    }
    // The cell's corner is measured from the art's.
    let cell_corner = attributes.pair(["frameX", "frameY"], parse_whole::<i16>)?;
    let trim_offset = cell_corner.unwrap_or_default().map(|edge| -i32::from(edge));
    let cell_size = attributes.pair(["frameWidth", "frameHeight"], pixels)?;
    let name = attributes.0.get("name").cloned().unwrap_or_default();
    let corner = required(["x", "y"])?;
    let mut region = Region::new(name, corner, size, trim_offset, cell_size.unwrap_or(size))?;
    region.frame.rotated = rotated;
    let pivot = attributes.pair(["pivotX", "pivotY"], parse_number)?;
    region.pivot = pivot.map(|pivot| pivot.map(|pixels| pixels as f32));
    Ok(region)
}

/// Adobe Animate writes a symbol's pivot on its first frame alone.
fn share_pivots(regions: &mut [Region]) {
    let names = split_numbers(regions);
    let continues: Vec<bool> = names.windows(2).map(|pair| pair[0].0 == pair[1].0).collect();
    for index in (1..regions.len()).filter(|index| continues[index - 1]) {
        regions[index].pivot = regions[index].pivot.or(regions[index - 1].pivot);
    }
}

/// An element's values, by name.
struct Attributes(HashMap<String, String>);

impl Attributes {
    fn of(element: &BytesStart) -> Result<Self, Cause> {
        let mut values = HashMap::new();
        // The reader's own search for repeated names takes quadratic time.
        for attribute in element.attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| error.to_string())?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            let value = value.map_err(|error| error.to_string())?;
            let name = String::from_utf8_lossy(attribute.key.as_ref());
            values.insert(name.into_owned(), value.into_owned());
        }
        Ok(Self(values))
    }

    /// `None` if both are absent. One that is absent alone is zero.
    fn pair<T: Default>(
        &self,
        names: [&str; 2],
        parse: impl Fn(&str) -> Result<T, Cause>,
    ) -> Result<Option<[T; 2]>, Cause> {
        let [first, second] = names.map(|name| {
            let value = self.0.get(name).map(|text| parse(text));
            value.transpose().map_err(|cause| format!("`{name}`: {cause}"))
        });
        Ok(match (first?, second?) {
            (None, None) => None,
            (first, second) => Some([first, second].map(Option::unwrap_or_default)),
        })
    }
}
