//! The one source of chance. Ranges and shuffles are written out here and pinned by tests, because
//! records depend on them and `rand` is free to change its own between versions.

use rand::{Rng as _, SeedableRng};
use rand_chacha::ChaCha8Rng;

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a table has the large one, and is copied often")]
pub(crate) enum Rng {
    ChaCha(ChaCha8Rng),
    /// SplitMix64, for the few numbers of one decision, which no record depends on.
    Quick(u64),
}

fn mix(mut word: u64) -> u64 {
    word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

const STEP: u64 = 0x9e37_79b9_7f4a_7c15;

impl Rng {
    /// The generator for a seed. Different `purpose`s give unrelated sequences.
    pub fn new(seed: u64, purpose: [u64; 3]) -> Self {
        let mut key = [0; 32];
        for (bytes, word) in key.chunks_mut(8).zip([seed].into_iter().chain(purpose)) {
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        Self::ChaCha(ChaCha8Rng::from_seed(key))
    }

    /// Likewise, but far cheaper to start.
    #[inline]
    pub fn quick(seed: u64, purpose: [u64; 3]) -> Self {
        Self::Quick(purpose.into_iter().fold(mix(seed), |state, word| mix(state.wrapping_add(STEP) ^ word)))
    }

    /// Tells this generator from one with another seed, or at another place in its sequence.
    pub fn state(&self) -> [u64; 2] {
        let place = if let Self::ChaCha(rng) = self { rng.get_word_pos() as u64 } else { 0 };
        [place, self.clone().next()]
    }

    #[inline]
    pub fn next(&mut self) -> u64 {
        match self {
            Self::ChaCha(rng) => rng.next_u64(),
            Self::Quick(state) => {
                *state = state.wrapping_add(STEP);
                mix(*state)
            }
        }
    }

    /// An even choice from `0..count`, by Lemire's method. `count` is at least 1.
    pub fn below(&mut self, count: usize) -> usize {
        self.below_u64(count as u64) as usize
    }

    #[inline]
    fn below_u64(&mut self, count: u64) -> u64 {
        loop {
            let wide = u128::from(self.next()) * u128::from(count);
            if wide as u64 >= count || wide as u64 >= count.wrapping_neg() % count {
                return (wide >> 64) as u64;
            }
        }
    }

    /// An even choice from `least..=most`.
    pub fn between(&mut self, least: i64, most: i64) -> i64 {
        match most.abs_diff(least).checked_add(1) {
            Some(count) => least.wrapping_add_unsigned(self.below_u64(count)),
            None => self.next() as i64,
        }
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_generator_is_chacha8() {
        // The first bytes of the published ChaCha8 stream for a zero key and nonce.
        assert_eq!(
            Rng::new(0, [0; 3]).next().to_le_bytes(),
            [0x3e, 0x00, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6]
        );
    }

    #[test]
    fn the_quick_generator_is_splitmix64() {
        // The first output of the published generator from a state of zero.
        assert_eq!(Rng::Quick(0).next(), 0xe220_a839_7b1d_cdaf);
    }

    #[test]
    fn ranges_and_shuffles_never_change() {
        let mut rng = Rng::new(1, [0; 3]);
        let mut items: Vec<u8> = (0..10).collect();
        rng.shuffle(&mut items);
        assert_eq!(
            (items, rng.below(1000), rng.between(-5, 5)),
            (vec![1, 4, 9, 8, 0, 5, 7, 6, 2, 3], 459, 4)
        );
    }
}
