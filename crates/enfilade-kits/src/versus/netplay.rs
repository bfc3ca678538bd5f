//! A remote player, by rollback on GGRS.

use std::net::SocketAddr;
use std::time::Duration;

use ggrs::{
    DesyncDetection, GgrsError, GgrsEvent, GgrsRequest, NonBlockingSocket, P2PSession, PlayerType,
    SessionBuilder, SessionState,
};

use super::{Agent, Arcade, Input, Side, TICK_RATE};

/// The ticks by which the local player's input is held back, to make rollbacks shorter.
const INPUT_DELAY: usize = 2;
/// GGRS adds the patience to a clock, which a far longer one would overflow.
const LONGEST_PATIENCE: Duration = Duration::from_secs(u32::MAX as u64);

struct Config;

impl ggrs::Config for Config {
    type Input = Input;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Arcade;
    type Address = SocketAddr;
}

/// Why a game with a remote player cannot go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetError {
    /// The peer fell silent.
    #[error("the other player has gone")]
    Disconnected,
    /// The two checksums of a tick differ.
    #[error(
        "the two games differ at tick {0}; they need the same version, rules and seed, and opposite sides"
    )]
    Desync(i32),
    /// GGRS refused a call.
    #[error(transparent)]
    Session(#[from] GgrsError),
    /// The game refused a call.
    #[error(transparent)]
    Game(#[from] enfilade::Error),
}

/// Runs an [`Arcade`] with a remote agent on one side. Both peers must start from equal arcades.
pub struct Netplay {
    session: P2PSession<Config>,
    side: Side,
    /// The ticks to sit out, so that the peer can catch up.
    waits: u32,
    rollbacks: u64,
}

impl Netplay {
    /// Plays `side` here, and the other at `peer`, who has gone once silent for `patience`.
    pub fn new(
        side: Side,
        peer: SocketAddr,
        socket: impl NonBlockingSocket<SocketAddr> + 'static,
        patience: Duration,
    ) -> Result<Self, NetError> {
        let session = SessionBuilder::<Config>::new()
            .with_fps(TICK_RATE as usize)?
            .with_input_delay(INPUT_DELAY)
            .with_disconnect_timeout(patience.min(LONGEST_PATIENCE))
            .with_desync_detection_mode(DesyncDetection::On {
                interval: TICK_RATE / 2,
            })
            .add_player(PlayerType::Local, side.index())?
            .add_player(PlayerType::Remote(peer), side.other().index())?
            .start_p2p_session(socket)?;
        Ok(Self {
            session,
            side,
            waits: 0,
            rollbacks: 0,
        })
    }

    /// Call it once a tick. It corrects the ticks that were run on a wrong guess at the remote input, runs a new one
    /// unless it must wait for the peer, and says whether it did. If so, the fields' events are that tick's.
    pub fn play(&mut self, arcade: &mut Arcade, local: &mut dyn Agent) -> Result<bool, NetError> {
        self.session.poll_remote_clients();
        for event in self.session.events() {
            match event {
                GgrsEvent::Disconnected { .. } => return Err(NetError::Disconnected),
                GgrsEvent::DesyncDetected { frame, .. } => return Err(NetError::Desync(frame)),
                GgrsEvent::WaitRecommendation { skip_frames } => self.waits = skip_frames,
                _ => {}
            }
        }
        if !self.is_connected() || self.waits > 0 {
            self.waits = self.waits.saturating_sub(1);
            return Ok(false);
        }

        let before = self.session.current_frame();
        self.session
            .add_local_input(self.side.index(), local.input(arcade.game(), self.side))?;
        for request in self.session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(arcade.clone()), Some(arcade.checksum().into()));
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    *arcade = cell.load().expect("GGRS loads only what it has had saved");
                    self.rollbacks += 1;
                }
                GgrsRequest::AdvanceFrame { inputs } => arcade.step([inputs[0].0, inputs[1].0])?,
            }
        }
        Ok(self.session.current_frame() > before)
    }

    /// Whether the peer has answered.
    pub fn is_connected(&self) -> bool {
        self.session.current_state() == SessionState::Running
    }

    /// The side that is played here.
    pub fn side(&self) -> Side {
        self.side
    }

    /// How many times it has gone back to correct a guess.
    pub fn rollbacks(&self) -> u64 {
        self.rollbacks
    }
}
