use std::collections::BTreeMap;
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::Result;

use crate::terminal::progress_bar;

/// Does `work` on several threads, behind a progress bar, and hands the results to `take` in order.
/// The first error ends it.
pub fn in_order<T: Send, R: Send>(
    items: impl ExactSizeIterator<Item = T> + Send,
    threads: usize,
    work: impl Fn(T) -> Result<R> + Sync,
    mut take: impl FnMut(R) -> Result<()>,
) -> Result<()> {
    let bar = progress_bar(items.len());
    let queue = Mutex::new(items.enumerate());
    thread::scope(|scope| {
        let (sender, finished) = mpsc::sync_channel(threads * 16);
        for _ in 0..threads {
            let (sender, queue, work) = (sender.clone(), &queue, &work);
            scope.spawn(move || {
                while let Some((index, item)) = queue.lock().ok().and_then(|mut queue| queue.next()) {
                    if sender.send((index, work(item))).is_err() {
                        break;
                    }
                }
            });
        }
        drop(sender);
        let (mut waiting, mut next) = (BTreeMap::new(), 0);
        for (index, result) in finished {
            bar.inc(1);
            waiting.insert(index, result?);
            while let Some(result) = waiting.remove(&next) {
                bar.suspend(|| take(result))?;
                next += 1;
            }
        }
        Ok(())
    })
}
