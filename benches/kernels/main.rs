//! Micro-benchmarks of the kernels: `cargo bench`.

mod candy;
mod hackenbush;
mod hanoi;

fn main() {
    divan::main();
}
