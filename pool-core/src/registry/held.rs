//! A pool of any type that gives its typed self back in a few instructions.
//!
//! `Any::downcast_mut` makes an indirect call, which slows a take and release through the registry
//! by up to a sixth. Here the type's id lies beside the pointer.
//!
//! Invariant: whenever `pool` is `Some`, `kind` is the id of the concrete type in the box. Only
//! `fill` stores a box, and it asks the box itself. The borrows handed out are of the unsized
//! contents, so nobody can swap those for another type.

use alloc::boxed::Box;
use core::any::{Any, TypeId};
use core::ptr;

use super::{AnyPool, Threading};

/// One place in a registry.
pub(super) struct Held<M: Threading> {
    kind: TypeId,
    pool: Option<Box<M::Erased>>,
}

impl<M: Threading> Held<M> {
    pub(super) fn empty() -> Self {
        Self { kind: TypeId::of::<()>(), pool: None }
    }

    pub(super) fn fill(&mut self, pool: Box<M::Erased>) {
        let any: &dyn Any = M::upcast(&pool);
        *self = Self { kind: any.type_id(), pool: Some(pool) };
    }

    /// Empties the place, which remembers the pool's type.
    pub(super) fn take(&mut self) -> Option<Box<M::Erased>> {
        self.pool.take()
    }

    /// The type of the pool that is here, or was here last.
    #[inline(always)]
    pub(super) fn kind(&self) -> TypeId {
        self.kind
    }

    #[inline(always)]
    pub(super) fn get<P: 'static>(&self) -> Option<&P> {
        match &self.pool {
            Some(pool) if self.kind == TypeId::of::<P>() => {
                // SAFETY: by the invariant, the box holds a `P`. `Threading` is sealed, and both
                // of its `Erased` types are trait objects, which point at the value itself.
                Some(unsafe { &*ptr::from_ref::<M::Erased>(pool).cast::<P>() })
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn get_mut<P: 'static>(&mut self) -> Option<&mut P> {
        match &mut self.pool {
            Some(pool) if self.kind == TypeId::of::<P>() => {
                // SAFETY: as in `get`, and the result borrows `self` exclusively.
                Some(unsafe { &mut *ptr::from_mut::<M::Erased>(pool).cast::<P>() })
            }
            _ => None,
        }
    }

    pub(super) fn any(&self) -> Option<&dyn AnyPool> {
        self.pool.as_deref().map(M::upcast)
    }

    pub(super) fn any_mut(&mut self) -> Option<&mut dyn AnyPool> {
        self.pool.as_deref_mut().map(M::upcast_mut)
    }
}
