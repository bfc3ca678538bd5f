//! What projectiles can hit: bodies, walls and the host's own world, and the queries on them.

mod area;
mod bodies;
mod body;
mod filter;
mod history;
mod hit;
mod host;
mod layer;
mod queries;
mod sight;
mod wall;
mod walls;

use std::sync::Arc;

pub use area::Area;
pub(crate) use bodies::{Bodies, Mark, PastBody};
pub use body::BodyInfo;
pub(crate) use body::{BodyMotion, BodyState, BodyType, Keyframes, Pose};
pub use filter::Filter;
pub(crate) use history::{History, PastTick};
pub use hit::ShapeHit;
pub(crate) use hit::{Collider, ColliderHit, FirstHit, TieBreak};
pub use host::{Answer, HostCollision, Query};
pub(crate) use host::{Answered, DirectHost, Host, HostRounds};
pub(crate) use layer::{Layer, Line};
pub(crate) use queries::Queries;
pub(crate) use sight::{Hull, Reach, Sight};
pub(crate) use wall::WallState;
pub(crate) use walls::Walls;

use crate::store::reusing_clone;
use crate::tick::Context;

/// The state of the collision system.
#[derive(Default)]
pub(crate) struct CollisionWorld<const N: usize> {
    pub bodies: Bodies<N>,
    /// Snapshots share them, so they are copied only to be changed.
    pub walls: Arc<Walls<N>>,
    pub history: History<N>,
}
reusing_clone!([const N: usize] CollisionWorld<N> { bodies, walls, history });

impl<const N: usize> CollisionWorld<N> {
    /// `host` is there only during a step against the host's collision world.
    #[inline]
    pub fn queries<'a>(
        &'a self,
        cx: Context<'a, N>,
        host: Option<&'a Host<'a, N>>,
    ) -> Queries<'a, N> {
        Queries {
            cx,
            bodies: &self.bodies,
            walls: &self.walls,
            history: &self.history,
            host,
        }
    }

    pub fn update_wall_index(&mut self) {
        if self.walls.needs_index() {
            Arc::make_mut(&mut self.walls).update_index();
        }
    }
}
