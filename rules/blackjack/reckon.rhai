// Basic strategy against a dealer who does not stand on 17, for whom the charts do not hold.
// It is worked out as if the shoe were endless. Chances and values are in millionths.
//
// A hand is an index: its pips, plus 32 if it holds an ace. A card only ever raises the index, so
// each table is filled from the top down.

fn reckon_move(me, hand, up) {
    let stand = standing_values(up);
    let best = stand;
    for index in range(53, 0, -1) {
        if index % 32 <= 21 { best[index] = stand[index].max(after_a_card(best, index)); }
    }
    let index = hand.sum("pips") + if hand.any("A") { 32 } else { 0 };
    let values = #{ stand: stand[index], hit: after_a_card(best, index) };
    if may_double(me, hand) { values["double"] = 2 * after_a_card(stand, index); }
    if may_surrender(me, hand) { values["surrender"] = -500_000; }
    if may_split(me, hand) { values["split"] = 2 * split_value(hand.first.pips, stand, best); }
    let most = values.values().reduce(|most, value| value.max(most), -2_000_000);
    values.keys().find(|word| values[word] == most)
}

fn add_card(index, pips) { (index + pips) | if pips == 1 { 32 } else { 0 } }

fn total_at(index) { if index in 32..=43 { index - 22 } else { index % 32 } }

/// How many of the thirteen ranks count this much.
fn ranks_worth(pips) { if pips == 10 { 4 } else { 1 } }

/// The mean of `values` over the hands that one more card can make.
fn after_a_card(values, index) {
    let sum = values[add_card(index, 1)] + 3 * values[index + 10];
    for pips in 2..=10 { sum += values[index + pips]; }
    sum / 13
}

/// The chance of each final total of a dealer who has no natural, with 0 for a bust.
fn dealer_chances(up) {
    let reached = [];
    reached.pad(64, 0);
    let first = add_card(0, if up == 11 { 1 } else { up });
    let ranks = switch up { 11 => 9, 10 => 12, _ => 13 };
    for pips in 1..=10 {
        let index = add_card(first, pips);
        if total_at(index) != 21 { reached[index] += 1_000_000 * ranks_worth(pips) / ranks; }
    }
    let ends = [];
    ends.pad(22, 0);
    for index in 0..64 {
        let chance = reached[index];
        if chance == 0 { continue; }
        let total = total_at(index);
        if dealer_hits(total, total > index % 32) {
            for pips in 1..=10 {
                reached[add_card(index, pips)] += chance * ranks_worth(pips) / 13;
            }
        } else {
            ends[if total > 21 { 0 } else { total }] += chance;
        }
    }
    ends
}

/// What standing on each hand wins.
fn standing_values(up) {
    let ends = dealer_chances(up);
    let values = [];
    values.pad(64, -1_000_000);
    let beaten = ends[0];
    for total in 1..=21 {
        let value = 2 * beaten + ends[total] - 1_000_000;
        values[total] = value;
        if total >= 11 { values[total + 22] = value; }
        if total >= 12 { values[total + 32] = value; }
        beaten += ends[total];
    }
    values
}

/// What one of the two hands of a split wins, if it is not split again.
fn split_value(pips, stand, best) {
    if pips == 1 { return after_a_card(stand, 33); }
    let sum = 0;
    for second in 1..=10 {
        let index = add_card(pips, second);
        let doubled = if options.double { 2 * after_a_card(stand, index) } else { best[index] };
        sum += ranks_worth(second) * best[index].max(doubled);
    }
    sum / 13
}
