//! The API for running time, and for reading what happened.

use super::World;
use crate::error::Error;
use crate::event::Event;
use crate::persist::Call;
use crate::precompiled::precompiled;
use crate::tick::{Origin, StepCounters};
use crate::time::Time;
use crate::{check, limits};

/// # Time and events
impl<const N: usize> World<N> {
    /// Runs one tick. Use this for a fixed time step, and for netplay.
    ///
    /// ```
    /// use enfilade::{Arsenal, Settings, Shot, World2};
    ///
    /// let arsenal = Arsenal::from_toml("projectile.slug = {}")?;
    /// let mut world = World2::new(&arsenal, Settings { tick_rate: 50.0, ..Settings::default() })?;
    /// let slug = world.launch(Shot::new(arsenal.projectile("slug")?, [0.0, 0.0], [100.0, 0.0]))?;
    /// world.step();
    /// assert_eq!(world.projectile(slug)?.position, [2.0, 0.0].into());
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    pub fn step(&mut self) {
        precompiled!(|world: &mut World<N>| {
            world.forget_last_step();
            world.run_tick();
        })(self);
    }

    /// Runs as many ticks as fit in `seconds`, with the time left over from earlier calls, and
    /// returns their number. Use this with a frame's time.
    ///
    /// [`events`](Self::events) then has the events of all those ticks, and
    /// [`write_instances`](Self::write_instances) interpolates by the time that is left over. One
    /// call runs at most [`limits::TICKS_PER_ADVANCE`], and drops the rest of the time.
    ///
    /// The poses that bodies have been given, as by [`move_body`](Self::move_body), are taken as
    /// those of the frame's end. Each tick makes its part of the move, so a body keeps a steady
    /// speed at any frame rate.
    ///
    /// ```
    /// use enfilade::{Arsenal, Settings, World2};
    ///
    /// // At 60 ticks a second, a tick is 16.7 ms.
    /// let mut world = World2::new(&Arsenal::default(), Settings::default())?;
    /// assert_eq!(world.advance(0.010)?, 0);
    /// assert_eq!(world.advance(0.010)?, 1);
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if `seconds` is negative or not finite.
    pub fn advance(&mut self, seconds: f64) -> Result<u32, Error> {
        precompiled!(|world: &mut World<N>, seconds: f64| -> Result<u32, Error> {
            check::seconds("seconds", seconds)?;
            let mut time = world.time_left_over.unwrap_or_default() + Time::from_seconds(seconds);
            world.forget_last_step();
            let longest = Time(world.next_tick_length().0 * i64::from(limits::TICKS_PER_ADVANCE));
            world.set_time_to_poses(time.min(longest));
            let mut ticks = 0;
            while time >= world.next_tick_length() && ticks < limits::TICKS_PER_ADVANCE {
                time = time - world.next_tick_length();
                world.run_tick();
                ticks += 1;
            }
            world.time_left_over = Some(Time(time.0 % world.next_tick_length().0));
            Ok(ticks)
        })(self, seconds)
    }

    /// Says that the poses which bodies have been given are for `seconds` from now, and not for the
    /// end of the next tick. Each tick until then makes its part of every move, turn and change of
    /// zone poses.
    ///
    /// [`advance`](Self::advance) does this itself. Call it if your own loop runs the ticks of a
    /// frame, as with [`step_with`](Self::step_with). Give it all the time that you have yet to
    /// simulate, including any part of a tick.
    ///
    /// ```
    /// use enfilade::{Arsenal, Body, Settings, World2};
    ///
    /// let settings = Settings { tick_rate: 100.0, ..Settings::default() };
    /// let mut world = World2::new(&Arsenal::default(), settings)?;
    /// let player = world.add_body(Body::circle(0.5))?;
    /// world.move_body(player, [5.0, 0.0])?;
    /// world.spread_moves(0.025)?;
    /// for x in [2.0, 4.0, 5.0] {
    ///     world.step();
    ///     assert_eq!(world.body(player)?.position, [x, 0.0].into());
    /// }
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if `seconds` is negative or not finite.
    pub fn spread_moves(&mut self, seconds: f64) -> Result<(), Error> {
        check::seconds("seconds", seconds)?;
        self.set_time_to_poses(Time::from_seconds(seconds));
        Ok(())
    }

    pub(super) fn set_time_to_poses(&mut self, duration: Time) {
        let timing = &self.simulation.timing;
        let duration = timing.unless_within_next_tick(duration, self.settings());
        if duration != timing.time_to_poses {
            self.record(|| Call::SpreadMoves(duration.0));
            self.simulation.timing.time_to_poses = duration;
        }
    }

    /// As [`step`](Self::step), and adds to `origins` what fired each projectile of this tick, for
    /// a debugger.
    ///
    /// A projectile from a gun, from [`launch`](Self::launch) or from a pattern in code has no
    /// origin. The world's state is the same as after a plain step.
    pub fn step_traced(&mut self, origins: &mut Vec<Origin>) {
        self.simulation.output.tracer = Some(Box::default());
        self.step();
        if let Some(mut tracer) = self.simulation.output.tracer.take() {
            origins.append(&mut tracer.origins);
        }
    }

    /// What happened in the last [`step`](Self::step) or [`advance`](Self::advance), and in the
    /// calls that came before that, in time order.
    ///
    /// ```
    /// use enfilade::{Arsenal, Body, EventKind, Settings, Shot, World2};
    ///
    /// let arsenal = Arsenal::from_toml("projectile.slug = { damage = 10 }")?;
    /// let mut world = World2::new(&arsenal, Settings::default())?;
    /// world.add_body(Body::circle(0.5).at([4.0, 0.0]).user(7))?;
    /// world.launch(Shot::new(arsenal.projectile("slug")?, [0.0, 0.0], [600.0, 0.0]))?;
    /// world.step();
    ///
    /// let EventKind::Hit { contact, damage, .. } = world.events()[0].kind else { panic!() };
    /// assert_eq!((contact.target_user, damage), (7, 10.0));
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    pub fn events(&self) -> &[Event<N>] {
        &self.events
    }

    /// How much work the last [`step`](Self::step) or [`advance`](Self::advance) did.
    ///
    /// ```
    /// use enfilade::{Arsenal, Body, Settings, Shot, World2};
    ///
    /// let arsenal = Arsenal::from_toml("projectile.slug = {}")?;
    /// let slug = arsenal.projectile("slug")?;
    /// let mut world = World2::new(&arsenal, Settings::default())?;
    /// world.add_body(Body::circle(0.5).at([4.0, 0.0]))?;
    /// world.launch(Shot::new(slug, [0.0, 0.0], [600.0, 0.0]))?;
    /// world.launch(Shot::new(slug, [0.0, 0.0], [-600.0, 0.0]))?;
    /// world.step();
    ///
    /// let counters = world.counters();
    /// assert_eq!((counters.rows, counters.sweeps, counters.hits), (2, 1, 1));
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    pub fn counters(&self) -> StepCounters {
        self.simulation.output.counters
    }

    /// The number of ticks that have run.
    pub fn tick(&self) -> u64 {
        self.simulation.timing.ticks
    }

    /// The seconds that have been simulated.
    pub fn time(&self) -> f64 {
        self.simulation.timing.now.seconds()
    }

    fn next_tick_length(&self) -> Time {
        self.simulation
            .timing
            .next_tick(&self.simulation.settings)
            .length()
    }

    fn forget_last_step(&mut self) {
        self.events.clear();
        self.simulation.output.counters = StepCounters::default();
    }

    fn run_tick(&mut self) {
        self.sync_recording();
        self.simulation.step(None);
        self.finish_tick();
        self.record_tick(None, false);
    }

    /// Collects the events of a tick that has just run.
    pub(super) fn finish_tick(&mut self) {
        self.time_left_over = None;
        let new_events = &mut self.simulation.output.events;
        if self.events.is_empty() {
            // A busy tick has many, and this copies none.
            std::mem::swap(&mut self.events, new_events);
        } else {
            self.events.append(new_events);
        }
    }
}
