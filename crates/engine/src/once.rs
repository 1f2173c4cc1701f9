//! Work that many tasks wait for and that is done once.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::Hash;

use futures::future::{FutureExt, LocalBoxFuture, Shared};
use wasm_bindgen_futures::spawn_local;

type Work<T, E> = Shared<LocalBoxFuture<'static, Result<T, E>>>;

/// Results by key. A failure is not kept, so asking again is a retry.
pub struct Once<K, T, E>(RefCell<HashMap<K, Work<T, E>>>);

impl<K, T, E> Default for Once<K, T, E> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Eq + Hash, T: Clone + 'static, E: Clone + 'static> Once<K, T, E> {
    /// Starts `work` at once, if it is needed. It goes on even when everyone who asked has stopped.
    pub fn get(&self, key: K, work: impl Future<Output = Result<T, E>> + 'static) -> Work<T, E> {
        let mut all = self.0.borrow_mut();
        if let Some(known) = all.get(&key).filter(|known| !matches!(known.peek(), Some(Err(_)))) {
            return known.clone();
        }
        let work = work.boxed_local().shared();
        spawn_local(work.clone().map(drop));
        all.insert(key, work.clone());
        work
    }

    pub fn forget_if(&self, is_stale: impl Fn(&T) -> bool) {
        self.0.borrow_mut().retain(|_, work| !matches!(work.peek(), Some(Ok(value)) if is_stale(value)));
    }
}
