//! Every kind of material gets the lookup.

use bevy::asset::uuid_handle;
use bevy::core_pipeline::prepass::{DeferredPrepass, DepthPrepass, MotionVectorPrepass};
use bevy::light::NotShadowCaster;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::pbr::{
    DefaultOpaqueRendererMethod, ExtendedMaterial, MaterialExtension, MaterialPipeline,
    MaterialPipelineKey,
};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;
use bevy_standee::prelude::*;

use crate::game::{Game, SIZE, STRAP, YARD, pose};
use crate::measure::{assert_traced, pixels_of};

const SHADER: Handle<Shader> = uuid_handle!("5a1c9d0e-3b7f-4e21-b6a4-7c08d2f1e935");

/// A material or an extension that runs whatever shader a test gives it.
#[derive(Asset, AsBindGroup, Clone, TypePath)]
pub struct Custom {
    pub is_blended: bool,
}

impl Material for Custom {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        if self.is_blended { AlphaMode::Blend } else { AlphaMode::Opaque }
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        descriptor.primitive.cull_mode = None;
        Ok(())
    }
}

impl MaterialExtension for Custom {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

pub const TWO_LINES: &str = "#import bevy_pbr::forward_io::VertexOutput
    #import bevy_standee::sun::sunlight_at
    @fragment
    fn fragment(in: VertexOutput) -> @location(0) vec4f {
        let sun = sunlight_at(in.world_position, in.world_normal, in.position);
        return vec4f(vec3f(sun.visibility * step(0.0, dot(sun.normal, sun.toward_sun))), 1.0);
    }";

/// Gives [`Custom`] its fragment shader.
pub fn insert_shader(game: &mut Game, source: &str) {
    let shader = bevy_standee::testing::shader(source, "test.wgsl");
    let mut shaders = game.world().resource_mut::<Assets<Shader>>();
    shaders.insert(&SHADER, shader).unwrap();
}

fn game_with<M: Material<Data: Eq + std::hash::Hash + Clone>>(shader: &'static str) -> Game {
    let mut game = Game::with(default(), (StandeePlugin, MaterialPlugin::<M>::default()));
    insert_shader(&mut game, shader);
    game
}

fn check_strap<M: Material>(mut game: Game, material: M, what: &str) {
    let strap = pose(STRAP, &[]);
    let material = MeshMaterial3d::<M>(game.set(&strap).world().add_asset(material));
    for part in 0..2 {
        game.part(part).remove::<MeshMaterial3d<StandardMaterial>>().insert(material.clone());
    }
    assert_traced(&game.grey(), &strap, what);
}

#[test]
fn deferred_meshes_beside_forward_sprites() {
    let mut game = Game::new();
    game.world().insert_resource(DefaultOpaqueRendererMethod::deferred());
    let ball = "mesh.1={ shape = 'sphere', size = 2, position = [2.5, 1, -1.2] }";
    for scene in [pose(YARD, &[]), pose(YARD, &[ball]), pose(STRAP, &[])] {
        game.set(&scene).camera().insert((DepthPrepass, DeferredPrepass, CameraCut));
        assert_traced(&game.grey(), &scene, "deferred");
    }
}

#[test]
fn an_extended_material_needs_no_change() {
    let game = game_with::<ExtendedMaterial<StandardMaterial, Custom>>(
        "#import bevy_pbr::forward_io::VertexOutput
        #import bevy_pbr::pbr_fragment
        #import bevy_pbr::pbr_functions
        @fragment
        fn fragment(in: VertexOutput) -> @location(0) vec4f {
            var surface = pbr_fragment::pbr_input_from_standard_material(in, true);
            surface.material.base_color.g = 0.0;
            let lit = pbr_functions::apply_pbr_lighting(surface);
            return pbr_functions::main_pass_post_lighting_processing(surface, lit);
        }",
    );
    let material = ExtendedMaterial {
        base: StandardMaterial::default(),
        extension: Custom { is_blended: false },
    };
    check_strap(game, material, "extended material");
}

#[test]
fn two_lines_find_the_sun_among_other_lights_and_shade_back_faces() {
    let mut game = game_with::<Custom>(TWO_LINES);
    // Spawned first, and brighter than the sun: a fill light, and two that are below the horizon.
    let bright = DirectionalLight::default();
    let upward = Transform::default().looking_to(vec3(1.0, 1.0, 0.0), Vec3::Y);
    let moon = SunShadow { resolution: 256, ..default() };
    let with_cascades = DirectionalLight { shadow_maps_enabled: true, ..bright };
    game.world().spawn(bright);
    game.world().spawn((bright, moon, upward));
    game.world().spawn((with_cascades, upward));

    let yard = pose(YARD, &["sprite=[]"]);
    let material = game.set(&yard).world().add_asset(Custom { is_blended: false });
    for part in 0..2 {
        game.part(part)
            .remove::<MeshMaterial3d<StandardMaterial>>()
            .insert(MeshMaterial3d::<Custom>(material.clone()));
    }
    assert_traced(&game.grey(), &yard, "other lights");
    let upside_down = Quat::from_rotation_x(std::f32::consts::PI);
    game.part(0).insert(Transform::from_rotation(upside_down));
    assert_traced(&game.grey(), &yard, "a back face");
}

#[test]
fn a_custom_shader_can_ask_for_one_light_by_its_index() {
    let game = game_with::<Custom>(
        "#import bevy_pbr::forward_io::VertexOutput
        #import bevy_standee::sun::sun_visibility
        @fragment
        fn fragment(in: VertexOutput) -> @location(0) vec4f {
            let visibility = sun_visibility(0u, in.world_position, in.world_normal, in.position);
            return vec4f(vec3f(visibility), 1.0);
        }",
    );
    check_strap(game, Custom { is_blended: false }, "custom shader");
}

#[test]
fn a_sprite_writes_its_motion_vectors() {
    // A pane before the camera shows the motion to the right, in pixels, a tenth to each.
    let mut game = game_with::<Custom>(
        "#import bevy_pbr::forward_io::VertexOutput
        #import bevy_pbr::mesh_view_bindings::view
        #import bevy_pbr::prepass_utils
        @fragment
        fn fragment(in: VertexOutput) -> @location(0) vec4f {
            let pixels = prepass_utils::prepass_motion_vector(in.position, 0u).x * view.viewport.z;
            return vec4f(vec3f(pixels / 10.0), 1.0);
        }",
    );
    let height = 6.0;
    let walked = |x: f32| {
        let camera =
            format!("camera={{ position = [0, 5, 8], target = [0, 0.6, 0], height = {height} }}");
        pose(YARD, &[&camera, &format!("sprite.0.position=[{x}, 0, 1.6]")])
    };
    game.set(&walked(0.0)).camera().insert((DepthPrepass, MotionVectorPrepass));
    let pane = (
        Mesh3d(game.world().add_asset(Rectangle::from_length(20.0))),
        MeshMaterial3d::<Custom>(game.world().add_asset(Custom { is_blended: true })),
    );
    game.camera().with_child((pane, NotShadowCaster, Transform::from_xyz(0.0, 0.0, -1.0)));
    assert!(game.grey().pixels().all(|pixel| pixel[0] < 3));

    let moved = game.set(&walked(0.125)).grey();
    let pixels_moved = |object| {
        let own = pixels_of(&walked(0.125), object);
        let mut greys: Vec<_> = own.into_iter().map(|pixel| moved[pixel][0]).collect();
        greys.sort_unstable();
        10.0 * Srgba::gamma_function(f32::from(greys[greys.len() / 2]) / 255.0)
    };
    assert!((pixels_moved(2) - 0.125 * SIZE[1] as f32 / height).abs() < 0.1, "{}", pixels_moved(2));
    assert!(pixels_moved(3) < 0.05);
    assert!(game.grey().pixels().all(|pixel| pixel[0] < 3), "it has stopped");

    // A card turns with a camera that orbits it, so it doesn't move on the screen.
    let mut orbit_to = |x: f32, z: f32| {
        let camera = format!(
            "camera={{ position = [{x}, 0.6, {z}], target = [0, 0.6, 0], height = {height} }}"
        );
        let yard = pose(YARD, &[&camera, "sprite.0.position=[0, 0, 0]"]);
        (game.set(&yard).grey(), pixels_of(&yard, 2))
    };
    orbit_to(0.0, 8.0);
    let (orbited, hero) = orbit_to(-4.0, 7.0);
    let moving = hero.iter().filter(|&&pixel| orbited[pixel][0] > 20).count();
    assert!(moving < hero.len() / 10, "{moving} of {} pixels", hero.len());

    game.set(&walked(0.125)).sprite(0).insert(SpritePose::default());
    game.grey();
    game.sprite(0).insert(SpritePose { shear: 0.05, ..default() });
    let head = game.grey().pixels().map(|pixel| pixel[0]).max();
    let head = 10.0 * Srgba::gamma_function(f32::from(head.unwrap()) / 255.0);
    // Its frame is 2 m tall, and its art nearly so.
    let share = head / (2.0 * 0.05 * SIZE[1] as f32 / height);
    assert!((0.8..1.05).contains(&share), "a lean moved its head by {head}");
}
