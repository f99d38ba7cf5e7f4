//! Every key of a scene file. The reader accepts these alone, and the schema is made from them.

use std::sync::LazyLock;

use super::{
    key::Kind::{Color, Either, Flag, List, Named, Number, Numbers, Table, Text, Whole, Word},
    key::{Key, Kind, defaulted, optional, required, retired},
    settings,
};
use crate::words::{ALPHAS, BILLBOARDS, CASTERS, CASTS, LIGHT_KINDS, LOOKUPS, PIVOTS, SAMPLINGS, SHAPES, SIDES, names};

const INDEX_OR_NAME: Kind = Either(&[Whole, Text]);
const FRAMES: Kind = Either(&[Whole, Text, Table(|| ANIMATION)]);
const FRAME_SIZE: Kind = Either(&[Whole, Numbers(2)]);
const PIVOT: Kind = Either(&[Numbers(2), Word(|| names(PIVOTS))]);

const NAME: Key = optional("name", Text, "What `standee check` and the viewer call it.");
const PATH: Key = optional("path", List(&Numbers(3)), "Points that it visits in a loop, starting from `position`. It faces the way it goes.");
const SPEED: Key = defaulted("speed", Number, "Metres a second along `path`.");
const OWN_MAP: Key = optional("unique_shadow", Either(&[Table(|| &UNIQUE_SHADOW), Flag]), "A shadow map of its own, for close-ups. `{}` takes the defaults.");
const RADIUS: Key = optional("radius", Number, "Metres to cover around `node`, or around the centre. Left out: fitted to the pose.");
const NODE: Key = optional("node", Text, "The node of the model to follow. It needs a `radius`.");
const OFFSET: Key = defaulted("offset", Numbers(3), "Moves what is covered, in metres that turn with the mesh and with its `node`.");
const SEEN_OPACITY: Key = defaulted("seen_opacity", Number, "From 0 to 1. Fades what the camera sees of it, and leaves its shadow whole.");
const IMAGE: Key = required("image", Text, "An image (PNG, JPEG, GIF or WebP), an .aseprite or .ase file, or an atlas's .json, .xml, .atlas, .atlas.txt or .pack.");
const CELL: Key = defaulted("frame_size", FRAME_SIZE, "A still image's cell, in pixels.");
const MARGIN: Key = defaulted("margin", Whole, "Pixels around a still image's cells.");
const RECT: Key = optional("rect", List(&Whole), "The left, top, width and height of the part of each frame that is shown, in pixels.");
const SPACING: Key = defaulted("spacing", Whole, "Pixels between a still image's cells.");
const COLOR_KEY: Key = optional("color_key", Text, "A colour of the art, as `#rrggbb`, that is clear.");
const VIEWS: Key = optional("directions", Table(|| DIRECTIONS), "The sheet's views of a character from each side, starting at `frame`.");
const STANDS_ON: Key = optional("pivot", PIVOT, "The point that stands at the position, in a frame's pixels from its top left. `feet` finds it from the art, and `center` is the middle of each frame.");

pub(super) const SCENE: &[Key] = &[
    defaulted("version", Whole, "The version of the scene format, which is 1."),
    required("camera", Table(|| CAMERA), "Where the picture is taken from."),
    optional("split_screen", List(&Table(|| CAMERA)), "More cameras. The picture is shared out from left to right."),
    optional("dolly", Table(|| DOLLY), "Eases the first camera to another place, and back."),
    required("sun", Table(|| SUN), "The light that casts the shadows."),
    defaulted("ambient", Table(|| AMBIENT), "The light that reaches into the shade."),
    defaulted("sky", Table(|| SKY), "The background."),
    optional("day", Table(|| DAY), "Turns the sun and colours the light, starting where `sun` puts it."),
    optional("light", List(&Table(|| LIGHT)), "Point and spot lights."),
    optional("mesh", List(&Table(|| MESH)), "Shapes and models."),
    optional("sprite", List(&Table(|| SPRITE)), "Cut-out characters and props."),
    optional("paused_at", Number, "The viewer opens the scene paused, this many seconds after its start."),
];

pub(super) const CAMERA: &[Key] = &[
    required("position", Numbers(3), "Where it stands, in metres, with +Y up."),
    required("target", Numbers(3), "What it looks at."),
    defaulted("fov", Number, "The vertical field of view, in degrees."),
    optional("height", Number, "Instead of `fov`: an orthographic view this many metres tall."),
];

pub(super) const DOLLY: &[Key] = &[
    required("position", Numbers(3), "Where the camera stands at the far end."),
    required("target", Numbers(3), "What it looks at there."),
    required("seconds", Number, "How long it takes each way."),
];

pub(super) const SUN: &[Key] = &[
    required("azimuth", Number, "Where the sun stands, in degrees: 0 is +Z and 90 is +X."),
    required("elevation", Number, "Degrees above the horizon. Below it, the sun gives no light."),
    defaulted("intensity", Number, "1 lights a white surface that faces it to about white."),
    defaulted("color", Color, "The colour of its light."),
    defaulted("angular_diameter", Number, "In degrees. It sets the width of PCSS penumbrae."),
    optional("cookie", Table(|| COOKIE), "A pattern that dims the sun, such as clouds."),
    defaulted("shadow", Table(|| &SHADOW), "How it casts shadows."),
];

pub(super) const COOKIE: &[Key] = &[
    required("image", Text, "A grey image that tiles the ground. White lets all of the sun through."),
    defaulted("size", Number, "One tile's side, in metres."),
    defaulted("scroll", Numbers(2), "Metres a second along X and Z."),
];

pub(super) static SHADOW: LazyLock<Vec<Key>> = LazyLock::new(|| settings::keys(crate::settings::SUN_SHADOW).collect());

pub(super) const AMBIENT: &[Key] = &[
    defaulted("intensity", Number, "In the sun's units."),
    defaulted("color", Color, "The colour of the light in the shade."),
];

pub(super) const SKY: &[Key] = &[
    defaulted("zenith", Color, "The colour straight up."),
    defaulted("horizon", Color, "The colour at and below the horizon."),
    optional("haze", Number, "The distance at which half of a surface's colour has turned into the horizon's."),
];

pub(super) const DAY: &[Key] = &[
    optional("length", Number, "Seconds from one noon to the next. Only a day with a `moon` may leave it out, and then stands still."),
    defaulted("moon", Flag, "A dim, cool light opposite the sun, which casts while the sun is down."),
    defaulted("latitude", Number, "Degrees that the sun's axis rises over −Z."),
];

pub(super) const LIGHT: &[Key] = &[
    required("kind", Word(|| names(LIGHT_KINDS)), "A point shines every way; a spot shines along `direction`."),
    required("position", Numbers(3), "Where it hangs."),
    defaulted("intensity", Number, "What it gives at 1 m, in the sun's units."),
    defaulted("range", Number, "The distance at which it has faded to nothing."),
    defaulted("color", Color, "The colour of its light."),
    defaulted("radius", Number, "The size of what glows, which softens unique shadows."),
    defaulted("direction", Numbers(3), "A spot's axis."),
    defaulted("angle", Number, "Degrees from a spot's axis to its rim."),
    defaulted("shadow", Flag, "Whether it casts shadows."),
    optional("ignores", List(&Text), "Names of meshes and sprites that don't cast for it, such as its bearer."),
];

pub(super) const MESH: &[Key] = &[
    NAME,
    optional("shape", Word(|| names(SHAPES)), "A shape centred on `position`. A plane faces +Y."),
    defaulted("size", Either(&[Number, Numbers(2), Numbers(3)]), "A shape's size: [x, y, z], [x, z] for a plane, or one number for every axis."),
    optional("file", Text, "Instead of `shape`: a .gltf, .glb or .vrm model."),
    defaulted("position", Numbers(3), "Where its origin is."),
    defaulted("yaw", Number, "Degrees about +Y."),
    defaulted("rotation", Numbers(3), "Degrees about X, then Y, then Z, before `yaw`."),
    defaulted("scale", Either(&[Number, Numbers(3)]), "One number or three. Negative mirrors it."),
    defaulted("color", Color, "Multiplies the model's own colours."),
    optional("texture", Text, "Pixel art that tiles a shape. Pixels under half alpha are holes."),
    defaulted("pixels_per_meter", Number, "The scale of `texture`."),
    optional("animation", INDEX_OR_NAME, "A clip's name or index. It loops."),
    optional("hide", List(&Text), "Names of nodes to leave out, with their children."),
    defaulted("visible", Flag, "Whether it is drawn and casts."),
    defaulted("cast", Either(&[Flag, Word(|| names(CASTS))]), "Whether it casts shadows. With `only` it casts and isn't drawn."),
    defaulted("receive", Flag, "Whether shadows fall on it."),
    optional("no_cast", List(&Text), "Names of nodes that don't cast, with their children."),
    optional("only_cast", List(&Text), "Names of nodes that cast and aren't drawn, with their children."),
    SEEN_OPACITY,
    optional("no_self_cast", List(&Text), "Names of nodes, such as a face, that cast on all but themselves. One that is in `only_cast` too spares its whole model."),
    optional("only_self_cast", List(&Text), "Names of nodes, such as first-person arms, that cast on their own model alone."),
    optional("no_receive", List(&Text), "Names of nodes that no shadow falls on, with their children."),
    defaulted("blend", Flag, "Half-clear materials blend, and cast in proportion. False cuts them out at half alpha."),
    optional("billboard", Word(|| names(BILLBOARDS)), "Treats it as a sprite is. After `rotation` it must be flat, in its XY plane and facing +Z."),
    defaulted("caster", Word(|| names(CASTERS)), "With `billboard`: what casts its shadow, as for a sprite."),
    PATH,
    SPEED,
    OWN_MAP,
    retired("cast_backs", Flag),
];

pub(super) static UNIQUE_SHADOW: LazyLock<Vec<Key>> = LazyLock::new(|| settings::keys(crate::settings::UNIQUE_SHADOW).chain(COVERED).collect());

/// The keys of a unique shadow that say what it covers.
const COVERED: [Key; 5] = [
    RADIUS,
    NODE,
    OFFSET,
    optional("foci", Named(&Table(|| FOCUS)), "Volumes for `focus` to pick from, each under a name of your own."),
    optional("focus", Text, "The one of `foci` to cover."),
];

pub(super) const FOCUS: &[Key] = &[RADIUS, NODE, OFFSET];

pub(super) const SPRITE: &[Key] = &[
    NAME,
    IMAGE,
    CELL,
    MARGIN,
    SPACING,
    RECT,
    COLOR_KEY,
    defaulted("frame", INDEX_OR_NAME, "Counted along rows from the top left, or a frame's or slice's name."),
    optional("animation", FRAMES, "The name of a tag in the file, or a table of frames."),
    optional("idle", FRAMES, "What the viewer's hero shows while standing."),
    defaulted("pixels_per_meter", Number, "The scale of the art."),
    defaulted("position", Numbers(3), "Where the pivot stands."),
    STANDS_ON,
    defaulted("flip_x", Flag, "Mirrors the art about the pivot."),
    defaulted("flip_y", Flag, "Turns the art upside down within its frame."),
    defaulted("color", Color, "Multiplies the art."),
    defaulted("opacity", Number, "From 0 to 1. The shadow fades with it."),
    optional("normal_map", Text, "An image laid out like the sheet, +Y up."),
    defaulted("billboard", Word(|| names(BILLBOARDS)), "`upright`: vertical, along the camera's right. `full`: parallel to the screen. `fixed`: vertical, facing `yaw`. `flat`: on the ground."),
    defaulted("yaw", Number, "The degrees that a fixed card faces, or that a character with `directions` is heading. 0 is +Z."),
    defaulted("caster", Word(|| names(CASTERS)), "`face-sun` casts the whole silhouette under any sun. `as-drawn` casts from the card as it stands."),
    defaulted("lookup", Word(|| names(LOOKUPS)), "Where it receives shadows: at the matching point on its caster, or where it is drawn."),
    VIEWS,
    defaulted("sampling", Word(|| names(SAMPLINGS)), "`sharp` is for pixel art, with steady edges. `smooth` is for painted art."),
    defaulted("alpha", Word(|| names(ALPHAS)), "`blend` keeps each pixel's alpha, and casts in proportion. `add` adds light, and casts nothing."),
    defaulted("cutoff", Number, "The least alpha that a cut-out shows."),
    defaulted("scale", Either(&[Number, Numbers(2)]), "Stretches it about the pivot: one number, or a width and a height."),
    defaulted("roll", Number, "Degrees about the pivot, anticlockwise as seen."),
    defaulted("shear", Number, "Metres to the right for each metre up."),
    defaulted("pitch", Number, "The degrees by which a fixed card's top tips toward its front."),
    defaulted("order", Kind::Signed, "At one depth, the higher is in front. Keep it small."),
    defaulted("over_ground", Flag, "Art below the pivot is drawn over the ground."),
    defaulted("depth_offset", Number, "Metres toward the camera, for what hides it and nothing else."),
    optional("silhouette", Color, "It is drawn in this colour where something hides it."),
    SEEN_OPACITY,
    defaulted("receive", Flag, "Whether shadows fall on it."),
    optional("marker", Either(&[Number, Flag]), "Draws it over all else, unlit and with no shadow. A number keeps its size on screen, as if the picture were that many metres tall."),
    defaulted("unlit", Flag, "Shows the art's own colours whatever the light."),
    optional("overlay", Table(|| OVERLAY), "A colour over the art that no light changes, such as a hit flash."),
    optional("outline", Table(|| OUTLINE), "A line around the art."),
    defaulted("glow", Color, "Light that it gives off."),
    optional("glow_map", Text, "An image laid out like the sheet, which multiplies the glow."),
    defaulted("cast_only", Flag, "It casts, but isn't drawn."),
    optional("blob", Either(&[Number, Flag]), "The radius of a dark spot on the ground straight below, or `true` for one to suit the sprite."),
    PATH,
    SPEED,
    defaulted("hero", Flag, "The viewer's keys walk this sprite about."),
    OWN_MAP,
    optional("layer", List(&Table(|| LAYER)), "More art drawn over it, as part of the same character."),
];

pub(super) const OVERLAY: &[Key] = &[
    defaulted("color", Color, "White unless given."),
    defaulted("amount", Number, "From 0 to 1: how much of the art it covers."),
];

pub(super) const OUTLINE: &[Key] = &[
    defaulted("color", Color, "White unless given."),
    defaulted("width", Number, "In the art's pixels."),
];

pub(super) const LAYER: &[Key] = &[
    IMAGE,
    CELL,
    MARGIN,
    SPACING,
    RECT,
    COLOR_KEY,
    optional("frame", INDEX_OR_NAME, "A frame of its own, which it holds. Left out: it follows the sprite's."),
    VIEWS,
    STANDS_ON,
    optional("color", Color, "Multiplies the art. Left out: the sprite's."),
    defaulted("offset", Numbers(2), "Pixels, right and up."),
    defaulted("turn", Number, "Degrees about its pivot, anticlockwise until the sprite is mirrored."),
    optional("place", List(&Table(|| PLACE)), "Where it lies while the sprite shows each side."),
];

pub(super) const PLACE: &[Key] = &[
    required("side", Word(|| names(SIDES)), "A side that has none takes the mirror image of the other in its pair."),
    defaulted("offset", Numbers(2), "Whole pixels, right and up."),
    defaulted("layer", Kind::Signed, "From -8 to 7. Below 0 it is behind the sprite, and 0 keeps its usual order."),
];

pub(super) const ANIMATION: &[Key] = &[
    required("frames", List(&INDEX_OR_NAME), "The frames to loop over."),
    defaulted("fps", Number, "Frames a second."),
];

pub(super) const DIRECTIONS: &[Key] = &[
    required("order", List(&Word(|| names(SIDES))), "The views in the sheet's order. `down` faces the viewer. A missing view is its mirror image."),
    defaulted("stride", Whole, "Frames from one view to the next."),
    defaulted("along_view_axis", Flag, "The camera sees the view that faces along its axis, not the one on the line to it."),
];
