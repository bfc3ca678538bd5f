// Written by `cargo run -p enfilade-bindgen write` from crates/enfilade-ffi/src/api. Do not edit.

/**
 * Enfilade, a projectile-combat engine for games. Times are in seconds, angles are in degrees, and
 * y is up.
 *
 * - Each call returns an EnfStatus. It writes its result to `result`, or zeros if it fails. A call
 *   that fails changes nothing.
 * - To learn why a call failed, point `failure` at a null pointer. That pointer is set to the
 *   cause, which you then free. A cause that is already there is kept, so you can make several
 *   calls and check once. If you do not need the cause, pass null.
 * - Zero is each field's default, so set only the fields that you need. An EnfMaybe is unset by
 *   default.
 * - A pointer must be null, or point at as many valid values as you say. Strings are UTF-8, and end
 *   in a zero byte. Nothing that you pass is kept after the call.
 * - Free each object once, and do not use it after that.
 * - A list or string that an object returns is valid until that object returns another of the same
 *   type, or is freed.
 * - There is no set-up call, and there are no callbacks. Several threads may use one object at the
 *   same time, as long as every call takes it as const.
 */
#ifndef ENFILADE_H
#define ENFILADE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The outcome of a call. A call that fails changes nothing. */
typedef uint8_t EnfStatus;
enum {
    /** The call succeeded. */
    ENF_STATUS_OK = 0,
    /** A value is out of range, or is not finite. */
    ENF_STATUS_INVALID = 1,
    /** A handle refers to something that has been removed or has ended. */
    ENF_STATUS_STALE = 2,
    /** A name matches nothing. */
    ENF_STATUS_UNKNOWN = 3,
    /** The pool has no room for this kind of projectile. */
    ENF_STATUS_POOL_FULL = 4,
    /** A save or a replay cannot be opened. */
    ENF_STATUS_STORED = 5,
    /** A file or text could not be loaded. The diagnostics list its errors. */
    ENF_STATUS_LOAD = 6,
    /** A pointer was null, or an object had been disposed of. */
    ENF_STATUS_NULL = 7,
    /** Enfilade has a bug. Unlike other failures, this may have left the object half changed. */
    ENF_STATUS_PANIC = 8,
};

/** One error in a file. */
typedef struct EnfDiagnostic {
    /** The file's path. */
    const char *file;
    /** The line, counting from 1. It is 0 for an error in the file as a whole. */
    uint32_t line;
    /** The column in characters, counting from 1. */
    uint32_t column;
    /** What is wrong. */
    const char *message;
} EnfDiagnostic;

typedef struct EnfDiagnosticList {
    const EnfDiagnostic *items;
    size_t count;
} EnfDiagnosticList;

/** Why a call failed. */
typedef struct EnfFailure {
    /** The status that the call returned. */
    EnfStatus status;
    /** The cause. For a file, it shows each error with its source line. */
    const char *message;
    /** For a file, each of its errors. */
    EnfDiagnosticList diagnostics;
} EnfFailure;

/**
 * A rotation, as a quaternion of any length. All zeros means no rotation. A 2D world rotates about
 * z.
 */
typedef struct EnfQuat {
    float x;
    float y;
    float z;
    float w;
} EnfQuat;

/** A point or a direction. A 2D world ignores z, and returns it as 0. */
typedef struct EnfVec3 {
    float x;
    float y;
    float z;
} EnfVec3;

/** An axis-aligned box. */
typedef struct EnfRegion {
    /** The corner with the lowest coordinates. */
    EnfVec3 min;
    /** The corner with the highest coordinates. */
    EnfVec3 max;
} EnfRegion;

typedef struct EnfMaybeRegion {
    bool is_set;
    EnfRegion value;
} EnfMaybeRegion;

/** A playfield: the rectangle or box that a player sees. */
typedef struct EnfField {
    /** The bottom left corner. */
    EnfVec3 min;
    /** The top right corner. */
    EnfVec3 max;
    /** How far outside the playfield a projectile may go before it expires. */
    float margin;
} EnfField;

typedef struct EnfMaybeField {
    bool is_set;
    EnfField value;
} EnfMaybeField;

typedef struct EnfMaybeDouble {
    bool is_set;
    double value;
} EnfMaybeDouble;

/** The settings that a world is made with. */
typedef struct EnfSettings {
    /** The number of dimensions: 2, which is the default, or 3. */
    uint32_t dimensions;
    /** The most projectiles that can be alive at once; 100,000 by default. */
    uint32_t capacity;
    /** The number of ticks in a second; 60 by default. */
    double tick_rate;
    /** The acceleration of gravity. It acts on projectiles, but not on bodies. */
    EnfVec3 gravity;
    /** The velocity of the air. Drag pulls physical projectiles toward it. */
    EnfVec3 wind;
    /** The world's bounds. A projectile that leaves them expires. */
    EnfMaybeRegion bounds;
    /** A playfield, to use instead of bounds. */
    EnfMaybeField field;
    /** The difficulty that patterns read, from 0 to 1; 0.5 by default. */
    EnfMaybeDouble rank;
    /** For debugging: the value that every random number in a pattern takes. */
    EnfMaybeDouble fixed_random;
    /** How many seconds of bodies' past positions to keep, for lag compensation. */
    double history;
    /** The seed of every random number. */
    uint64_t seed;
    /** Whether to report each projectile's launch as an event. */
    bool report_launches;
    /** Whether to report each projectile's expiry as an event. */
    bool report_expiries;
} EnfSettings;

/**
 * Refers to a body. Zero is none. Once the body is removed the handle is stale, and using it is an
 * error.
 */
typedef uint64_t EnfBodyHandle;

/** Refers to a gun. Zero is none. */
typedef uint64_t EnfGunHandle;

/** Refers to an emitter. Zero is none. */
typedef uint64_t EnfEmitterHandle;

/**
 * The 64-bit hash of a name, such as that of a definition, team, target set, surface, zone, sprite
 * or effect. Zero is none.
 */
typedef uint64_t EnfTag;

/** How much work the last step did, for a profiler or a debug overlay. */
typedef struct EnfStepCounters {
    /** The projectiles that were moved in bulk: every one that was alive as the tick began. */
    uint64_t rows;
    /**
     * The stretches of flight that came near a body or a wall, and so were swept exactly. It
     * depends on caches, so it can differ between two worlds that are otherwise the same.
     */
    uint64_t sweeps;
    /**
     * The contacts that those sweeps led to: hits, bounces, grazes, and entries into a sensor or
     * the range of a proximity fuse.
     */
    uint64_t hits;
    /** The times that a pattern, or a projectile's timeline, woke and ran up to its next wait. */
    uint64_t script_steps;
} EnfStepCounters;

/** The kinds of shape. */
typedef uint8_t EnfShapeKind;
enum {
    /** No shape. A body is then hit only on its zones, and anything else treats it as a point. */
    ENF_SHAPE_NONE = 0,
    /** A point, with no size. */
    ENF_SHAPE_POINT = 1,
    /** A circle in 2D or a sphere in 3D. It uses `radius`. */
    ENF_SHAPE_BALL = 2,
    /** A box. It uses `size`. */
    ENF_SHAPE_BOX = 3,
    /** An upright capsule. It uses `radius` and `height`. */
    ENF_SHAPE_CAPSULE = 4,
};

/** A solid shape, centred on its owner's position. */
typedef struct EnfShape {
    /** The kind of shape, which decides which other fields are used. */
    EnfShapeKind kind;
    /** The radius of a ball, or of a capsule's ends. */
    float radius;
    /** A capsule's full height, including its ends. */
    float height;
    /** A box's full size along each axis. */
    EnfVec3 size;
} EnfShape;

typedef struct EnfMaybeUint32 {
    bool is_set;
    uint32_t value;
} EnfMaybeUint32;

/** Something that moves, can be aimed at, or can be damaged. */
typedef struct EnfBody {
    /** The body's shape. With no shape and no zones, nothing hits it. */
    EnfShape shape;
    /** The body's position. */
    EnfVec3 position;
    /** The body's rotation. */
    EnfQuat rotation;
    /** The velocity that moves the body in each tick for which you do not call enf_world_move_body(). */
    EnfVec3 velocity;
    /**
     * How fast the body turns in each tick for which you do not call enf_world_turn_body(), in degrees a
     * second: anticlockwise in 2D, and about +y in 3D.
     */
    float spin;
    /** The body's health. With 0, the default, it is indestructible. */
    float health;
    /** The body's mass. If it has one, impulses change its velocity. */
    float mass;
    /**
     * The graze distance. A projectile that comes this near to the body's shapes is reported as a
     * graze, once.
     */
    float graze;
    /** The body's priority, for weapons that choose their targets by it. */
    float priority;
    /** The collision layers, which are matched against a projectile's mask; 1 by default. */
    EnfMaybeUint32 layers;
    /** Whether the body stops and bounces shots, blocks sight and shields splash, as a wall does. */
    bool solid;
    /** Whether the body only reports each projectile that enters it, once, and stops none. */
    bool sensor;
    /** The body's team. Shots from the same team pass through it. */
    EnfTag team;
    /** The surface tag that hits on the body report. */
    EnfTag surface;
    /** A value of your own, which the body's events report. */
    uint64_t user;
} EnfBody;

typedef struct EnfMaybeFloat {
    bool is_set;
    float value;
} EnfMaybeFloat;

/** A named part of a body, such as a head. */
typedef struct EnfZone {
    /** The name that hits on the zone report. */
    EnfTag name;
    /** The zone's shape. */
    EnfShape shape;
    /** The zone's position, relative to the body. */
    EnfVec3 position;
    /** The zone's rotation, relative to the body. */
    EnfQuat rotation;
    /** Multiplies the damage of hits on the zone; 1 by default. */
    EnfMaybeFloat multiplier;
    /** A surface tag to report instead of the body's. */
    EnfTag surface;
} EnfZone;

/** A body's resistance to one type of damage. */
typedef struct EnfArmour {
    /** The damage type, as projectiles' definitions name it. */
    EnfTag damage_type;
    /** The fraction of the damage that it stops. A negative fraction is a weakness. */
    float share;
} EnfArmour;

/** A body's current state. */
typedef struct EnfBodyInfo {
    /** Where the body is, or where it was destroyed. */
    EnfVec3 position;
    /** The body's rotation. */
    EnfQuat rotation;
    /** The velocity that moves the body when you do not. */
    EnfVec3 velocity;
    /**
     * The body's health, which is unset if it is indestructible. At 0 nothing hits it, but its
     * handle is valid until you remove it.
     */
    EnfMaybeFloat health;
    /** Whether the body can be hit and aimed at. */
    bool enabled;
    /** The body's team. */
    EnfTag team;
    /** The body's user value. */
    uint64_t user;
} EnfBodyInfo;

typedef struct EnfBodyHandleList {
    const EnfBodyHandle *items;
    size_t count;
} EnfBodyHandleList;

/** A shape at a position and rotation in the world. */
typedef struct EnfArea {
    /** The shape. */
    EnfShape shape;
    /** The position of the shape's centre. */
    EnfVec3 position;
    /** The shape's rotation. */
    EnfQuat rotation;
} EnfArea;

typedef struct EnfAreaList {
    const EnfArea *items;
    size_t count;
} EnfAreaList;

/** A zone's position and rotation, relative to its body. */
typedef struct EnfZonePose {
    /** The zone's position. */
    EnfVec3 position;
    /** The zone's rotation. */
    EnfQuat rotation;
} EnfZonePose;

/** A piece of static level geometry. Its shape is given by the call that adds it. */
typedef struct EnfWall {
    /** The wall's position. */
    EnfVec3 position;
    /** The wall's rotation. */
    EnfQuat rotation;
    /** The collision layers, which are matched against a projectile's mask; 1 by default. */
    EnfMaybeUint32 layers;
    /** The surface tag. Hits report it, and a projectile's definition can respond to it. */
    EnfTag surface;
    /** A value of your own, which the wall's events report. */
    uint64_t user;
} EnfWall;

/** Refers to a wall. Zero is none. */
typedef uint64_t EnfWallHandle;

/** A force that is the same throughout a box, or everywhere. */
typedef struct EnfUniformForce {
    /** The force. */
    EnfVec3 force;
    /** The box in which it acts. If this is unset, it acts everywhere. */
    EnfMaybeRegion bounds;
} EnfUniformForce;

/** Refers to a force field. Zero is none. */
typedef uint64_t EnfForceHandle;

/** A force that pushes away from a point, and swirls around it. */
typedef struct EnfRadialForce {
    /** The centre. */
    EnfVec3 position;
    /** How far from the centre it acts. */
    float radius;
    /** The force away from the centre. A negative one attracts. */
    float push;
    /** The force around the centre: anticlockwise in 2D, and about +y in 3D. */
    float swirl;
    /** Whether both forces fall off linearly, to zero at the radius. */
    bool fades;
} EnfRadialForce;

/** An sRGB colour: red, green, blue and alpha, each from 0 to 255. */
typedef struct EnfColour {
    uint8_t r;
    uint8_t g;
    uint8_t b;
    uint8_t a;
} EnfColour;

typedef struct EnfMaybeColour {
    bool is_set;
    EnfColour value;
} EnfMaybeColour;

/** One projectile to launch. */
typedef struct EnfShot {
    /** The name of the projectile's definition. */
    EnfTag projectile;
    /** Where it starts. */
    EnfVec3 position;
    /** Its velocity, in units a second. */
    EnfVec3 velocity;
    /** The direction that it points in if its velocity is zero; +x by default. */
    EnfVec3 heading;
    /** Overrides the definition's turn rate, in degrees a second. */
    EnfMaybeFloat turn_rate;
    /** Overrides the definition's acceleration along its heading. */
    EnfMaybeFloat acceleration;
    /** Overrides the definition's colour. */
    EnfMaybeColour colour;
    /** The clock that it runs on. */
    uint8_t clock;
    /**
     * For lag compensation: fires it as if this many seconds ago, as far back as the world's
     * history goes.
     */
    float rewind;
    /** The body that fired it. */
    EnfBodyHandle owner;
    /** Its team; by default its owner's. */
    EnfTag team;
    /** The body that it homes on. */
    EnfBodyHandle target;
    /** A value of your own, which its events report and its children inherit. */
    uint64_t user;
} EnfShot;

/** Refers to a projectile. Zero is none. Once the projectile has ended the handle is stale. */
typedef uint64_t EnfProjectileHandle;

typedef struct EnfProjectileHandleList {
    const EnfProjectileHandle *items;
    size_t count;
} EnfProjectileHandleList;

/** A projectile's current state. */
typedef struct EnfProjectileInfo {
    /** Its handle. */
    EnfProjectileHandle handle;
    /** Its number in the world's launch order, from 1. */
    uint64_t serial;
    /** The name of its definition. */
    EnfTag definition;
    /** The body that fired it. */
    EnfBodyHandle owner;
    /** The gun that fired it or its parent. */
    EnfGunHandle gun;
    /** The emitter that fired it or its parent. */
    EnfEmitterHandle emitter;
    /** Its user value. */
    uint64_t user;
    /** The body that it homes on. */
    EnfBodyHandle target;
    /** Its team. */
    EnfTag team;
    /** Its age in seconds, on its own clock. It is negative during a launch delay. */
    double age;
    /** Its position. */
    EnfVec3 position;
    /** Its velocity. If it is attached to a body, this is relative to the body. */
    EnfVec3 velocity;
    /** The unit vector that it points along. */
    EnfVec3 heading;
    /** Its speed along its heading, which is negative if it flies backward. */
    float speed;
    /** How fast it turns, in degrees a second. */
    float turn_rate;
    /** Its acceleration along its heading. */
    float acceleration;
    /** Its tint. */
    EnfColour colour;
    /** The clock that it runs on. */
    uint8_t clock;
    /** Whether it has come to rest, or has stuck to something. */
    bool at_rest;
} EnfProjectileInfo;

typedef struct EnfProjectileInfoList {
    const EnfProjectileInfo *items;
    size_t count;
} EnfProjectileInfoList;

typedef struct EnfMaybeVec3 {
    bool is_set;
    EnfVec3 value;
} EnfMaybeVec3;

typedef struct EnfMaybeBodyHandle {
    bool is_set;
    EnfBodyHandle value;
} EnfMaybeBodyHandle;

typedef struct EnfMaybeTag {
    bool is_set;
    EnfTag value;
} EnfMaybeTag;

/** Changes to make to a projectile. Whatever is unset stays as it is. */
typedef struct EnfChange {
    /** Its new position. It moves there at once, with no sweep. */
    EnfMaybeVec3 position;
    /** Its new heading, which can have any length except zero. */
    EnfMaybeVec3 heading;
    /** Its new speed along its heading. */
    EnfMaybeFloat speed;
    /** An impulse to add to its momentum. Only a physical projectile accepts one. */
    EnfMaybeVec3 impulse;
    /** Its new turn rate, in degrees a second. */
    EnfMaybeFloat turn_rate;
    /** Its new acceleration along its heading. */
    EnfMaybeFloat acceleration;
    /** Its new tint. */
    EnfMaybeColour colour;
    /** The body to home on, or zero for none. */
    EnfMaybeBodyHandle target;
    /** Its new team, or zero for none. */
    EnfMaybeTag team;
    /** The body to attach it to, so that it flies relative to that body, or zero to detach it. */
    EnfMaybeBodyHandle anchor;
} EnfChange;

/** A circle or sphere that grows, and cancels the projectiles inside it at the start of each tick. */
typedef struct EnfWave {
    /** Its centre. */
    EnfVec3 position;
    /** How fast its radius grows, in units a second. */
    float speed;
    /** The radius at which it ends. */
    float radius;
    /** The team whose projectiles it does not cancel. */
    EnfTag sparing;
    /** The seconds before it starts. */
    double delay;
} EnfWave;

/** The kinds of thing that can be hit. */
typedef uint8_t EnfTargetKind;
enum {
    /** Nothing. */
    ENF_TARGET_NONE = 0,
    /** A body. */
    ENF_TARGET_BODY = 1,
    /** A projectile that has health. */
    ENF_TARGET_PROJECTILE = 2,
    /** A wall. */
    ENF_TARGET_WALL = 3,
    /** A collider in your own physics world. */
    ENF_TARGET_HOST = 4,
};

/** Something that can be hit. Its kind says which one of the other fields is set. */
typedef struct EnfTarget {
    /** What it is. */
    EnfTargetKind kind;
    /** The body, if it is one. */
    EnfBodyHandle body;
    /** The projectile, if it is one. */
    EnfProjectileHandle projectile;
    /** The wall, if it is one. */
    EnfWallHandle wall;
    /** The id that you gave in an answer, if it is your own collider. */
    uint64_t host;
} EnfTarget;

/** A point on a target's surface. */
typedef struct EnfContact {
    /** What the surface belongs to. Its kind is none for a miss. */
    EnfTarget target;
    /** The target's user value. */
    uint64_t target_user;
    /** The point, in world space. */
    EnfVec3 position;
    /** The surface's unit normal at the point. */
    EnfVec3 normal;
    /** The name of the body's zone that the point is on, if any. */
    EnfTag zone;
    /** The surface's tag, if it has one. */
    EnfTag surface;
} EnfContact;

/** Chooses the bodies and walls that a query can find. The default finds everything but sensors. */
typedef struct EnfFilter {
    /** Only bodies and walls whose layers share a bit with this are found; all bits by default. */
    EnfMaybeUint32 mask;
    /** The body that is asking, which is skipped. */
    EnfBodyHandle owner;
    /** The team whose bodies are skipped; by default the owner's. */
    EnfTag team;
    /** One more body to skip. */
    EnfBodyHandle ignore;
    /** Whether to find the team's bodies after all. */
    bool friendly_fire;
    /** Whether to find the owner after all. */
    bool self_hits;
    /** Whether to find sensors too. Only `mask` and `ignore` apply to a sensor. */
    bool sensors;
} EnfFilter;

/** What a shape cast found. For a miss, the kind of its contact's target is none. */
typedef struct EnfShapeHit {
    /**
     * The fraction of its move, from 0 to 1, that the shape made before it touched. It is 0 for a
     * shape that starts overlapping, and 1 for a miss.
     */
    float fraction;
    /** What the shape touched, and where. */
    EnfContact contact;
} EnfShapeHit;

/** How a gun chooses where to fire. */
typedef uint8_t EnfAimMode;
enum {
    /** It fires where it is pointed. */
    ENF_AIM_MODE_MANUAL = 0,
    /**
     * It fires at the target nearest to where it is pointed. With no target, it fires where it is
     * pointed.
     */
    ENF_AIM_MODE_ASSISTED = 1,
    /** It fires at the best target, and holds fire without one. Its trigger starts pressed. */
    ENF_AIM_MODE_AUTOMATIC = 2,
};

/** The angles that a turret stays between, in degrees. */
typedef struct EnfLimits {
    /** The lower limit. */
    float least;
    /** The upper limit. */
    float most;
} EnfLimits;

typedef struct EnfMaybeLimits {
    bool is_set;
    EnfLimits value;
} EnfMaybeLimits;

/** A mount that takes time to turn. Its angles are in degrees from the gun's direction. */
typedef struct EnfTurret {
    /** How fast it turns, in degrees a second. */
    float turn_rate;
    /** The limits of its angle. By default it turns all the way round. */
    EnfMaybeLimits arc;
    /** The angle that it starts at. */
    float angle;
    /** The limits of its pitch, in 3D; by default from -90 to 90. */
    EnfMaybeLimits pitch;
    /** How fast it pitches, in degrees a second; by default the turn rate. */
    float pitch_rate;
} EnfTurret;

typedef struct EnfMaybeTurret {
    bool is_set;
    EnfTurret value;
} EnfMaybeTurret;

/** The animation clip and the sound that a tower's event tells the game to play. */
typedef struct EnfTowerCue {
    /** The name of the animation clip. */
    EnfTag clip;
    /** The name of the sound. */
    EnfTag sound;
} EnfTowerCue;

/** Makes a gun a tower, which fires only once it has deployed. */
typedef struct EnfTower {
    /** The seconds that it takes to deploy. */
    double deploy;
    /** The seconds that it takes to stow. */
    double stow;
    /** What to play when it becomes idle. */
    EnfTowerCue on_idle;
    /** What to play when it starts to deploy. */
    EnfTowerCue on_deploy;
    /** What to play when it starts to fire. */
    EnfTowerCue on_firing;
    /** What to play when it starts to stow. */
    EnfTowerCue on_stow;
    /** What to play when it dies. */
    EnfTowerCue on_dead;
} EnfTower;

typedef struct EnfMaybeTower {
    bool is_set;
    EnfTower value;
} EnfMaybeTower;

typedef struct EnfMaybeUint64 {
    bool is_set;
    uint64_t value;
} EnfMaybeUint64;

/** A weapon on a mount. */
typedef struct EnfGun {
    /** The name of the weapon that it fires. */
    EnfTag weapon;
    /** The body that carries and owns it. The gun is on that body's team. */
    EnfBodyHandle carrier;
    /** The position of its pivot, relative to the carrier if it has one. */
    EnfVec3 position;
    /** The direction of its mount, relative to the carrier if it has one; +x by default. */
    EnfVec3 direction;
    /** The muzzle's distance from the pivot. */
    float barrel;
    /** How it chooses where to fire. */
    EnfAimMode aim;
    /** The clock that it and its shots run on. */
    uint8_t clock;
    /** Its turret. Without one it aims instantly. */
    EnfMaybeTurret turret;
    /** If this is set, the gun is a tower. */
    EnfMaybeTower tower;
    /** A team to use instead of its carrier's. */
    EnfTag team;
    /** Seeds its random spread, so that guns with the same id in two worlds get the same spread. */
    EnfMaybeUint64 id;
    /** A value of your own, which its events report and its shots inherit. */
    uint64_t user;
} EnfGun;

typedef struct EnfGunHandleList {
    const EnfGunHandle *items;
    size_t count;
} EnfGunHandleList;

/** What a gun is doing. */
typedef uint8_t EnfGunState;
enum {
    /** Nothing, though it may be reloading or overheated. */
    ENF_GUN_STATE_IDLE = 0,
    /** Waiting before a shot. */
    ENF_GUN_STATE_CHARGING = 1,
    /** About to fire. This takes no time. */
    ENF_GUN_STATE_WILL_FIRE = 2,
    /** Cooling down after a shot, or firing a beam. */
    ENF_GUN_STATE_FIRED = 3,
};

/** What a tower is doing. */
typedef uint8_t EnfTowerState;
enum {
    /** Waiting for a target. */
    ENF_TOWER_STATE_IDLE = 0,
    /** Unfolding. */
    ENF_TOWER_STATE_DEPLOY = 1,
    /** Free to fire. */
    ENF_TOWER_STATE_FIRING = 2,
    /** Folding away. */
    ENF_TOWER_STATE_STOW = 3,
    /** Its carrier has been destroyed or removed. */
    ENF_TOWER_STATE_DEAD = 4,
};

typedef struct EnfMaybeTowerState {
    bool is_set;
    EnfTowerState value;
} EnfMaybeTowerState;

/** A gun's current state. */
typedef struct EnfGunInfo {
    /** The name of the weapon that it fires. */
    EnfTag weapon;
    /** The body that carries it. */
    EnfBodyHandle carrier;
    /** What it is doing. */
    EnfGunState state;
    /** What its tower is doing, if it is one. */
    EnfMaybeTowerState tower;
    /** How far through its charge or cooldown it is, from 0 to 1. */
    float progress;
    /** The seconds of cooldown that it has left. */
    double cooldown_left;
    /** What it is tracking. */
    EnfTarget target;
    /** The position of its pivot in the world. It is unset once its carrier is gone. */
    EnfMaybeVec3 pivot;
    /** The unit vector that its barrel points along. */
    EnfVec3 aim;
    /** Its turret's angle, in degrees. */
    float turret_angle;
    /** Its turret's pitch, in degrees. */
    float turret_pitch;
    /** Where its beam starts, while the beam is on. */
    EnfMaybeVec3 beam_start;
    /** Where its beam ends, while the beam is on. */
    EnfMaybeVec3 beam_end;
    /** The rounds in its magazine, or 4,294,967,295 if it has no magazine. */
    uint32_t rounds;
    /** The rounds that it has besides its magazine. 4,294,967,295 means unlimited. */
    uint32_t reserve;
    /** How far through a reload it is, from 0 to 1. It is unset if it is not reloading. */
    EnfMaybeFloat reloading;
    /** Its heat, from 0 to 1. */
    float heat;
    /** How far it has spun up, from 0 at rest to 1 at its full rate of fire. */
    float spin;
    /** The full angle of its next shot's spread, in degrees. */
    float spread;
    /** The degrees by which recoil has raised its aim. */
    float recoil;
    /** The number of shots that it has fired. */
    uint64_t shots;
    /** Its user value. */
    uint64_t user;
} EnfGunInfo;

/** A player's input for one frame. */
typedef struct EnfControls {
    /** The start of the aiming ray from their mouse, stick or camera. */
    EnfVec3 origin;
    /** The direction of the aiming ray. Zero leaves the guns pointed as they were. */
    EnfVec3 direction;
    /**
     * The distance along the ray at which shots converge if it hits nothing nearer; 1,000 by
     * default.
     */
    float fallback_distance;
    /** The index of the gun in hand. An index past the last gun means that they hold none. */
    uint32_t active_weapon;
    /** Whether the trigger is pressed. */
    bool fire;
    /** Whether they are asking to reload. */
    bool reload;
} EnfControls;

/** What a weapon does when every shot hits, with no armour, zones or falloff. */
typedef struct EnfWeaponStats {
    /**
     * The damage of one shot. It counts all pellets and barrels, splash, a full charge and the
     * average of critical hits.
     */
    float damage_per_shot;
    /** The full rate of fire. */
    float shots_per_second;
    /** The damage per second at the full rate of fire. */
    float burst_damage_per_second;
    /** The damage per second in the long run, with reloading and overheating. */
    float sustained_damage_per_second;
    /** The furthest distance that a shot travels. */
    float reach;
} EnfWeaponStats;

/** A pattern, and the place where it runs. */
typedef struct EnfEmitter {
    /** The name of the pattern. */
    EnfTag pattern;
    /** The body that carries it and owns its bullets. It stops when that body is destroyed. */
    EnfBodyHandle carrier;
    /** Its position, relative to the carrier if it has one. */
    EnfVec3 position;
    /**
     * The direction that its angles are measured from, relative to the carrier if it has one; +x
     * by default.
     */
    EnfVec3 direction;
    /** The body that it aims at. */
    EnfBodyHandle target;
    /** A team to use instead of its carrier's. */
    EnfTag team;
    /** The seconds before it starts. */
    double delay;
    /** The clock that it and its bullets run on. */
    uint8_t clock;
    /** A value of your own, which its events report and its bullets inherit. */
    uint64_t user;
} EnfEmitter;

/** A value for one of a pattern's parameters. */
typedef struct EnfParameter {
    /** The parameter's name. */
    EnfTag name;
    /** The value to give it. */
    double value;
} EnfParameter;

/** The kinds of event. Each sets `tick` and `time`, and the fields that it lists. */
typedef uint8_t EnfEventKind;
enum {
    /** None of these. */
    ENF_EVENT_OTHER = 0,
    /**
     * A projectile was launched. It is reported only if the world's settings ask for launches. It
     * sets `projectile`, `serial`, `definition`, `owner`, `gun`, `emitter`, `user`, `position`,
     * `vector` (the velocity).
     */
    ENF_EVENT_LAUNCHED = 1,
    /**
     * A projectile hit something. It sets `projectile`, `serial`, `definition`, `owner`, `gun`,
     * `emitter`, `user`, `target`, `target_user`, `position`, `normal`, `zone`, `surface`,
     * `damage`, `critical`, `vector` (the impulse).
     */
    ENF_EVENT_HIT = 2,
    /**
     * A projectile bounced. It sets `projectile`, `serial`, `definition`, `owner`, `gun`,
     * `emitter`, `user`, `target`, `target_user`, `position`, `normal`, `zone`, `surface`,
     * `vector` (the impulse).
     */
    ENF_EVENT_BOUNCED = 3,
    /**
     * A projectile came out of something that it had penetrated. It sets `projectile`, `serial`,
     * `definition`, `owner`, `gun`, `emitter`, `user`, `target`, `target_user`, `position`,
     * `normal`, `zone`, `surface`.
     */
    ENF_EVENT_EXITED = 4,
    /**
     * A projectile entered a sensor. It sets `projectile`, `serial`, `definition`, `owner`, `gun`,
     * `emitter`, `user`, `target`, `target_user`, `position`, `normal`, `zone`, `surface`.
     */
    ENF_EVENT_SENSED = 5,
    /**
     * A projectile came within a body's graze distance for the first time. It sets `projectile`,
     * `serial`, `definition`, `owner`, `gun`, `emitter`, `user`, `target`, `target_user`,
     * `position`, `normal`, `zone`, `surface`.
     */
    ENF_EVENT_GRAZED = 6,
    /**
     * A projectile's splash reached a body. It sets `projectile`, `serial`, `definition`, `owner`,
     * `gun`, `emitter`, `user`, `target`, `target_user`, `damage`, `vector` (the impulse).
     */
    ENF_EVENT_SPLASHED = 7,
    /**
     * A projectile's fuse went off. It sets `projectile`, `serial`, `definition`, `owner`, `gun`,
     * `emitter`, `user`, `position`.
     */
    ENF_EVENT_DETONATED = 8,
    /**
     * A projectile outlived its lifetime or left the bounds. It is reported only if the world's
     * settings ask for expiries. It sets `projectile`, `serial`, `definition`, `owner`, `gun`,
     * `emitter`, `user`, `position`.
     */
    ENF_EVENT_EXPIRED = 9,
    /**
     * A projectile was cancelled. It sets `projectile`, `serial`, `definition`, `owner`, `gun`,
     * `emitter`, `user`, `position`.
     */
    ENF_EVENT_CANCELLED = 10,
    /**
     * Damage took the health of a body or a projectile to 0. It sets `target`, `target_user`,
     * `owner`.
     */
    ENF_EVENT_DESTROYED = 11,
    /** A projectile was not launched, because the pool had no room for it. It sets `definition`. */
    ENF_EVENT_DROPPED = 12,
    /**
     * The game should start an effect that a projectile's definition names. It sets `effect`,
     * `name`, `stage`, `projectile`, `serial`, `definition`, `owner`, `gun`, `emitter`, `user`,
     * `position`, `normal`.
     */
    ENF_EVENT_EFFECT_STARTED = 13,
    /**
     * The game should stop an effect that it started. It sets `effect`, `name`, `stage`,
     * `projectile`, `serial`, `definition`, `owner`, `gun`, `emitter`, `user`, `position`,
     * `normal`.
     */
    ENF_EVENT_EFFECT_STOPPED = 14,
    /** A gun changed state. It sets `gun`, `user`, `gun_state`. */
    ENF_EVENT_GUN = 15,
    /**
     * A gun fired from one barrel. One event covers all the pellets. It sets `gun`, `user`,
     * `definition`, `position`, `vector` (the direction), `target`.
     */
    ENF_EVENT_VOLLEY = 16,
    /**
     * A gun's beam was on one thing for a tick, or for a part of one. It sets `gun`, `user`,
     * `target`, `target_user`, `position`, `normal`, `zone`, `surface`, `damage`.
     */
    ENF_EVENT_BURNED = 17,
    /** A gun began to reload. It sets `gun`, `user`. */
    ENF_EVENT_RELOADING = 18,
    /** A gun finished reloading. It sets `gun`, `user`. */
    ENF_EVENT_RELOADED = 19,
    /** A gun overheated. It sets `gun`, `user`. */
    ENF_EVENT_OVERHEATED = 20,
    /** A tower changed state. It sets `gun`, `user`, `tower_state`, `name`, `sound`. */
    ENF_EVENT_TOWER = 21,
    /** A pattern reached an emit step. It sets `name`, `emitter`, `user`, `position`. */
    ENF_EVENT_SIGNAL = 22,
    /** An emitter's pattern ended. It sets `emitter`, `user`. */
    ENF_EVENT_FINISHED = 23,
    /**
     * A definition passed one of the engine's limits, and was stopped. The world keeps running. It
     * sets `definition`, `fault`.
     */
    ENF_EVENT_FAULT = 24,
};

/** The part of a projectile's life that an effect shows. */
typedef uint8_t EnfEffectStage;
enum {
    /** Its launch. */
    ENF_EFFECT_STAGE_MUZZLE = 0,
    /** Its flight. */
    ENF_EFFECT_STAGE_FLIGHT = 1,
    /** A hit or a detonation. */
    ENF_EFFECT_STAGE_HIT = 2,
};

/** The reason why a definition was stopped. */
typedef uint8_t EnfFault;
enum {
    /** None of these. */
    ENF_FAULT_NONE = 0,
    /** It launched too many projectiles in one tick. */
    ENF_FAULT_TOO_MANY_LAUNCHES = 1,
    /** It ran too many operations in one tick, as a loop with no wait does. */
    ENF_FAULT_ENDLESS = 2,
    /** It nested its calls or branches too deeply. */
    ENF_FAULT_TOO_DEEP = 3,
    /** One of its formulas gave a value that is not finite, or is out of range. */
    ENF_FAULT_BAD_NUMBER = 4,
    /** Its bullets fired bullets until the pool was full. */
    ENF_FAULT_FILLED_THE_POOL = 5,
    /**
     * The tick had too many hits, timers or shots. For the rest of that tick guns wait, and a
     * projectile that touches anything expires.
     */
    ENF_FAULT_TOO_MUCH_WORK = 6,
};

/** Something that happened in a world. The fields that its kind does not set are zero. */
typedef struct EnfWorldEvent {
    /** What happened. */
    EnfEventKind kind;
    /** Whether it was a critical hit. */
    bool critical;
    /** A gun's new state. */
    EnfGunState gun_state;
    /** A tower's new state. */
    EnfTowerState tower_state;
    /** The part of a projectile's life that an effect shows. */
    EnfEffectStage stage;
    /** The reason why a definition was stopped. */
    EnfFault fault;
    /** The tick that it happened in, counting from 0. */
    uint64_t tick;
    /** When it happened, in seconds since the world began. */
    double time;
    /** The projectile, which may have ended. */
    EnfProjectileHandle projectile;
    /** The projectile's number in the world's launch order, from 1. */
    uint64_t serial;
    /** The name of a projectile's definition, a weapon, or what was stopped. */
    EnfTag definition;
    /** The body that fired the projectile, or that destroyed the target. */
    EnfBodyHandle owner;
    /** The gun, or the one that fired the projectile. */
    EnfGunHandle gun;
    /** The emitter, or the one that fired the projectile. */
    EnfEmitterHandle emitter;
    /** The user value of the projectile, gun or emitter. */
    uint64_t user;
    /** What was touched, destroyed or aimed at. */
    EnfTarget target;
    /** The user value of what was touched or destroyed. */
    uint64_t target_user;
    /** Where it happened. */
    EnfVec3 position;
    /** The surface's normal, or the heading of an effect that is not a hit. */
    EnfVec3 normal;
    /** The name of the body's zone that was touched. */
    EnfTag zone;
    /** The tag of the surface that was touched. */
    EnfTag surface;
    /** A velocity, an impulse or a direction, as the kind says. */
    EnfVec3 vector;
    /** The damage dealt. It can be more than the health that was left. */
    float damage;
    /** The name of an effect, a signal or a tower's animation clip. */
    EnfTag name;
    /** The name of a tower's sound. */
    EnfTag sound;
    /** Identifies one instance of an effect, in both its start and its stop. */
    uint64_t effect;
} EnfWorldEvent;

typedef struct EnfWorldEventList {
    const EnfWorldEvent *items;
    size_t count;
} EnfWorldEventList;

typedef struct EnfUint64List {
    const uint64_t *items;
    size_t count;
} EnfUint64List;

/**
 * How the floats of each instance are laid out. The transforms place a mesh of size 1 that points
 * along +x.
 */
typedef uint8_t EnfLayout;
enum {
    /**
     * The fastest layout: position, unit direction and full size, then a float whose bytes are
     * RGBA. It is padded to 8 floats in 2D and 12 in 3D.
     */
    ENF_LAYOUT_COMPACT = 0,
    /**
     * A column-major matrix of 16 floats, like Unity's Matrix4x4 and the instance matrices of
     * three.js. The colours come in a list of their own.
     */
    ENF_LAYOUT_MATRICES = 1,
    /**
     * The buffer of a Godot MultiMesh with colours: a row-major transform, then RGBA. That is 12
     * floats in 2D and 16 in 3D.
     */
    ENF_LAYOUT_MULTI_MESH = 2,
};

/** Options for enf_world_draw(). */
typedef struct EnfDrawOptions {
    /** The layout of each instance. */
    EnfLayout layout;
    /** Whether to return each instance's handle, age and user value too. */
    bool details;
    /**
     * The fraction of the last tick to draw at, from 0 to 1. By default it is the end of the tick,
     * or after enf_world_advance(), the time left over.
     */
    EnfMaybeFloat share;
} EnfDrawOptions;

typedef struct EnfFloatList {
    const float *items;
    size_t count;
} EnfFloatList;

/** A run of instances that one draw call can draw. */
typedef struct EnfBatch {
    /** The name of their sprite. */
    EnfTag sprite;
    /** The name of their mesh. */
    EnfTag mesh;
    /** The index of the first instance. */
    uint32_t first;
    /** The number of instances. */
    uint32_t count;
    /** Their drawing layer. Higher layers are drawn later. */
    int32_t layer;
    /** Whether they use additive blending. */
    bool additive;
    /**
     * Whether they cannot do damage yet: they are in a launch delay, or are lasers that are still
     * showing their warning.
     */
    bool harmless;
} EnfBatch;

typedef struct EnfBatchList {
    const EnfBatch *items;
    size_t count;
} EnfBatchList;

/** Extra data about an instance. */
typedef struct EnfDetail {
    /** The instance's projectile. */
    EnfProjectileHandle handle;
    /** The projectile's user value. */
    uint64_t user;
    /** The projectile's age in seconds. It is negative during a launch delay. */
    float age;
} EnfDetail;

typedef struct EnfDetailList {
    const EnfDetail *items;
    size_t count;
} EnfDetailList;

/** Everything to draw. */
typedef struct EnfDrawing {
    /** The number of instances. */
    uint32_t count;
    /** The number of floats in each instance. */
    uint32_t stride;
    /** The instances, batch by batch. */
    EnfFloatList instances;
    /** With the matrix layout only: each instance's sRGB red, green, blue and alpha, from 0 to 1. */
    EnfFloatList colours;
    /** The batches, in drawing order. */
    EnfBatchList batches;
    /** The details of each instance, if the options asked for them. */
    EnfDetailList details;
} EnfDrawing;

/**
 * A shape cast for your own physics world: find the first thing that the shape hits as it moves in
 * a straight line.
 */
typedef struct EnfQuery {
    /** Where the shape's centre starts. */
    EnfVec3 from;
    /** Where the shape's centre ends. */
    EnfVec3 to;
    /** The shape. A point asks for a ray cast. */
    EnfShape shape;
    /** The shape's rotation, which stays the same throughout. */
    EnfQuat rotation;
    /** The projectile's collision mask. */
    uint32_t mask;
    /** The id of a collider to ignore, because the projectile is passing through it. */
    EnfMaybeUint64 ignore;
} EnfQuery;

typedef struct EnfQueryList {
    const EnfQuery *items;
    size_t count;
} EnfQueryList;

/** The result of a query. */
typedef struct EnfAnswer {
    /** Whether the shape hit something. If not, the other fields are ignored. */
    bool hit;
    /**
     * The fraction of the way at which it hit, from 0 to 1. Give 0 for a shape that starts inside
     * the collider.
     */
    float share;
    /** The point that was hit, on the collider's surface. */
    EnfVec3 point;
    /** The surface's normal at that point. */
    EnfVec3 normal;
    /**
     * How far the line continues inside the collider. It is used only for surfaces that a
     * projectile penetrates.
     */
    float thickness;
    /** The surface's tag. */
    EnfTag surface;
    /** Your own id for the collider, which events report as their target. */
    uint64_t id;
} EnfAnswer;

typedef struct EnfUint8List {
    const uint8_t *items;
    size_t count;
} EnfUint8List;

/**
 * Definitions of projectiles, weapons and patterns. It never changes, and any number of worlds can
 * share it.
 */
typedef struct EnfArsenal EnfArsenal;

/** Frees the object. Null is ignored. */
void enf_arsenal_free(EnfArsenal *object);

/** An arsenal, with the settings, bodies, walls, guns and emitters of a 2D or 3D world. */
typedef struct EnfScene EnfScene;

/** Frees the object. Null is ignored. */
void enf_scene_free(EnfScene *object);

/** Loads arsenals and scenes from disk, from a mod's folder, or from files that you give it. */
typedef struct EnfLoader EnfLoader;

/** Frees the object. Null is ignored. */
void enf_loader_free(EnfLoader *object);

/** A 2D or 3D simulation: projectiles, and everything that fires them or that they can hit. */
typedef struct EnfWorld EnfWorld;

/** Frees the object. Null is ignored. */
void enf_world_free(EnfWorld *object);

/**
 * The whole state of a world at one moment, for rollback. Saving into the same snapshot again
 * reuses its memory.
 */
typedef struct EnfSnapshot EnfSnapshot;

/** Frees the object. Null is ignored. */
void enf_snapshot_free(EnfSnapshot *object);

/** Frees the failure. Null is ignored. */
void enf_failure_free(EnfFailure *failure);

/**
 * Returns the tag for a name, which is the same in every world and every release. It returns zero
 * if the name is null or is not UTF-8.
 */
EnfTag enf_tag(const char *name);

/**
 * Writes a tag's name to a buffer of `capacity` bytes, for logs and text files. The library
 * remembers the first few thousand names that it hashes. Any other tag is written as its bits, such
 * as "#hash:00c0ffee00c0ffee", and enf_tag() turns either form back into the same tag.
 *
 * Like snprintf, it cuts the text to fit, ends it with a zero byte, and returns the length of the
 * whole text. The tag zero gives an empty string. The buffer may be null, to ask for the length.
 */
size_t enf_tag_name(EnfTag tag, char *buffer, size_t capacity);

/**
 * Returns an anticlockwise 2D rotation. It has the same bits on every CPU, which your own
 * trigonometry may not.
 */
EnfStatus enf_rotation_from_degrees(float degrees, EnfQuat *result, EnfFailure **failure);

/**
 * Returns a 3D rotation from degrees: a roll about +x, then a pitch that lifts +x toward +y, then
 * a yaw about +y.
 */
EnfStatus enf_rotation_from_angles(float yaw, float pitch, float roll, EnfQuat *result, EnfFailure **failure);

/** Loads the definitions in a TOML file and in the files that it includes. */
EnfStatus enf_arsenal_load(const char *path, EnfArsenal **result, EnfFailure **failure);

/** Reads the definitions in TOML text, which must not refer to other files. */
EnfStatus enf_arsenal_parse(const char *toml, EnfArsenal **result, EnfFailure **failure);

/** Loads a scene from a TOML file, with the definitions in the files that it includes. */
EnfStatus enf_scene_load(const char *path, EnfScene **result, EnfFailure **failure);

/** Reads a scene from TOML text, which must not refer to other files. */
EnfStatus enf_scene_parse(const char *toml, EnfScene **result, EnfFailure **failure);

/** Makes a world with everything that the scene places. The handles are the same each time. */
EnfStatus enf_scene_make_world(const EnfScene *scene, EnfWorld **result, EnfFailure **failure);

/** Makes an arsenal of the scene's definitions. */
EnfStatus enf_scene_make_arsenal(const EnfScene *scene, EnfArsenal **result, EnfFailure **failure);

/** Returns the settings that the scene's worlds are made with. */
EnfStatus enf_scene_settings(const EnfScene *scene, EnfSettings *result, EnfFailure **failure);

/**
 * Changes the settings that the scene's worlds are made with, such as the seed. The dimensions
 * cannot be changed.
 */
EnfStatus enf_scene_set_settings(EnfScene *scene, const EnfSettings *settings, EnfFailure **failure);

/** Returns the handle of the body with this name. */
EnfStatus enf_scene_body(const EnfScene *scene, const char *name, EnfBodyHandle *result, EnfFailure **failure);

/** Returns the handle of the gun with this name. */
EnfStatus enf_scene_gun(const EnfScene *scene, const char *name, EnfGunHandle *result, EnfFailure **failure);

/** Returns the handle of the emitter with this name. */
EnfStatus enf_scene_emitter(const EnfScene *scene, const char *name, EnfEmitterHandle *result,
    EnfFailure **failure);

/**
 * Returns the name in the scene's files that a tag stands for, or an empty string if there is
 * none.
 */
EnfStatus enf_scene_text_of(EnfScene *scene, EnfTag tag, const char **result, EnfFailure **failure);

/** Makes a loader, which reads from disk until you give it a file. */
EnfStatus enf_loader_new(EnfLoader **result, EnfFailure **failure);

/**
 * Makes a loader for files that you do not trust. Its paths are relative to the folder, and it
 * reads nothing outside the folder.
 */
EnfStatus enf_loader_for_mod(const char *folder, EnfLoader **result, EnfFailure **failure);

/**
 * Gives the loader a file, or a newer version of one. From then on it reads only the files
 * that it has been given.
 */
EnfStatus enf_loader_add_file(EnfLoader *loader, const char *path, const uint8_t *bytes, size_t bytes_count,
    EnfFailure **failure);

/** Loads the definitions in a TOML file and in the files that it includes. */
EnfStatus enf_loader_load_arsenal(EnfLoader *loader, const char *path, EnfArsenal **result, EnfFailure **failure);

/** Loads a scene from a TOML file. */
EnfStatus enf_loader_load_scene(EnfLoader *loader, const char *path, EnfScene **result, EnfFailure **failure);

/**
 * Loads a scene, a file of patterns or a BulletML file, ready to play. If nothing in it fires,
 * its main pattern gets an emitter that aims at a body called "player".
 */
EnfStatus enf_loader_preview(EnfLoader *loader, const char *path, EnfScene **result, EnfFailure **failure);

/**
 * Makes an empty world.
 * May be zero or null: `settings`.
 */
EnfStatus enf_world_new(const EnfArsenal *arsenal, const EnfSettings *settings, EnfWorld **result,
    EnfFailure **failure);

/** Runs one tick. */
EnfStatus enf_world_step(EnfWorld *world, EnfFailure **failure);

/**
 * Runs as many whole ticks as fit in these seconds plus the time left over from earlier calls,
 * and returns how many. enf_world_events() then has the events of them all, and enf_world_draw() interpolates
 * by the time that is left over.
 */
EnfStatus enf_world_advance(EnfWorld *world, double seconds, uint32_t *result, EnfFailure **failure);

/**
 * Says that the poses which bodies have been given are for this many seconds from now, so that
 * each tick until then makes its part of the move. enf_world_advance() does this itself. Call it if your
 * own loop runs the ticks of a frame, with all the time that is yet to be simulated.
 */
EnfStatus enf_world_spread_moves(EnfWorld *world, double seconds, EnfFailure **failure);

/** Returns how much work the last enf_world_step() or enf_world_advance() did. */
EnfStatus enf_world_counters(const EnfWorld *world, EnfStepCounters *result, EnfFailure **failure);

/** Returns the number of ticks that have run. */
EnfStatus enf_world_tick(const EnfWorld *world, uint64_t *result, EnfFailure **failure);

/** Returns the number of seconds that have been simulated. */
EnfStatus enf_world_time(const EnfWorld *world, double *result, EnfFailure **failure);

/** Returns the world's current settings. */
EnfStatus enf_world_settings(const EnfWorld *world, EnfSettings *result, EnfFailure **failure);

/**
 * Gives a running world changed definitions. Guns and emitters find their new definitions by
 * name, and projectiles in flight finish with their old ones.
 */
EnfStatus enf_world_set_arsenal(EnfWorld *world, const EnfArsenal *arsenal, EnfFailure **failure);

/** Sets how fast one of the 16 clocks runs: 1 is normal speed, and 0 stops it. */
EnfStatus enf_world_set_clock_scale(EnfWorld *world, uint8_t clock, double scale, EnfFailure **failure);

/**
 * Adds a body, with the target sets that it is in, its zones and its armour.
 * May be zero or null: `sets`, `zones`, `armour`.
 */
EnfStatus enf_world_add_body(EnfWorld *world, const EnfBody *body, const EnfTag *sets, size_t sets_count,
    const EnfZone *zones, size_t zones_count, const EnfArmour *armour, size_t armour_count, EnfBodyHandle *result,
    EnfFailure **failure);

/** Removes a body. The shots that it has fired keep flying. */
EnfStatus enf_world_remove_body(EnfWorld *world, EnfBodyHandle body, EnfFailure **failure);

/** Returns a body's current state. */
EnfStatus enf_world_body(const EnfWorld *world, EnfBodyHandle body, EnfBodyInfo *result, EnfFailure **failure);

/**
 * Returns every body, including destroyed ones. Given a target set, it returns only the bodies
 * in that set that are neither destroyed nor disabled.
 * May be zero or null: `set`.
 */
EnfStatus enf_world_bodies(EnfWorld *world, EnfTag set, EnfBodyHandleList *result, EnfFailure **failure);

/** Returns a body's shape and those of its zones in world space, for debug drawing. */
EnfStatus enf_world_body_shapes(EnfWorld *world, EnfBodyHandle body, EnfAreaList *result, EnfFailure **failure);

/**
 * Sets where a body will be after the next step. That step sweeps it there, so it can be hit
 * on the way.
 */
EnfStatus enf_world_move_body(EnfWorld *world, EnfBodyHandle body, EnfVec3 position, EnfFailure **failure);

/**
 * Does enf_world_move_body() for many bodies. `positions` has 2 numbers for each in 2D, and 3 in 3D.
 * If any is invalid, none is moved.
 */
EnfStatus enf_world_move_bodies(EnfWorld *world, const EnfBodyHandle *bodies, size_t bodies_count,
    const float *positions, size_t positions_count, EnfFailure **failure);

/**
 * Sets the rotation that a body will have after the next step. That step sweeps it the short
 * way round.
 */
EnfStatus enf_world_turn_body(EnfWorld *world, EnfBodyHandle body, EnfQuat rotation, EnfFailure **failure);

/**
 * Puts a body somewhere at once, with no sweep. Whatever is attached to it moves with it.
 * May be zero or null: `rotation`.
 */
EnfStatus enf_world_teleport_body(EnfWorld *world, EnfBodyHandle body, EnfVec3 position, EnfQuat rotation,
    EnfFailure **failure);

/**
 * Sets the poses that bodies' zones will have after the next step. `poses` lists the zones of
 * each body in turn.
 */
EnfStatus enf_world_pose_zones(EnfWorld *world, const EnfBodyHandle *bodies, size_t bodies_count,
    const EnfZonePose *poses, size_t poses_count, EnfFailure **failure);

/** Sets the velocity that moves a body when you do not. */
EnfStatus enf_world_set_velocity(EnfWorld *world, EnfBodyHandle body, EnfVec3 velocity, EnfFailure **failure);

/** Sets a body's health. Setting 0 destroys it, with no event. Setting more than 0 revives it. */
EnfStatus enf_world_set_health(EnfWorld *world, EnfBodyHandle body, float health, EnfFailure **failure);

/** Does enf_world_set_health() for many bodies. If any is invalid, none is set. */
EnfStatus enf_world_set_healths(EnfWorld *world, const EnfBodyHandle *bodies, size_t bodies_count,
    const float *healths, size_t healths_count, EnfFailure **failure);

/**
 * Sets the priorities of bodies, for weapons that choose their targets by priority. If any is
 * invalid, none is set.
 */
EnfStatus enf_world_set_priorities(EnfWorld *world, const EnfBodyHandle *bodies, size_t bodies_count,
    const float *priorities, size_t priorities_count, EnfFailure **failure);

/** Enables or disables a body. A disabled body still moves, but nothing hits it or aims at it. */
EnfStatus enf_world_set_enabled(EnfWorld *world, EnfBodyHandle body, bool enabled, EnfFailure **failure);

/**
 * Changes a body's team. Its shots in flight keep the old team.
 * May be zero or null: `team`.
 */
EnfStatus enf_world_set_team(EnfWorld *world, EnfBodyHandle body, EnfTag team, EnfFailure **failure);

/** Puts a body in these target sets, and takes it out of all others. */
EnfStatus enf_world_set_sets(EnfWorld *world, EnfBodyHandle body, const EnfTag *sets, size_t sets_count,
    EnfFailure **failure);

/** Adds a solid box. `size` is its full size along each axis. */
EnfStatus enf_world_add_box_wall(EnfWorld *world, const EnfWall *wall, EnfVec3 size, EnfWallHandle *result,
    EnfFailure **failure);

/** Adds a solid circle in 2D, or a solid sphere in 3D. */
EnfStatus enf_world_add_ball_wall(EnfWorld *world, const EnfWall *wall, float radius, EnfWallHandle *result,
    EnfFailure **failure);

/**
 * Adds a 2D wall of lines from each vertex to the next. `vertices` has 2 numbers for each.
 * Repeat the first vertex to close the outline.
 */
EnfStatus enf_world_add_polyline_wall(EnfWorld *world, const EnfWall *wall,
    const float *vertices, size_t vertices_count, EnfWallHandle *result, EnfFailure **failure);

/**
 * Adds a 3D triangle mesh. `vertices` has 3 numbers for each vertex, and `indices` has 3 for
 * each triangle. `surfaces` is empty, or has a tag for each triangle.
 * May be zero or null: `surfaces`.
 */
EnfStatus enf_world_add_mesh_wall(EnfWorld *world, const EnfWall *wall,
    const float *vertices, size_t vertices_count, const uint32_t *indices, size_t indices_count,
    const EnfTag *surfaces, size_t surfaces_count, EnfWallHandle *result, EnfFailure **failure);

/** Removes a wall. Projectiles that rested on it or stuck to it fly again. */
EnfStatus enf_world_remove_wall(EnfWorld *world, EnfWallHandle wall, EnfFailure **failure);

/** Adds a force on physical projectiles that is the same throughout a box, or everywhere. */
EnfStatus enf_world_add_uniform_force(EnfWorld *world, const EnfUniformForce *force, EnfForceHandle *result,
    EnfFailure **failure);

/** Adds a force on physical projectiles that acts around a point. */
EnfStatus enf_world_add_radial_force(EnfWorld *world, const EnfRadialForce *force, EnfForceHandle *result,
    EnfFailure **failure);

/** Removes a force field. */
EnfStatus enf_world_remove_force(EnfWorld *world, EnfForceHandle force, EnfFailure **failure);

/** Sets the velocity of the wind. */
EnfStatus enf_world_set_wind(EnfWorld *world, EnfVec3 wind, EnfFailure **failure);

/**
 * Launches a projectile, which starts to fly in the next step. It fails if the pool has no
 * room.
 */
EnfStatus enf_world_launch(EnfWorld *world, const EnfShot *shot, EnfProjectileHandle *result, EnfFailure **failure);

/**
 * Launches many projectiles. It returns each one's handle, or zero where the pool had no room.
 * If any shot is invalid, none is launched.
 */
EnfStatus enf_world_launch_batch(EnfWorld *world, const EnfShot *shots, size_t shots_count,
    EnfProjectileHandleList *result, EnfFailure **failure);

/** Returns the number of live projectiles. */
EnfStatus enf_world_projectile_count(const EnfWorld *world, uint32_t *result, EnfFailure **failure);

/** Returns a projectile's current state. */
EnfStatus enf_world_projectile(const EnfWorld *world, EnfProjectileHandle projectile, EnfProjectileInfo *result,
    EnfFailure **failure);

/** Returns whether a projectile is still alive. */
EnfStatus enf_world_has_projectile(const EnfWorld *world, EnfProjectileHandle projectile, bool *result,
    EnfFailure **failure);

/** Returns the state of every projectile. To draw them, use enf_world_draw(), which is faster. */
EnfStatus enf_world_projectiles(EnfWorld *world, EnfProjectileInfoList *result, EnfFailure **failure);

/** Changes a projectile in flight. */
EnfStatus enf_world_change_projectile(EnfWorld *world, EnfProjectileHandle projectile, const EnfChange *change,
    EnfFailure **failure);

/** Removes a projectile, with no splash and no children. */
EnfStatus enf_world_remove_projectile(EnfWorld *world, EnfProjectileHandle projectile, EnfFailure **failure);

/**
 * Cancels the projectiles in an area, and returns how many. It leaves those of the team
 * `sparing`, and those that are immune.
 * May be zero or null: `sparing`.
 */
EnfStatus enf_world_cancel(EnfWorld *world, const EnfArea *area, EnfTag sparing, uint32_t *result,
    EnfFailure **failure);

/** Starts a wave that cancels projectiles. */
EnfStatus enf_world_add_wave(EnfWorld *world, const EnfWave *wave, EnfFailure **failure);

/**
 * Sends the projectiles in an area back, makes the body `by` their owner, and returns how
 * many.
 */
EnfStatus enf_world_reflect(EnfWorld *world, const EnfArea *area, EnfBodyHandle by, uint32_t *result,
    EnfFailure **failure);

/**
 * Moves the projectiles in an area to the same places in another world's playfield, where they
 * join `team`. It leaves those of the team `sparing`, and returns how many arrived.
 * May be zero or null: `sparing`, `team`.
 */
EnfStatus enf_world_transfer(EnfWorld *world, const EnfArea *area, EnfWorld *other, EnfTag sparing, EnfTag team,
    uint32_t *result, EnfFailure **failure);

/**
 * Returns the first body or wall on the line between two points. It ignores sensors, the
 * shooter and the shooter's team.
 * May be zero or null: `shooter`.
 */
EnfStatus enf_world_raycast(const EnfWorld *world, EnfVec3 from, EnfVec3 to, EnfBodyHandle shooter,
    EnfContact *result, EnfFailure **failure);

/** Returns the first body or wall on the line between two points that passes a filter. */
EnfStatus enf_world_raycast_filtered(const EnfWorld *world, EnfVec3 from, EnfVec3 to, const EnfFilter *filter,
    EnfContact *result, EnfFailure **failure);

/**
 * Returns the first body or wall that a shape touches as its centre moves straight to `to`.
 * The shape does not turn on the way.
 * May be zero or null: `filter`.
 */
EnfStatus enf_world_shape_cast(const EnfWorld *world, const EnfArea *start, EnfVec3 to, const EnfFilter *filter,
    EnfShapeHit *result, EnfFailure **failure);

/**
 * Returns the bodies whose shapes or zones overlap an area. Walls hide nothing from it.
 * May be zero or null: `filter`.
 */
EnfStatus enf_world_bodies_in_area(EnfWorld *world, const EnfArea *area, const EnfFilter *filter,
    EnfBodyHandleList *result, EnfFailure **failure);

/** Returns the projectiles whose hitboxes overlap an area, in launch order. */
EnfStatus enf_world_projectiles_in(EnfWorld *world, const EnfArea *area, EnfProjectileHandleList *result,
    EnfFailure **failure);

/** Adds a gun. */
EnfStatus enf_world_add_gun(EnfWorld *world, const EnfGun *gun, EnfGunHandle *result, EnfFailure **failure);

/** Removes a gun. The shots that it has fired keep flying. */
EnfStatus enf_world_remove_gun(EnfWorld *world, EnfGunHandle gun, EnfFailure **failure);

/** Returns every gun, in the order in which they were added. */
EnfStatus enf_world_guns(EnfWorld *world, EnfGunHandleList *result, EnfFailure **failure);

/** Returns a gun's current state. */
EnfStatus enf_world_gun(const EnfWorld *world, EnfGunHandle gun, EnfGunInfo *result, EnfFailure **failure);

/**
 * Presses or releases a gun's trigger. A press and a release between two steps still count as
 * a press.
 */
EnfStatus enf_world_set_trigger(EnfWorld *world, EnfGunHandle gun, bool down, EnfFailure **failure);

/** Releases a gun's trigger, and drops its charge or the rest of its burst without firing. */
EnfStatus enf_world_cancel_fire(EnfWorld *world, EnfGunHandle gun, EnfFailure **failure);

/** Points a gun so that its shots land on a point in the world, allowing for their drop. */
EnfStatus enf_world_point_gun_at(EnfWorld *world, EnfGunHandle gun, EnfVec3 point, EnfFailure **failure);

/** Points a gun along a direction in the world, however its carrier turns. */
EnfStatus enf_world_point_gun_along(EnfWorld *world, EnfGunHandle gun, EnfVec3 direction, EnfFailure **failure);

/** Points a gun along its mount again. */
EnfStatus enf_world_point_gun_ahead(EnfWorld *world, EnfGunHandle gun, EnfFailure **failure);

/** Moves a gun's mount. Both vectors are relative to its carrier, if it has one. */
EnfStatus enf_world_move_gun(EnfWorld *world, EnfGunHandle gun, EnfVec3 position, EnfVec3 direction,
    EnfFailure **failure);

/** Gives a gun another weapon. Its cooldown, reload and heat carry over. */
EnfStatus enf_world_set_weapon(EnfWorld *world, EnfGunHandle gun, EnfTag weapon, EnfFailure **failure);

/** Starts a reload, unless one is under way, the magazine is full, or there is nothing to load. */
EnfStatus enf_world_reload(EnfWorld *world, EnfGunHandle gun, EnfFailure **failure);

/** Sets the rounds that a gun has besides its magazine. An empty gun then reloads. */
EnfStatus enf_world_set_reserve(EnfWorld *world, EnfGunHandle gun, uint32_t rounds, EnfFailure **failure);

/**
 * Stops a gun from starting a shot for at least this many seconds, such as while it is being
 * drawn.
 */
EnfStatus enf_world_hold_gun(EnfWorld *world, EnfGunHandle gun, double seconds, EnfFailure **failure);

/**
 * For lag compensation: fires a gun's shots as if this many seconds ago, as far back as the
 * world's history goes.
 */
EnfStatus enf_world_set_rewind(EnfWorld *world, EnfGunHandle gun, double seconds, EnfFailure **failure);

/**
 * Applies a player's input to their guns; call it each frame. It points every gun at what the
 * ray hits, and works the trigger of the gun in hand. That gun waits for the cooldowns of the
 * others, so switching weapons never skips a cooldown.
 */
EnfStatus enf_world_control(EnfWorld *world, const EnfGunHandle *guns, size_t guns_count,
    const EnfControls *controls, EnfFailure **failure);

/**
 * Defines a weapon as a copy of another with changes, and returns the tag of its name.
 * `changes` is TOML, such as "weapon.pellets = 3" or "projectile.pierce = 1". To stack
 * upgrades, derive the next weapon from this one.
 */
EnfStatus enf_world_derive_weapon(EnfWorld *world, const char *name, EnfTag original, const char *changes,
    EnfTag *result, EnfFailure **failure);

/** Returns a weapon's damage per second, and its reach in this world's gravity. */
EnfStatus enf_world_weapon_stats(const EnfWorld *world, EnfTag weapon, EnfWeaponStats *result,
    EnfFailure **failure);

/**
 * Adds an emitter, which starts its pattern in the next step. It stays in the world after the
 * pattern has finished, until you stop it.
 * May be zero or null: `parameters`.
 */
EnfStatus enf_world_add_emitter(EnfWorld *world, const EnfEmitter *emitter,
    const EnfParameter *parameters, size_t parameters_count, EnfEmitterHandle *result, EnfFailure **failure);

/** Returns whether an emitter's pattern is still running. */
EnfStatus enf_world_is_emitting(const EnfWorld *world, EnfEmitterHandle emitter, bool *result,
    EnfFailure **failure);

/** Moves an emitter. Both vectors are relative to its carrier, if it has one. */
EnfStatus enf_world_move_emitter(EnfWorld *world, EnfEmitterHandle emitter, EnfVec3 position, EnfVec3 direction,
    EnfFailure **failure);

/**
 * Changes what an emitter aims at. Its bullets in flight keep their target.
 * May be zero or null: `target`.
 */
EnfStatus enf_world_set_emitter_target(EnfWorld *world, EnfEmitterHandle emitter, EnfBodyHandle target,
    EnfFailure **failure);

/** Removes an emitter. The bullets that it has fired keep flying. */
EnfStatus enf_world_stop_emitter(EnfWorld *world, EnfEmitterHandle emitter, EnfFailure **failure);

/** Removes an emitter, and cancels its bullets and their children, even those that are immune. */
EnfStatus enf_world_clear_emitter(EnfWorld *world, EnfEmitterHandle emitter, EnfFailure **failure);

/**
 * Sets a pattern variable for one emitter and its bullets. With no emitter, it sets the
 * variable for all that have no value of their own.
 * May be zero or null: `emitter`.
 */
EnfStatus enf_world_set_variable(EnfWorld *world, EnfTag name, double value, EnfEmitterHandle emitter,
    EnfFailure **failure);

/** Sets the difficulty that patterns read, from 0 to 1. */
EnfStatus enf_world_set_rank(EnfWorld *world, double rank, EnfFailure **failure);

/**
 * Returns what happened in the last enf_world_step() or enf_world_advance(), and in the calls before it, in
 * time order.
 */
EnfStatus enf_world_events(EnfWorld *world, EnfWorldEventList *result, EnfFailure **failure);

/**
 * Returns an id for each of the events that enf_world_events() returns. When a rollback runs a tick
 * again, an event that happens again has the same id, so a game can play each effect once.
 */
EnfStatus enf_world_event_ids(EnfWorld *world, EnfUint64List *result, EnfFailure **failure);

/**
 * Returns everything to draw, ready for instanced rendering.
 * May be zero or null: `options`.
 */
EnfStatus enf_world_draw(EnfWorld *world, const EnfDrawOptions *options, EnfDrawing *result, EnfFailure **failure);

/**
 * Starts a tick against your own physics world, whose colliders act as walls. If it returns no
 * queries, the tick is done. Otherwise the world is unchanged, and waits for enf_world_resume_step().
 */
EnfStatus enf_world_begin_step(EnfWorld *world, EnfQueryList *result, EnfFailure **failure);

/**
 * Continues a tick, given an answer to each of the last queries. If it returns no more
 * queries, the tick is done.
 */
EnfStatus enf_world_resume_step(EnfWorld *world, const EnfAnswer *answers, size_t answers_count,
    EnfQueryList *result, EnfFailure **failure);

/**
 * Returns a number that goes up whenever the same calls may give different results. Network peers
 * must have the same one.
 */
EnfStatus enf_simulation_version(uint32_t *result, EnfFailure **failure);

/** Opens a saved game, which may come from any platform or language. */
EnfStatus enf_world_from_bytes(const uint8_t *bytes, size_t bytes_count, EnfWorld **result, EnfFailure **failure);

/**
 * Returns a hash of the whole state. Worlds that were given the same calls have the same
 * checksum, on every CPU and in every language.
 */
EnfStatus enf_world_checksum(const EnfWorld *world, uint64_t *result, EnfFailure **failure);

/**
 * Describes the first thing that differs from a snapshot, to track down a desync. It returns
 * an empty string if nothing differs. It is slow.
 */
EnfStatus enf_world_first_difference(EnfWorld *world, const EnfSnapshot *snapshot, const char **result,
    EnfFailure **failure);

/** Makes a snapshot of the world as it is now. */
EnfStatus enf_world_make_snapshot(const EnfWorld *world, EnfSnapshot **result, EnfFailure **failure);

/** Copies the world into an existing snapshot. */
EnfStatus enf_world_save(const EnfWorld *world, EnfSnapshot *snapshot, EnfFailure **failure);

/**
 * Rolls the world back to a snapshot. The handles of that moment are valid again, and the same
 * calls give the same results.
 */
EnfStatus enf_world_restore(EnfWorld *world, const EnfSnapshot *snapshot, EnfFailure **failure);

/**
 * Returns a saved game: the whole world, with its definitions and walls. Any later release can
 * open it.
 */
EnfStatus enf_world_to_bytes(EnfWorld *world, EnfUint8List *result, EnfFailure **failure);

/** Starts to record every call, with a keyframe each time that this many ticks have run. */
EnfStatus enf_world_start_recording(EnfWorld *world, uint32_t ticks, EnfFailure **failure);

/** Stops recording, and returns the bytes of a file for the command "enfilade replay". */
EnfStatus enf_world_stop_recording(EnfWorld *world, EnfUint8List *result, EnfFailure **failure);

/**
 * Returns one gun's timers, ammunition, heat and position in its sequence of random spreads,
 * for client prediction.
 */
EnfStatus enf_world_save_gun(EnfWorld *world, EnfGunHandle gun, EnfUint8List *result, EnfFailure **failure);

/**
 * Gives a gun the state that enf_world_save_gun() returned, in this world or in another of the same
 * release.
 */
EnfStatus enf_world_restore_gun(EnfWorld *world, EnfGunHandle gun, const uint8_t *bytes, size_t bytes_count,
    EnfFailure **failure);

#ifdef __cplusplus
}
#endif

#endif
