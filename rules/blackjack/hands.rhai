// A seat's hands, numbered from 1, with their stakes and totals.

fn hand_of(seat, nth) {
    if nth == 1 { seat.hand } else { seat.zone(`hand_${nth}`) }
}

/// How the log names a hand: by its seat alone, unless that has split.
fn whose_hand(seat, nth) { if seat.hands > 1 { text("nth_hand", seat, nth) } else { seat } }

fn stake_on(seat, nth) {
    switch nth { 1 => seat.stake, 2 => seat.stake_2, 3 => seat.stake_3, _ => seat.stake_4 }
}

/// Moves chips from a seat to one of its hands, or back if `chips` is negative.
fn add_stake(seat, nth, chips) {
    seat.chips -= chips;
    switch nth {
        1 => seat.stake += chips,
        2 => seat.stake_2 += chips,
        3 => seat.stake_3 += chips,
        _ => seat.stake_4 += chips,
    }
}

/// One ace counts 11 unless that busts the hand. Two never can.
fn total_of(cards) {
    let pips = cards.sum("pips");
    if pips <= 11 && cards.any("A") { pips + 10 } else { pips }
}

fn is_soft(cards, total) { total > cards.sum("pips") }

fn has_natural(seat, total) { total == 21 && seat.hands == 1 && seat.hand.len() == 2 }

fn shown_total(seat, nth) { total_of(hand_of(seat, nth)) }
