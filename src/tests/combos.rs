//! The matcher against the published count of every distinct Dou Dizhu play.

use crate::Loader;
use crate::model::combo::{Hand, Piece, bits};
use crate::model::defs::Family;

#[test]
fn a_whole_deck_has_the_published_plays_and_each_has_one_reading() {
    let rules = Loader::new("doudizhu").load().unwrap();
    let defs = rules.defs();
    let deck: Vec<Piece> = defs
        .cards
        .iter()
        .filter(|face| defs.kinds[face.kind].family == Family::Card)
        .map(|&face| Piece { face, level: defs.shapes.declared_level(face), is_wild: false })
        .collect();
    let moves = Hand::new(&defs.shapes, deck.clone()).moves(None);
    let mut counts = vec![0; defs.shapes.shapes.len()];
    for play in &moves {
        counts[play.reading.shape as usize] += 1;
        assert_eq!(
            Hand::new(&defs.shapes, bits(play.cards).map(|index| deck[index])).readings(),
            [play.reading]
        );
    }
    counts.sort_unstable();
    assert_eq!(
        (moves.len(), counts),
        (27_471, vec![1, 13, 13, 13, 15, 36, 45, 52, 156, 182, 858, 1_326, 2_939, 21_822])
    );
}
