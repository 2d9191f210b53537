// One deal: the bidding, the play and the settlement. What beats what is `[combo]` in game.toml.

fn deal_hands() {
    if options.deals > 1 { say("deal_begins", table.deal_number, options.deals); }
    for seat in table.seats {
        seat.role = "";
        seat.plays = 0;
    }
    table.landlord = nobody;
    table.bid = 0;
    table.stake = 1;
    table.bombs = 0;
    table.wild = "";
    if table.deal_number > 1 { reset_order(); }
    deal(17);
    let opener = if options.bidding == "none" { 0 } else { (table.deal_number - 1) % 3 };
    table.seats[opener].go_next();
}

fn bid_turn(me) {
    if options.bidding == "none" { return crown(me, 1); }
    let so_far = if table.bid > 0 { text("highest_bid", table.bidder, table.bid) } else { "no_bid_yet" };
    let answer = me.act(text("your_bid", so_far), [verb("bid").number(table.bid + 1, 3), "pass"]);
    if answer.passed {
        say("no_bid", me);
        table.passes += 1;
    } else {
        say("bids", me, answer.number);
        table.bid = answer.number;
        table.bidder = me;
        table.passes = 0;
    }
    if table.bid == 3 || table.bid > 0 && table.passes == 2 {
        crown(table.bidder, table.bid);
    } else if table.passes == 3 {
        say("all_passed");
        end_stage("deal");
    }
}

fn crown(landlord, stake) {
    take_sides(landlord);
    table.stake = stake;
    let kitty = table.deck.top(3);
    kitty.reveal();
    say("is_landlord", landlord, stake, kitty);
    landlord.gain(kitty, "");
    event("crowning", #{ seat: landlord }).fire("became_landlord");
    landlord.go_next();
    end_stage();
}

fn take_sides(landlord) {
    table.landlord = landlord;
    landlord.role = "landlord";
    for seat in landlord.others { seat.role = "peasant"; }
}

fn play_turn(me) {
    let to_beat = table.to_beat;
    let form = verb("play").combination(to_beat, table.wild);
    if !to_beat.exists { return lay_down(me, me.act("your_lead", form).combination); }
    let answer = me.act(text("your_play", to_beat, table.last_player), [form, "pass"]);
    if !answer.passed {
        table.last_play.move_to(table.discard, "");
        return lay_down(me, answer.combination);
    }
    say("seat_passes", me);
    if me.next == table.last_player {
        table.last_play.move_to(table.discard, "");
        table.to_beat = ();
        table.last_player = nobody;
    }
}

fn lay_down(me, play) {
    play.cards.move_to(table.last_play, "");
    say("seat_plays", me, play);
    table.to_beat = play;
    table.last_player = me;
    me.plays += 1;
    if play.tier > 0 { raise_stake(me, play.cards); }
    if me.hand.is_empty() { end_stage(); }
}

fn raise_stake(me, cards) {
    table.bombs += 1;
    table.stake *= me.bomb_factor;
    say("stake_raised", table.stake);
    event("bombing", #{ seat: me, cards: cards }).fire("bombed");
}

fn settle() {
    let landlord = table.landlord;
    let first_out = table.seats.with_least(|s| s.hand.len()).first;
    let won = first_out == landlord;
    say(if won { "landlord_wins" } else { "peasants_win" }, first_out);
    for seat in first_out.others {
        seat.hand.reveal();
        say("left_with", seat, seat.hand.sorted_by(|card| card.level));
    }
    reckon_stake(landlord);
    let gains = [0, 0, 0];
    for peasant in landlord.others {
        let gain = if won { payment_of(peasant, landlord) } else { -payment_of(landlord, peasant) };
        gains[landlord.number - 1] += gain;
        gains[peasant.number - 1] -= gain;
    }
    for seat in table.seats {
        let gain = gains[seat.number - 1];
        seat.score += gain;
        seat.gained = gain;
        say("new_total", seat, gain, seat.score);
    }
    if table.deal_number < options.deals {
        table.deal_number += 1;
        end_stage("deal");
    }
}

/// Doubles the stake for a spring, and tells the log how it came about.
fn reckon_stake(landlord) {
    let bid = table.bid.max(1);
    say("for_bid", bid);
    let bombs = table.stake / bid;
    if table.bombs > 0 { say("for_bombs", table.bombs, bombs); }
    let spring = landlord.next.plays + landlord.previous.plays == 0;
    let factor = if spring || landlord.plays == 1 { 2 } else { 1 };
    if factor > 1 { say(if spring { "for_spring" } else { "for_anti_spring" }); }
    table.stake *= factor;
    if table.stake > bid { say("stake_is", bid, bombs, factor, table.stake); }
}

fn payment_of(loser, winner) {
    let amount = loser.payment(winner);
    let line = if amount == table.stake { "pays" } else { "pays_otherwise" };
    say(line, loser, amount, winner, table.stake);
    amount
}

fn usual_payment() { table.stake }

/// In a test that starts after the bidding, `a` is the landlord unless the case names one.
fn set_up_test() {
    if table.stage in ["deal", "bid"] { return; }
    take_sides((table.seats.filter(|s| s.role == "landlord") + table.seats).first);
}
