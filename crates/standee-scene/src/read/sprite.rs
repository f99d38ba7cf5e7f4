//! Reads `[[sprite]]` and `[[sprite.layer]]` tables.

use glam::{Vec2, Vec3};
use standee::{Billboard, Caster, Directions, Lookup};
use standee_sheets::{ALL_FRAMES, Animation, Sheet, SidedTags};

use super::{
    close_up,
    document::Content,
    field::{Field, Result, Table},
    keys,
    library::{Library, Treatment},
    sheet, source, style,
};
use crate::{
    SpriteLayer, SpriteObject, limits,
    sprite::PIXELS_PER_METER,
    words::{BILLBOARDS, CASTERS, LOOKUPS, PIVOTS, Pivot, SIDES},
};

const FRAMES_PER_SECOND: f32 = 8.0;
/// What a normal map and a glow map hold where they change nothing.
const FLAT: [u8; 4] = [128, 128, 255, 255];
const DARK: [u8; 4] = [0, 0, 0, 255];

pub(super) fn read(field: Field, index: usize, library: &mut Library) -> Result<SpriteObject> {
    let table = field.table(keys::SPRITE)?;
    let (sheet, treatment) = sheet::read(table, Treatment::default(), library)?;
    let is_own = |name| {
        let named = sheet.tags.iter().chain(&sheet.joined_tags).map(|own| &own.0);
        named.chain(sheet.names.iter().map(|own| &own.0)).any(|own| own == name)
    };
    let names = ["animation", "idle"].into_iter().filter_map(|key| table.get(key)?.text().ok());
    let has_sides = names.into_iter().any(|name| !is_own(name));
    let (drawn, sided) = library.with_sides(&sheet, has_sides);
    let mut map = |key, blank| {
        table.optional(key, |field| sheet::matching_image(field, &sheet, blank, library))
    };
    let (glow_map, normal_map) = (map("glow_map", DARK)?, map("normal_map", FLAT)?);
    let billboard =
        table.or("billboard", Billboard::Upright, |billboard| billboard.word(BILLBOARDS))?;
    let mut sprite = SpriteObject {
        name: table
            .optional("name", Field::text)?
            .map_or_else(|| format!("sprite {index}"), str::to_owned),
        normal_map,
        glow_map,
        frame: table.or("frame", 0, |field| frame(field, &sheet))?,
        animation: table
            .optional("animation", |field| animation(field, &sheet, sided.as_deref(), library))?,
        idle: table
            .optional("idle", |field| animation(field, &sheet, sided.as_deref(), library))?,
        standing: false,
        directions: table.optional("directions", directions)?,
        pixels_per_meter: table.or("pixels_per_meter", PIXELS_PER_METER, Field::positive)?,
        position: table.or("position", Vec3::ZERO, Field::vec3)?,
        yaw: table.or("yaw", 0.0, Field::number)?,
        pivot: None,
        flip_x: table.or("flip_x", false, Field::flag)?,
        flip_y: table.or("flip_y", false, Field::flag)?,
        color: table.or("color", Vec3::ONE, Field::bright_color)?,
        scale: table
            .or("scale", Vec2::ONE, |scale| scale.one_or_each(Field::not_zero).map(Vec2::from))?,
        style: style::read(table, billboard)?.map(Box::new),
        over_ground: table.or("over_ground", false, Field::flag)?,
        opacity: table.or("opacity", 1.0, |opacity| opacity.within(0.0..=1.0))?,
        billboard,
        caster: caster(table, billboard)?,
        lookup: table.or("lookup", Lookup::default(), |lookup| lookup.word(LOOKUPS))?,
        blob: None,
        path: table.optional("path", |path| path.list(Field::vec3))?.unwrap_or_default(),
        speed: table.or("speed", 1.0, Field::not_negative)?,
        hero: table.or("hero", false, Field::flag)?,
        unique_shadow: table.optional("unique_shadow", |field| close_up::read(field, &[]))?,
        layers: Vec::new(),
        source: source::of_sprite(table, treatment, library)?,
        sheet: library.sheet_art(&drawn),
    };
    let mut shown = from_every_side([sprite.frame].into_iter(), sprite.directions);
    for animation in sprite.animation.iter().chain(&sprite.idle) {
        shown.extend(from_every_side(
            animation.frames(),
            animation.directions().or(sprite.directions),
        ));
    }
    shown.sort_unstable();
    shown.dedup();
    let sheet = drawn;
    check_frames(
        table.get("directions").unwrap_or(field),
        &shown,
        &sheet,
        "with its directions, the sprite",
    )?;
    sprite.pivot = pivot(table, &sheet, &shown, library)?;
    sprite.blob = table.optional("blob", |field| blob(field, &sprite, &sheet))?;
    for field in table.each("layer")? {
        limits::LAYERS.check(sprite.layers.len() + 1).map_err(|cause| field.fault(cause))?;
        let layer =
            layer(field.table(keys::LAYER)?, &sprite, (treatment, has_sides), &shown, library)?;
        sprite.layers.push(layer);
    }
    Ok(sprite)
}

/// `treatment` and `has_sides` are the sprite's, and `followed` is every frame that it can show.
fn layer(
    table: Table,
    sprite: &SpriteObject,
    (treatment, has_sides): (Treatment, bool),
    followed: &[u32],
    library: &mut Library,
) -> Result<SpriteLayer> {
    let (sheet, treatment) = sheet::read(table, treatment, library)?;
    let (sheet, _) = library.with_sides(&sheet, has_sides);
    let only_frame = (sheet.frames.len() == 1).then_some(0);
    let mut frame = table.optional("frame", |field| frame(field, &sheet))?.or(only_frame);
    let is_animated_image = sheet.tags.iter().any(|(tag, _)| tag == ALL_FRAMES);
    if frame.is_none() && is_animated_image && followed.last() >= Some(&(sheet.frames.len() as u32))
    {
        let doubt = "the layer has too few frames to follow its sprite's, so it holds its first";
        library.doubt(table.required("image")?.fault(doubt));
        frame = Some(0);
    }
    let directions = table.optional("directions", directions)?;
    let shown = match frame {
        Some(frame) => from_every_side([frame].into_iter(), directions),
        None => {
            table.forbid(&["directions"], "needs the layer's own `frame` to start at")?;
            followed.to_vec()
        }
    };
    check_frames(
        table.get("directions").unwrap_or(table.required("image")?),
        &shown,
        &sheet,
        "the layer",
    )?;
    let same_cell = sheet.frames[shown[0] as usize].cell_size
        == sprite.sheet.frames[sprite.frame as usize].cell_size;
    Ok(SpriteLayer {
        frame,
        directions,
        pivot: match table.switched_on("pivot") {
            Some(_) => pivot(table, &sheet, &shown, library)?,
            None => sprite.pivot.filter(|_| same_cell),
        },
        color: table.optional("color", Field::bright_color)?,
        offset: table.or("offset", Vec2::ZERO, Field::vec2)?,
        turn: table.or("turn", 0.0, Field::number)?,
        side_places: style::side_places(table)?,
        source: source::of_layer(table, treatment, library)?,
        sheet: library.sheet_art(&sheet),
    })
}

fn frame(field: Field, sheet: &Sheet) -> Result<u32> {
    if let Content::Text(name) = field.content() {
        let found = sheet.names.iter().find(|(known, _)| known == name);
        let known = sheet.names.iter().map(|(known, _)| known.as_str());
        let index = found.map(|&(_, index)| index);
        return index.ok_or_else(|| field.unknown("frame", name, known));
    }
    match field.whole()? {
        index if (index as usize) < sheet.frames.len() => Ok(index),
        index => Err(field.fault(format!("frame {index} is out of range: {}", frame_range(sheet)))),
    }
}

fn frame_range(sheet: &Sheet) -> String {
    format!("the sheet has {}, numbered from 0 to {}", sheet.frames.len(), sheet.frames.len() - 1)
}

/// A tag, a table of frames, or a single frame.
fn animation(
    field: Field,
    sheet: &Sheet,
    sided: Option<&SidedTags>,
    library: &mut Library,
) -> Result<Animation> {
    match field.content() {
        Content::Text(name)
            if let Some((_, all)) = sheet.joined_tags.iter().find(|(shared, _)| shared == name) =>
        {
            let advice = format!("`{name}` plays in turn every tag that is that name and a number");
            library.doubt(field.fault(advice));
            Ok(all.clone())
        }
        Content::Text(name) => match sheet.tags.iter().find(|(known, _)| known == name) {
            Some((_, animation)) => Ok(animation.clone()),
            None => frame(field, sheet)
                .ok()
                .map(Animation::still)
                .or_else(|| sided?.get(name).cloned())
                .ok_or_else(|| {
                    let known = sheet.tags.iter().map(|(known, _)| known.as_str());
                    let known = known.chain(sided.into_iter().flat_map(SidedTags::names));
                    let mut fault = field.unknown("tag", name, known);
                    // One of them may say why the tag is missing.
                    for warning in &sheet.warnings {
                        fault.cause += &format!(". Note: {warning}");
                    }
                    fault
                }),
        },
        Content::Number(_) => frame(field, sheet).map(Animation::still),
        Content::Table(_) => {
            let table = field.table(keys::ANIMATION)?;
            let seconds = f64::from(table.or("fps", FRAMES_PER_SECOND, Field::positive)?).recip();
            let list = table.required("frames")?;
            let frames = list.list(|field| frame(field, sheet))?;
            Animation::new(frames.into_iter().map(|frame| (frame, seconds)))
                .map_err(|cause| list.fault(cause))
        }
        _ => Err(field.must_be("a tag's name, or a table such as { frames = [0, 1, 2], fps = 8 }")),
    }
}

fn directions(field: Field) -> Result<Directions> {
    let table = field.table(keys::DIRECTIONS)?;
    let order =
        table.required("order")?.list(|side| Field { key: "direction", ..side }.word(SIDES))?;
    let directions = Directions::new(&order, table.or("stride", 1, Field::whole)?)
        .map_err(|error| table.blame(error))?;
    Ok(directions.along_view_axis(table.or("along_view_axis", false, Field::flag)?))
}

/// The frames that `frames` lead to as a character turns, in rising order.
fn from_every_side(frames: impl Iterator<Item = u32>, directions: Option<Directions>) -> Vec<u32> {
    let mut shown: Vec<u32> = match directions {
        Some(directions) => frames
            .flat_map(|frame| directions.frame_offsets().map(move |offset| frame + offset))
            .collect(),
        None => frames.collect(),
    };
    shown.sort_unstable();
    shown.dedup();
    shown
}

fn check_frames(culprit: Field, shown: &[u32], sheet: &Sheet, subject: &str) -> Result<()> {
    match shown.last() {
        Some(&last) if last as usize >= sheet.frames.len() => Err(culprit.fault(format!(
            "{subject} needs frame {last}, which is out of range: {}",
            frame_range(sheet)
        ))),
        _ => Ok(()),
    }
}

/// `None` leaves each frame its own.
fn pivot(
    table: Table,
    sheet: &Sheet,
    shown: &[u32],
    library: &mut Library,
) -> Result<Option<[f32; 2]>> {
    let pivot = table.optional("pivot", |field| {
        let Content::Text(_) = field.content() else {
            let point = field.vec2()?;
            let [width, height] = sheet.frames[shown[0] as usize].cell_size;
            // Other engines take a share of the frame. No pivot is so near the corner on purpose.
            if point != Vec2::ZERO && point.abs().max_element() <= 1.0 && width.min(height) > 2 {
                library.doubt(field.fault(format!(
                    "`pivot` is in pixels from the frame's top left, not a share of it. \
                     The middle of this frame's bottom edge is [{}, {height}]",
                    width as f32 / 2.0
                )));
            }
            return Ok(Some(point.into()));
        };
        Ok(match field.word(PIVOTS)? {
            // Art with nothing solid in it has no feet.
            Pivot::Feet => {
                sheet.feet(shown.iter().copied()).or(Some(sheet.frames[shown[0] as usize].pivot))
            }
            // Frames differ in size, so this is the sheet's own treatment.
            Pivot::Center => None,
        })
    })?;
    Ok(pivot.flatten())
}

fn blob(field: Field, sprite: &SpriteObject, sheet: &Sheet) -> Result<f32> {
    let Content::Flag(true) = field.content() else {
        return field.positive();
    };
    let width = sheet.solid_width(sprite.frame).unwrap_or(1);
    Ok(0.5 * width as f32 / sprite.pixels_per_meter)
}

pub(super) fn caster(table: Table, billboard: Billboard) -> Result<Caster> {
    table.or("caster", billboard.usual_caster(), |own| own.word(CASTERS))
}
