//! Scripts, with a host that only takes notes.

use super::{Actor, Flight, Launched, Patterns, RunResult, ScriptHost, TimelineOwner};
use crate::collision::Bodies;
use crate::collision::{CollisionWorld, Queries};
use crate::defs::{Definitions, Emitter, Expr, PatternDef, ProjectileDef, Shot, Step};
use crate::error::Error;
use crate::event::{EventKind, Fault, ProjectileRef};
use crate::flight::{FlightMode, Motion};
use crate::math::Vector;
use crate::tick::{Context, Edit, Home, Output, Source, Spawn, TestContext};
use crate::time::{Clock, Time};

struct Notes<'a> {
    cx: Context<'a, 2>,
    collision: CollisionWorld<2>,
    output: Output<2>,
    launches: Vec<Spawn<2>>,
    edits: Vec<Edit<2>>,
}

impl<'a> Notes<'a> {
    fn new(cx: Context<'a, 2>) -> Self {
        let mut output = Output::default();
        output.begin_tick(cx.settings.capacity);
        Self {
            cx,
            collision: CollisionWorld::default(),
            output,
            launches: Vec::new(),
            edits: Vec::new(),
        }
    }
}

impl ScriptHost<2> for Notes<'_> {
    fn queries(&self) -> Queries<'_, 2> {
        self.collision.queries(self.cx, None)
    }

    fn output(&mut self) -> &mut Output<2> {
        &mut self.output
    }

    fn has_room(&self, _: u32) -> bool {
        true
    }

    fn spawn_for(&self, _: &Shot<2>) -> Result<Spawn<2>, Error> {
        unreachable!("no test has a pattern in code")
    }

    fn launch(&mut self, spawn: &Spawn<2>) -> Option<Launched> {
        self.launches.push(*spawn);
        let serial = self.launches.len() as u64;
        Some(Launched {
            slot: serial as u32 - 1,
            serial,
            born: spawn.local_time,
        })
    }

    fn identify(&self, _: u32) -> ProjectileRef {
        unreachable!("no test traces")
    }

    fn flight(&self, _: u32) -> Flight<2> {
        Flight {
            kind: 0,
            mode: FlightMode::Coasting,
            steering: self.cx.catalog.kind(0).steering(),
            colour: self.cx.catalog.kind(0).def.look.colour,
        }
    }

    fn edit(&mut self, _: u32, edit: Edit<2>) {
        self.edits.push(edit);
    }
}

fn formula(text: &str) -> Option<Expr> {
    Some(text.into())
}

fn fire(speed: &str) -> Step {
    Step {
        fire: Some("rice".into()),
        speed: formula(speed),
        ..Step::default()
    }
}

fn wait(seconds: &str) -> Step {
    Step {
        wait: formula(seconds),
        ..Step::default()
    }
}

fn with_pattern(steps: Vec<Step>) -> TestContext<2> {
    let definitions = Definitions::default().projectile("rice", ProjectileDef::default());
    TestContext::new(definitions.pattern("it", PatternDef::new(steps)))
}

/// Runs the pattern on an emitter for one tick, which is 100 ms.
fn emit(context: &TestContext<2>) -> (Patterns<2>, Notes<'_>) {
    let cx = context.context();
    let mut notes = Notes::new(cx);
    let mut patterns = Patterns::default();
    patterns.add_emitter(&Emitter::new("it".into()), Some(0), cx);
    patterns.schedule(cx.timing, &Bodies::default(), &mut notes.output.queue);
    while let Some(item) = notes.output.queue.pop() {
        patterns.run_emitter(item.index, cx, &mut notes);
        patterns.make_new_scripts(|_, _, _| {});
    }
    assert!(patterns.validate(cx.catalog));
    (patterns, notes)
}

/// The millisecond and the speed of each shot.
fn shots(notes: &Notes<'_>) -> Vec<(i64, f32)> {
    let shot = |spawn: &Spawn<2>| {
        (
            (spawn.local_time.seconds() * 1e3).round() as i64,
            spawn.motion.speed,
        )
    };
    notes.launches.iter().map(shot).collect()
}

#[test]
fn a_ring_is_spaced_evenly_from_its_angle() {
    let context = with_pattern(vec![Step {
        ring: formula("4"),
        angle: formula("90"),
        ..fire("1")
    }]);
    let (_, notes) = emit(&context);
    let expected = [[0.0, 1.0], [-1.0, 0.0], [0.0, -1.0], [1.0, 0.0]];
    assert_eq!(notes.launches.len(), expected.len());
    for (spawn, expected) in notes.launches.iter().zip(expected) {
        assert!(
            (spawn.motion.heading - expected.into()).length() < 1e-6,
            "{:?}",
            spawn.motion
        );
    }
}

#[test]
fn a_repeat_counts_its_interval_from_the_start_of_each_turn() {
    let steps = Some(vec![wait("0.01"), fire("10 + i")]);
    let context = with_pattern(vec![Step {
        repeat: formula("3"),
        every: formula("0.03"),
        steps,
        ..Step::default()
    }]);
    assert_eq!(
        shots(&emit(&context).1),
        [(10, 10.0), (40, 11.0), (70, 12.0)]
    );
}

#[test]
fn branches_run_side_by_side_and_are_waited_for() {
    let branches = vec![vec![wait("0.05"), fire("1")], vec![wait("0.02"), fire("2")]];
    let context = with_pattern(vec![
        Step {
            parallel: Some(branches),
            ..Step::default()
        },
        fire("3"),
    ]);
    let (_, notes) = emit(&context);
    assert_eq!(shots(&notes), [(20, 2.0), (50, 1.0), (50, 3.0)]);
    assert!(
        matches!(notes.output.events[..], [event] if matches!(event.kind, EventKind::Finished { .. }))
    );
}

#[test]
fn a_loop_with_no_wait_is_stopped() {
    let steps = Some(vec![wait("0")]);
    let context = with_pattern(vec![Step {
        repeat: formula("forever"),
        steps,
        ..Step::default()
    }]);
    let fault = EventKind::Fault {
        name: "it".into(),
        fault: Fault::Endless,
    };
    assert_eq!(emit(&context).1.output.events[0].kind, fault);
}

fn bullet(speed: f32, now: Time) -> Actor<2> {
    Actor {
        barrel: None,
        slot: Some(0),
        motion: Motion {
            position: Vector::ZERO,
            heading: Vector::X,
            speed,
        },
        source: Source::NONE,
        target: None,
        damage_scale: 1.0,
        was_redirected: false,
        clock: Clock(0),
        now,
    }
}

#[test]
fn a_bullets_timeline_sees_the_counter_of_the_loop_that_fired_it() {
    let volley = Step {
        ring: formula("3"),
        timeline: Some(vec![fire("100 + k")]),
        ..fire("1")
    };
    let context = with_pattern(vec![volley]);
    let (mut patterns, mut notes) = emit(&context);
    let (_, script) = patterns.timelines().find(|&(slot, _)| slot == 2).unwrap();
    let result = patterns.run_timeline(
        script,
        bullet(1.0, Time::ZERO),
        context.context(),
        &mut notes,
    );
    assert_eq!(result, RunResult::Finished);
    assert_eq!(shots(&notes)[3..], [(0, 102.0)]);
}

#[test]
fn a_steady_change_of_speed_is_flown_as_one_acceleration() {
    let timeline = vec![Step {
        speed: formula("30"),
        over: formula("2"),
        ..Step::default()
    }];
    let rice = ProjectileDef {
        timeline,
        ..ProjectileDef::default()
    };
    let context = TestContext::new(Definitions::default().projectile("rice", rice));
    let cx = context.context();
    let mut notes = Notes::new(cx);
    let mut patterns = Patterns::default();
    let script = patterns.start_timeline(0, Time::ZERO, 1, Home::default(), cx);
    patterns.attach_timeline(
        script,
        TimelineOwner {
            slot: 0,
            serial: 1,
            clock: Clock(0),
        },
    );

    let end = Time::from_seconds(2.0);
    assert_eq!(
        patterns.run_timeline(script, bullet(10.0, Time::ZERO), cx, &mut notes),
        RunResult::Waiting(end)
    );
    let accelerates =
        |edit: &Edit<2>| matches!(edit, Edit::Steering(it) if it.acceleration == 10.0);
    assert!(notes.edits.iter().any(accelerates));

    // The last value is set exactly, whatever rounding did on the way.
    notes.edits.clear();
    assert_eq!(
        patterns.run_timeline(script, bullet(29.999, end), cx, &mut notes),
        RunResult::Finished
    );
    let steady = Edit::Rates {
        turn_rate: Some(0.0),
        acceleration: Some(0.0),
    };
    assert_eq!(
        notes.edits,
        [Edit::Motion(bullet(30.0, end).motion, end), steady]
    );
}
