//! The command line.

use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use enfilade_kits::dodge::Strength;
use enfilade_kits::versus::{Arcade, Computer, Netplay, Rules, Seat, Side};
use ggrs::UdpNonBlockingSocket;

use crate::session::Session;

/// A versus bullet hell, for one or two players here, or over a network.
#[derive(clap::Parser)]
pub struct Options {
    /// Who plays on the left: player; the computer, as weak, fair or strong; or a remote player's
    /// HOST:PORT
    #[arg(long, default_value = "player", value_name = "AGENT", value_parser = AgentKind::parse)]
    left: AgentKind,
    /// The same for the right [default: fair, or player against a remote one]
    #[arg(long, value_name = "AGENT", value_parser = AgentKind::parse)]
    right: Option<AgentKind>,
    /// Skips character select
    #[arg(long, num_args = 2, value_names = ["LEFT", "RIGHT"])]
    characters: Vec<String>,
    /// Plays by other rules than the standard ones
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Prints the standard rules, to start your own from
    #[arg(long)]
    pub print_rules: bool,
    /// [default: random, or 0 with a remote player]
    #[arg(long)]
    seed: Option<u64>,
    /// The UDP port that a remote player sends to
    #[arg(long, default_value_t = 7460)]
    port: u16,
    /// How long a remote player may be silent
    #[arg(long, default_value_t = 10, value_name = "SECONDS")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    patience: u16,
    /// Plays one match with no window, and prints the result
    #[arg(long)]
    pub headless: bool,
}

/// Who plays one side.
#[derive(Clone, Copy, PartialEq)]
enum AgentKind {
    Player,
    Computer(Strength),
    Remote(SocketAddr),
}

impl AgentKind {
    fn parse(text: &str) -> Result<Self, String> {
        if text == "player" {
            return Ok(Self::Player);
        }
        for strength in Strength::ALL {
            if strength.name() == text {
                return Ok(Self::Computer(strength));
            }
        }
        let mut addresses = text.to_socket_addrs().map_err(|error| {
            format!("it is not player, weak, fair or strong; nor a HOST:PORT ({error})")
        })?;
        match addresses.find(SocketAddr::is_ipv4) {
            Some(address) => Ok(Self::Remote(address)),
            None => Err("it has no IPv4 address".into()),
        }
    }

    fn strength(self) -> Option<Strength> {
        match self {
            Self::Computer(strength) => Some(strength),
            Self::Player | Self::Remote(_) => None,
        }
    }
}

impl Options {
    pub fn session(&self) -> Result<Session> {
        let rules = match &self.rules {
            Some(path) => Rules::load(path)?,
            None => Rules::standard(),
        };
        let agents = self.agents()?;
        match agents {
            [AgentKind::Remote(peer), local] => {
                self.network_session(rules, Side::Right, local, peer)
            }
            [local, AgentKind::Remote(peer)] => {
                self.network_session(rules, Side::Left, local, peer)
            }
            _ => self.local_session(rules, agents),
        }
    }

    /// Returns who plays on the left and on the right.
    fn agents(&self) -> Result<[AgentKind; 2]> {
        let is_remote = |agent: &AgentKind| matches!(agent, AgentKind::Remote(_));
        let default_right = if is_remote(&self.left) {
            AgentKind::Player
        } else {
            AgentKind::Computer(Strength::Fair)
        };
        let agents = [self.left, self.right.unwrap_or(default_right)];
        ensure!(!agents.iter().all(is_remote), "only one side can be remote");
        ensure!(
            !(self.headless && agents.contains(&AgentKind::Player)),
            "a player needs a window; make --left and --right computers or remote"
        );
        Ok(agents)
    }

    fn local_session(&self, rules: Rules, agents: [AgentKind; 2]) -> Result<Session> {
        let has_player = agents.contains(&AgentKind::Player);
        let mut seats = self.seats(&rules)?;
        for (seat, agent) in seats.iter_mut().zip(agents) {
            seat.computer = agent.strength();
            seat.is_ready |= !has_player;
        }
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..));
        Ok(Session::new(Arcade::new(rules, seats, seed)?, None, None))
    }

    fn network_session(
        &self,
        rules: Rules,
        local_side: Side,
        local_agent: AgentKind,
        peer: SocketAddr,
    ) -> Result<Session> {
        let port = self.port;
        let socket = UdpNonBlockingSocket::bind_to_port(port)
            .with_context(|| format!("cannot listen on UDP port {port}; try another --port"))?;
        let timeout = Duration::from_secs(self.patience.into());
        let netplay = Netplay::new(local_side, peer, socket, timeout)?;

        // Both ends must make the same arcade, and the peer cannot know that a computer plays here.
        // So the computer stays out of the seats.
        let seats = self.seats(&rules)?;
        let computer = local_agent.strength().map(Computer::new);
        ensure!(
            computer.is_none() || !self.characters.is_empty(),
            "a computer against a remote player needs --characters, at both ends"
        );
        let arcade = Arcade::new(rules, seats, self.seed.unwrap_or(0))?;
        Ok(Session::new(arcade, Some(netplay), computer))
    }

    /// Makes seats for two people. A seat is ready if `--characters` names its character.
    fn seats(&self, rules: &Rules) -> Result<[Seat; 2]> {
        let mut seats = [Seat::default(); 2];
        for (index, seat) in seats.iter_mut().enumerate() {
            let name = self.characters.get(index);
            seat.is_ready = name.is_some();
            seat.character = match name {
                Some(name) => find_character(rules, name)?,
                None => index % rules.characters.len(),
            };
        }
        Ok(seats)
    }
}

fn find_character(rules: &Rules, name: &str) -> Result<usize> {
    let characters = rules.characters.iter();
    let names: Vec<&str> = characters.map(|known| known.name.as_str()).collect();
    let is_wanted = |known: &&str| known.eq_ignore_ascii_case(name);
    match names.iter().position(is_wanted) {
        Some(index) => Ok(index),
        None => bail!(
            "there is no character `{name}`; there are {}",
            names.join(", ")
        ),
    }
}
