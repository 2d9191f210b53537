// A round: bet, deal, the players, the dealer, settle.

fn set_up() {
    for seat in table.seats { seat.chips = options.starting_chips; }
    say("round_opens", 1, options.rounds);
}

fn place_bet(me) {
    let least = options.min_bet;
    let chips = me.chips;
    if chips < least { return sit_out(me, "sits_out"); }
    let bet = verb("bet").number(least, options.max_bet.max(least).min(chips)).by_default(least);
    let answer = me.act(text("place_bet", chips), [bet, verb("leave").people_only()]);
    if answer.verb == "leave" { return sit_out(me, "leaves"); }
    add_stake(me, 1, answer.number);
    say("bets", me, me.stake);
}

fn sit_out(me, why) {
    say(why, me, me.chips);
    me.alive = false;
    if table.seats.is_empty() { end_game(); }
}

fn deal_hands() {
    for seat in table.seats { seat.draw(2); }
    let shows = total_of(table.dealer.draw(1));
    table.dealer_total = shows;
    table.hole.draw(1);
    if shows < 10 { return; }
    if shows == 11 && options.insurance {
        for seat in table.seats { offer_insurance(seat); }
    }
    if total_of(table.dealer + table.hole) == 21 { end_stage("dealer"); } else { say("peeks"); }
}

fn offer_insurance(me) {
    let price = me.stake / 2;
    if price == 0 || price > me.chips { return; }
    if me.may(text("offer_insurance", price), "insure").passed { return; }
    me.chips -= price;
    me.insurance = price;
    say("insures", me, price);
}

/// One step of a seat's turn: a decision, or the second card of a split hand.
fn play_hand(me) {
    let nth = me.in_play;
    let hand = hand_of(me, nth);
    let total = total_of(hand);
    let split = me.hands > 1;
    if split && hand.len() == 1 { return hand.draw(1); }
    if total >= 21 || split && hand.first == "A" { return close_hand(me, total); }
    let prompt = if split { "your_split_move" } else { "your_move" };
    let count = text(if is_soft(hand, total) { "soft_total" } else { "hard_total" }, total);
    switch me.act(text(prompt, hand, count, table.dealer, nth, me.hands), moves(me, hand)).verb {
        "hit" => hand.draw(1),
        "stand" => close_hand(me, total),
        "double" => double_down(me, nth),
        "split" => split_hand(me, nth),
        "surrender" => give_up(me),
    }
}

fn moves(me, hand) {
    let moves = ["hit", "stand"];
    if hand.len() > 2 { return moves; }
    if may_double(me, hand) { moves.push("double"); }
    if may_split(me, hand) { moves.push("split"); }
    if may_surrender(me, hand) { moves.push("surrender"); }
    moves
}

fn may_double(me, hand) { options.double && hand.len() == 2 && can_match_stake(me) }

fn may_split(me, hand) {
    hand.first.pips == hand.last.pips && hand.len() == 2 && options.split
        && me.hands < 4 && can_match_stake(me) && cards_will_last(me)
}

fn may_surrender(me, hand) { options.surrender && hand.len() == 2 && me.hands == 1 }

fn can_match_stake(me) { me.chips >= stake_on(me, me.in_play) }

/// Splits at a crowded table could use up a small shoe, discards and all. A deck has 340 pips and
/// no hand can take more than 30, so that much is kept for each unfinished hand, the new one and
/// the dealer's.
fn cards_will_last(me) {
    let needed = table.seats.sum(|s| {
        if s.number < me.number { s.everything().sum("pips") } else { 30 * s.hands }
    });
    needed + 2 * 30 <= 340 * options.decks
}

fn double_down(me, nth) {
    add_stake(me, nth, stake_on(me, nth));
    say("doubles", whose_hand(me, nth), stake_on(me, nth));
    hand_of(me, nth).draw(1);
    close_hand(me, total_of(hand_of(me, nth)));
}

fn split_hand(me, nth) {
    let pair = hand_of(me, nth);
    me.hands += 1;
    add_stake(me, me.hands, stake_on(me, nth));
    say("splits", me, pair, stake_on(me, nth));
    pair.last.move_to(hand_of(me, me.hands), "");
}

fn give_up(me) {
    me.surrendered = true;
    say("surrenders", me);
    end_turn();
}

fn close_hand(me, total) {
    let how = if total > 21 { "busts" } else { "stands" };
    say(if has_natural(me, total) { "has_natural" } else { how }, whose_hand(me, me.in_play), total);
    if me.in_play < me.hands { me.in_play += 1; } else { end_turn(); }
}

fn play_dealer() {
    table.hole.move_to(table.dealer, "turned");
    let total = total_of(table.dealer);
    if dealer_hits(total, is_soft(table.dealer, total)) && table.seats.any(|s| awaits_dealer(s)) {
        do {
            table.dealer.draw(1);
            total = total_of(table.dealer);
        } while dealer_hits(total, is_soft(table.dealer, total));
    }
    table.dealer_total = total;
}

fn dealer_hits(total, soft) {
    total < options.dealer_stands_on || soft && total <= 17 && options.hit_soft_17
}

/// Whether a seat has a hand whose result still depends on the dealer's total.
fn awaits_dealer(seat) {
    for nth in 1..=seat.hands {
        let total = total_of(hand_of(seat, nth));
        if total <= 21 && !has_natural(seat, total) { return !seat.surrendered; }
    }
    false
}

fn settle() {
    let dealer = total_of(table.dealer);
    let natural = dealer == 21 && table.dealer.len() == 2;
    let how = if dealer > 21 { "dealer_busts" } else { "dealer_has" };
    say(if natural { "dealer_natural" } else { how }, table.dealer, dealer);
    for seat in table.seats {
        let net = if seat.insurance > 0 { settle_insurance(seat, natural) } else { 0 };
        for nth in 1..=seat.hands { net += settle_hand(seat, nth, dealer, natural); }
        seat.chips += net;
        seat.score += net;
        table.house -= net;
        say("balance", seat, net, seat.score, seat.chips);
    }
    if table.round_number >= options.rounds { end_game(); }
    clear_table();
    table.round_number += 1;
    say("round_opens", table.round_number, options.rounds);
}

/// Hands back the premium, and gives what it has won or lost.
fn settle_insurance(seat, dealer_natural) {
    let net = seat.insurance * if dealer_natural { 2 } else { -1 };
    seat.chips += seat.insurance;
    seat.insurance = 0;
    say(if dealer_natural { "insurance_won" } else { "insurance_lost" }, seat, net);
    net
}

/// Hands back a hand's stake, and gives what it has won or lost. Odd chips go to the house.
fn settle_hand(seat, nth, dealer, dealer_natural) {
    let hand = hand_of(seat, nth);
    let total = total_of(hand);
    let stake = stake_on(seat, nth);
    let result = result_of(seat, total, dealer, dealer_natural);
    let net = switch result {
        "result_win" | "result_dealer_bust" => stake,
        "result_natural" => natural_prize(stake),
        "result_push" | "result_naturals" => 0,
        "result_surrender" => stake / 2 - stake,
        _ => -stake,
    };
    add_stake(seat, nth, -stake);
    say(result, whose_hand(seat, nth), hand, total, dealer, net, options.natural_pays);
    net
}

fn result_of(seat, total, dealer, dealer_natural) {
    if total > 21 { return "result_bust"; }
    if seat.surrendered { return "result_surrender"; }
    if has_natural(seat, total) {
        return if dealer_natural { "result_naturals" } else { "result_natural" };
    }
    if dealer_natural { return "result_dealer_natural"; }
    if dealer > 21 { return "result_dealer_bust"; }
    if total == dealer { return "result_push"; }
    if total > dealer { "result_win" } else { "result_loss" }
}

fn natural_prize(stake) {
    switch options.natural_pays { "3:2" => stake * 3 / 2, "6:5" => stake * 6 / 5, _ => stake }
}

/// Clears the cards away, and shuffles the shoe once the cut card has come out.
fn clear_table() {
    for seat in table.seats {
        seat.everything().move_to(table.discard, "");
        seat.hands = 1;
        seat.surrendered = false;
    }
    table.dealer.move_to(table.discard, "");
    table.dealer_total = 0;
    let dealt = table.discard.len();
    if dealt * 100 >= (dealt + table.deck.len()) * options.penetration {
        table.discard.move_to(table.deck, "");
        table.deck.shuffle();
        say("shuffled");
    }
}

/// Everyone who is ahead of the house wins.
fn end_game() { finish(table.all_seats.filter(|s| s.score > 0)); }
