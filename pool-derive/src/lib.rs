//! The `Poolable` derive. Depend on `pool-core`, which re-exports it.
