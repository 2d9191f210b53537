fn deal_hands() { deal(27); }

fn open_deal() {
    reset_order();
    promote(table.deal_level);
    promote("joker");
    make_wild("H" + table.deal_level);
    say("deal_begins", table.deal_number, table.deal_level);
    if !table.gone_out.is_empty() { pay_tribute(table.gone_out).go_next(); }
    table.gone_out = [];
}

/// Gives the seat that leads.
fn pay_tribute(order) {
    let payers = if order[1] in order.first.partners { order.first.rivals } else { [order.last].to_seats() };
    if payers.sum(|s| s.hand.count("red_joker")) == 2 { say("tribute_refused", payers); return order.first; }
    let gifts = payers.ask_all("your_tribute", |s| give_like(s, s.hand.highest(|card| !card.is_wild)));
    if gifts[-1].card.level > gifts[0].card.level { gifts.reverse(); }
    for (gift, place) in gifts {
        let taker = order[place];
        hand_over(gift.card, taker, "pays_tribute");
        let form = if taker.hand.any("2-10") { verb("give").cards(1).only("2-10", "too_high") } else { give_like(taker, taker.hand.lowest()) };
        hand_over(taker.ask(text("your_return", gift.seat, gift.card), form).card, gift.seat, "gives_back");
    }
    gifts[0].seat
}

fn give_like(seat, model) { verb("give").cards(1, seat.hand.filter(|card| card.level == model.level && !card.is_wild)) }

/// The card goes by way of the table, so that everyone sees it.
fn hand_over(card, taker, message) {
    let giver = card.owner;
    card.move_to(table.last_play, "");
    say(message, giver, card, taker);
    taker.gain(card, "");
}

fn play_turn(me) {
    if me == table.last_player {
        table.last_play.move_to(table.discard, "");
        table.to_beat = ();
        table.last_player = nobody;
        if me.hand.is_empty() { say("partner_leads", me.partners.first); return me.partners.first.go_next(); }
    }
    if me.hand.is_empty() { return; }
    let form = verb("play").combination(table.to_beat);
    let answer = if table.to_beat.exists { me.act(text("your_play", table.to_beat, table.last_player), [form, "pass"]) } else { me.act("your_lead", form) };
    if answer.passed { return say("seat_passes", me); }
    move_all([[table.last_play, table.discard], [answer.combination, table.last_play]], "");
    say("seat_plays", me, answer.combination);
    table.to_beat = answer.combination;
    table.last_player = me;
    if !me.hand.is_empty() { return; }
    table.gone_out += me;
    me.place = table.gone_out.len();
    say("seat_is_done", me, me.place);
    if me.partners.first in table.gone_out { end_stage(); }
}

fn settle() {
    let levels = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
    let order = table.gone_out + (table.seats - table.gone_out);
    let first = order.first;
    let rise = if order[1] in first.partners { 3 } else if order[2] in first.partners { 2 } else { 1 };
    say("finishing_order", table.gone_out, table.seats - table.gone_out);
    say(`rise_${rise}`, first.team);
    // A deal is at the level of the last winner's team, and only that team can pass A in it.
    if table.deal_level == "A" && table.last_winner.team == first.team && rise > 1 { say("ace_passed", first.team); finish(first); }
    first.score = (levels.index_of(first.level) + rise).min(12);
    let before = first.level;
    first.level = levels[first.score];
    say(if before == "A" { "stays_at_ace" } else { "team_rises" }, first.team, before, first.level, first.next.team, first.next.level);
    if table.deal_number == options.deals { finish(); }
    table.deal_number += 1;
    table.deal_level = first.level;
    table.last_winner = first;
    table.gone_out = order;
}
