//! Sending only the parts of a batch that have changed.

use std::ops::Range;

/// The slots of each unbroken run of changed pages, up to `slot_count`. A page is `page_len` slots.
pub fn changed_slots(
    changed_pages: &[bool],
    page_len: usize,
    slot_count: usize,
) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    changed_pages.chunk_by(|a, b| a == b).filter_map(move |run| {
        let start = end;
        end = slot_count.min(start + run.len() * page_len);
        (run[0] && start < end).then_some(start..end)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbouring_pages_go_together_and_stop_at_the_last_slot() {
        let changed = [true, true, false, true, false, true];
        assert_eq!(Vec::from_iter(changed_slots(&changed, 10, 34)), [0..20, 30..34]);
    }
}
