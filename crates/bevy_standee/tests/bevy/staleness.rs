//! Whatever a game does, the cache changes no picture.

use bevy::asset::uuid_handle;
use bevy::camera::visibility::RenderLayers;
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::light::NotShadowCaster;
use bevy::pbr::wireframe::WireframePlugin;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::camera::CameraRenderGraph;
use bevy::render::mesh::allocator::{MeshAllocator, MeshAllocatorSettings};
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::{AsBindGroup, BufferUsages, Extent3d, TextureUsages};
use bevy::render::renderer::RenderQueue;
use bevy::render::texture::GpuImage;
use bevy::shader::ShaderRef;
use bevy_standee::prelude::*;
use bevy_standee::testing;
use image::DynamicImage;

use crate::field::{field, material_of, rest};
use crate::game::{Game, YARD, pose};
use crate::measure::{assert_same, assert_traced, difference};
use crate::props::{flat_image, spawn_mesh};

#[test]
fn any_change_to_a_still_mesh_shows_in_the_very_next_frame() {
    type Change = fn(&mut EntityWorldMut);
    let changes: [(&str, Change); 9] = [
        ("a move", |post| post.get_mut::<Transform>().unwrap().translation.y += 0.5),
        ("hiding", |post| _ = post.insert(Visibility::Hidden)),
        ("no casting", |post| _ = post.insert(NotShadowCaster)),
        ("another layer", |post| _ = post.insert(RenderLayers::layer(3))),
        ("no mesh", |post| _ = post.remove::<Mesh3d>()),
        ("a standee", |post| _ = post.insert(MeshStandee { caster: Caster::None, ..default() })),
        ("an edited material", |post| material_of(post).base_color.set_alpha(0.0)),
        ("an edited mesh", |post| {
            let id = post.get::<Mesh3d>().unwrap().id();
            let mut meshes = post.resource_mut::<Assets<Mesh>>();
            meshes.get_mut(id).unwrap().translate_by(Vec3::Y / 2.0);
        }),
        ("an edited mask", |post| {
            let id = material_of(post).base_color_texture.as_ref().unwrap().id();
            let mut images = post.resource_mut::<Assets<Image>>();
            images.get_mut(id).unwrap().data = Some(vec![0; 4]);
        }),
    ];
    let [mut cached, mut uncached] =
        ["true", "false"].map(|cache| field(&["sprite=[]", &format!("sun.shadow.cache={cache}")]));
    for (index, (what, change)) in changes.into_iter().enumerate() {
        assert!(cached.0.reused_map_count() == 1 && uncached.0.reused_map_count() == 0);
        let before = uncached.0.last_picture();
        for (game, posts) in [&mut cached, &mut uncached] {
            change(&mut game.world().entity_mut(posts[51 + 12 * (index / 3) + 2 * (index % 3)]));
        }
        for _ in 0..4 {
            let [kept, drawn] = [&mut cached.0, &mut uncached.0].map(|game| game.color());
            assert_same(&kept, &drawn, what);
        }
        assert!(difference(&uncached.0.last_picture(), &before) > 0, "{what}");
    }
}

/// Bevy draws no mesh until then, and doesn't say so.
#[test]
fn nothing_is_kept_while_bevys_mesh_preprocessing_is_compiling() {
    let mut game = Game::new();
    game.wait_until_loaded();
    let shaders = game.world().resource::<Assets<Shader>>();
    let (id, _) = shaders.iter().find(|(_, own)| own.path.contains("/mesh_preprocess.")).unwrap();
    let shader = game.world().resource_mut::<Assets<Shader>>().remove(id).unwrap();
    let yard = pose(YARD, &["sprite=[]"]);
    rest(game.set(&yard), 8);
    game.world().resource_mut::<Assets<Shader>>().insert(id, shader).unwrap();
    game.wait_until_loaded();
    assert_traced(&DynamicImage::from(game.last_picture()).into_luma8(), &yard, "a late start");
}

/// Makes a change in a game that is using its cache, and in one that has none. It must show, and
/// alike in both.
fn assert_shows_alike(what: &str, games: &mut [Game; 2], change: impl Fn(&mut Game)) {
    games.iter_mut().for_each(|game| rest(game, 12));
    assert_eq!(games[0].reused_map_count(), 1, "before {what}");
    let before = games[1].last_picture();
    games.iter_mut().for_each(change);
    for _ in 0..4 {
        let [kept, drawn] = games.each_mut().map(Game::color);
        assert_same(&kept, &drawn, what);
    }
    assert!(difference(&games[1].last_picture(), &before) > 50, "{what}");
}

/// With the cache and without.
fn both(make: impl Fn(&str) -> Game) -> [Game; 2] {
    ["sun.shadow.cache=true", "sun.shadow.cache=false"].map(make)
}

/// A yard in which nothing moves, so that its map rests.
fn still_yard(cache: &str) -> Game {
    let mut game = Game::new();
    game.set(&pose(YARD, &["sprite=[]", cache])).color();
    game
}

fn spawn_awning(world: &mut World) -> EntityWorldMut<'_> {
    let placed = Transform::from_xyz(0.0, 1.0, 2.0);
    let awning = spawn_mesh(world, Cuboid::new(2.0, 0.1, 2.0), Color::WHITE, placed);
    world.entity_mut(awning)
}

#[test]
fn meshes_that_come_into_the_suns_layers_cast_at_once() {
    let with_sprites = |cache: &str| field(&[cache]).0;
    for (what, mut games) in [("kept", both(with_sprites)), ("resting", both(still_yard))] {
        for game in &mut games {
            spawn_awning(game.world()).insert(RenderLayers::layer(1));
        }
        assert_shows_alike(what, &mut games, |game| {
            game.sun().insert(RenderLayers::from_layers(&[0, 1]));
        });
    }
}

#[test]
fn a_kept_mesh_that_comes_to_cast_only_on_itself_loses_its_shadow() {
    let mut games = both(|cache| field(&["sprite=[]", cache]).0);
    assert_shows_alike("a private caster", &mut games, |game| {
        game.part(1).insert(MeshShadows::from(Cast::OnSelf));
    });
}

/// The far maps lag, so their still meshes wait in views that most frames don't draw.
#[test]
fn a_walk_under_a_slow_sun_neither_loses_a_still_caster_nor_keeps_one_that_has_gone() {
    // The finest map's border passes over the posts.
    let eye_level = "camera={ position = [0, 1.7, 15], target = [0, 1, 0], fov = 45 }";
    let settings = [eye_level, "mesh.0.size=[60, 60]", "sun.shadow={ resolution = 256 }"];
    let mut games = both(|cache| field(&[&settings[..], &[cache]].concat()).0);
    let mut reusing_frames = 0;
    for frame in 0..24 {
        let [kept, drawn] = games.each_mut().map(|game| {
            game.sun().get_mut::<Transform>().unwrap().rotate_y(5e-4);
            game.camera().get_mut::<Transform>().unwrap().translation.z -= 0.2;
            if frame == 14 {
                game.part(1).despawn();
            }
            game.color()
        });
        assert_same(&kept, &drawn, &format!("frame {frame}"));
        reusing_frames += usize::from(games[0].reused_map_count() > 0);
    }
    assert!(reusing_frames > 12, "{reusing_frames}");
}

/// The frame of the change draws them all, since a copy of the whole map would cost more.
#[test]
fn a_change_to_one_of_a_few_kept_meshes_is_not_forgotten() {
    let mut games = both(|cache| {
        let (mut game, posts) = field(&["sprite=[]", cache]);
        posts[10..].iter().for_each(|&post| _ = game.world().despawn(post));
        let sway = move |mut placed: Query<&mut Transform>| {
            placed.get_mut(posts[0]).unwrap().translation.y += 0.001;
        };
        game.offscreen.app.add_systems(Update, sway);
        game
    });
    assert_shows_alike("a hidden post", &mut games, |game| {
        game.part(1).insert(Visibility::Hidden);
    });
}

#[test]
fn a_mask_that_the_gpu_writes_is_never_kept() {
    #[derive(Resource)]
    struct Mask(AssetId<Image>);

    let mut games = both(|cache| {
        let (mut game, _) = field(&[cache]);
        let mut image = Image::default();
        image.texture_descriptor.usage |= TextureUsages::RENDER_ATTACHMENT;
        let image: Handle<Image> = game.world().add_asset(image);
        game.world().insert_resource(Mask(image.id()));
        let mut awning = spawn_awning(game.world());
        let material = material_of(&mut awning);
        (material.base_color_texture, material.alpha_mode) = (Some(image), AlphaMode::Mask(0.5));
        game
    });
    assert_shows_alike("a cleared mask", &mut games, |game| {
        let id = game.world().resource::<Mask>().0;
        game.in_render_world(move |world| {
            let image = world.resource::<RenderAssets<GpuImage>>().get(id).unwrap();
            let queue = world.resource::<RenderQueue>();
            queue.write_texture(
                image.texture.as_image_copy(),
                &[0; 4],
                default(),
                Extent3d::default(),
            );
        });
    });
}

#[test]
fn a_mesh_that_gains_a_swaying_material_beside_its_own_is_no_longer_kept() {
    const SHADER: Handle<Shader> = uuid_handle!("0b7f5c1e-3d62-4a94-8e17-c9a2d45f6b30");
    const SWAY: &str = "
        #import bevy_pbr::mesh_view_bindings::view
        @group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> middle: vec4f;
        @vertex
        fn vertex(@location(0) position: vec3f) -> @builtin(position) vec4f {
            return view.clip_from_world * vec4f(position + middle.xyz, 1.0);
        }
        @fragment
        fn fragment() -> @location(0) vec4f {
            return vec4f(1.0);
        }";

    #[derive(Asset, AsBindGroup, Clone, TypePath)]
    struct Swaying {
        #[uniform(0)]
        middle: Vec4,
    }

    impl Material for Swaying {
        fn vertex_shader() -> ShaderRef {
            SHADER.into()
        }

        fn fragment_shader() -> ShaderRef {
            SHADER.into()
        }

        fn prepass_vertex_shader() -> ShaderRef {
            SHADER.into()
        }

        fn prepass_fragment_shader() -> ShaderRef {
            SHADER.into()
        }
    }

    let mut games = both(|cache| {
        let mut game = Game::with(default(), (StandeePlugin, MaterialPlugin::<Swaying>::default()));
        let shader = testing::shader(SWAY, "sway.wgsl");
        game.world().resource_mut::<Assets<Shader>>().insert(&SHADER, shader).unwrap();
        game.set(&pose(YARD, &["sprite=[]", cache])).color();
        game
    });
    assert_shows_alike("a second material", &mut games, |game| {
        let swaying = game.world().add_asset(Swaying { middle: vec4(0.0, 1.0, 1.0, 0.0) });
        game.part(1).insert(MeshMaterial3d::<Swaying>(swaying));
    });
}

#[test]
fn a_mesh_that_the_gpu_can_write_is_never_kept() {
    let let_shaders_write = |app: &mut App| {
        let extra_buffer_usages = BufferUsages::STORAGE;
        let settings = MeshAllocatorSettings { extra_buffer_usages, ..default() };
        app.sub_app_mut(RenderApp).insert_resource(settings);
    };
    let mut game = Game::with(default(), (StandeePlugin, let_shaders_write));
    let before = game.set(&pose(YARD, &["sprite=[]"])).color();
    rest(&mut game, 12);
    let post = game.part(1).get::<Mesh3d>().unwrap().id();
    game.in_render_world(move |world| {
        let indices = world.resource::<MeshAllocator>().mesh_index_slice(&post).unwrap();
        let [start, end] = [indices.range.start, indices.range.end].map(|index| 4 * index);
        let zeros = vec![0; (end - start) as usize];
        world.resource::<RenderQueue>().write_buffer(indices.buffer, start.into(), &zeros);
    });
    let collapsed = game.color();
    assert!(difference(&collapsed, &before) > 200);
    game.part(1).insert(Visibility::Hidden);
    assert_same(&collapsed, &game.color(), "a mesh that has collapsed");
}

#[test]
fn bevys_wireframes_leave_the_cache_in_use() {
    let mut game = Game::with(default(), (StandeePlugin, WireframePlugin::default()));
    game.set(&pose(YARD, &["sprite=[]"])).color();
    rest(&mut game, 12);
    assert_eq!(game.reused_map_count(), 1);
}

/// Bevy skips a camera whose window is minimised.
#[test]
fn a_change_in_a_frame_that_is_not_drawn_is_not_missed() {
    #[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
    struct DrawNothing;

    assert_shows_alike("a skipped frame", &mut both(still_yard), |game| {
        game.in_render_world(|world| world.add_schedule(Schedule::new(DrawNothing)));
        let drawing = game.camera().get::<CameraRenderGraph>().unwrap().clone();
        game.camera().insert(CameraRenderGraph::new(DrawNothing));
        game.part(1).remove::<Mesh3d>();
        game.update();
        game.camera().insert(drawing);
    });
}

/// A game's change to a post, or to the whole scene.
type Edit = fn(&mut Game, Entity, &mut fastrand::Rng);

const EDITS: [(&str, Edit); 9] = [
    ("move", |game, post, random| {
        let mut placed = game.world().get_mut::<Transform>(post).unwrap();
        placed.translation += vec3(random.f32() - 0.5, 0.0, random.f32() - 0.5);
    }),
    ("hide or show", |game, post, _| {
        game.world().get_mut::<Visibility>(post).unwrap().toggle_inherited_hidden();
    }),
    ("disable or enable", |game, post, _| toggle(game, post, Disabled)),
    ("change layers", |game, post, _| toggle(game, post, RenderLayers::layer(1))),
    ("despawn", |game, post, _| _ = game.world().despawn(post)),
    ("retexture", |game, post, random| {
        let mask = flat_image(game.world(), 1, [255 * u8::from(random.bool()); 4]);
        material_of(&mut game.world().entity_mut(post)).base_color_texture = Some(mask);
    }),
    ("move the sun", |game, _, random| {
        game.sun().get_mut::<Transform>().unwrap().rotate_y(0.2 * (random.f32() - 0.5));
    }),
    ("change the sun's layers", |game, _, _| {
        let sun = game.sun().id();
        toggle(game, sun, RenderLayers::from_layers(&[0, 1]));
    }),
    ("walk", |game, _, random| {
        game.sprite(0).get_mut::<Transform>().unwrap().translation.x += random.f32() - 0.5;
    }),
];

fn toggle<C: Component>(game: &mut Game, entity: Entity, component: C) {
    let mut entity = game.world().entity_mut(entity);
    if entity.take::<C>().is_none() {
        entity.insert(component);
    }
}

#[test]
fn after_each_of_many_random_edits_the_cached_picture_equals_the_uncached_one() {
    const SEED: u64 = 7;
    const STEPS: usize = 45;
    let mut random = fastrand::Rng::with_seed(SEED);
    let mut games = [field(&[]), field(&["sun.shadow.cache=false"])];
    // Few enough that many are edited twice, and all in view.
    let mut chosen: Vec<_> = (0..24).map(|index| 12 * (index / 6) + index % 6).collect();
    let mut visible_edits = 0;
    for step in 0..STEPS {
        let (what, edit) = random.choice(EDITS).unwrap();
        let index = random.usize(..chosen.len());
        let edit_seed = random.u64(..);
        let before = games[1].0.last_picture();
        for (game, posts) in &mut games {
            edit(game, posts[chosen[index]], &mut fastrand::Rng::with_seed(edit_seed));
        }
        chosen.retain(|&own| games[0].0.offscreen.app.world().get_entity(games[0].1[own]).is_ok());
        // Until the cache is in use again, so that it has something to get wrong in the next step.
        for frame in 0.. {
            assert!(frame < 6, "the cache isn't in use after step {step}, {what}");
            let [kept, drawn] = games.each_mut().map(|(game, _)| game.color());
            assert_same(&kept, &drawn, &format!("frame {frame} after step {step}, {what}"));
            if games[0].0.reused_map_count() > 0 {
                break;
            }
        }
        visible_edits += usize::from(difference(&games[1].0.last_picture(), &before) > 0);
        assert_eq!(games[1].0.reused_map_count(), 0);
    }
    assert!(visible_edits > STEPS / 2, "only {visible_edits} edits showed");
}
