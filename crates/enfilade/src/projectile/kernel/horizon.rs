//! What rows assume of the bodies, when they work out for how long they need no look.
//!
//! This is a cache. It decides which rows are looked at, and never what is found.

use crate::geometry::{Ball, FEW_BALLS};

/// The assumed move is this many times the greatest that has been seen.
const HEADROOM: f32 = 1.5;
/// The fraction of the assumed move that is kept in each tick in which bodies go slower.
const DECAY: f32 = 0.998;
/// If the assumption fails twice within this many ticks, it is not worth making.
const SHORTEST_RUN: u8 = 4;
/// The ticks to wait before trying again.
const PAUSE: u8 = 24;

/// Which rows the kernel looks at in a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::projectile) enum Scan {
    #[default]
    All,
    /// All, and each works out when it is next due.
    Replan,
    Due,
}

#[derive(Clone, Copy)]
pub(in crate::projectile) struct Horizon<const N: usize> {
    /// Around the move of each body that the rows can meet, in this tick.
    balls: [Ball<N>; FEW_BALLS],
    slots: [u32; FEW_BALLS],
    count: usize,
    /// Those are all such bodies. Otherwise there are too many, and rows search the grid.
    is_complete: bool,
    /// No ball reaches further than this beyond the one of the tick before.
    assumed_move: f32,
    scan: Scan,
    ticks_since_replan: u8,
    pause: u8,
}

impl<const N: usize> Default for Horizon<N> {
    fn default() -> Self {
        Self {
            balls: [Ball::ABSENT; FEW_BALLS],
            slots: [0; FEW_BALLS],
            count: 0,
            is_complete: false,
            assumed_move: 0.0,
            scan: Scan::All,
            ticks_since_replan: u8::MAX,
            pause: 0,
        }
    }
}

impl<const N: usize> Horizon<N> {
    #[inline]
    pub fn scan(&self) -> Scan {
        self.scan
    }

    #[inline]
    pub(super) fn balls(&self) -> Option<&[Ball<N>]> {
        self.is_complete.then(|| &self.balls[..self.count])
    }

    #[inline]
    pub(super) fn assumed_move(&self) -> f32 {
        self.assumed_move
    }

    pub(super) fn leave_to_grid(&mut self) {
        self.scan = Scan::All;
        self.count = 0;
        self.is_complete = false;
    }

    /// Decides on the scan for a tick, from the slots and balls of the bodies that rows can meet.
    pub(super) fn update(
        &mut self,
        mut balls: impl Iterator<Item = (u32, Ball<N>)>,
        may_sleep: bool,
    ) {
        self.ticks_since_replan = self.ticks_since_replan.saturating_add(1);
        self.pause = self.pause.saturating_sub(1);
        let (greatest_move, has_newcomer) = self.take_balls(balls.by_ref().take(FEW_BALLS));
        if self.count == FEW_BALLS && balls.next().is_some() {
            return self.leave_to_grid();
        }
        self.is_complete = true;
        if !may_sleep {
            self.scan = Scan::All;
            return;
        }

        let holds = !has_newcomer && greatest_move <= self.assumed_move;
        if self.scan != Scan::All && holds {
            self.scan = Scan::Due;
            // Looks that were planned for a greater move are still early enough.
            let wanted = (HEADROOM * greatest_move).max(DECAY * self.assumed_move);
            self.assumed_move = self.assumed_move.min(wanted);
            return;
        }
        if self.ticks_since_replan < SHORTEST_RUN {
            self.pause = PAUSE;
        }
        if self.pause > 0 {
            self.scan = Scan::All;
        } else {
            self.scan = Scan::Replan;
            self.ticks_since_replan = 0;
            self.assumed_move = HEADROOM * greatest_move;
        }
    }

    /// Gives the furthest that a ball reaches beyond its last, and whether any is new.
    fn take_balls(&mut self, balls: impl Iterator<Item = (u32, Ball<N>)>) -> (f32, bool) {
        let before = *self;
        let mut greatest_move = 0.0f32;
        let mut has_newcomer = false;
        self.count = 0;
        for (slot, ball) in balls {
            match before.slots[..before.count]
                .iter()
                .position(|&it| it == slot)
            {
                Some(index) => {
                    let last = before.balls[index];
                    let reach = ball.centre.distance(last.centre) + (ball.radius - last.radius);
                    greatest_move = greatest_move.max(reach);
                }
                None => has_newcomer = true,
            }
            self.slots[self.count] = slot;
            self.balls[self.count] = ball;
            self.count += 1;
        }
        (greatest_move, has_newcomer)
    }

    /// Where most rows are due in each tick, planning their looks only costs time.
    pub(super) fn note_due(&mut self, due: usize, rows: usize) {
        let is_settled = self.ticks_since_replan >= SHORTEST_RUN;
        if self.scan == Scan::Due && is_settled && 2 * due > rows {
            self.scan = Scan::All;
            self.pause = PAUSE;
        }
    }
}
