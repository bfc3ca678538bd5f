//! Rollback netplay against a remote player, on GGRS.

use std::net::SocketAddr;
use std::time::Duration;

use ggrs::{
    DesyncDetection, GgrsError, GgrsEvent, GgrsRequest, NonBlockingSocket, P2PSession, PlayerType,
    SessionBuilder, SessionState,
};

use super::{Agent, Arcade, Input, Side, TICK_RATE};

/// The ticks by which the local player's input is held back, to make rollbacks shorter.
const INPUT_DELAY: usize = 2;
/// The ticks from one comparison of the peers' checksums to the next.
const CHECKSUM_INTERVAL: u32 = TICK_RATE / 2;
/// GGRS adds the timeout to a clock, which a far longer one would overflow.
const MAX_TIMEOUT: Duration = Duration::from_secs(u32::MAX as u64);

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
    /// Nothing has been heard from the peer for too long.
    #[error("the other player has gone")]
    Disconnected,
    /// The peers' checksums differ at this tick.
    #[error(
        "the two games differ at tick {0}; they need the same version, rules and seed, and \
         opposite sides"
    )]
    Desync(i32),
    /// GGRS refused a call.
    #[error(transparent)]
    Session(#[from] GgrsError),
    /// The game refused a call.
    #[error(transparent)]
    Game(#[from] enfilade::Error),
}

/// Runs an [`Arcade`] with a remote player on one side. Both peers must start from equal arcades.
pub struct Netplay {
    session: P2PSession<Config>,
    side: Side,
    /// How long to wait, so that the peer can catch up.
    ticks_to_skip: u32,
    rollbacks: u64,
}

impl Netplay {
    /// Starts a session in which `side` is played here and the other side at `peer`. The peer
    /// counts as disconnected once it has been silent for `patience`.
    ///
    /// # Errors
    ///
    /// [`NetError::Session`] if GGRS refuses to start the session.
    pub fn new(
        side: Side,
        peer: SocketAddr,
        socket: impl NonBlockingSocket<SocketAddr> + 'static,
        patience: Duration,
    ) -> Result<Self, NetError> {
        let session = SessionBuilder::<Config>::new()
            .with_fps(TICK_RATE as usize)?
            .with_input_delay(INPUT_DELAY)
            .with_disconnect_timeout(patience.min(MAX_TIMEOUT))
            .with_desync_detection_mode(DesyncDetection::On {
                interval: CHECKSUM_INTERVAL,
            })
            .add_player(PlayerType::Local, side.index())?
            .add_player(PlayerType::Remote(peer), side.other().index())?
            .start_p2p_session(socket)?;
        Ok(Self {
            session,
            side,
            ticks_to_skip: 0,
            rollbacks: 0,
        })
    }

    /// Exchanges inputs with the peer, and runs one tick of `arcade`. Call it once a tick.
    ///
    /// It first runs again any ticks that used a wrong guess at the remote input. It returns
    /// `false` if it had to wait for the peer instead of running a new tick. After `true`, the
    /// fields' events are those of the new tick.
    ///
    /// # Errors
    ///
    /// [`NetError::Disconnected`] if the peer has been silent for too long, and
    /// [`NetError::Desync`] if the two games differ. Errors from GGRS and from [`Arcade::step`] are
    /// passed on.
    pub fn play(&mut self, arcade: &mut Arcade, local: &mut dyn Agent) -> Result<bool, NetError> {
        self.session.poll_remote_clients();
        for event in self.session.events() {
            match event {
                GgrsEvent::Disconnected { .. } => return Err(NetError::Disconnected),
                GgrsEvent::DesyncDetected { frame, .. } => return Err(NetError::Desync(frame)),
                GgrsEvent::WaitRecommendation { skip_frames } => self.ticks_to_skip = skip_frames,
                _ => {}
            }
        }
        if !self.is_connected() || self.ticks_to_skip > 0 {
            self.ticks_to_skip = self.ticks_to_skip.saturating_sub(1);
            return Ok(false);
        }

        let frame_before = self.session.current_frame();
        let input = local.input(arcade.game(), self.side);
        self.session.add_local_input(self.side.index(), input)?;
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
        Ok(self.session.current_frame() > frame_before)
    }

    /// Returns whether the peer has answered, so that play can begin.
    pub fn is_connected(&self) -> bool {
        self.session.current_state() == SessionState::Running
    }

    /// Returns the side that is played here.
    pub fn side(&self) -> Side {
        self.side
    }

    /// Returns how many times it has rolled back to correct a guess.
    pub fn rollbacks(&self) -> u64 {
        self.rollbacks
    }
}
