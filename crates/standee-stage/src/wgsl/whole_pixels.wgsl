// A sprite's fragment, where it can only cover all of its pixel.

const COLOR_SAMPLES = 1u;

struct Fragment {
    @location(0) color: vec4f,
}

fn covering(color: vec4f, samples: u32) -> Fragment {
    return Fragment(color);
}

