// A round: bet, deal, settle.

fn set_up() {
    let banker = table.seats.first;
    table.banker = banker;
    banker.chips = options.banker_chips;
    for seat in banker.others { seat.chips = options.player_chips; }
    say("round_opens", 1, options.rounds, banker);
}

fn place_bets(me) {
    if me == table.banker { return; }
    if me.chips < options.min_bet { return sit_out(me, "sits_out"); }
    let forms = [wager(me, "bet").by_default(options.min_bet), verb("leave").people_only()];
    let answer = me.act(text("place_bet", me.chips, table.banker), forms);
    if answer.verb == "leave" { return sit_out(me, "leaves"); }
    me.stake = answer.number;
    me.chips -= me.stake;
    say("bets", me, me.stake);
    if options.pair_bet { me.pair_stake = side_bet(me, "pair", options.pair_payout); }
    if options.lucky_bet { me.lucky_stake = side_bet(me, "lucky", options.lucky_payout); }
}

fn wager(me, word) {
    verb(word).number(options.min_bet, options.max_bet.max(options.min_bet).min(me.chips))
}

/// Offers a side bet, and gives the chips that are put on it.
fn side_bet(me, word, payout) {
    let stake = me.may(text("offer_" + word, payout), wager(me, word)).number;
    me.chips -= stake;
    if stake > 0 { say("bets_aside", me, stake, word); }
    stake
}

fn sit_out(me, why) {
    say(why, me, me.chips);
    // The order of the deck decides the next shuffle, and saved games must deal the same cards.
    table.discard.filter(|card| card.played_by == me).move_to(table.deck, "");
    me.alive = false;
}

fn deal_hands() {
    if table.banker.others.is_empty() {
        say("no_players");
        finish();
    }
    if table.round_number > 1 { return deal(3); }
    // A game starts with its deck shuffled.
    for seat in table.seats { seat.draw(3); }
}

fn settle() {
    let banker = table.banker;
    let to_beat = strength(banker.hand);
    let before = banker.score;
    say("banker_has", describe_hand(banker));
    // The banker collects before paying, and so can pay the winners with the losers' chips.
    let winners = [];
    for seat in table.seats - banker {
        let net = main_result(seat, to_beat) + side_results(seat);
        if net > 0 { winners.push([seat, net]); } else { pay(seat, net); }
    }
    for winner in winners { pay(winner[0], winner[1]); }
    say("balance", banker, banker.score - before, banker.score, banker.chips);
    if banker.chips == 0 {
        say("bank_broken");
        finish();
    }
    if table.round_number >= options.rounds { finish(); }
    let heir = next_banker(banker);
    if heir.exists {
        table.banker = heir;
        say("takes_bank", heir);
    }
    for seat in table.seats { seat.hand.move_to(table.discard, ""); }
    table.round_number += 1;
    say("round_opens", table.round_number, options.rounds, table.banker);
}

/// Hands back the main stake, and gives what it has won or lost.
fn main_result(seat, to_beat) {
    let own = strength(seat.hand);
    let stake = seat.stake;
    seat.chips += stake;
    seat.stake = 0;
    if own == to_beat {
        say("pushes", seat, describe_hand(seat));
        return 0;
    }
    if own < to_beat {
        say("loses", seat, describe_hand(seat), -stake);
        return -stake;
    }
    let payout = if is_special(own) { options.special_payout } else { 1 };
    say("wins", seat, describe_hand(seat), payout, stake, stake * payout);
    stake * payout
}

/// The same for the side bets, which do not depend on the banker's hand.
fn side_results(seat) {
    let net = 0;
    if seat.pair_stake > 0 {
        let won = holds_pair(seat.hand);
        net += side_result(seat, "pair", seat.pair_stake, won, options.pair_payout);
        seat.pair_stake = 0;
    }
    if seat.lucky_stake > 0 {
        let won = is_lucky(strength(seat.hand));
        net += side_result(seat, "lucky", seat.lucky_stake, won, options.lucky_payout);
        seat.lucky_stake = 0;
    }
    net
}

fn side_result(seat, word, stake, won, payout) {
    seat.chips += stake;
    if !won {
        say("side_lost", seat, word, -stake);
        return -stake;
    }
    say("side_won", seat, word, payout, stake, stake * payout);
    stake * payout
}

/// Moves chips from the banker to a seat, or the other way if `owed` is negative.
fn pay(seat, owed) {
    let banker = table.banker;
    let paid = owed.min(banker.chips);
    if paid < owed { say("paid_short", seat, paid, owed); }
    banker.chips -= paid;
    banker.score -= paid;
    seat.chips += paid;
    seat.score += paid;
    say("balance", seat, paid, seat.score, seat.chips);
}

/// Who takes the bank, or `nobody` if it stays where it is.
fn next_banker(banker) {
    switch options.banker {
        "rotate" => banker.others.filter(|s| s.chips >= options.min_bet).first,
        "overlord" => {
            let best = banker.around.with_most(|s| strength(s.hand)).first;
            if best != banker && is_special(strength(best.hand)) { best } else { nobody }
        }
        _ => nobody,
    }
}

/// No choice can improve a hand, so the bot bets the least and declines the side bets.
fn bot_answer(me, question) {
    if question.main { question.answer(`bet ${options.min_bet}`) } else { question.pass }
}
