//! Shapes and models in a scene, and their posing.

use std::{collections::HashMap, sync::Arc};

use glam::{Affine3A, EulerRot, Quat, Vec3};
use standee::{Aabb, Billboard, Caster, Character, MeshCard};
use standee_pose::{Cast, Finish, Part, Pose};

use crate::{
    CloseUp, MeshSource, limits,
    model::{Figure, Stance},
    route,
};

/// A `[[mesh]]` table: a shape or a model.
#[derive(Clone, Debug)]
pub struct MeshObject {
    /// What reports and the viewer call it.
    pub name: String,
    /// Where it stands, or where its path starts.
    pub position: Vec3,
    /// Degrees about +Y, added to its path's heading.
    pub yaw: f32,
    /// Degrees about X, then Y, then Z, before `yaw`.
    pub rotation: Vec3,
    /// Along its own axes. Negative mirrors it.
    pub scale: Vec3,
    /// Linear. Multiplies its own colours.
    pub color: Vec3,
    /// Whether it is drawn and casts.
    pub visible: bool,
    /// What it casts, apart from any nodes that say otherwise.
    pub cast: Cast,
    /// Whether shadows fall on it.
    pub receive: bool,
    /// Whether its half-clear materials blend. If not, they are cut out at half alpha.
    pub blend: bool,
    /// Points that it visits in a loop, from `position` and back.
    pub path: Vec<Vec3>,
    /// Metres a second along the path.
    pub speed: f32,
    /// Its own shadow map, if it asks for one.
    pub unique_shadow: Option<CloseUp>,
    /// Treats it as a sprite is: a flat model in its XY plane, facing +Z.
    pub billboard: Option<Billboard>,
    /// What casts its shadow, if it has a `billboard`.
    pub caster: Caster,
    /// Fades what the camera sees of it, and leaves its shadow whole.
    pub seen_opacity: f32,
    /// What it was made from. Changing this changes nothing.
    pub source: Arc<MeshSource>,
    pub(crate) figure: Arc<Figure>,
    /// Whether even its shells cast from behind.
    pub(crate) has_no_shells: bool,
}

/// Adds the visible meshes' parts, lights and characters to a pose.
pub(crate) fn pose_meshes(meshes: &[MeshObject], seconds: f32, pose: &mut Pose) {
    // Copies of one character play in step, so they are skinned once.
    let mut stances = HashMap::new();
    pose.parts.reserve(meshes.len());
    for (object, mesh) in meshes.iter().enumerate().filter(|(_, mesh)| mesh.visible) {
        let figure = &mesh.figure;
        let stance: &Stance = if figure.is_animated() {
            stances.entry(Arc::as_ptr(figure)).or_insert_with(|| figure.pose(seconds))
        } else {
            figure.first_stance()
        };
        mesh.add_to_pose(object, stance, seconds, pose);
    }
}

/// Each part from `first` on casts unseen, and a blended twin that casts nothing is drawn in its place.
fn fade_for_camera(parts: &mut Vec<Part>, first: usize, opacity: f32) {
    for mut part in parts.split_off(first) {
        let own = part.finish.clone();
        if own.cast.is_drawn() {
            let opacity = opacity * own.alpha_factor();
            let finish = Finish { cast: Cast::No, blends: true, opacity, ..own };
            parts.push(Part { finish, ..part.clone() });
            part.finish.cast = Cast::Only;
        }
        parts.extend((own.cast != Cast::No).then_some(part));
    }
}

impl MeshObject {
    /// Where it stands `seconds` after the start, and its heading in radians about +Y.
    pub fn place(&self, seconds: f32) -> (Vec3, f32) {
        let progress = route::follow(self.position, &self.path, self.speed, seconds);
        (progress.position, self.yaw.to_radians() + progress.heading.unwrap_or(0.0))
    }

    fn empty_card(&self, pivot: Vec3, yaw: f32) -> Option<MeshCard> {
        let mut card = MeshCard::new(pivot);
        (card.billboard, card.caster) = (self.billboard?, self.caster);
        match card.billboard {
            Billboard::Fixed => card.yaw = yaw,
            Billboard::Flat => (card.yaw, card.pitch) = (yaw, -std::f32::consts::FRAC_PI_2),
            _ => (),
        }
        Some(card)
    }

    /// A piece's finish, under the whole mesh's settings. `None` if it neither casts nor is drawn.
    fn finish(&self, own: &Finish) -> Option<Finish> {
        let asked = match (self.cast, own.cast) {
            (Cast::Only, Cast::No) => return None,
            (Cast::Only, Cast::OnSelf) | (Cast::No, Cast::OnlyOnOthers) => return None,
            (whole, Cast::Yes)
            | (whole @ (Cast::No | Cast::Only), Cast::NotOnSelf | Cast::OnSelf) => whole,
            (_, node) => node,
        };
        let is_glass = own.opacity < 1.0 && self.blend;
        if is_glass && !asked.is_drawn() {
            return None;
        }
        Some(Finish {
            cast: if is_glass { Cast::No } else { asked },
            receives: own.receives && self.receive,
            casts_from_behind: self.has_no_shells.then_some(true),
            blends: own.blends && self.blend,
            ..own.clone()
        })
    }

    fn add_to_pose(&self, object: usize, stance: &Stance, seconds: f32, pose: &mut Pose) {
        let (position, yaw) = self.place(seconds);
        let [x, y, z] = self.rotation.to_array().map(f32::to_radians);
        let mut card = self.empty_card(position, yaw);
        let heading =
            card.map_or(Quat::from_rotation_y(yaw), |card| Quat::from_array(card.rotation()));
        let orientation = heading * Quat::from_euler(EulerRot::ZYX, z, y, x);
        let world_from_model =
            Affine3A::from_scale_rotation_translation(self.scale, orientation, position);
        let travels = !self.path.is_empty() && self.speed != 0.0;
        if let Some(card) = &mut card {
            card.hold(stance.points(world_from_model));
            pose.mesh_cards.insert(object, *card);
        }
        let card_bounds = card.as_ref().map(MeshCard::world_bounds);

        let first_part = pose.parts.len();
        pose.parts.extend(stance.pieces.iter().filter_map(|piece| {
            let world_from_local = world_from_model * piece.model_from_local;
            Some(Part {
                object,
                finish: self.finish(&piece.finish)?,
                geometry: piece.geometry.clone(),
                deformed: piece.deformed.clone(),
                material: piece.material.clone(),
                color: self.color,
                world_from_local,
                world_bounds: card_bounds.unwrap_or_else(|| piece.loose_bounds(world_from_local)),
                moves: travels || piece.moves || card.is_some(),
            })
        }));

        if self.seen_opacity < 1.0 {
            fade_for_camera(&mut pose.parts, first_part, self.seen_opacity);
        }

        let room = limits::LIGHTS.most.saturating_sub(pose.lights.len());
        pose.lights.extend(self.figure.lights(stance, world_from_model).take(room));

        // What casts only on its own character needs a map to do it in.
        let parts = &pose.parts[first_part..];
        let keeps_maps_to_itself = parts.iter().any(|part| part.finish.cast == Cast::OnSelf);
        let implied = keeps_maps_to_itself.then(CloseUp::default);
        if let Some(close_up) = self.unique_shadow.as_ref().or(implied.as_ref()) {
            let focus = self.focus_node().map_or((orientation, None), |node| {
                let world_from_node = world_from_model * stance.model_from_nodes[node];
                let turn =
                    turn_of(stance, node) * turn_of(self.figure.first_stance(), node).inverse();
                (orientation * turn, Some(world_from_node.translation.into()))
            });
            let turned = card_bounds.iter().flat_map(Aabb::corners).map(Vec3::from);
            let points = body_points(parts, position).chain(turned);
            let character = close_up.character(object, position, focus, points, &pose.sun);
            pose.characters.extend(character.map(|mut character| {
                character.keeps_maps_to_itself = keeps_maps_to_itself;
                character
            }));
        }
    }

    fn focus_node(&self) -> Option<usize> {
        let name = self.unique_shadow.as_ref()?.chosen().node.as_ref()?;
        self.figure.model().nodes.iter().position(|node| node.name == *name)
    }

    /// Takes the offset of its unique shadow's focus to the axes of that focus's node.
    pub fn focus_node_from_model(&self) -> Quat {
        let turn = self.focus_node().map(|node| turn_of(self.figure.first_stance(), node));
        turn.unwrap_or_default().inverse()
    }
}

/// A node's turn within its model.
fn turn_of(stance: &Stance, node: usize) -> Quat {
    let turn = stance.model_from_nodes[node].to_scale_rotation_translation().1;
    if turn.is_finite() { turn.normalize() } else { Quat::IDENTITY }
}

/// The vertices that a character's maps are fitted to: those that are drawn, if any are, and
/// haven't strayed.
fn body_points(parts: &[Part], origin: Vec3) -> impl Iterator<Item = Vec3> + Clone {
    let has_drawn = parts.iter().any(|part| part.finish.cast.is_drawn());
    let counted = parts.iter().filter(move |part| part.finish.cast.is_drawn() == has_drawn);
    let each = Vec::from_iter(counted.clone().map(|part| part.world_bounds));
    let body = Character::bounds_without_strays(origin.into(), &each);
    counted.filter(move |part| body.overlaps(&part.world_bounds)).flat_map(|part| {
        part.vertices()
            .iter()
            .map(|vertex| part.world_from_local.transform_point3(vertex.position.into()))
    })
}
