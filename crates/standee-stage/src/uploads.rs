//! GPU copies of shared scene data.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

/// One upload for each allocation, kept for as long as the allocation lives.
pub(crate) struct Uploads<Source, Upload> {
    /// The weak pointer keeps the address from being reused.
    by_address: HashMap<usize, (Weak<Source>, Upload)>,
}

impl<Source, Upload> Default for Uploads<Source, Upload> {
    fn default() -> Self {
        Self { by_address: HashMap::new() }
    }
}

impl<Source, Upload> Uploads<Source, Upload> {
    pub fn get(&mut self, source: &Arc<Source>, upload: impl FnOnce() -> Upload) -> &Upload {
        let entry = self.by_address.entry(Arc::as_ptr(source).addr());
        &entry.or_insert_with(|| (Arc::downgrade(source), upload())).1
    }

    pub fn free_unused(&mut self) {
        self.by_address.retain(|_, (source, _)| source.strong_count() > 0);
    }
}

/// Whether both are the same allocation, or both are none.
pub(crate) fn same<T: ?Sized>(a: &Option<Arc<T>>, b: &Option<Arc<T>>) -> bool {
    match (a, b) {
        (Some(a), Some(b)) => Arc::ptr_eq(a, b),
        _ => a.is_none() && b.is_none(),
    }
}
