//! What the wgpu library does unasked.

use standee::{Aabb, Billboard, Blob, Caster, Shot, Sprite};
use standee_wgpu::LookupPipelines;

use crate::library::{Renderer, camera, probe_wgsl, sun};

const OVERHEAD: [f32; 3] = [0.0, 1.0, 0.0];
/// What a blob's middle leaves of 255.
const IN_BLOB: u8 = 102;

fn light_beside(sprite: Sprite, toward_sun: [f32; 3], point: [f32; 3]) -> u8 {
    let mut renderer = Renderer::with_square(sprite);
    renderer.draw_maps(Shot::new(&camera(), &sun(toward_sun)));
    renderer.light_at([point])[0]
}

#[test]
fn fixed_and_flat_cards_cast_as_drawn_unless_told_otherwise() {
    let mut fence = Sprite::new([0.0; 3]);
    fence.billboard = Billboard::Fixed;
    assert_eq!(light_beside(fence, [0.0, 1.0, 1.0], [0.0, 0.0, -0.5]), 0);
    let along_it = |fence| light_beside(fence, [1.0, 1.0, 0.0], [-0.5, 0.0, 0.3]);
    assert_eq!(along_it(fence), 255);
    fence.caster = Some(Caster::FaceSun);
    assert_eq!(along_it(fence), 0);

    let mut awning = Sprite::new([0.0, 1.0, 0.0]);
    awning.billboard = Billboard::Flat;
    assert_eq!(light_beside(awning, OVERHEAD, [0.0, 0.0, -0.8]), 0);
}

#[test]
fn a_blob_lands_on_the_first_floor() {
    let ground = Aabb::new([-9.0, 0.0, -9.0], [9.0, 0.0, 9.0]);
    let platform = Aabb::new([1.0, 1.9, -1.0], [3.0, 2.1, 1.0]);
    let blobs = [2.0, -2.0].map(|x| Blob::new([x, 3.0, 0.0], 0.5));
    let mut renderer = Renderer::with_square(Sprite::new([0.0; 3]));
    let (camera, sun) = (camera(), sun(OVERHEAD));
    renderer.draw_maps(Shot::new(&camera, &sun).receivers(&[ground, platform]).blobs(&blobs));
    let [on_platform, under_it, beside_it] =
        renderer.light_at([[2.0, 2.1, 0.0], [2.0, 0.0, 0.0], [-2.0, 0.0, 0.0]]);
    assert_eq!([on_platform, under_it, beside_it], [IN_BLOB, 255, IN_BLOB]);
}

#[test]
fn the_lookup_gains_a_feature_when_it_is_first_used_and_keeps_it() {
    let mut renderer = Renderer::with_square(Sprite::new([0.0; 3]));
    let (camera, sun) = (camera(), sun(OVERHEAD));
    let point = [2.0, 0.0, 0.0];
    let blob = [Blob::new(point, 0.5)];
    let mut pipelines = LookupPipelines::new(0);
    let mut features_compiled = Vec::new();
    let light = [false, false, true, false, true].map(|has_blob| {
        renderer.draw_maps(Shot::new(&camera, &sun).blobs(if has_blob { &blob } else { &[] }));
        let pipeline = pipelines.get(&renderer.shadows, |lookup_wgsl| {
            let feature = |line: &str| {
                let name = line.split_once("_USES_")?.1.strip_suffix(" = true;");
                name.map(String::from)
            };
            features_compiled.push(Vec::from_iter(lookup_wgsl.lines().filter_map(feature)));
            renderer.pipeline(lookup_wgsl + probe_wgsl(&[point]).as_str())
        });
        renderer.picture(pipeline)[(0, 0)][0]
    });
    assert_eq!(light, [255, 255, IN_BLOB, 255, IN_BLOB]);
    assert_eq!(features_compiled, [vec!["SOFT_FILTER"], vec!["SOFT_FILTER", "BLOBS"]]);
}
