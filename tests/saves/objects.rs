//! What becomes of each kind of field and type.

use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use pool_core::{ErrorKind, Local, LocalRegistry, Pool, Poolable, Saved};
use serde::{Deserialize, Serialize};

use crate::game::{Bullet, Spark};
use crate::through_json;

#[test]
fn idle_objects_keep_what_they_rebuilt() {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    #[derive(Poolable, Serialize, Deserialize)]
    struct Ticket {
        #[pool(rebuild, default = NEXT.fetch_add(1, Ordering::Relaxed))]
        number: u32,
    }
    let mut pool = Pool::<Ticket>::new();
    let (snapshot, mut loaded) = (pool.snapshot().unwrap(), through_json(&pool));
    let next = |pool: &mut Pool<Ticket>| pool.take().map(|ticket| pool[ticket].number).unwrap();
    let expected = next(&mut pool);
    pool.release_all();
    pool.restore(&snapshot).unwrap();
    assert_eq!([next(&mut pool), next(&mut loaded)], [expected; 2]);
}

#[test]
fn loaded_objects_have_their_constructors_capacity() {
    #[derive(Poolable, Serialize, Deserialize)]
    struct Buffer {
        #[pool(default = Vec::with_capacity(99))]
        bytes: Vec<u8>,
    }
    let mut pool: Pool<Buffer> = through_json(&Pool::<Buffer>::new());
    let buffer = pool.take().unwrap();
    assert!(pool[buffer].bytes.capacity() >= 99);
}

#[test]
fn fields_that_serde_skips_come_from_the_pool() {
    #[derive(Poolable, Serialize, Deserialize)]
    #[pool(factory, size = 2)]
    struct Mesh {
        #[pool(keep)]
        #[serde(skip)]
        buffer: u32,
        #[serde(skip)]
        texture: Option<Arc<u8>>,
        tint: u8,
    }
    let meshes = |buffer, texture: Arc<u8>| {
        let factory = move || Mesh { buffer, texture: Some(Arc::clone(&texture)), tint: 0 };
        Pool::<Mesh>::builder().factory(factory).build().unwrap()
    };
    let mut saved = meshes(1, Arc::new(1));
    let live = saved.take_with(|mesh| mesh.tint = 9).unwrap();

    let texture = Arc::new(2);
    let mut pool = meshes(2, Arc::clone(&texture));
    pool.take_many(2, |_, mesh| mesh.texture = None).unwrap();
    pool.load(through_json(&saved)).unwrap();
    pool.take_many(2, |_, _| {}).unwrap();
    assert_eq!((pool.len(), pool[live].tint), (3, 9));
    for mesh in pool.values() {
        assert_eq!(mesh.buffer, 2);
        assert!(Arc::ptr_eq(mesh.texture.as_ref().unwrap(), &texture));
    }
}

#[test]
fn restoring_lets_go_of_what_newer_objects_held() {
    #[derive(Poolable)]
    struct Holder {
        held: Option<Arc<u8>>,
    }
    let (mut pool, held) = (Pool::<Holder>::new(), Arc::new(0));
    let snapshot = pool.snapshot().unwrap();
    pool.take_many(9, |_, holder| holder.held = Some(Arc::clone(&held))).unwrap();
    let mut later = pool.snapshot().unwrap();
    pool.restore(&snapshot).unwrap();
    pool.snapshot_into(&mut later).unwrap();
    assert_eq!(Arc::strong_count(&held), 1);
}

#[test]
fn a_type_without_copy_from_has_saves_but_no_snapshots() {
    #[derive(Serialize, Deserialize)]
    struct Manual(u8);
    impl Poolable for Manual {
        const NAME: &'static str = "Manual";
        fn create() -> Self {
            Self(0)
        }
        fn reset(&mut self, prototype: &Self) {
            self.0 = prototype.0;
        }
    }
    let mut pool = Pool::<Manual>::new();
    let object = pool.take_with(|object| object.0 = 4).unwrap();
    let error = pool.snapshot().unwrap_err();
    assert_eq!((error.kind(), error.pool()), (ErrorKind::Uncopyable, Some("Manual")));
    assert_eq!(through_json::<Pool<Manual>>(&pool)[object].0, 4);
}

#[test]
fn a_snapshot_names_a_field_that_it_cannot_copy() {
    #[derive(Default)]
    struct Socket;
    #[derive(Poolable)]
    struct Peer {
        #[pool(rebuild)]
        socket: Socket,
    }
    let error = Pool::<Peer>::new().snapshot().unwrap_err();
    assert!(error.to_string().contains("`socket`"), "{error}");
}

#[test]
fn a_local_registry_has_snapshots_and_saves() {
    #[derive(Poolable, Serialize, Deserialize)]
    struct Label {
        text: Option<Rc<str>>,
    }
    let mut pools = LocalRegistry::new();
    let label = Label::take_with(&mut pools, |label| label.text = Some("hi".into())).unwrap();
    let saved: Saved<Pool<Label>, Local> = through_json(&pools.save::<Pool<Label>>().unwrap());
    let (mut restored, mut loaded) = (LocalRegistry::new(), LocalRegistry::new());
    restored.restore(&pools.snapshot().unwrap()).unwrap();
    loaded.load(saved).unwrap();
    assert_eq!([&restored, &loaded].map(|pools| pools[label].text.as_deref()), [Some("hi"); 2]);
}

#[test]
fn an_edited_idle_object_is_still_taken_clean() {
    let mut save = serde_json::to_value(Pool::<Bullet>::new()).unwrap();
    save["objects"]["idle"][0][1]["trail"] = [1, 2].into();
    save["objects"]["prototype"]["speed"] = 8.into();
    let mut pool: Pool<Bullet> = serde_json::from_value(save).unwrap();
    pool.take_many(3, |_, bullet| assert_eq!((bullet.speed, bullet.trail.len()), (8, 0))).unwrap();
}

#[test]
fn only_a_binary_format_holds_a_float_that_is_not_finite() {
    let mut pool = Pool::<Spark>::new();
    let spark = pool.take_with(|spark| spark.heat = f32::INFINITY).unwrap();
    let error = serde_json::from_str::<Pool<Spark>>(&serde_json::to_string(&pool).unwrap());
    assert!(error.unwrap_err().to_string().starts_with("invalid type: null, expected f32"));
    let loaded: Pool<Spark> = postcard::from_bytes(&postcard::to_vec(&pool).unwrap()).unwrap();
    assert_eq!(loaded[spark].heat, f32::INFINITY);
}
