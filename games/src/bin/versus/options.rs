//! The command line.

use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use enfilade_kits::dodge::Strength;
use enfilade_kits::versus::{Arcade, Computer, Netplay, Rules, Seat, Side};
use ggrs::UdpNonBlockingSocket;

use crate::session::Session;

/// A versus bullet hell, for one or two players here, or over a network.
#[derive(clap::Parser)]
pub struct Options {
    /// Who plays on the left: player; the computer, as weak, fair or strong; or a remote player's HOST:PORT
    #[arg(long, default_value = "player", value_name = "AGENT", value_parser = Who::parse)]
    left: Who,
    /// The same for the right [default: fair, or player against a remote one]
    #[arg(long, value_name = "AGENT", value_parser = Who::parse)]
    right: Option<Who>,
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
    #[arg(long, default_value_t = 10, value_name = "SECONDS", value_parser = clap::value_parser!(u16).range(1..))]
    patience: u16,
    /// Plays one match with no window, and prints the result
    #[arg(long)]
    pub headless: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Who {
    Player,
    Computer(Strength),
    Remote(SocketAddr),
}

impl Who {
    fn parse(text: &str) -> Result<Self, String> {
        if let Some(strength) = Strength::ALL
            .into_iter()
            .find(|strength| strength.name() == text)
        {
            Ok(Self::Computer(strength))
        } else if text == "player" {
            Ok(Self::Player)
        } else {
            let unknown = |error| {
                format!("it is not player, weak, fair or strong; nor a HOST:PORT ({error})")
            };
            let address = text
                .to_socket_addrs()
                .map_err(unknown)?
                .find(SocketAddr::is_ipv4);
            address
                .map(Self::Remote)
                .ok_or_else(|| "it has no IPv4 address".into())
        }
    }

    fn strength(self) -> Option<Strength> {
        if let Self::Computer(strength) = self {
            Some(strength)
        } else {
            None
        }
    }

    fn address(self) -> Option<SocketAddr> {
        if let Self::Remote(address) = self {
            Some(address)
        } else {
            None
        }
    }
}

impl Options {
    pub fn session(&self) -> Result<Session> {
        let rules = self
            .rules
            .as_ref()
            .map_or_else(|| Ok(Rules::standard()), Rules::load)?;
        let usual = if self.left.address().is_some() {
            Who::Player
        } else {
            Who::Computer(Strength::Fair)
        };
        let who = [self.left, self.right.unwrap_or(usual)];
        ensure!(
            who.iter().any(|who| who.address().is_none()),
            "only one side can be remote"
        );
        let has_player = who.contains(&Who::Player);
        ensure!(
            !(self.headless && has_player),
            "a player needs a window; make --left and --right computers or remote"
        );

        let remote = Side::BOTH
            .into_iter()
            .find_map(|side| Some((side.other(), who[side.index()].address()?)));
        let netplay = remote
            .map(|(side, peer)| self.connect(side, peer))
            .transpose()?;
        let mut seats = [Seat::default(); 2];
        for (index, seat) in seats.iter_mut().enumerate() {
            let named = self
                .characters
                .get(index)
                .map(|name| character(&rules, name))
                .transpose()?;
            seat.character = named.unwrap_or(index % rules.characters.len());
            // A peer cannot know who plays here, so that must not show in the arcade.
            seat.computer = who[index].strength().filter(|_| remote.is_none());
            seat.is_ready = named.is_some() || (remote.is_none() && !has_player);
        }
        let stand_in = remote
            .and_then(|(side, _)| who[side.index()].strength())
            .map(Computer::new);
        ensure!(
            stand_in.is_none() || !self.characters.is_empty(),
            "a computer against a remote player needs --characters, at both ends"
        );

        let seed = self.seed.unwrap_or_else(|| {
            if remote.is_some() {
                0
            } else {
                fastrand::u64(..)
            }
        });
        Ok(Session::new(
            Arcade::new(rules, seats, seed)?,
            netplay,
            stand_in,
        ))
    }

    fn connect(&self, side: Side, peer: SocketAddr) -> Result<Netplay> {
        let socket = UdpNonBlockingSocket::bind_to_port(self.port);
        let socket = socket.with_context(|| {
            format!(
                "cannot listen on UDP port {}; try another --port",
                self.port
            )
        })?;
        Ok(Netplay::new(
            side,
            peer,
            socket,
            Duration::from_secs(self.patience.into()),
        )?)
    }
}

fn character(rules: &Rules, name: &str) -> Result<usize> {
    let names: Vec<&str> = rules
        .characters
        .iter()
        .map(|character| character.name.as_str())
        .collect();
    let found = names
        .iter()
        .position(|known| known.eq_ignore_ascii_case(name));
    found.with_context(|| {
        format!(
            "there is no character `{name}`; there are {}",
            names.join(", ")
        )
    })
}
