//! Proxies: the hidden bodies that take hits for projectiles which can be shot down.

use super::Bodies;
use crate::collision::Keyframes;
use crate::defs::{Body, Kind};
use crate::geometry::MovingShape;
use crate::handle::{BodyHandle, Handle, ProjectileHandle};
use crate::limits::EDGE_OF_SPACE;
use crate::math::{DVector, Vector};
use crate::tick::Source;
use crate::time::Time;

/// A proxy has one straight move for the whole tick, as any body has. This says more about it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ProxyPath<const N: usize> {
    /// Before this it was somewhere else, or did not exist.
    since: Time,
    acceleration: Vector<N>,
}

impl<const N: usize> Bodies<N> {
    /// Nothing can hit it until it is given a move.
    pub fn add_proxy(
        &mut self,
        projectile: ProjectileHandle,
        kind: &Kind<N>,
        source: &Source,
        position: Vector<N>,
    ) -> BodyHandle {
        let handle = self.insert(Body {
            position,
            health: kind.def.health,
            team: source.team,
            user: source.user,
            ..Body::default()
        });
        if let Some(body) = self.states.find_mut(handle) {
            body.proxy_of = Some(projectile);
        }
        self.motions[handle.slot()].is_hittable = false;
        self.fit_proxy(handle, kind);
        handle
    }

    /// Gives a proxy the shape and the sets of a kind, and no more health than that has.
    pub fn fit_proxy(&mut self, handle: BodyHandle, kind: &Kind<N>) {
        let Some(body) = self.states.find_mut(handle) else {
            return;
        };
        body.shape = Some(kind.shape);
        self.sets.remove(handle, body.sets());
        body.shared = kind.proxy_data.clone();
        self.sets.insert(handle, body.sets());
        body.health = body.health.min(kind.def.health.unwrap_or(0.0));
        self.motions[handle.slot()].bounding_radius = body.bounding_radius();
        self.note_unindexed(handle);
    }

    /// Gives a proxy a move through the whole tick, which holds from `since` on.
    pub fn move_proxy(
        &mut self,
        handle: BodyHandle,
        hitbox: &MovingShape<N>,
        acceleration: Vector<N>,
        since: Time,
    ) {
        let within_space = |point: DVector<N>| {
            let point = point.to_f32();
            point.map(|coordinate| coordinate.clamp(-EDGE_OF_SPACE, EDGE_OF_SPACE))
        };
        let motion = &mut self.motions[handle.slot()];
        motion.from = within_space(hitbox.centre_at(0.0));
        motion.to = within_space(hitbox.centre_at(1.0));
        motion.is_hittable = true;
        if let Some(body) = self.states.find_mut(handle) {
            let [start, end] = hitbox.rotation;
            body.rotation = Keyframes {
                start,
                end,
                next: end,
            };
        }
        self.proxy_paths
            .resize(self.motions.len(), ProxyPath::default());
        self.proxy_paths[handle.slot()] = ProxyPath {
            since,
            acceleration,
        };
        self.note_unindexed(handle);
    }

    fn note_unindexed(&mut self, handle: BodyHandle) {
        let slot = handle.slot() as u32;
        if !self.is_indexed() {
            self.reindex(handle);
        } else if let Err(index) = self.unindexed.binary_search(&slot) {
            self.unindexed.insert(index, slot);
        }
    }

    /// For a proxy whose projectile has ended. It goes when the instant is over.
    pub fn end_proxy(&mut self, handle: BodyHandle) {
        if let Some(body) = self.states.find_mut(handle) {
            body.health = 0.0;
            self.dying.push(handle);
        }
    }

    /// From when a proxy's move through the running tick holds.
    #[inline]
    pub fn proxy_since(&self, handle: BodyHandle) -> Time {
        self.proxy_path(handle).since
    }

    /// The acceleration of a proxy's projectile in the running tick, in the world's time.
    pub fn proxy_acceleration(&self, handle: BodyHandle) -> Vector<N> {
        self.proxy_path(handle).acceleration
    }

    #[inline]
    fn proxy_path(&self, handle: BodyHandle) -> ProxyPath<N> {
        let path = self.proxy_paths.get(handle.slot());
        path.copied().unwrap_or_default()
    }
}
