// What three cards are worth.

/// A number that orders hands: 110 for a triple, 100 for san gong, and otherwise the points in
/// the tens and the gong in the units.
fn strength(hand) {
    let gongs = hand.sum("gong");
    if gongs == 3 { return 100; }
    if gongs == 0 && hand.lowest().rank == hand.highest().rank { return 110; }
    hand.sum("pips") % 10 * 10 + gongs
}

fn is_special(strength) { strength >= 100 }

fn is_lucky(strength) { strength >= 90 }

fn holds_pair(hand) {
    let ranks = hand.map(|card| card.rank);
    ranks[0] == ranks[1] || ranks[0] == ranks[2] || ranks[1] == ranks[2]
}

fn describe(strength) {
    if strength == 110 { return "a_triple"; }
    if strength == 100 { return "a_san_gong"; }
    let words = if strength % 10 == 0 { "plain_points" } else { "points_and_gong" };
    text(words, strength / 10, strength % 10)
}

fn describe_hand(seat) { text("hand_worth", seat.hand, describe(strength(seat.hand))) }

fn shown_points(seat) {
    if seat.hand.is_empty() || is_special(strength(seat.hand)) { return -1; }
    strength(seat.hand) / 10
}

fn shown_gongs(seat) { seat.hand.sum("gong") }

fn shows_triple(seat) { !seat.hand.is_empty() && strength(seat.hand) == 110 }
