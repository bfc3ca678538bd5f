//! The rows of each workload.

use std::hint::black_box;

use enfilade::{
    Answer, Arsenal, BulletMl, Definitions, DrawData, Emitter, Gun, PatternDef, ProjectileDef,
    Query, Settings, Snapshot, Target, Turret, Vec2, Wall, WeaponDef, World2,
};
use parry3d::shape::TriMesh;

use crate::jobs::{self, Cover, Job};
use crate::ours::{Hosted, Ours};
use crate::peers::bullets_2d::{BulletEntities, BulletVec, Grid, Parry};
use crate::peers::curtain::Curtain;
use crate::peers::rapier::Rapier;
use crate::peers::rays_3d::{Level, Rays};
use crate::peers::towers::Towers;
use crate::side::{Side, Then, check_and_time, time_sides};
use crate::table::Table;
use crate::timing::compare;

const MILLION: usize = 1_000_000;
const WEAVERS: usize = 20_000;
/// The ticks that the weavers run before they are timed.
const WEAVERS_WARM_UP: usize = 45;

pub struct Workload {
    pub name: &'static str,
    pub run: fn(&Table),
    pub runs_by_default: bool,
}

impl Workload {
    const fn standard(name: &'static str, run: fn(&Table)) -> Self {
        Self {
            name,
            run,
            runs_by_default: true,
        }
    }

    const fn on_request(name: &'static str, run: fn(&Table)) -> Self {
        Self {
            name,
            run,
            runs_by_default: false,
        }
    }
}

pub const ALL: [Workload; 13] = [
    Workload::standard("curtain", curtain),
    Workload::standard("frame", frame),
    Workload::standard("rollback", rollback),
    Workload::standard("hosted", hosted),
    Workload::standard("horde", horde),
    Workload::standard("firefight", firefight),
    Workload::standard("battle", battle),
    Workload::standard("corridors", corridors),
    Workload::standard("weavers", weavers),
    Workload::standard("towers", towers),
    Workload::on_request("fight", crate::fight::run),
    Workload::on_request("features", crate::features::run),
    Workload::on_request("awkward", crate::awkward::run),
];

/// A row in which Enfilade should be `target` times as fast as a peer, if there is a target.
pub fn against<'a, const N: usize, S: Side<N>>(
    table: &Table,
    workload: &str,
    job: &'a Job<N>,
    peer: &str,
    target: impl Into<Option<f64>>,
    new_peer: impl Fn(&'a Job<N>) -> S,
) {
    table.row(workload, job.n, peer, target.into(), || {
        check_and_time(job, || Ours::new(job, table.set), || new_peer(job))
    });
}

/// The bytes that a full world holds for its projectiles, used or reserved.
fn memory<const N: usize>(table: &Table, name: &str, new_job: fn(usize) -> Job<N>) {
    table.figure(name, MILLION, "bytes", || {
        let job = Job {
            level: None,
            shapes: Vec::new(),
            ..new_job(MILLION)
        };
        let heap = stats_alloc::Region::new(crate::HEAP);
        let mut ours = Ours::new(&job, table.set);
        ours.launch(0, &job.launches[..job.n]);
        ours.world.step();
        let change = heap.change();
        (change.bytes_allocated - change.bytes_deallocated) as f64
    });
}

fn two_threads<const N: usize>(table: &Table, workload: &str, new_job: fn(usize) -> Job<N>) {
    table.row(workload, MILLION, "one-thread", Some(1.7), || {
        let job = new_job(MILLION);
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(2)
            .build()
            .expect("two threads");
        let serial = || Ours::new(&job, table.set);
        let parallel = || {
            let mut ours = serial();
            ours.world.set_parallel(true);
            ours
        };
        pool.install(|| check_and_time(&job, parallel, serial))
    });
}

fn curtain(table: &Table) {
    for (n, target) in [(1000, 1.7), (100_000, 3.0), (MILLION, 2.2)] {
        let job = &jobs::curtain(n);
        against(table, "curtain", job, "vec", target, Curtain::new);
    }
    let job = &jobs::curtain(100_000);
    against(table, "curtain", job, "hecs", None, BulletEntities::new);
    against(
        table,
        "curtain",
        job,
        "parry",
        None,
        BulletVec::<Parry>::new,
    );
    let small = &Job {
        settling: 120,
        ..jobs::curtain(10_000)
    };
    table.row("curtain", small.n, "rapier", None, || {
        time_sides(small, Ours::new(small, table.set), Rapier::new(small))
    });
    memory(table, "2D, plain", jobs::horde);
    memory(table, "2D, half turning", jobs::curtain);
}

fn horde(table: &Table) {
    let job = &jobs::horde(100_000);
    against(table, "horde", job, "vec", 3.0, BulletVec::<Grid>::new);
    against(table, "horde", job, "parry", None, BulletVec::<Parry>::new);
    two_threads(table, "horde", jobs::horde);
}

fn firefight(table: &Table) {
    let job = &jobs::firefight(100_000);
    against(table, "firefight", job, "parry", None, Rays::<TriMesh>::new);
    #[cfg(feature = "embree")]
    {
        use crate::peers::embree::Embree;
        against(table, "firefight", job, "embree", 2.5, Rays::<Embree>::new);
    }
    two_threads(table, "firefight", jobs::firefight);
    memory(table, "3D, plain", jobs::firefight);
}

fn battle(table: &Table) {
    let job = &jobs::battle(100_000);
    against(table, "battle", job, "parry", 6.0, Rays::<TriMesh>::new);
}

fn corridors(table: &Table) {
    let job = &jobs::corridors(100_000);
    against(table, "corridors", job, "parry", 4.0, Rays::<TriMesh>::new);
}

#[cfg(feature = "bulletml")]
fn weavers(table: &Table) {
    /// What `$rand` gives on both sides while their paths are compared.
    const FIXED_RANDOM: f64 = 0.3;
    let xml = jobs::weavers(WEAVERS);
    table.row("weavers", WEAVERS, "libbulletml", Some(10.0), || {
        let mut peer = crate::peers::bulletml::Reference::new(&xml, FIXED_RANDOM);
        for _ in 0..WEAVERS_WARM_UP {
            peer.step();
        }
        let last = weavers_world(table, &xml, Some(FIXED_RANDOM))
            .projectiles()
            .last()
            .expect("a bullet")
            .position;
        let error = (last - peer.last_position().into()).length();
        assert!(error < 0.01, "the sides fly different paths");

        let mut world = weavers_world(table, &xml, None);
        compare(40, &mut || world.step(), &mut || peer.step())
    });
}

#[cfg(not(feature = "bulletml"))]
fn weavers(table: &Table) {
    let xml = jobs::weavers(WEAVERS);
    table.figure("weavers", WEAVERS, "ns", || {
        let mut world = weavers_world(table, &xml, None);
        crate::timing::mean_nanoseconds(600, || world.step())
    });
}

fn weavers_world(table: &Table, xml: &str, fixed_random: Option<f64>) -> World2 {
    let bulletml = BulletMl::parse("weavers", xml.as_bytes()).expect("valid BulletML");
    let pattern = PatternDef {
        bulletml: Some(bulletml),
        projectile: Some("bullet".into()),
        ..PatternDef::default()
    };
    let bullet = ProjectileDef {
        lifetime: Some(f64::INFINITY),
        ..ProjectileDef::default()
    };
    let definitions = Definitions::default()
        .projectile("bullet", bullet)
        .pattern("weavers", pattern);
    let arsenal = Arsenal::new(definitions).expect("valid definitions");
    let settings = Settings {
        fixed_random,
        ..Settings::default()
    };
    let mut world = World2::new(&arsenal, settings).expect("valid settings");
    world.set_instruction_set(table.set);
    world
        .add_emitter(Emitter::new("weavers".into()))
        .expect("a valid emitter");
    for _ in 0..WEAVERS_WARM_UP {
        world.step();
    }
    assert_eq!(world.projectile_count(), WEAVERS);
    world
}

fn towers(table: &Table) {
    const TOWERS: usize = 2000;
    table.row("towers", TOWERS, "parry", Some(4.0), || {
        let job = jobs::horde(1);
        let sites = jobs::tower_sites(TOWERS);
        let cover = jobs::tower_cover();
        let mut ours = our_towers(table, &job, &sites, &cover);
        let mut peer = Towers::new(&sites, &cover);
        let mut our_crowd = job.crowd.clone();
        let mut peer_crowd = job.crowd.clone();
        let mut our_tick = || {
            our_crowd.advance();
            ours.step(&our_crowd.from, &our_crowd.to, &mut Vec::new());
        };
        let mut peer_tick = || {
            peer_crowd.advance();
            peer.step(&peer_crowd.from, &peer_crowd.to);
        };
        let comparison = compare(60, &mut our_tick, &mut peer_tick);
        assert_same_targets(&ours, &peer);
        comparison
    });
}

/// The turrets track and turn but hold their fire, so that both sides do the same work.
fn our_towers(table: &Table, job: &Job<2>, sites: &[Vec2], cover: &[Cover]) -> Ours<2> {
    let cannon = WeaponDef {
        projectile: "bullet".into(),
        speed: Some(jobs::TOWER_SHOT_SPEED),
        range: Some(jobs::TOWER_RANGE),
        cooldown: 1.0,
        ..WeaponDef::default()
    };
    let definitions = Definitions::default().weapon("cannon", cannon);
    let mut ours = Ours::with_definitions(job, table.set, definitions);
    for wall in cover {
        let wall = Wall::cuboid(wall.size).at(wall.centre);
        ours.world.add_wall(wall).expect("a valid wall");
    }
    for &site in sites {
        let turret = Turret::new(jobs::TOWER_TURN_RATE);
        let gun = Gun::new("cannon".into())
            .automatic()
            .at(site)
            .turret(turret);
        let gun = ours.world.add_gun(gun).expect("a valid gun");
        ours.world.set_trigger(gun, false).expect("a live gun");
    }
    ours
}

/// One turret in forty may differ. The peer looks only at a body's centre, while ours also take one
/// that is partly hidden, and pass over one that is about to be.
fn assert_same_targets(ours: &Ours<2>, peer: &Towers) {
    let mut differing = 0;
    for (gun, turret) in ours.world.guns().zip(&peer.turrets) {
        let our_target = ours.world.gun(gun).expect("a live gun").target;
        let peer_target = turret
            .target
            .map(|body| Target::Body(ours.bodies[body as usize]));
        if our_target != peer_target {
            differing += 1;
        }
    }
    assert!(
        differing <= peer.turrets.len() / 40,
        "the sides differ on {differing} targets"
    );
}

/// The curtain's tick and its draw data.
fn frame(table: &Table) {
    let job = &jobs::curtain(100_000);
    table.row("frame", job.n, "vec", Some(1.3), || {
        let mut data = DrawData::default();
        let ours = Then(Ours::new(job, table.set), |ours: &Ours<2>| {
            ours.world.write_instances_at(0.5, black_box(&mut data));
        });
        let mut instances = Vec::new();
        let peer = Then(Curtain::new(job), |peer: &Curtain| {
            peer.draw(black_box(&mut instances));
        });
        time_sides(job, ours, peer)
    });
}

/// The curtain's tick, a snapshot and a checksum. The peer copies its bullets, and has no checksum.
fn rollback(table: &Table) {
    let job = &jobs::curtain(100_000);
    // A game keeps a snapshot of each tick that it may have to go back to.
    for (name, kept, target) in [("rollback", 1, Some(1.5)), ("rollback, 8 kept", 8, None)] {
        table.row(name, job.n, "vec", target, || {
            let ours = Ours::new(job, table.set);
            let mut snapshots = vec![Snapshot::new(&ours.world); kept];
            let mut our_turns = (0..kept).cycle();
            let ours = Then(ours, |ours: &Ours<2>| {
                let turn = our_turns.next().expect("no end");
                ours.world.save(black_box(&mut snapshots[turn]));
                black_box(ours.world.checksum());
            });
            let mut copies = vec![Vec::new(); kept];
            let mut peer_turns = (0..kept).cycle();
            let peer = Then(Curtain::new(job), |peer: &Curtain| {
                let turn = peer_turns.next().expect("no end");
                black_box(&mut copies[turn]).clone_from(&peer.bullets);
            });
            time_sides(job, ours, peer)
        });
    }
}

/// Ticks against the host's physics world.
fn hosted(table: &Table) {
    let job = &jobs::curtain(100_000);
    table.row("hosted", job.n, "vec", Some(0.25), || {
        let empty_host = |query: &Query<2>| {
            black_box(query);
            None
        };
        let ours = || Hosted(Ours::new(job, table.set), empty_host);
        check_and_time(job, ours, || Curtain::new(job))
    });

    table.row("firefight, hosted", 100_000, "parry", Some(0.8), || {
        let job = &jobs::firefight(100_000);
        let level = <TriMesh as Level>::new(job.level.as_ref().expect("a level"));
        let host = |query: &Query<3>| {
            let hit = level.cast(query.from.0.into(), (query.to - query.from).0.into())?;
            let point = query.from.lerp(query.to, hit.fraction);
            Some(Answer::new(hit.fraction, point, hit.normal.to_array(), 0))
        };
        let no_level = &Job {
            level: None,
            ..jobs::firefight(job.n)
        };
        let ours = || Hosted(Ours::new(no_level, table.set), host);
        check_and_time(job, ours, || Rays::<TriMesh>::new(job))
    });
}
