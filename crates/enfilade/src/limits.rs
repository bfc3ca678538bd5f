//! The library's limits. Past one, a call is refused or an event says so.

// Numbers

/// The largest magnitude of a coordinate, speed, size or any other number given to the library.
pub const MAGNITUDE: f64 = 1e9;
/// The distance from the origin, on any axis, at which a projectile expires and a body stops.
pub const EDGE_OF_SPACE: f32 = 1e12;
/// The longest time in a definition, in seconds.
pub const SECONDS: f64 = 1e8;
/// The shortest lifetime, fuse, or gap between repeats, in seconds.
pub const INTERVAL: f64 = 1e-4;
/// The fastest turn, in degrees a second.
pub const TURN_RATE: f64 = 1e6;

// A world

/// The most projectiles that a world can hold.
pub const CAPACITY: u32 = 1 << 23;
/// The most bytes of definitions that a world can hold at once. Those that have been replaced count
/// until they are freed. One definition takes about 100 bytes, plus its steps.
pub const DEFINITION_BYTES: usize = 48 << 20;
/// The highest tick rate, in ticks a second.
pub const TICK_RATE: f64 = 10_000.0;
/// The most ticks that one call to [`World::advance`](crate::World::advance) runs. It drops the
/// rest of the time.
pub const TICKS_PER_ADVANCE: u32 = 1000;
/// The number of clocks in a world.
pub const CLOCKS: u8 = 16;
/// The largest factor by which a clock can be sped up.
pub const CLOCK_SCALE: f64 = 100.0;
/// The longest history of bodies, and the longest trail, in seconds.
pub const HISTORY: f64 = 10.0;
/// The most ticks in the history of bodies.
pub const HISTORY_TICKS: f64 = 2560.0;
/// The most triangles or segments in one wall.
pub const FACETS: usize = 1 << 24;
/// How far a hitscan or a beam reaches if its weapon gives no range.
pub const RAY_LENGTH: f32 = 1e6;

// One tick

/// The most bounces and penetrations of one projectile in one tick. After that it waits for the
/// next tick, and whatever touches it meanwhile stops it.
pub const BOUNCES_PER_TICK: u8 = 64;
/// The most projectiles in one volley of pellets or children.
pub const VOLLEY: u32 = 100_000;
/// How many more launches than the world's capacity one tick may attempt. Launches that are
/// dropped count too.
pub const SPARE_LAUNCHES: u32 = 100_000;
/// The units of work that one tick may do, before [`WORK_PER_PROJECTILE`] is added.
///
/// A hit, a timer, a gun's update, and each body in a splash or in a pierced crowd count as one.
/// Aiming a shot that curves counts as 100.
pub const WORK: u32 = 1_000_000;
/// The units of [`WORK`] that a tick gains for each projectile of the world's capacity.
pub const WORK_PER_PROJECTILE: u32 = 4;
/// The most times that [`begin_step`](crate::World::begin_step) pauses to ask the host's physics
/// world.
pub const HOST_ROUNDS: u32 = 24;

// Patterns

/// The most operations that one script runs in one tick.
///
/// It is also the most operations that all of an arsenal's BulletML may compile to, where each
/// byte of a formula counts as one.
pub const OPERATIONS: u32 = 2_000_000;
/// All scripts together may run this many operations in one tick for each projectile of the
/// world's capacity, plus twice [`OPERATIONS`].
pub const OPERATIONS_PER_PROJECTILE: u64 = 64;
/// The deepest that a running pattern's calls nest. A call that is its caller's last step does not
/// count.
pub const CALL_DEPTH: u32 = 1024;
/// The most branches of one script that run side by side.
pub const THREADS: usize = 1024;
/// The longest formula, in bytes.
pub const FORMULA_BYTES: usize = 1000;

// Files

/// The most bytes of TOML and XML in a scene, with all that it includes.
pub const FILE_BYTES: u64 = 16 << 20;
/// The most punctuation marks and spaces in a scene's TOML, which bounds the memory that parsing
/// takes. Each table counts as 8 more, and each comma and object of the scene's glTF as one.
pub const MARKS: usize = 1 << 22;
/// The most parameters of one pattern in a file.
pub const PARAMETERS: usize = 256;
/// The longest key in a file, such as the name of a definition or a parameter, in bytes.
pub const NAME_BYTES: usize = 256;
/// The most elements, comments and runs of text in an XML file.
pub const XML_NODES: u32 = 1 << 20;
/// The most attributes of an XML element, and the most namespace prefixes that a file declares.
pub const XML_ATTRIBUTES: usize = 64;
/// The most bytes of glTF in a scene, with its buffers.
pub const MODEL_BYTES: u64 = 256 << 20;
/// The most vertices plus triangle corners that a scene takes from glTF. That is about a million
/// triangles.
pub const MODEL_CORNERS: usize = 6 << 20;
/// The most values that all of a scene's definitions copy, by `extends` and as the parameters of
/// each `call`.
pub const INHERITED: usize = 1 << 21;
/// The most files that one scene reads.
pub const FILES: usize = 1024;
/// The deepest nesting of includes, of `extends`, and of a pattern's steps, elements and brackets.
pub const DEPTH: usize = 64;
/// The most faults that one load lists. It looks no further.
pub const FAULTS: usize = 100;
