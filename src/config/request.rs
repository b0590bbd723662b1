//! The flags for the limits on one request.

use std::time::Duration;

use clap::Args;

use super::values::{between, size, time};
use crate::limits::Limits;

const HIGHEST: Limits = Limits::HIGHEST;

#[derive(Debug, Clone, Args)]
#[command(next_help_heading = "Limits on one request")]
pub struct LimitFlags {
    /// Size of a request's body
    #[arg(long, default_value = mebibytes(Limits::default().max_body))]
    #[arg(value_name = "SIZE", value_parser = size)]
    max_body: usize,

    /// Size of a response that is not a stream
    #[arg(long, default_value = mebibytes(Limits::default().max_response))]
    #[arg(value_name = "SIZE", value_parser = size)]
    max_response: usize,

    /// Hanoi disks, up to 20000 (past that a step would not fit in 10,000 digits)
    #[arg(long, default_value_t = Limits::default().max_disks)]
    #[arg(value_name = "N", value_parser = between(1, HIGHEST.max_disks))]
    max_disks: usize,

    /// Hanoi pegs, from 3 to 16
    #[arg(long, default_value_t = Limits::default().max_pegs)]
    #[arg(value_name = "N", value_parser = between(3, HIGHEST.max_pegs))]
    max_pegs: usize,

    /// Hackenbush edges
    #[arg(long, default_value_t = Limits::default().max_edges)]
    #[arg(value_name = "N", value_parser = between(1, HIGHEST.max_edges))]
    max_edges: usize,

    /// Children in a candy ring
    #[arg(long, default_value_t = Limits::default().max_children, value_name = "N")]
    #[arg(value_parser = between(1, HIGHEST.max_children))]
    max_children: usize,

    /// Candies that one child holds, up to 10^15
    #[arg(long, default_value_t = Limits::default().max_candies, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=HIGHEST.max_candies))]
    max_candies: u64,

    /// Computing time for an answer, or for a stream's next line
    #[arg(long, default_value = format!("{:?}", Limits::default().budget))]
    #[arg(value_name = "TIME", value_parser = time)]
    budget: Duration,

    /// Memory for one search
    #[arg(long, default_value = mebibytes(Limits::default().search_memory))]
    #[arg(value_name = "SIZE", value_parser = size)]
    search_memory: usize,
}

fn mebibytes(bytes: usize) -> String {
    format!("{}MiB", bytes >> 20)
}

impl LimitFlags {
    pub fn limits(&self) -> Limits {
        Limits {
            max_body: self.max_body,
            max_response: self.max_response,
            max_disks: self.max_disks,
            max_pegs: self.max_pegs,
            max_edges: self.max_edges,
            max_children: self.max_children,
            max_candies: self.max_candies,
            budget: self.budget,
            search_memory: self.search_memory,
        }
    }
}
