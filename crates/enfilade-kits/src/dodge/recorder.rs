//! The true future's hazards, read from a simulation.

use enfilade::{Error, Threat};

use super::Move;
use super::attacks::Attacks;
use super::hazard::Hazard;
use super::simulation::Simulation;

/// Records the hazards around a ghost: a player who is aimed at, but whom projectiles pass through.
pub(super) struct HazardRecorder {
    simulation: Simulation,
    attacks: Attacks,
    threats: Vec<Threat<2>>,
    previous_threats: Vec<Threat<2>>,
    hazards: Vec<Hazard>,
}

impl HazardRecorder {
    pub fn new(simulation: Simulation) -> Result<Self, Error> {
        let mut threats = Vec::new();
        simulation.find_threats(&mut threats)?;
        Ok(Self {
            attacks: Attacks::new(&simulation.world, simulation.body, simulation.avatar.area),
            simulation,
            threats,
            previous_threats: Vec::new(),
            hazards: Vec::new(),
        })
    }

    /// Plays the moves of one time slice, and returns the hazards of that time.
    pub fn record(&mut self, moves: &[Move]) -> Result<&[Hazard], Error> {
        let seconds = self.simulation.tick_seconds() * moves.len() as f32;
        // Guns and homing shots ignore a disabled body, so disable it only while it might be hit.
        let might_be_hit = self.might_be_hit(seconds)?;
        let simulation = &mut self.simulation;
        simulation
            .world
            .set_enabled(simulation.body, !might_be_hit)?;
        self.hazards.clear();
        for &input in moves {
            simulation.play(&[input])?;
            self.attacks
                .add_last_tick(&simulation.world, &mut self.hazards)?;
        }

        std::mem::swap(&mut self.threats, &mut self.previous_threats);
        simulation.find_threats(&mut self.threats)?;
        for threat in &self.threats {
            self.hazards.extend(Hazard::predict(threat, -seconds, 0.0));
        }
        // A threat that ended during the slice is only in the list from before it.
        for threat in &self.previous_threats {
            if threat.lasts <= seconds || simulation.world.projectile(threat.projectile).is_err() {
                self.hazards.extend(Hazard::predict(threat, 0.0, seconds));
            }
        }
        Ok(&self.hazards)
    }

    fn might_be_hit(&self, seconds: f32) -> Result<bool, Error> {
        let position = self.simulation.player_position()?;
        let avatar = &self.simulation.avatar;
        let reach = avatar.radius + avatar.speed * seconds + avatar.safe_clearance();
        let is_near = |threat: &Threat<2>| {
            let hazard = Hazard::predict(threat, 0.0, seconds);
            hazard.is_some_and(|hazard| hazard.comes_within(reach, position))
        };
        Ok(self.threats.iter().any(is_near))
    }
}
