//! Uses every core when the feature `parallel` is on.

/// Maps each item, and keeps their order.
pub(crate) fn map_in_parallel<T: Sync, U: Send>(
    items: &[T],
    convert: impl Fn(&T) -> U + Sync + Send,
) -> Vec<U> {
    #[cfg(feature = "parallel")]
    {
        use rayon::prelude::*;
        items.par_iter().map(convert).collect()
    }
    #[cfg(not(feature = "parallel"))]
    items.iter().map(convert).collect()
}
