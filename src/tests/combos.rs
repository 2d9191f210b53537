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

#[test]
fn the_five_card_hands_have_the_published_counts() {
    let table =
        crate::model::table::Table::new(Loader::new("holdem").load().unwrap().program.defs.clone(), 2, 1);
    let (mut counts, mut strengths) = ([0; 9], rustc_hash::FxHashSet::default());
    let mut hand = [0u16, 1, 2, 3, 4];
    loop {
        let cards = hand.map(crate::model::defs::CardId);
        let (best, tie_break) = table.combo_hand(&cards, None).best_of(5).unwrap();
        counts[best.reading.shape as usize] += 1;
        let play = crate::model::defs::Play { tie_break, ..table.play_among(&cards, &best) };
        strengths.insert(crate::model::combo::strength(table.shapes(), &play));
        let Some(last) = (0..5).rfind(|&place| hand[place] < 47 + place as u16) else { break };
        let next = hand[last] + 1;
        hand[last..].iter_mut().zip(next..).for_each(|(card, number)| *card = number);
    }
    assert_eq!(counts, [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 40]);
    assert_eq!(strengths.len(), 7_462);
}
