//! The order of see-through sprites.

use standee::gpu::SpriteData;
use standee::{BlendedDraw, Blending, Sprite, blended_runs};

#[test]
fn runs_go_furthest_first_and_break_at_a_batch_a_cover_or_a_hosts_own_thing() {
    // Each one's batch, view depth and layer. Its slot is its place here.
    let sprites = [('a', 1.0, 1), ('a', 8.0, 0), ('b', 3.0, 0), ('a', 9.0, 0), ('a', 5.0, 0)];
    let mut draws = Vec::new();
    for (slot, (batch, view_depth, layer)) in (0..).zip(sprites) {
        let mut sprite = Sprite::new([0.0; 3]);
        assert_eq!(Blending::of(&sprite, &SpriteData::new(&sprite, 1)), None);
        (sprite.opacity, sprite.layer) = (0.5, layer);
        let blending = Blending::of(&sprite, &SpriteData::new(&sprite, 1)).unwrap();
        draws.extend(blending.draws(batch, slot, view_depth));
    }
    let slots = |run: &[BlendedDraw<char>]| Vec::from_iter(run.iter().map(|draw| draw.slot));
    let runs: Vec<_> = blended_runs(&mut draws, &[6.0]).collect();
    assert_eq!(
        Vec::from_iter(runs.iter().copied().map(slots)),
        [vec![3, 1], vec![4], vec![2], vec![0], vec![0]]
    );
    assert!(runs[3][0].is_cover && !runs[4][0].is_cover);
}
