// A sprite's fragment, which may cover part of its pixel.

// `Show::samples` in Rust.
const COLOR_SAMPLES = 4u;

struct Fragment {
    @location(0) color: vec4f,
    @builtin(sample_mask) samples: u32,
}

fn covering(color: vec4f, samples: u32) -> Fragment {
    return Fragment(color, samples);
}

