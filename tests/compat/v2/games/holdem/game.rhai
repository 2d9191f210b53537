fn buy_in() { for seat in table.seats { seat.chips = options.chips; } }

fn deal_hands() {
    table.button = table.button.next;
    for seat in table.all_seats { seat.folded = false; seat.bet = 0; }
    say("hand_begins", table.hands_played + 1, table.button);
    deal(2);
    let small = if table.seats.len() == 2 { table.button } else { table.button.next };
    say("posts", small, stake(small, options.small_blind));
    say("posts", small.next, stake(small.next, 2 * options.small_blind));
    table.to_match = 2 * options.small_blind;
    table.least_raise = table.to_match;
    small.next.next.go_next();
}

/// Gives how much the seat could put in.
fn stake(seat, wanted) {
    let amount = wanted.min(seat.chips);
    seat.chips -= amount; seat.bet += amount; seat.staked += amount; table.pot += amount;
    amount
}

fn in_hand() { table.button.next.around.filter(|s| !s.folded) }

fn bet_turn(me) {
    let able = in_hand().filter(|s| s.chips > 0);
    let waiting = able.filter(|s| in_hand().any(|other| other.bet > s.bet) || !s.acted && able.len() > 1);
    if in_hand().len() == 1 || waiting.is_empty() { return end_stage(); }
    if me !in waiting { return; }
    let owed = table.to_match - me.bet;
    let forms = if owed > 0 { ["call", "fold"] } else { ["check"] };
    let most = me.bet + me.chips;
    // A short all-in does not reopen the betting for a seat that has acted.
    if most > table.to_match && able.len() > 1 && (!me.acted || owed >= table.least_raise) {
        forms.push(verb(if table.to_match == 0 { "bet" } else { "raise" }).number(most.min(table.to_match + table.least_raise), most));
    }
    let bettor = me.others.with_most(|s| s.bet).first;
    let answer = me.act(text(if owed > 0 { "your_call" } else { "your_bet" }, owed.min(me.chips), table.pot, bettor, table.to_match), forms);
    me.acted = true;
    me.folded = answer.verb == "fold";
    table.least_raise = table.least_raise.max(answer.number - table.to_match);
    table.to_match = table.to_match.max(answer.number);
    if !me.folded { stake(me, table.to_match - me.bet); }
    say(if me.chips == 0 { "all_in" } else { "did_" + answer.verb }, me, me.bet);
}

fn turn_cards() {
    for seat in table.seats { seat.bet = 0; }
    if in_hand().len() == 1 || table.board.len() == 5 { return end_stage("showdown"); }
    table.board.draw(if table.board.is_empty() { 3 } else { 1 });
    table.to_match = 0;
    table.least_raise = 2 * options.small_blind;
    table.button.next.go_next();
}

fn best_hand(seat) { (seat.hand + table.board).best_of(5) }

fn pay_pots() {
    let by_stake = table.seats.sorted_by(|s| -s.staked);
    let uncalled = by_stake[0].staked - by_stake[1].staked;
    if uncalled > 0 { stake(by_stake[0], -uncalled); say("takes_back", by_stake[0], uncalled); }
    if in_hand().len() > 1 { for seat in in_hand() { seat.hand.reveal(); say("shows_down", seat, seat.hand, best_hand(seat)); } }
    while in_hand().any(|s| s.staked > 0) { pay_pot(in_hand().filter(|s| s.staked > 0)); }
    table.pot = 0;
    table.hands_played += 1;
    for seat in table.seats {
        seat.bet = 0;
        let gain = seat.chips - options.chips - seat.score;
        seat.score += gain;
        if gain != 0 { say("balance", seat, gain, seat.chips); }
        if seat.chips == 0 { say("busts", seat); seat.alive = false; }
    }
    if table.seats.len() == 1 || table.hands_played == options.hands { finish(); }
}

/// The smallest pot that is left: as much from each seat as the least of its claimants has staked.
fn pay_pot(claimants) {
    let share = claimants.with_least(|s| s.staked).first.staked;
    let pot = table.seats.sum(|s| s.staked.min(share));
    if in_hand().len() > 1 { say(if table.seats.sum(|s| s.staked) == table.pot { "main_pot" } else { "side_pot" }, pot, claimants); }
    for seat in table.seats { seat.staked -= seat.staked.min(share); }
    let winners = claimants.with_most(|s| best_hand(s).strength);
    for seat in winners {
        let won = pot / winners.len() + if seat == winners.first { pot % winners.len() } else { 0 };
        seat.chips += won;
        if in_hand().len() == 1 { say("wins_unseen", seat, won); } else { say("wins_pot", seat, won, best_hand(seat).shape); }
    }
}
