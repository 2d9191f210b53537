fn deal_hands() {
    deal(10);
    table.discard.draw(1);
    table.offers = 3;
    table.seats[table.deals_played % 2].go_next();
}

fn deadwood_of(cards) { cards.unmelded("points").sum("points") }
fn own_deadwood(seat) { deadwood_of(seat.hand) }

/// Once both have refused the first upcard, the first seat must draw.
fn draw_card(me) {
    let upcard = table.discard.last;
    let answer = switch table.offers {
        0 => me.act(text("your_draw", upcard), ["take", "draw"]),
        1 => me.act("must_draw", "draw"),
        _ => me.act(text("your_offer", upcard), ["take", "pass"]),
    };
    table.offers = if answer.passed { table.offers - 1 } else { 0 };
    if answer.passed { say("refuses", me, upcard); return end_turn(); }
    if answer.verb == "draw" { me.draw(1); return; }
    table.taken = upcard;
    me.gain(upcard, "take");
}

fn discard_card(me) {
    let free = me.hand - table.taken;
    let forms = [verb("discard").cards(1).only(free, "just_taken")];
    // No card is worth more than 10, so most hands need not be tried card by card.
    if me.deadwood - 10 <= options.knock_limit {
        forms.push(verb("knock").cards(1).only(free, "just_taken").check(|me, picked| {
            let left = deadwood_of(me.hand - picked.card);
            left <= options.knock_limit || refuse("too_much_deadwood", left, options.knock_limit)
        }));
    }
    let answer = me.act(text("your_discard", options.knock_limit), forms);
    me.discard(answer.card);
    if answer.verb == "knock" { return settle(me, me.next); }
    if table.deck.len() == 2 { say("deal_is_void"); end_deal(); }
}

fn settle(knocker, defender) {
    (knocker.hand + defender.hand).reveal();
    let melds = knocker.hand.best_melds("points");
    let ours = knocker.deadwood;
    let onto = if ours == 0 { [] } else { melds };
    let left = defender.hand.unmelded("points", onto);
    let theirs = left.sum("points");
    say("knocks", knocker, melds, knocker.hand.unmelded("points"), ours);
    say("defends", defender, defender.hand - left, left, theirs);
    if ours == 0 { award(knocker, theirs, ours, 25, "goes_gin"); }
    else if ours < theirs { award(knocker, theirs, ours, 0, "wins_knock"); }
    else { award(defender, ours, theirs, 25, "undercuts"); }
    end_deal();
}

fn award(seat, their_deadwood, deadwood, bonus, message) {
    let points = their_deadwood - deadwood + bonus;
    seat.score += points;
    say(message, seat, points, seat.score, their_deadwood, deadwood);
}

fn end_deal() {
    table.deals_played += 1;
    if table.deals_played == options.deals || table.seats.any(|s| s.score >= 100) { finish(); }
    end_stage();
}
