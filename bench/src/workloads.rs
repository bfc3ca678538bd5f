//! Each workload's rows.

use std::hint::black_box;

use enfilade::{
    Arsenal, BulletMl, Definitions, DrawData, Emitter, Gun, PatternDef, ProjectileDef, Settings,
    Snapshot, Target, Turret, Wall, WeaponDef, World2,
};
use parry3d::shape::TriMesh;

use crate::duel::{Run, Side, contest, duel, nanoseconds, percentile, race};
use crate::jobs::{self, Job};
use crate::ours::Ours;
use crate::peers::flat::{Entities, Every, Grid, List, Parry};
use crate::peers::{rapier::Rapier, solid::Rays, towers::Towers};
use crate::table::Table;

type Workload = (&'static str, fn(&Table));

pub const ALL: [Workload; 10] = [
    ("curtain", curtain),
    ("horde", horde),
    ("firefight", firefight),
    ("battle", battle),
    ("corridors", corridors),
    ("weavers", weavers),
    ("towers", towers),
    ("rollback", rollback),
    ("features", crate::features::run),
    ("awkward", crate::awkward::run),
];

pub fn against<const N: usize, S: Side<N>>(
    table: &Table,
    workload: &str,
    job: &Job<N>,
    (peer, target): (&str, f64),
    side: impl Fn() -> S,
) {
    table.row(workload, job.n, peer, Some(target), || {
        contest(job, || Ours::new(job, table.set), side)
    });
}

fn curtain(table: &Table) {
    for (n, target) in [(1000, 2.0), (100_000, 4.0), (1_000_000, 2.5)] {
        let job = &jobs::curtain(n);
        against(table, "curtain", job, ("vec", target), || {
            List::<Every>::new(job)
        });
    }
    let job = &jobs::curtain(100_000);
    against(table, "curtain", job, ("hecs", 5.0), || Entities::new(job));
    against(table, "curtain", job, ("parry", 20.0), || {
        List::<Parry>::new(job)
    });
    let small = &Job {
        settling: 120,
        ..jobs::curtain(10_000)
    };
    table.row("curtain", small.n, "rapier", None, || {
        race(small, Ours::new(small, table.set), Rapier::new(small))
    });

    table.figure("curtain, draw data", 1_000_000, "ns", || {
        let job = jobs::curtain(1_000_000);
        let (run, mut data) = (
            Run::steady(&job, Ours::new(&job, table.set)),
            DrawData::default(),
        );
        percentile(
            (0..31)
                .map(|_| nanoseconds(|| run.side.world.write_instances_at(0.5, &mut data)))
                .collect(),
            0.5,
        )
    });
    memory(table, "2D, plain", jobs::horde);
    memory(table, "2D, half turning", jobs::curtain);
}

/// What a world holds for its projectiles, used or reserved, once it is full.
fn memory<const N: usize>(table: &Table, name: &str, job: fn(usize) -> Job<N>) {
    table.figure(name, 1_000_000, "bytes", || {
        let job = Job {
            level: None,
            shapes: Vec::new(),
            ..job(1_000_000)
        };
        let heap = stats_alloc::Region::new(crate::HEAP);
        let mut ours = Ours::new(&job, table.set);
        ours.launch(0, &job.launches[..job.n]);
        ours.world.step();
        (heap.change().bytes_allocated - heap.change().bytes_deallocated) as f64
    });
}

fn two_threads<const N: usize>(table: &Table, workload: &str, job: fn(usize) -> Job<N>) {
    table.row(workload, 1_000_000, "one-thread", Some(1.5), || {
        let (job, pool) = (
            job(1_000_000),
            rayon::ThreadPoolBuilder::new()
                .num_threads(2)
                .build()
                .expect("two threads"),
        );
        let parallel = || {
            let mut ours = Ours::new(&job, table.set);
            ours.world.set_parallel(true);
            ours
        };
        pool.install(|| contest(&job, parallel, || Ours::new(&job, table.set)))
    });
}

fn horde(table: &Table) {
    let job = &jobs::horde(100_000);
    against(table, "horde", job, ("vec", 3.0), || List::<Grid>::new(job));
    against(table, "horde", job, ("parry", 25.0), || {
        List::<Parry>::new(job)
    });
    two_threads(table, "horde", jobs::horde);
}

fn firefight(table: &Table) {
    let job = &jobs::firefight(100_000);
    against(table, "firefight", job, ("parry", 6.0), || {
        Rays::<TriMesh>::new(job)
    });
    #[cfg(feature = "embree")]
    against(table, "firefight", job, ("embree", 2.0), || {
        Rays::<crate::peers::embree::Embree>::new(job)
    });
    two_threads(table, "firefight", jobs::firefight);
    memory(table, "3D, plain", jobs::firefight);
}

fn battle(table: &Table) {
    let job = &jobs::battle(100_000);
    against(table, "battle", job, ("parry", 6.0), || {
        Rays::<TriMesh>::new(job)
    });
}

fn corridors(table: &Table) {
    let job = &jobs::corridors(100_000);
    against(table, "corridors", job, ("parry", 4.0), || {
        Rays::<TriMesh>::new(job)
    });
}

fn weavers(table: &Table) {
    const N: usize = 20_000;
    let xml = jobs::weavers(N);
    let start = |fixed_random: Option<f64>| {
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
        let arsenal = Arsenal::new(
            Definitions::default()
                .projectile("bullet", bullet)
                .pattern("weavers", pattern),
        )
        .expect("valid definitions");
        let mut world = World2::new(
            &arsenal,
            Settings {
                fixed_random,
                ..Settings::default()
            },
        )
        .expect("valid settings");
        world.set_instruction_set(table.set);
        world
            .add_emitter(Emitter::new("weavers".into()))
            .expect("a valid emitter");
        (0..45).for_each(|_| world.step());
        assert_eq!(world.projectile_count(), N);
        world
    };
    #[cfg(feature = "bulletml")]
    table.row("weavers", N, "libbulletml", Some(8.0), || {
        let mut reference = crate::peers::bulletml::Reference::new(&xml, 0.3);
        (0..45).for_each(|_| reference.step());
        let last = start(Some(0.3))
            .projectiles()
            .last()
            .expect("a bullet")
            .position;
        assert!(
            (last - reference.last_position().into()).length() < 0.01,
            "the sides fly different paths"
        );
        let mut world = start(None);
        duel(40, &mut || world.step(), &mut || reference.step())
    });
    #[cfg(not(feature = "bulletml"))]
    table.figure("weavers", N, "ns", || {
        let mut world = start(None);
        nanoseconds(|| (0..600).for_each(|_| world.step())) / 600.0
    });
}

/// The turrets track and turn, but hold their fire, so that both sides do just the same.
fn towers(table: &Table) {
    table.row("towers", 2000, "parry", Some(4.0), || {
        let (job, sites, cover) = (jobs::horde(1), jobs::tower_sites(2000), jobs::cover());
        let (speed, range) = (Some(jobs::TOWER_SHOT_SPEED), Some(jobs::TOWER_RANGE));
        let cannon = WeaponDef {
            projectile: "bullet".into(),
            speed,
            range,
            cooldown: 1.0,
            ..WeaponDef::default()
        };
        let mut ours = Ours::with(
            &job,
            table.set,
            Definitions::default().weapon("cannon", cannon),
        );
        for &[centre, size] in &cover {
            ours.world
                .add_wall(Wall::cuboid(size).at(centre))
                .expect("a valid wall");
        }
        for &site in &sites {
            let gun = ours.world.add_gun(
                Gun::new("cannon".into())
                    .automatic()
                    .at(site)
                    .turret(Turret::new(jobs::TOWER_TURN_RATE)),
            );
            gun.and_then(|gun| ours.world.set_trigger(gun, false))
                .expect("a valid gun");
        }
        let (mut peer, [mut our_crowd, mut peer_crowd]) = (
            Towers::new(&sites, &cover),
            [job.crowd.clone(), job.crowd.clone()],
        );
        let outcome = duel(
            60,
            &mut || {
                our_crowd.advance();
                ours.step(&our_crowd.from, &our_crowd.to, &mut Vec::new());
            },
            &mut || {
                peer_crowd.advance();
                peer.step(&peer_crowd.from, &peer_crowd.to);
            },
        );
        let our_targets = ours
            .world
            .guns()
            .map(|gun| ours.world.gun(gun).expect("a live gun").target);
        let peer_targets = peer.turrets.iter().map(|turret| {
            turret
                .target
                .map(|body| Target::Body(ours.bodies[body as usize]))
        });
        let differing = our_targets
            .zip(peer_targets)
            .filter(|(ours, theirs)| ours != theirs)
            .count();
        assert!(
            differing <= sites.len() / 100,
            "the sides differ on {differing} targets"
        );
        outcome
    });
}

fn rollback(table: &Table) {
    table.row("rollback", 100_000, "memcpy", Some(0.33), || {
        let job = jobs::curtain(100_000);
        let world = Run::steady(&job, Ours::new(&job, table.set)).side.world;
        let (mut snapshot, source, mut copy) = (
            Snapshot::new(&world),
            vec![1u8; 64 * job.n],
            vec![2u8; 64 * job.n],
        );
        let mut ours = || {
            world.save(black_box(&mut snapshot));
            black_box(world.checksum());
        };
        duel(20, &mut ours, &mut || {
            black_box(&mut copy).copy_from_slice(black_box(&source))
        })
    });
}
