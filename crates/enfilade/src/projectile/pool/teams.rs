//! The team that all the projectiles of a kind are on, where there is one. This is a cache, and it
//! is always right to say that there is none.

use super::Pool;
use crate::store::reusing_clone;
use crate::tag::Tag;

/// `None` until a projectile of the kind has been seen.
type SharedTeam = Option<Option<Tag>>;

#[derive(Default)]
pub(in crate::projectile) struct Teams {
    by_kind: Vec<SharedTeam>,
    /// A kind that has projectiles has gained or lost its team, since this was last cleared.
    pub has_changed: bool,
    recounted: Vec<SharedTeam>,
}
reusing_clone!([] Teams { by_kind, has_changed } scratch { recounted });

impl Teams {
    #[inline]
    pub fn of(&self, kind: u32) -> Option<Tag> {
        self.by_kind.get(kind as usize).and_then(|it| it.flatten())
    }

    /// To be called when a projectile is added, or changes its kind or team.
    #[inline(always)]
    pub fn note(&mut self, kind: u32, team: Option<Tag>) {
        match self.by_kind.get(kind as usize) {
            Some(&Some(shared)) if shared.is_none() || shared == team => {}
            _ => self.note_first_or_other(kind as usize, team),
        }
    }

    #[cold]
    fn note_first_or_other(&mut self, kind: usize, team: Option<Tag>) {
        if self.by_kind.len() <= kind {
            self.by_kind.resize(kind + 1, None);
        }
        let is_first = self.by_kind[kind].is_none();
        self.has_changed |= !is_first;
        self.by_kind[kind] = Some(team.filter(|_| is_first));
    }
}

impl<const N: usize> Pool<N> {
    /// Gives a team back to each kind whose projectiles on other teams have all gone.
    pub fn recount_teams(&mut self) {
        let teams = &mut self.teams;
        teams.recounted.clear();
        teams.recounted.resize(teams.by_kind.len(), None);
        for (header, chunk) in self.rows.used() {
            let kind = header.group.kind;
            let shared = teams.of(kind);
            let found = &mut teams.recounted[kind as usize];
            let team_of = |&slot: &u32| self.slots.data(slot).source.team;
            let mut rows = chunk.slots(header).iter().map(team_of);
            let team = found.unwrap_or_else(|| rows.next().flatten());
            let is_shared = shared.is_some() || (team.is_some() && rows.all(|it| it == team));
            *found = Some(team.filter(|_| is_shared));
        }
        let mut pairs = teams.by_kind.iter().zip(&teams.recounted);
        teams.has_changed |= pairs.any(|(old, new)| new.is_some() && old != new);
        std::mem::swap(&mut teams.by_kind, &mut teams.recounted);
    }

    /// Whether every projectile is on the team of its kind, if that has one.
    pub(super) fn validate_teams(&self) -> bool {
        self.slots.live().all(|slot| {
            let shared = self.teams.by_kind.get(self.group(slot).kind as usize);
            let team = self.slots.data(slot).source.team;
            matches!(shared, Some(&Some(shared)) if shared.is_none() || shared == team)
        })
    }
}
