//! The API for drawing.

use super::World;
use crate::precompiled::precompiled;
use crate::projectile::DrawData;

/// # Drawing
impl<const N: usize> World<N> {
    /// Fills a buffer with every projectile to draw.
    ///
    /// After [`step`](Self::step) it shows the present. After [`advance`](Self::advance) it is
    /// interpolated by the time left over, and so runs up to one tick behind.
    ///
    /// ```
    /// use enfilade::{Arsenal, DrawData, Settings, Shot, World2};
    ///
    /// let arsenal = Arsenal::from_toml("projectile.rice = { look = { sprite = 'rice' } }")?;
    /// let mut world = World2::new(&arsenal, Settings::default())?;
    /// world.launch(Shot::new(arsenal.projectile("rice")?, [3.0, 4.0], [0.0, 0.0]))?;
    ///
    /// let mut data = DrawData::default();
    /// world.write_instances(&mut data);
    /// for batch in &data.batches {
    ///     // One draw call for each batch.
    ///     let instances = &data.instances[batch.range.clone()];
    ///     assert_eq!(batch.look.sprite.as_deref(), Some("rice"));
    ///     assert_eq!(instances[0].position(), [3.0, 4.0].into());
    /// }
    /// # assert_eq!(data.batches.len(), 1);
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    pub fn write_instances(&self, data: &mut DrawData<N>) {
        let tick_rate = self.settings().tick_rate;
        let fraction = self
            .time_left_over
            .map_or(1.0, |time| time.seconds() * tick_rate);
        self.write_instances_at(fraction as f32, data);
    }

    /// As [`write_instances`](Self::write_instances), at a fraction of the last tick. 0 is its
    /// start, and 1 is its end.
    pub fn write_instances_at(&self, fraction: f32, data: &mut DrawData<N>) {
        precompiled!(|world: &World<N>, fraction: f32, data: &mut DrawData<N>| {
            // NaN counts as 1.
            let fraction = if fraction < 1.0 {
                fraction.max(0.0)
            } else {
                1.0
            };
            world
                .simulation
                .projectiles
                .draw(world.simulation.context(), fraction, data);
        })(self, fraction, data);
    }
}
