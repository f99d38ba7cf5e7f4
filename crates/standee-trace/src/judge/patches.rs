//! Neighbourhoods and connected patches of a picture, whose pixels are listed along rows.

/// The greatest value within `radius` pixels of each, across and down.
pub(super) fn greatest_near(values: &[f32], width: usize, radius: usize) -> Vec<f32> {
    let spread = |values: &[f32], step: usize, length: usize| -> Vec<f32> {
        let greatest = |index: usize| {
            let place = index / step % length;
            let first = index - step * radius.min(place);
            let last = index + step * radius.min(length - 1 - place);
            let line = values[first..=last].iter().step_by(step);
            line.copied().fold(f32::NEG_INFINITY, f32::max)
        };
        (0..values.len()).map(greatest).collect()
    };
    spread(&spread(values, 1, width), width, values.len() / width)
}

/// The indices in each patch of pixels that touch, at corners too.
pub(super) fn patches(mut is_in: Vec<bool>, width: usize) -> Vec<Vec<usize>> {
    let height = is_in.len() / width;
    let around = |place: usize, length: usize| place.saturating_sub(1)..(place + 2).min(length);
    let mut patches = Vec::new();
    for start in 0..is_in.len() {
        if !std::mem::take(&mut is_in[start]) {
            continue;
        }
        let (mut patch, mut visited) = (vec![start], 0);
        while let Some(&index) = patch.get(visited) {
            for y in around(index / width, height) {
                let row = around(index % width, width).map(|x| y * width + x);
                patch.extend(row.filter(|&beside| std::mem::take(&mut is_in[beside])));
            }
            visited += 1;
        }
        patches.push(patch);
    }
    patches
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_wraps_from_one_row_to_the_next() {
        let values = [0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0].map(|value| value as f32);
        let near = [0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 0, 0].map(|value| value as f32);
        assert_eq!(greatest_near(&values, 4, 1), near);

        let is_in = [0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0].map(|value| value == 1);
        assert_eq!(patches(is_in.into(), 4), [vec![3], vec![4, 9]]);
    }
}
