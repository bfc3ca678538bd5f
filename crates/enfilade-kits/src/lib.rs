//! The rules of whole genres, built on Enfilade's public API.
//!
//! A kit depends on no engine, takes its rules from a data file, and gives the same bits on every
//! CPU.
//!
//! | module | holds |
//! |---|---|
//! | [`defence`] | tower defence: lanes, waves, money and towers |
//! | [`dodge`] | a computer player that dodges bullets, and a search for a route through them |
//! | [`vehicle`] | cars that drive and crash, and a battle of armed ones |
//! | [`versus`] | a two-player bullet hell, with menus and rollback netplay |

#![warn(missing_docs)]

mod checksum;
pub mod defence;
pub mod dodge;
mod random;
mod validate;
pub mod vehicle;
pub mod versus;
