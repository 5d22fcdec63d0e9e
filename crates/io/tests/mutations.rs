//! The fuzz targets' properties, on seeded mutations of the fixtures.
#![cfg(feature = "json")]

mod common;

use common::{files, properties, random_below};

#[test]
fn no_mutation_breaks_a_parser() {
    let mut seeds: Vec<Vec<u8>> = ["inputs/same", "inputs/refuse", "inputs/read", "inputs/never-misread", "formats"]
        .into_iter()
        .flat_map(files)
        .map(|(_, bytes)| bytes)
        .collect();
    seeds.extend(["A 0 B0\nA,1 B 1\nC 2 C 1 B 2\n", "ABC\n0@@=\n1@=@\n2=@@\n", "0 0\n(1, 2)\n"].map(Vec::from));
    let pieces: Vec<&str> =
        "\n|\r|\t|,|;| |\"|#|0|1|2|9|256|99999999999999999999|x|=|…|é|r1c1|[problem]|{|}|-|z|[|]|(|'|:|$|!|+|☀|\u{FE0F}".split('|').collect();
    let (mut below, mut accepted) = (random_below(1), [0; 4]);
    for _ in 0..40_000 {
        let mut bytes = seeds[below(seeds.len())].clone();
        for _ in 0..below(4) {
            let (start, other) = (below(bytes.len() + 1), &seeds[below(seeds.len())]);
            let end = (start + below(3) * below(6)).min(bytes.len());
            let new = [
                &[][..],
                &[below(256) as u8],
                pieces[below(pieces.len())].as_bytes(),
                &other[below(other.len() + 1)..],
            ]
            .map(<[u8]>::to_vec);
            bytes.splice(start..end, new[below(4)].clone());
        }
        for (count, property) in
            accepted.iter_mut().zip([properties::puzzles, properties::game, properties::pieces, properties::stored])
        {
            *count += usize::from(property(&bytes));
        }
    }
    assert!(accepted.iter().all(|&count| count > 20), "{accepted:?}");
}
