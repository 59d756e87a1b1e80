//! A list that copies share, so that copying a long game costs no more than copying a short one.

use std::sync::Arc;

pub(crate) struct History<T>(Option<Arc<Entry<T>>>);

struct Entry<T> {
    item: T,
    earlier: History<T>,
}

impl<T> History<T> {
    pub(crate) fn new() -> Self {
        Self(None)
    }

    pub(crate) fn push(&mut self, item: T) {
        let earlier = Self(self.0.take());
        self.0 = Some(Arc::new(Entry { item, earlier }));
    }

    /// The items, the oldest first.
    pub(crate) fn items(&self) -> Vec<&T> {
        let mut items = Vec::new();
        let mut rest = self;
        while let Some(entry) = &rest.0 {
            items.push(&entry.item);
            rest = &entry.earlier;
        }
        items.reverse();
        items
    }
}

impl<T> Clone for History<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Drop for History<T> {
    /// Frees the entries in a loop, since recursion would overflow the stack after a long game.
    fn drop(&mut self) {
        while let Some(mut entry) = self.0.take().and_then(Arc::into_inner) {
            self.0 = entry.earlier.0.take();
        }
    }
}
