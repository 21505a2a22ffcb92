use pool_core::Poolable;

const WAVE: usize = 16;

#[derive(Poolable)]
#[pool(size = 2 * WAVE, max = WAVE)]
struct MaxBelowSize;

#[derive(Poolable)]
#[pool(size = 0, policy = recycle)]
struct ZeroSize;

#[derive(Poolable)]
#[pool(size = 8, policy = fixed, max = 16)]
struct NeedlessMax;

#[derive(Poolable)]
#[pool(size = 1 << 30)]
struct Absurd;

#[derive(Poolable)]
#[pool(max = 16, named(player(size = 64)))]
struct InheritedMax;

fn main() {}
