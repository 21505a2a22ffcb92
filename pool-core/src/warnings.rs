//! Says once, through `log`, that a pool is too small.

use crate::Error;

/// The warnings that a pool has given.
#[derive(Debug, Default)]
pub(crate) struct Warnings {
    #[cfg(feature = "log")]
    outgrew: bool,
    #[cfg(feature = "log")]
    refused: bool,
}

#[cfg_attr(not(feature = "log"), expect(unused_variables))]
impl Warnings {
    pub(crate) fn outgrew(&mut self, pool: &str, size: usize) {
        #[cfg(feature = "log")]
        if !core::mem::replace(&mut self.outgrew, true) {
            let pool = crate::text::Printable(pool);
            log::warn!(
                "pool `{pool}` outgrew its size of {size}; raise `size` to build these up front"
            );
        }
    }

    pub(crate) fn refused(&mut self, error: &Error) {
        #[cfg(feature = "log")]
        if !core::mem::replace(&mut self.refused, true) {
            log::warn!("a take was refused: {error}");
        }
    }
}
