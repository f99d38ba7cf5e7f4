//! Decides where an atlas's pages and regions lie in the sheet's image.
//!
//! A region that is stored upside down, or was packed by its outline, is redrawn. That is done
//! where it lies, unless another region shares those pixels. It then gets a place beside the pages.

use std::collections::HashMap;

use super::parts::{Atlas, Region};
use crate::{error::Cause, layout::PageLayout};

pub(super) struct Placement {
    pub size: [u32; 2],
    pub page_corners: Vec<[u32; 2]>,
    pub region_corners: Vec<[u32; 2]>,
    /// The regions to redraw, in order. Of several that are alike, only the first is listed.
    pub redrawn: Vec<usize>,
    pub warnings: Vec<String>,
}

impl Placement {
    pub fn new(atlas: &Atlas, page_sizes: &[[u32; 2]]) -> Result<Self, Cause> {
        let regions = &atlas.regions;
        let originals = originals(regions);
        let distinct: Vec<_> =
            (0..regions.len()).filter(|&index| originals[index] == index).collect();
        let mut redrawn = distinct.clone();
        redrawn.retain(|&index| regions[index].is_redrawn());
        let mut neighbours = vec![None; regions.len()];
        if atlas.may_omit_outlines || !redrawn.is_empty() {
            find_overlaps(regions, distinct, &mut neighbours);
        }

        let mut warnings = Vec::new();
        let overlap = (0..regions.len()).find_map(|index| Some([index, neighbours[index]?]));
        if let Some([first, second]) = overlap.filter(|_| atlas.may_omit_outlines) {
            warnings.push(format!(
                "regions such as `{}` and `{}` overlap, and may show parts of each other. \
                 Pack them as rectangles, not polygons",
                regions[first].name, regions[second].name
            ));
        }
        let mut moved = redrawn.clone();
        moved.retain(|&index| neighbours[index].is_some());
        let sizes = moved.iter().map(|&index| regions[index].stored_area());
        let sizes: Vec<_> = sizes.map(|[.., width, height]| [width, height]).collect();
        let (pages, moved_corners) = match lay_out(page_sizes, &sizes) {
            Ok(both) => both,
            Err(cause) => {
                warnings.push(format!(
                    "frames that overlap are damaged, with no room to part them: {cause}"
                ));
                (PageLayout::new(page_sizes)?, Vec::new())
            }
        };
        let moved_to: HashMap<_, _> = moved.into_iter().zip(moved_corners).collect();
        let corner = |(region, original): (&Region, &usize)| {
            let on_page = || offset(region.frame.atlas_position, pages.corners[region.page]);
            moved_to.get(original).copied().unwrap_or_else(on_page)
        };
        let region_corners = regions.iter().zip(&originals).map(corner).collect();
        Ok(Self {
            size: pages.size,
            page_corners: pages.corners,
            region_corners,
            redrawn,
            warnings,
        })
    }
}

/// For each region, the first that shows the same pixels in the same way.
fn originals(regions: &[Region]) -> Vec<usize> {
    let mut firsts = HashMap::new();
    let mut originals = Vec::new();
    for (index, region) in regions.iter().enumerate() {
        let looks = (region.page, region.stored_area(), region.upside_down, &region.outline);
        originals.push(*firsts.entry(looks).or_insert(index));
    }
    originals
}

/// Notes a neighbour for each of `indices` whose rectangle overlaps another's.
fn find_overlaps(regions: &[Region], indices: Vec<usize>, neighbours: &mut [Option<usize>]) {
    let edges = |index: usize| {
        let [x, y, width, height] = regions[index].stored_area();
        (width > 0 && height > 0).then_some((
            regions[index].page,
            [y, y + height, x, x + width],
            index,
        ))
    };
    let mut downward: Vec<_> = indices.into_iter().filter_map(edges).collect();
    downward.sort_unstable();
    for (place, &(page, [_, bottom, left, right], index)) in downward.iter().enumerate() {
        let below = downward[place + 1..].iter();
        let level = below.take_while(|(own_page, [top, ..], _)| *own_page == page && *top < bottom);
        for &(_, [.., other_left, other_right], other) in level {
            if other_left < right && left < other_right {
                [neighbours[index], neighbours[other]] = [Some(other), Some(index)];
            }
        }
    }
}

/// The regions that move make one more page, which is about square. Returns their corners too.
fn lay_out(pages: &[[u32; 2]], moved: &[[u32; 2]]) -> Result<(PageLayout, Vec<[u32; 2]>), Cause> {
    let extra = PageLayout::compact(moved)?;
    let layout = PageLayout::new(&[pages, &[extra.size]].concat())?;
    let extra_corner = layout.corners[pages.len()];
    Ok((layout, extra.corners.into_iter().map(|corner| offset(corner, extra_corner)).collect()))
}

fn offset([x, y]: [u32; 2], [left, top]: [u32; 2]) -> [u32; 2] {
    [left + x, top + y]
}
