// The `rule` bot: the least bet, no insurance, and total-dependent basic strategy.
// `up` is the dealer's open card, from 2 to 11 for an ace.

fn bot_answer(me, question) {
    switch question.prompt {
        "place_bet" => question.answer(`bet ${options.min_bet}`),
        "offer_insurance" => question.pass,
        _ => question.answer(basic_strategy(me, hand_of(me, me.in_play))),
    }
}

/// The best of the legal moves.
fn basic_strategy(me, hand) {
    let up = total_of(table.dealer);
    if options.dealer_stands_on != 17 { return reckon_move(me, hand, up); }
    let total = total_of(hand);
    let soft = is_soft(hand, total);
    if hand.len() == 2 {
        let pair = if may_split(me, hand) { hand.first.pips } else { 0 };
        if !soft && may_surrender(me, hand) && surrenders(total, pair, up) { return "surrender"; }
        if pair > 0 && splits(pair, up) { return "split"; }
        let doubles = if soft { doubles_soft(total, up) } else { doubles_hard(total, up) };
        if doubles && may_double(me, hand) { return "double"; }
        // With one deck, two of the four sevens that would make 21 are gone.
        if pair == 7 && up == 10 && options.decks == 1 { return "stand"; }
    }
    let stands = if soft { stands_soft(total, up) } else { stands_hard(total, up) };
    if stands { "stand" } else { "hit" }
}

fn stands_hard(total, up) {
    total >= 17 || total >= 13 && up <= 6 || total == 12 && up in 4..=6
}

fn stands_soft(total, up) {
    if total != 18 { return total > 18; }
    up <= 8 || up == 11 && options.decks == 1 && !options.hit_soft_17
}

fn doubles_hard(total, up) {
    switch total {
        8 => up in 5..=6 && options.decks == 1,
        9 => up in 3..=6 || up == 2 && options.decks <= 2,
        10 => up <= 9,
        11 => up <= 10 || options.decks <= 2 || options.hit_soft_17,
        _ => false,
    }
}

fn doubles_soft(total, up) {
    let decks = options.decks;
    let h17 = options.hit_soft_17;
    let least = switch total {
        12 => if decks <= 2 { 5 } else { 6 },
        13 => if decks == 1 { 4 } else { 5 },
        14 => if decks == 1 || decks == 2 && h17 { 4 } else { 5 },
        15 | 16 => 4,
        17 => if decks == 1 { 2 } else { 3 },
        18 => if decks > 1 && h17 { 2 } else { 3 },
        19 if decks == 1 || h17 => 6,
        _ => 7,
    };
    up in least..=6
}

/// Small pairs are split more often when the new hands may double.
fn splits(pips, up) {
    let decks = options.decks;
    let das = options.double;
    switch pips {
        1 | 8 => true,
        2 => up in 4..=7 || das && up <= 3 || decks == 1 && up == 3,
        3 => up in 4..=7 || das && (up <= 3 || decks == 1 && up == 8),
        4 => das && (up in 5..=6 || decks == 1 && up == 4),
        6 => up in 3..=6 || up == 2 && (das || decks <= 2) || up == 7 && das && decks <= 2,
        7 => up <= 7 || up == 8 && das && decks <= 2,
        9 => up <= 9 && up != 7 || up == 11 && das && decks == 1 && options.hit_soft_17,
        _ => false,
    }
}

/// `pair` is the value of the cards if they may be split, and otherwise 0.
fn surrenders(total, pair, up) {
    let decks = options.decks;
    let strong_ace = up == 11 && options.hit_soft_17;
    if pair == 8 { return strong_ace && (decks > 2 || decks == 2 && !options.double); }
    if pair == 7 { return decks == 1 && (up == 10 || strong_ace); }
    switch total {
        15 => up == 10 && decks > 1 || strong_ace,
        16 => up >= 10 || up == 9 && decks > 3,
        17 => strong_ace,
        _ => false,
    }
}
