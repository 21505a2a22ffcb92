//! What `pools[id]` reads through `&self` while a declared pool is yet to be made.

use alloc::boxed::Box;

use spin::Once;

use crate::registry::held::Held;
use crate::registry::kind::Start;
use crate::{Holds, PoolKind, Threading};

/// A list of empty pools, each with its ordinal.
pub(in crate::registry) struct StandIns<M: Threading>(Once<Box<(u16, Held<M>, Self)>>);

impl<M: Threading> StandIns<M> {
    pub(in crate::registry) const fn new() -> Self {
        Self(Once::new())
    }

    #[cold]
    pub(super) fn get<P: PoolKind>(&self, ordinal: u16) -> Option<&P>
    where
        M: Holds<P::Object>,
    {
        let mut rest = self;
        let mut made = None;
        loop {
            // Built outside `call_once`, which a panicking constructor would poison.
            if !rest.0.is_completed() && made.is_none() {
                let pool = P::declared(ordinal.into(), Start::Empty);
                made = Some(M::accept(M::erase(pool))?);
            }
            let (found, pool, next) = &**rest.0.call_once(|| {
                let mut held = Held::empty();
                made.take().into_iter().for_each(|pool| held.fill(pool));
                Box::new((ordinal, held, Self::new()))
            });
            match pool.get() {
                Some(pool) if *found == ordinal => return Some(pool),
                _ => rest = next,
            }
        }
    }
}
