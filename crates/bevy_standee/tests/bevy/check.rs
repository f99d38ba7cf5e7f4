//! The ray-traced check of a live world.

use bevy::asset::uuid_handle;
use bevy::light::NotShadowCaster;
use bevy::mesh::morph::{MeshMorphWeights, MorphAttributes};
use bevy::pbr::{ExtendedMaterial, MaterialExtension};
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use bevy_standee::check::{
    CheckError, CheckShadows, ShadowCheckPlugin, ShadowReport, ShadowsChecked, check_now,
};
use bevy_standee::prelude::*;
use bevy_standee::testing;

use crate::game::{Game, YARD, pose};

const LAMP: &str = "light=[{ kind = 'point', position = [-1.5, 2, 2.5], shadow = true }]";

fn game() -> Game {
    Game::with(default(), (StandeePlugin, ShadowCheckPlugin))
}

fn small() -> CheckShadows {
    CheckShadows { width: 200, ..default() }
}

fn check(game: &mut Game) -> ShadowReport {
    let camera = game.camera().id();
    check_now(&mut game.offscreen.app, camera, small()).unwrap()
}

fn faults(report: &ShadowReport) -> Vec<&str> {
    report.report.faults.iter().map(|own| own.fault).collect()
}

#[test]
fn a_sound_game_passes_and_each_spoiled_setting_fails() {
    let yard = pose(YARD, &[LAMP]);
    let mut game = game();
    game.set_lit(&yard).camera().insert(Msaa::Sample4);
    let ground = game.part(0).insert(Name::new("meadow")).id();
    let report = check(&mut game);
    assert!(report.passed() && report.left_out.is_empty(), "{report}");
    assert!(
        report.report.shadow.shadow_pixels > 500
            && report.report.lamps.unwrap().shadow.shadow_pixels > 200,
        "{report}"
    );
    assert_eq!(report.picture.dimensions(), (3 * 200, 2 * 150));

    let spoilers: [(_, fn(&mut SunShadow)); 3] = [
        ("wrong", |sun| sun.depth_bias = 60.0),
        ("cut-off", |sun| sun.distance = Some(1.5)),
        ("faint", |sun| sun.strength = 0.01),
    ];
    for (fault, spoil) in spoilers {
        spoil(&mut game.set_lit(&yard).sun().get_mut().unwrap());
        let report = check(&mut game);
        assert!(faults(&report).contains(&fault), "{report}");
        assert!(
            fault != "wrong"
                || report.faulty.contains(&ground) && report.to_string().contains("meadow"),
            "{report}"
        );
    }
    let lamp = game.set_lit(&yard).poser.lamps[0];
    game.world().get_mut::<PointLight>(lamp).unwrap().shadow_depth_bias = 2.0;
    assert_eq!(faults(&check(&mut game)), ["lamps"]);
}

#[test]
fn one_object_and_its_descendants_can_be_judged_alone() {
    let mut game = game();
    game.set_lit(&pose(YARD, &[])).sun().get_mut::<SunShadow>().unwrap().depth_bias = 60.0;
    let (camera, ground, hero) = (game.camera().id(), game.root(0).id(), game.sprite(0).id());
    let nothing = game.world().spawn_empty().id();
    let [ground, hero, nothing] = [ground, hero, nothing].map(|object| {
        let request = CheckShadows { object: Some(object), ..small() };
        check_now(&mut game.offscreen.app, camera, request).unwrap()
    });
    assert_eq!(ground.faulty.first(), Some(&game.part(0).id()), "{ground}");
    assert!(hero.passed() && (50..2000).contains(&hero.report.figures.clear_pixels), "{hero}");
    assert_eq!(faults(&nothing), ["unjudged"]);
}

#[test]
fn blobs_that_are_not_drawn_are_missed() {
    let mut game = game();
    let world = game.set_lit(&pose(YARD, &["sprite=[]"])).world();
    for index in 0..49 {
        let [x, z] = [index % 7, index / 7].map(|step| 0.8 * (step as f32 - 3.0));
        world.spawn((Blob::default(), Transform::from_xyz(x, 0.5, z), Visibility::Visible));
    }
    game.color();
    let report = check(&mut game);
    assert!(faults(&report).contains(&"wrong"), "{report}");
    assert!(report.to_string().contains("32 of the 49 blobs"), "{report}");
}

#[test]
fn a_skinned_scene_and_a_masked_mesh_are_traced_as_posed() {
    let mut game = game();
    game.set_lit(&pose(
        YARD,
        &[
            "camera={ position = [0, 2.5, 4], target = [0, 0.8, 0] }",
            "sprite=[]",
            "sun.shadow.resolution=1024",
        ],
    ));
    let (model, art) = (game.load_asset("knight.glb#Scene0"), game.load_asset("oak.png"));
    let world = game.world();
    let leaves = StandardMaterial {
        base_color_texture: Some(art),
        alpha_mode: AlphaMode::Mask(0.5),
        cull_mode: None,
        double_sided: true,
        ..default()
    };
    let bush = (
        Mesh3d(world.add_asset(Plane3d::default())),
        MeshMaterial3d(world.add_asset::<StandardMaterial>(leaves)),
    );
    world.spawn((bush, Transform::from_xyz(0.0, 0.6, 1.2)));
    world.spawn((WorldAssetRoot(model), UniqueShadow { filter: Filter::Soft, ..default() }));
    game.color();
    let world = game.world();
    let mut joints = world.query::<(&Name, &mut Transform)>();
    let (_, mut chest) = joints.iter_mut(world).find(|(name, _)| name.as_str() == "chest").unwrap();
    chest.rotate_z(0.9);
    let report = check(&mut game);
    assert!(report.passed() && report.left_out.is_empty(), "{report}");
    assert!(report.report.shadow.shadow_pixels > 1000, "{report}");
}

#[test]
fn a_morphed_mesh_is_traced_as_posed() {
    let mut game = game();
    let world = game.set_lit(&pose(YARD, &["sprite=[]"])).world();
    let cube = Mesh::from(Cuboid::from_length(1.0));
    let corners = cube.attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap();
    let targets = [Vec3::X, Vec3::Y].map(|axis| {
        let stretched = move |&at: &[f32; 3]| {
            MorphAttributes::from([axis * Vec3::from(at), Vec3::ZERO, Vec3::ZERO])
        };
        corners.iter().map(stretched).collect::<Vec<_>>()
    });
    world.spawn((
        Mesh3d(
            world.resource::<AssetServer>().add(cube.clone().with_morph_targets(targets.concat())),
        ),
        MeshMaterial3d::<StandardMaterial>(world.resource::<AssetServer>().add(default())),
        MeshMorphWeights::Value { weights: vec![0.3, 2.0] },
        Transform::from_xyz(0.0, 1.0, 1.5),
    ));
    game.color();
    let report = check(&mut game);
    assert!(report.passed() && report.report.shadow.shadow_pixels > 2000, "{report}");
}

const SWAY: Handle<Shader> = uuid_handle!("0b3e7a52-6c1d-4f89-a2e4-91d5c7f30a68");

#[derive(Asset, AsBindGroup, Clone, TypePath)]
struct Swaying {}

impl MaterialExtension for Swaying {
    fn vertex_shader() -> ShaderRef {
        SWAY.into()
    }
}

#[derive(Asset, AsBindGroup, Clone, TypePath)]
struct Tinted {}

impl MaterialExtension for Tinted {}

#[test]
fn a_custom_vertex_shader_is_named_and_left_out_and_another_material_is_traced() {
    type Extended<E> = ExtendedMaterial<StandardMaterial, E>;
    let materials = (
        MaterialPlugin::<Extended<Swaying>>::default(),
        MaterialPlugin::<Extended<Tinted>>::default(),
    );
    let mut game = Game::with(default(), (StandeePlugin, ShadowCheckPlugin, materials));
    let source = "#import bevy_pbr::forward_io::{Vertex, VertexOutput}
        #import bevy_pbr::mesh_functions::get_world_from_local
        #import bevy_pbr::view_transformations::position_world_to_clip
        @vertex fn vertex(in: Vertex) -> VertexOutput {
            var out: VertexOutput;
            out.world_position = get_world_from_local(in.instance_index) * vec4f(in.position + vec3f(0.2, 0.0, 0.0), 1.0);
            out.position = position_world_to_clip(out.world_position.xyz);
            out.world_normal = in.normal;
            out.instance_index = in.instance_index;
            return out;
        }";
    let world = game.set_lit(&pose(YARD, &[])).world();
    world
        .resource_mut::<Assets<Shader>>()
        .insert(&SWAY, testing::shader(source, "sway.wgsl"))
        .unwrap();
    let swaying = MeshMaterial3d(
        world.add_asset::<Extended<Swaying>>(Extended { base: default(), extension: Swaying {} }),
    );
    let tinted = MeshMaterial3d(
        world.add_asset::<Extended<Tinted>>(Extended { base: default(), extension: Tinted {} }),
    );
    let cube = Mesh3d(world.add_asset(Cuboid::from_length(0.8)));
    let flag =
        world.spawn((Name::new("flag"), cube, swaying, Transform::from_xyz(-2.0, 0.8, 2.0))).id();
    game.part(1).remove::<MeshMaterial3d<StandardMaterial>>().insert(tinted);
    let report = check(&mut game);
    assert!(report.passed(), "{report}");
    assert_eq!(report.left_out, [(flag, "has a custom vertex shader")]);
    assert!(report.to_string().contains("custom vertex shader: flag"), "{report}");
    game.part(1).insert(NotShadowCaster);
    assert!(
        check(&mut game).report.shadow.shadow_pixels + 200 < report.report.shadow.shadow_pixels
    );
    game.world().get_mut::<Transform>(flag).unwrap().scale = Vec3::splat(4.0);
    let mostly_hidden = check(&mut game);
    assert_eq!(faults(&mostly_hidden), ["unjudged"], "{mostly_hidden}");
    assert!(mostly_hidden.report.figures.judged_percent < 50.0, "{mostly_hidden}");
}

#[test]
fn a_game_plays_on_through_a_check_and_never_sees_a_second_camera() {
    #[derive(Resource)]
    struct Passed(bool);

    let mut game = game();
    let before = game.set_lit(&pose(YARD, &[])).color();
    let hero = game.sprite(0).id();
    let app = &mut game.offscreen.app;
    app.add_systems(Update, |cameras: Query<&Camera3d>| assert_eq!(cameras.iter().count(), 1));
    app.add_observer(|checked: On<ShadowsChecked>, mut commands: Commands| {
        commands.insert_resource(Passed(checked.outcome.as_ref().unwrap().passed()));
    });
    game.camera().insert(small());
    for frame in 0.. {
        game.world().get_mut::<Transform>(hero).unwrap().translation.x = -0.7 * (frame % 3) as f32;
        game.update();
        assert!(frame % 3 != 0 || game.last_picture() == before, "frame {frame}");
        if let Some(Passed(passed)) = game.world().remove_resource() {
            assert!(passed && frame > 4);
            break;
        }
    }
    assert!(!game.camera().contains::<CheckShadows>());
}

#[test]
fn a_check_that_cannot_be_made_says_why() {
    let mut game = game();
    game.set_lit(&pose(YARD, &[]))
        .sun()
        .get_mut::<DirectionalLight>()
        .unwrap()
        .shadow_maps_enabled = false;
    for (entity, error) in
        [(game.camera().id(), CheckError::NoShadows), (game.sun().id(), CheckError::NoCamera)]
    {
        assert_eq!(check_now(&mut game.offscreen.app, entity, small()).err(), Some(error));
    }
}
