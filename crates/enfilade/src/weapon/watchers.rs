//! Which guns must hear at once of what happens to a body, for the rest of a tick.

use crate::handle::{BodyHandle, GunHandle, Handle};

/// What is known of one body.
#[derive(Clone, Copy, Default)]
struct Watched {
    /// One more than the index of its newest link, or 0 if it has none.
    newest: u32,
    beams: u32,
    /// Of all those beams, for each of the world's seconds.
    damage_rate: f64,
}

#[derive(Clone, Copy)]
struct Link {
    gun: GunHandle,
    body_slot: u32,
    /// As [`Watched::newest`], for the link before this one.
    older: u32,
}

#[derive(Default)]
pub(super) struct Watchers {
    /// By slot.
    bodies: Vec<Watched>,
    links: Vec<Link>,
    /// Guns are listed under their targets. They are not until a body is destroyed in the tick.
    pub has_targets: bool,
    /// A beam has been counted on some body.
    pub has_beams: bool,
    /// A body on which a beam has just begun or ended, while other beams are on it.
    pub shared_victim: Option<BodyHandle>,
}

impl Watchers {
    pub fn clear(&mut self) {
        self.has_targets = false;
        self.has_beams = false;
        for link in self.links.drain(..) {
            self.bodies[link.body_slot as usize] = Watched::default();
        }
    }

    #[inline]
    pub fn watch(&mut self, body: BodyHandle, gun: GunHandle) {
        if self.bodies.len() <= body.slot() {
            self.bodies.resize(body.slot() + 1, Watched::default());
        }
        let watched = &mut self.bodies[body.slot()];
        self.links.push(Link {
            gun,
            body_slot: body.slot() as u32,
            older: watched.newest,
        });
        watched.newest = self.links.len() as u32;
    }

    /// The guns that have watched a body in this tick. Some may have moved on.
    pub fn of(&self, body: BodyHandle) -> impl Iterator<Item = GunHandle> {
        let link = |number: u32| self.links.get(number.checked_sub(1)? as usize);
        let newest = self.bodies.get(body.slot()).and_then(|it| link(it.newest));
        std::iter::successors(newest, move |it| link(it.older)).map(|link| link.gun)
    }

    /// Counts a beam on a watched body. It gives the rate of all that are on it, and whether there
    /// are others.
    pub fn add_beam(&mut self, body: BodyHandle, damage_rate: f64) -> (f64, bool) {
        let watched = &mut self.bodies[body.slot()];
        self.has_beams = true;
        watched.beams += 1;
        watched.damage_rate += damage_rate;
        (watched.damage_rate, watched.beams > 1)
    }

    /// Undoes [`add_beam`](Self::add_beam), and says whether there are others.
    pub fn remove_beam(&mut self, body: BodyHandle, damage_rate: f64) -> bool {
        let watched = &mut self.bodies[body.slot()];
        watched.beams -= 1;
        watched.damage_rate = match watched.beams {
            0 => 0.0,
            _ => watched.damage_rate - damage_rate,
        };
        watched.beams > 0
    }
}
