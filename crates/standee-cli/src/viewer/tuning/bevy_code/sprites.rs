//! Sprites, their layers and their styles.

use glam::{EulerRot, Quat, Vec2};
use standee::{Blob, Frame, SidePlace, Sprite, Style};
use standee_scene::{Pose, Scene, SheetArt, SheetSource, SpriteLayer, SpriteObject};

use super::objects::{Kind, Object, keys_if, name, unique_shadow};
use super::syntax::{
    angle, color, field_if, list, literal, load, load_linear, load_with, rounded, turn_and_scale,
    unless_default,
};

/// The statements that make the sprites' grids, and the sprites.
pub fn objects(scene: &Scene, pose: &Pose) -> (String, Vec<Object>) {
    let first = scene.meshes.len();
    let mut cards = vec![Vec::new(); scene.sprites.len()];
    for crowd in &pose.crowds {
        for (card, object) in crowd.sprites.iter().zip(&crowd.objects) {
            cards[object - first].push(card);
        }
    }
    let mut grids = Grids::default();
    let mut objects = Vec::new();
    for (index, (sprite, cards)) in scene.sprites.iter().zip(&mut cards).enumerate() {
        cards.sort_by_key(|card| card.layer);
        let mut kind = kind(sprite, cards, &mut grids);
        kind.components.splice(..0, name(&sprite.name, &format!("sprite {index}")));
        objects.push(Object { index: first + index, position: cards[0].position.into(), kind });
    }
    (grids.statements(), objects)
}

/// `cards` are the sprite's own and then its layers', as they are posed.
fn kind(sprite: &SpriteObject, cards: &[&Sprite], grids: &mut Grids) -> Kind {
    let (body, style) = (cards[0], cards[0].style.unwrap_or_default());
    let mut components = art(body, &sprite.source, &sprite.sheet, grids);
    components.extend(styles(sprite, &style));
    components.extend(sprite.blob.map(|radius| {
        let strength = rounded(Blob::new(body.position, radius).strength * sprite.opacity);
        let faded = field_if!(sprite.opacity < 1.0, strength, "{strength:?}");
        literal("Blob", [Some(format!("radius: {radius:?}")), faded])
    }));
    components.extend(sprite.unique_shadow.as_ref().map(|own| unique_shadow(own, Quat::IDENTITY)));
    let layers = sprite.layers.iter().zip(&cards[1..]).map(|(layer, card)| {
        let mut components = art(card, &layer.source, &layer.sheet, grids);
        components.extend(placing(layer, card, body));
        match &components[..] {
            [only] => only.clone(),
            several => list("(", several, ")"),
        }
    });
    let layers: Vec<_> = layers.collect();
    components.extend((!layers.is_empty()).then(|| list("children![", &layers, "]")));

    let source = &sprite.source;
    let rotation = Quat::from_euler(EulerRot::YXZ, body.yaw, style.pitch, 0.0);
    Kind {
        components,
        turn_and_scale: turn_and_scale(rotation, Vec2::from(body.scale).extend(1.0)),
        left_out: keys_if([
            ("path", !sprite.path.is_empty()),
            ("animation", sprite.animation.is_some() && source.tag.is_none()),
            ("margin", source.grid.margin > 0 && needs_sheet(source)),
            ("spacing", source.grid.spacing > 0 && needs_sheet(source)),
        ]),
    }
}

/// What a layer needs beside its `Standee`, to lie and look as it is posed.
fn placing(layer: &SpriteLayer, card: &Sprite, body: &Sprite) -> impl Iterator<Item = String> {
    let stays_white = card.color == [1.0; 3] && body.color != card.color;
    let sides = layer.side_places.given().map(|(side, SidePlace { offset: [x, y], layer })| {
        format!("(Side::{side:?}, ivec2({x}, {y}), {layer})")
    });
    let sides: Vec<_> = sides.collect();
    let fields = [
        field_if!(stays_white, own_color, "true"),
        field_if!(!sides.is_empty(), sides, "{}", list("vec![", &sides, "]")),
    ];
    let turn = format!(
        "Transform::from_rotation(Quat::from_rotation_z({}))",
        angle(layer.turn.to_radians())
    );
    unless_default("SpriteLayer", fields).into_iter().chain((layer.turn != 0.0).then_some(turn))
}

/// Whether it takes the plugin's own loader to read it.
fn needs_sheet(source: &SheetSource) -> bool {
    source.lists_frames || source.color_key.is_some()
}

/// The `Standee` of a sprite or a layer, and what else says which pixels it shows.
fn art(card: &Sprite, source: &SheetSource, sheet: &SheetArt, grids: &mut Grids) -> Vec<String> {
    let (plain, index) = (Sprite::new(card.position), card.frame);
    let frame = sheet.frames[index as usize];
    let atlas = match needs_sheet(source) {
        true => (index > 0).then(|| format!("TextureAtlas {{ index: {index}, ..default() }}")),
        false => grids
            .variable(source, sheet)
            .map(|layout| format!("TextureAtlas {{ layout: {layout}.clone(), index: {index} }}")),
    };
    let is_usual_pivot = frame.pivot == Frame::new([0; 2], frame.cell_size).pivot;
    let is_known_to_bevy = is_usual_pivot || (needs_sheet(source) && source.rect.is_none());
    let pivot = card.pivot.or((!is_known_to_bevy).then_some(frame.pivot));
    let directions = card.directions.filter(|sides| sides.stride() > 0).map(|sides| {
        let order: Vec<_> = sides.order().map(|side| format!("Side::{side:?}")).collect();
        let new = list("Directions::new([", &order, &format!("], {})", sides.stride()));
        new + if sides.is_along_view_axis() { ".along_view_axis(true)" } else { "" }
    });
    // A layer with none would take its parent's.
    let directions = directions.or((card.layer > 0).then(|| "Directions::NONE".into()));
    let (caster, pixels_per_meter) = (card.caster_in_use(), card.pixels_per_meter);
    let is_tinted = (card.color, card.opacity) != (plain.color, plain.opacity);
    let fields = [
        field_if!(!needs_sheet(source), image, "{}", load(&source.path)),
        atlas.map(|atlas| format!("texture_atlas: Some({atlas})")),
        field_if!(is_tinted, color, "{}", color(card.color, card.opacity)),
        field_if!(card.flip_x, flip_x, "true"),
        field_if!(card.flip_y, flip_y, "true"),
        field_if!(
            pixels_per_meter != plain.pixels_per_meter,
            pixels_per_meter,
            "{pixels_per_meter:?}"
        ),
        pivot.map(|[x, y]| format!("pivot: Some(vec2({x:?}, {y:?}))")),
        field_if!(card.billboard != plain.billboard, billboard, "Billboard::{:?}", card.billboard),
        field_if!(caster != card.billboard.usual_caster(), caster, "Some(Caster::{caster:?})"),
        field_if!(card.lookup != plain.lookup, lookup, "Lookup::{:?}", card.lookup),
        directions.map(|directions| format!("directions: Some({directions})")),
        field_if!(card.layer > 0, layer, "{}", card.layer),
        source.normal_map.as_ref().map(|map| format!("normal_map: Some({})", load_linear(map))),
        field_if!(card.style.is_some_and(|style| style.unlit), unlit, "true"),
    ];
    let mut components = vec![literal("Standee", fields)];
    components.extend(needs_sheet(source).then(|| sheet_sprite(source)));
    components.extend(source.rect.map(|[left, top, width, height]| {
        let (right, bottom) = (left.saturating_add(width), top.saturating_add(height));
        literal(
            "SpriteRegion",
            [format!("rect: Some(URect::new({left}, {top}, {right}, {bottom}))")],
        )
    }));
    components
}

fn sheet_sprite(source: &SheetSource) -> String {
    let changes = [
        source.color_key.map(|key| format!("settings.color_key = Some({key:?});")),
        source.grid.cell_size.map(|size| format!("settings.frame_size = Some({size:?});")),
        source.is_centered.then(|| "settings.center_pivots = true;".into()),
    ];
    let sheet = match &changes.into_iter().flatten().collect::<Vec<_>>()[..] {
        [] => load(&source.path),
        changes => load_with(&source.path, "bevy_standee::SheetSettings", changes),
    };
    let tag = source.tag.as_ref().map(|tag| format!(".showing({tag:?})")).unwrap_or_default();
    format!("// It needs the plugin's `sheets` feature.\nSheetSprite::new({sheet}){tag}")
}

fn styles(sprite: &SpriteObject, style: &Style) -> impl Iterator<Item = String> {
    let plain = Style::default();
    let art = [
        field_if!(style.sampling != plain.sampling, sampling, "Sampling::{:?}", style.sampling),
        field_if!(style.alpha != plain.alpha, alpha, "SpriteAlpha::{:?}", style.alpha),
        field_if!(style.cutoff != plain.cutoff, cutoff, "{:?}", style.cutoff),
    ];
    let pose = [
        field_if!(style.roll != 0.0, roll, "{}", angle(style.roll)),
        field_if!(style.shear != 0.0, shear, "{:?}", style.shear),
        field_if!(style.pitch != 0.0, follows_rotation, "true"),
        field_if!(style.order != 0, order, "{}", style.order),
        field_if!(sprite.over_ground, over_ground, "true"),
        field_if!(style.depth_offset != 0.0, depth_offset, "{:?}", style.depth_offset),
        field_if!(style.cast_only, cast_only, "true"),
    ];
    let [overlay @ .., amount] = style.overlay;
    let has_tinted_outline = style.outline_color != plain.outline_color;
    let look = [
        field_if!(amount > 0.0, overlay, "{}", color(overlay, amount)),
        field_if!(style.outline_width > 0.0, outline_width, "{:?}", style.outline_width),
        field_if!(has_tinted_outline, outline_color, "{}", color(style.outline_color, 1.0)),
        style.silhouette.map(|own| format!("silhouette: Some({})", color(own, 1.0))),
        field_if!(style.glow != plain.glow, glow, "{}.into()", color(style.glow, 1.0)),
        sprite.source.glow_map.as_ref().map(|map| format!("glow_map: Some({})", load(map))),
    ];
    let components = [
        unless_default("SpriteArt", art),
        unless_default("SpritePose", pose),
        unless_default("SpriteLook", look),
        (style.seen_opacity < 1.0).then(|| format!("SeenOpacity({:?})", style.seen_opacity)),
        style
            .is_marker
            .then(|| format!("SpriteMarker {{ screen_height: {:?} }}", style.screen_height)),
        (!style.receives).then(|| "bevy::light::NotShadowReceiver".into()),
    ];
    components.into_iter().flatten()
}

/// The arguments of each layout. Sprites share a draw only if they share one.
#[derive(Default)]
struct Grids(Vec<String>);

impl Grids {
    /// `None` if the image is one frame.
    fn variable(&mut self, source: &SheetSource, sheet: &SheetArt) -> Option<String> {
        let (grid, image_size) = (source.grid, <[u32; 2]>::from(sheet.image.dimensions()));
        let cell_size = grid.cell_size.unwrap_or(image_size.map(|side| side - 2 * grid.margin));
        if cell_size == image_size {
            return None;
        }
        let columns = (image_size[0] + grid.spacing - grid.margin) / (cell_size[0] + grid.spacing);
        let rows = sheet.frames.len() as u32 / columns;
        let [padding, offset] = [grid.spacing, grid.margin].map(|pixels| match pixels {
            0 => "None".into(),
            _ => format!("Some(UVec2::splat({pixels}))"),
        });
        let [width, height] = cell_size;
        let arguments = format!("uvec2({width}, {height}), {columns}, {rows}, {padding}, {offset}");
        let index = self.0.iter().position(|known| *known == arguments).unwrap_or_else(|| {
            self.0.push(arguments);
            self.0.len() - 1
        });
        Some(format!("grid_{index}"))
    }

    fn statements(&self) -> String {
        let statement = |(index, arguments)| {
            format!("let grid_{index} = assets.add(TextureAtlasLayout::from_grid({arguments}));")
        };
        self.0.iter().enumerate().map(statement).collect::<Vec<_>>().join("\n")
    }
}
