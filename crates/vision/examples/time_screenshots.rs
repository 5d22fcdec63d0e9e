//! For each picture named, the least seconds to decode it, and to decode and read it. `cargo xtask bench` runs it.

use std::time::Instant;

use triline_vision::{Bitmap, Sighting};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for path in std::env::args().skip(1) {
        let (bytes, mut least) = (std::fs::read(path)?, [f64::MAX; 2]);
        for _ in 0..5 {
            let started = Instant::now();
            let picture = Bitmap::read(&bytes[..])?;
            least[0] = least[0].min(started.elapsed().as_secs_f64());
            std::hint::black_box(Sighting::of(&picture).ok());
            least[1] = least[1].min(started.elapsed().as_secs_f64());
        }
        println!("{} {}", least[0], least[1]);
    }
    Ok(())
}
