//! Rollback on GGRS. A world is its own saved state.

use std::collections::{BTreeMap, VecDeque};
use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use enfilade::{BodyHandle, GunHandle, Vector, World2};
use ggrs::{GgrsError, GgrsRequest, Message, PlayerType, SessionBuilder, SessionState};

struct Config;

impl ggrs::Config for Config {
    type Input = u8;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = World2;
    type Address = SocketAddr;
}

const ARENA: &str = "
    [world]
    bounds = { min = [-900, -900], max = [900, 900] }
    [projectile.rice]
    shape = { circle = 2 }
    damage = 1
    lifetime = 2.05
    [pattern.storm]
    steps = [{ repeat = 'forever', every = 0.1, steps = [{ fire = 'rice', ring = 1050, aim = true, speed = 'rand(100, 300)' }] }]
    [weapon.blaster]
    projectile = 'rice'
    speed = 500
    cooldown = 0.05
    spread = 8
    [[body]]
    name = 'left'
    position = [-200, 0]
    shape = { circle = 4 }
    health = 1e6
    [[body]]
    name = 'right'
    position = [200, 0]
    shape = { circle = 4 }
    health = 1e6
    [[gun]]
    weapon = 'blaster'
    carrier = 'left'
    aim = 'automatic'
    [[gun]]
    weapon = 'blaster'
    carrier = 'right'
    aim = 'automatic'
    [[emitter]]
    pattern = 'storm'
    target = 'left'
";

struct Game {
    world: World2,
    players: Vec<(BodyHandle, GunHandle)>,
    /// The checksum that each tick last had.
    checksums: BTreeMap<u64, u64>,
    rollbacks: u32,
    /// State that is not rolled back: the classic cause of a desync.
    leaks_rollbacks: bool,
}

impl Game {
    fn new(leaks_rollbacks: bool) -> Self {
        let world = enfilade::Scene::from_toml(ARENA).unwrap().world().unwrap();
        Self {
            players: world.bodies().zip(world.guns()).collect(),
            world,
            checksums: BTreeMap::new(),
            rollbacks: 0,
            leaks_rollbacks,
        }
    }

    fn obey(&mut self, requests: Vec<GgrsRequest<Config>>) {
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    let checksum = self.world.checksum();
                    self.checksums.insert(self.world.tick(), checksum);
                    cell.save(frame, Some(self.world.clone()), Some(checksum.into()));
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    self.world.clone_from(&cell.data().unwrap());
                    self.rollbacks += 1;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    let speed = if self.leaks_rollbacks {
                        90.0 + self.rollbacks as f32 / 1e3
                    } else {
                        90.0
                    };
                    for (&(body, gun), (input, _)) in self.players.iter().zip(inputs) {
                        self.world
                            .set_velocity(body, Vector::from_angle(45.0 * f32::from(input)) * speed)
                            .unwrap();
                        self.world.set_trigger(gun, input & 8 != 0).unwrap();
                    }
                    self.world.step();
                }
            }
        }
    }
}

fn input(player: usize, frame: i32) -> u8 {
    fastrand::Rng::with_seed((frame as u64 / 9) << 1 | player as u64).u8(..16)
}

fn sync_test(leaks_rollbacks: bool) -> Result<(), GgrsError> {
    let mut session = SessionBuilder::<Config>::new()
        .with_check_distance(4)
        .start_synctest_session()?;
    let mut game = Game::new(leaks_rollbacks);
    for frame in 0..200 {
        (0..2).try_for_each(|player| session.add_local_input(player, input(player, frame)))?;
        game.obey(session.advance_frame()?);
    }
    Ok(())
}

#[test]
fn the_sync_test_passes() {
    assert_eq!(sync_test(false), Ok(()));
}

#[test]
fn the_sync_test_finds_a_planted_desync() {
    assert!(matches!(
        sync_test(true),
        Err(GgrsError::MismatchedChecksum { .. })
    ));
}

/// A loopback socket that loses a tenth of what it sends, and holds the rest for several polls.
struct BadLink {
    socket: UdpSocket,
    held: VecDeque<(u64, Vec<u8>, SocketAddr)>,
    polls: u64,
    random: fastrand::Rng,
}

impl ggrs::NonBlockingSocket<SocketAddr> for BadLink {
    fn send_to(&mut self, message: &Message, address: &SocketAddr) {
        if self.random.u8(..10) > 0 {
            self.held.push_back((
                self.polls + self.random.u64(4..10),
                postcard::to_stdvec(message).unwrap(),
                *address,
            ));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        self.polls += 1;
        while let Some((_, bytes, address)) = self.held.pop_front_if(|(due, ..)| *due <= self.polls)
        {
            self.socket.send_to(&bytes, address).unwrap();
        }
        let mut buffer = [0; 4096];
        std::iter::from_fn(|| {
            self.socket
                .recv_from(&mut buffer)
                .ok()
                .map(|(length, from)| (from, postcard::from_bytes(&buffer[..length]).unwrap()))
        })
        .collect()
    }
}

#[test]
fn two_peers_stay_in_sync_over_a_bad_link() {
    const TICKS: i32 = 3000;
    let sockets = [0; 2].map(|_| UdpSocket::bind("127.0.0.1:0").unwrap());
    let addresses = sockets
        .each_ref()
        .map(|socket| socket.local_addr().unwrap());
    let peer = |(local, socket): (usize, UdpSocket)| {
        socket.set_nonblocking(true).unwrap();
        let builder = SessionBuilder::<Config>::new()
            .with_disconnect_timeout(Duration::from_secs(60))
            .add_player(PlayerType::Local, local)
            .unwrap();
        let builder = builder
            .add_player(PlayerType::Remote(addresses[1 - local]), 1 - local)
            .unwrap();
        let link = BadLink {
            socket,
            held: VecDeque::new(),
            polls: 0,
            random: fastrand::Rng::with_seed(local as u64),
        };
        (builder.start_p2p_session(link).unwrap(), Game::new(false))
    };
    let mut peers: Vec<_> = sockets.into_iter().enumerate().map(peer).collect();
    let deadline = Instant::now() + Duration::from_secs(600);
    while peers
        .iter()
        .any(|(session, _)| session.current_frame() < TICKS + 20)
    {
        assert!(Instant::now() < deadline, "the peers are stuck");
        for (local, (session, game)) in peers.iter_mut().enumerate() {
            session.poll_remote_clients();
            if session.current_state() == SessionState::Running {
                session
                    .add_local_input(local, input(local, session.current_frame()))
                    .unwrap();
                game.obey(session.advance_frame().unwrap());
            }
        }
    }
    let [left, right] = [0, 1].map(|peer| {
        peers[peer]
            .1
            .checksums
            .range(..=TICKS as u64)
            .collect::<Vec<_>>()
    });
    assert_eq!((left.len(), &left), (TICKS as usize + 1, &right));
    assert!(
        peers
            .iter()
            .all(|(_, game)| game.rollbacks > 100 && game.world.projectile_count() >= 20_000)
    );
}
