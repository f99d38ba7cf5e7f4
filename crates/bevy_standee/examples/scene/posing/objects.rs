//! Meshes, sprites, blobs and unique shadows as entities.

use std::collections::HashMap;

use bevy::light::NotShadowReceiver;
use bevy::math::{Affine3A, DMat3, DVec3};
use bevy::prelude::*;
use bevy_standee::{
    Blob, Directions, Focus, MeshShadows, MeshStandee, SeenOpacity, ShadowDebugView, SpriteArt,
    SpriteLayer, SpriteLook, SpriteMarker, SpritePose, Standee, UniqueShadow, standee,
};
use standee_scene::Pose;

use super::assets::{Reading, Uploads};
use super::{Pool, set_or_remove};

const FOCUS_NODE: &str = "focus";

#[derive(Default)]
pub struct Objects {
    /// One for each of the pose's names, as a glTF scene has a root.
    pub roots: Pool,
    /// Each part's parent, which takes its shear.
    holders: Pool,
    pub parts: Pool,
    pub sprites: Pool,
    blobs: Pool,
    focus_nodes: Pool,
}

fn set_parent(entity: &mut EntityWorldMut, parent: Entity) {
    if entity.get::<ChildOf>() != Some(&ChildOf(parent)) {
        entity.insert(ChildOf(parent));
    }
}

impl Objects {
    pub fn pose(
        &mut self,
        world: &mut World,
        assets: &mut Uploads,
        pose: &Pose,
        show: ShadowDebugView,
    ) {
        self.roots.resize(world, pose.names.len());
        self.pose_roots(world, pose);
        self.pose_parts(world, assets, pose, show);
        self.pose_sprites(world, assets, pose, show);
        self.pose_characters(world, pose);
        self.blobs.resize(world, pose.blobs.len());
        for (&blob, &entity) in pose.blobs.iter().zip(self.blobs.iter()) {
            let placed = Transform::from_translation(blob.position.into());
            world.entity_mut(entity).insert((Blob::from(blob), placed));
        }
    }

    /// A root stays at the origin, unless it is a card's pivot or a character's origin.
    fn pose_roots(&self, world: &mut World, pose: &Pose) {
        for (object, &root) in self.roots.iter().enumerate() {
            let card = pose.mesh_cards.get(&object);
            let character = pose.characters.iter().find(|own| own.id as usize == object);
            let has_parts = || pose.parts.iter().any(|part| part.object == object);
            let origin =
                character.filter(|_| has_parts()).map_or(Vec3::ZERO, |own| own.origin.into());
            let placed = card.map_or(Transform::from_translation(origin), |card| {
                Transform::from_translation(card.pivot.into())
                    .with_rotation(Quat::from_array(card.rotation()))
            });
            let standee = card.map(|card| MeshStandee {
                billboard: card.billboard.into(),
                caster: card.caster.into(),
            });
            set_or_remove(world.entity_mut(root).insert(placed), standee);
        }
    }

    /// From the world to the space of an object's root.
    fn root_from_world(&self, world: &World, object: usize) -> Affine3A {
        let placed = world.get::<Transform>(self.roots[object]);
        placed.map_or(Affine3A::IDENTITY, |placed| placed.compute_affine().inverse())
    }

    fn pose_parts(
        &mut self,
        world: &mut World,
        assets: &mut Uploads,
        pose: &Pose,
        show: ShadowDebugView,
    ) {
        self.holders.resize(world, pose.parts.len());
        self.parts.resize(world, pose.parts.len());
        let mut shadows: HashMap<_, MeshShadows> = HashMap::new();
        for (index, part) in pose.parts.iter().enumerate() {
            let finish = &part.finish;
            let must_be_lit = show != ShadowDebugView::Off;
            let mesh = Mesh3d(assets.mesh(world, part, must_be_lit));
            let material = MeshMaterial3d(assets.material(world, part, must_be_lit));
            let [outer, inner] =
                split_shear(self.root_from_world(world, part.object) * part.world_from_local);
            let mut holder = world.entity_mut(self.holders[index]);
            set_parent(holder.insert(outer), self.roots[part.object]);
            let name = format!("part {index}");
            if finish.cast != standee_scene::Cast::Yes || !finish.receives {
                let own = shadows.entry(part.object).or_default();
                own.nodes.push((name.clone(), finish.cast.into()));
                own.no_receive.extend((!finish.receives).then(|| name.clone()));
            }
            holder.insert_if_new(Name::new(name));
            let mut entity = world.entity_mut(self.parts[index]);
            set_parent(entity.insert(inner), self.holders[index]);
            if (entity.get(), entity.get()) != (Some(&mesh), Some(&material)) {
                entity.insert((mesh, material));
            }
        }
        for (object, &root) in self.roots.iter().enumerate() {
            let mut root = world.entity_mut(root);
            if root.get() != shadows.get(&object) {
                set_or_remove(&mut root, shadows.remove(&object));
            }
        }
    }

    fn pose_sprites(
        &mut self,
        world: &mut World,
        assets: &mut Uploads,
        pose: &Pose,
        show: ShadowDebugView,
    ) {
        let mut sprites = Vec::new();
        for crowd in &pose.crowds {
            let image = assets.image(world, &crowd.sheet.image, Reading::ART);
            let layout = assets.layout(world, &crowd.sheet.frames);
            let normal_map =
                crowd.normal_map.as_ref().map(|map| assets.image(world, map, Reading::DATA));
            let glow_map =
                crowd.glow_map.as_ref().map(|map| assets.image(world, map, Reading::ART));
            for (sprite, &object) in crowd.sprites.iter().zip(&crowd.objects) {
                let standee = Standee {
                    normal_map: normal_map.clone(),
                    // An unlit sprite shows no shadow, so the debug views light them all.
                    unlit: sprite.style.is_some_and(|style| style.unlit)
                        && show == ShadowDebugView::Off,
                    ..standee(sprite, image.clone(), layout.clone())
                };
                let styled = sprite.style.map(|style| styling(&style, glow_map.clone()));
                sprites.push((
                    object,
                    standee,
                    placement(sprite),
                    styled,
                    sprite.style.unwrap_or_default(),
                ));
            }
        }
        sprites.sort_by_key(|(object, standee, ..)| (*object, standee.layer));

        self.sprites.resize(world, sprites.len());
        let mut body: Option<(usize, Entity, Transform)> = None;
        for ((object, standee, placed, styled, style), &entity) in
            sprites.into_iter().zip(self.sprites.iter())
        {
            let (parent, placed) = match body.filter(|body| body.0 == object && standee.layer > 0) {
                Some((_, body, body_placed)) if body_placed == placed => (body, default()),
                Some((_, body, body_placed)) => {
                    (body, GlobalTransform::from(placed).reparented_to(&body_placed.into()))
                }
                None => {
                    body = Some((object, entity, placed));
                    (self.roots[object], placed)
                }
            };
            let mut entity = world.entity_mut(entity);
            let placed = placed * Transform::from_rotation(Quat::from_rotation_z(style.turn));
            let sides = style.side_places.given().map(|(side, place)| {
                (side.into(), IVec2::from(place.offset.map(i32::from)), place.layer)
            });
            // The pose has already given each layer what it takes from its body.
            let layer = SpriteLayer { own_color: true, sides: sides.collect(), ..default() };
            set_or_remove(&mut entity, (standee.layer > 0).then_some(layer));
            let marker = SpriteMarker { screen_height: style.screen_height };
            set_or_remove(&mut entity, style.is_marker.then_some(marker));
            set_or_remove(&mut entity, (!style.receives).then_some(NotShadowReceiver));
            set_parent(entity.insert((standee, placed)), parent);
            set_or_remove(&mut entity, styled);
        }
    }

    fn pose_characters(&mut self, world: &mut World, pose: &Pose) {
        let mut shadows = vec![None; pose.names.len()];
        self.focus_nodes.resize(world, pose.characters.len());
        for (character, &node) in pose.characters.iter().zip(self.focus_nodes.iter()) {
            let (center, radius) = character.focus.bounding_sphere();
            let root_from_world = self.root_from_world(world, character.id as usize);
            let center = root_from_world.transform_point3(center.into());
            let mut node = world.entity_mut(node);
            node.insert((Name::new(FOCUS_NODE), Transform::from_translation(center)));
            set_parent(&mut node, self.roots[character.id as usize]);
            shadows[character.id as usize] = Some(UniqueShadow {
                focus: match character.focus {
                    standee::Focus::Sphere { .. } => Focus::around(FOCUS_NODE, radius),
                    _ => Focus::Whole,
                },
                ..character.shadow.into()
            });
        }
        for (shadow, &root) in shadows.into_iter().zip(self.roots.iter()) {
            set_or_remove(&mut world.entity_mut(root), shadow);
        }
    }
}

fn standee(
    sprite: &standee::Sprite,
    image: Handle<Image>,
    layout: Handle<TextureAtlasLayout>,
) -> Standee {
    let index = sprite.frame as usize;
    let directions = sprite.directions.filter(|sides| sides.stride() > 0).map(|sides| {
        Directions::new(sides.order().map(Into::into), sides.stride())
            .along_view_axis(sides.is_along_view_axis())
    });
    Standee {
        color: LinearRgba::from_f32_array_no_alpha(sprite.color).with_alpha(sprite.opacity).into(),
        flip_x: sprite.flip_x,
        flip_y: sprite.flip_y,
        pixels_per_meter: sprite.pixels_per_meter,
        pivot: sprite.pivot.map(Vec2::from),
        billboard: sprite.billboard.into(),
        caster: Some(sprite.caster_in_use().into()),
        lookup: sprite.lookup.into(),
        // A layer with none would take its parent's.
        directions: directions.or((sprite.layer > 0).then_some(Directions::NONE)),
        layer: sprite.layer,
        ..Standee::from_atlas_image(image, TextureAtlas { layout, index })
    }
}

fn styling(style: &standee::Style, glow_map: Option<Handle<Image>>) -> impl Bundle + use<> {
    let art = SpriteArt {
        cutoff: style.cutoff,
        ..SpriteArt::new(style.sampling.into(), style.alpha.into())
    };
    let pose = SpritePose {
        roll: style.roll,
        shear: style.shear,
        follows_rotation: style.pitch != 0.0,
        order: style.order,
        over_ground: style.over_ground > 0.0,
        depth_offset: style.depth_offset,
        cast_only: style.cast_only,
    };
    let look = SpriteLook {
        overlay: LinearRgba::from_f32_array(style.overlay).into(),
        outline_width: style.outline_width,
        outline_color: LinearRgba::from_f32_array_no_alpha(style.outline_color).into(),
        silhouette: style.silhouette.map(|own| LinearRgba::from_f32_array_no_alpha(own).into()),
        glow: LinearRgba::from_f32_array_no_alpha(style.glow),
        glow_map,
        numbers: style.numbers.into(),
    };
    (art, pose, look, SeenOpacity(style.seen_opacity))
}

fn placement(sprite: &standee::Sprite) -> Transform {
    let pitch = sprite.style.map_or(0.0, |style| style.pitch);
    Transform {
        translation: sprite.position.into(),
        rotation: Quat::from_rotation_y(sprite.yaw) * Quat::from_rotation_x(pitch),
        scale: Vec2::from(sprite.scale).extend(1.0),
    }
}

/// Places an entity by any affine transform. A `Transform` has no shear, but two can make one: a
/// turn and a stretch outside another turn.
fn split_shear(world_from_local: Affine3A) -> [Transform; 2] {
    let axes = Mat3::from(world_from_local.matrix3).as_dmat3();
    // Jacobi's method: turn the local axes two at a time until they are square to one another.
    let mut turn = DMat3::IDENTITY;
    for (a, b, about) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)].repeat(6) {
        let [first, second] = [a, b].map(|axis| axes * turn.col(axis));
        let skew = 2.0 * first.dot(second);
        if skew.abs() > 1e-6 * first.length() * second.length() {
            let angle = (skew / (first.length_squared() - second.length_squared())).atan() / 2.0;
            turn *= DMat3::from_axis_angle(DVec3::AXES[about], angle);
        }
    }
    let outer =
        Mat4::from_mat3_translation((axes * turn).as_mat3(), world_from_local.translation.into());
    let inner = Quat::from_mat3(&turn.transpose().as_mat3());
    [Transform::from_matrix(outer), Transform::from_rotation(inner)]
}
