// A deal: exposing, then thirteen tricks. What the cards are worth is in scoring.rhai.

fn new_deal() {
    table.deal_number += 1;
    table.pig_exposed = false;
    table.sheep_exposed = false;
    table.ace_exposed = false;
    table.transformer_exposed = false;
    deal(13);
}

fn choose_leader() {
    let leader = first_leader();
    say("deal_begins", table.deal_number, leader);
    leader.go_next();
}

fn first_leader() {
    if table.pig_taker.exists { table.pig_taker } else { table.find("S2").first.owner }
}

fn expose_cards() {
    let form = verb("expose").cards(1, 4).only("SQ | DJ | HA | C10", "not_exposable");
    for answer in table.seats.ask_all("may_expose", [form, "pass"]) {
        let cards = answer.cards;
        answer.seat.held_back = cards;
        if answer.passed { continue; }
        cards.reveal();
        say("exposes", answer.seat, cards);
        table.pig_exposed |= cards.any("SQ");
        table.sheep_exposed |= cards.any("DJ");
        table.ace_exposed |= cards.any("HA");
        table.transformer_exposed |= cards.any("C10");
    }
}

fn play_card(me) {
    let led = table.trick.first;
    let led_suit = led.suit;
    let form = verb("play").cards(1);
    if led_suit != "" { form = form.prefer(led_suit, "follow_suit"); }
    for card in me.held_back {
        if (led_suit == "" || led_suit == card.suit) && me.hand.count(card.suit) > 1 {
            form = form.only(me.hand - card, "exposed_too_soon");
        }
    }
    let card = me.act(if led_suit == "" { "lead" } else { text("follow", led.played_by, led) }, form).card;
    card.move_to(table.trick, "play");
    if table.trick.len() == 4 { take_trick(led_suit); }
}

fn take_trick(led_suit) {
    let trick = table.trick;
    let taker = trick.highest(led_suit).played_by;
    say("takes_trick", taker, trick);
    for seat in table.seats {
        if seat.held_back.is_empty() { continue; }
        seat.held_back = seat.held_back.filter(`hand & !${led_suit}`);
    }
    let scoring = trick.filter("heart | SQ | DJ | C10");
    (trick - scoring).move_to(table.discard, "");
    if !scoring.is_empty() {
        scoring.move_to(taker.taken, "");
        taker.points = tally(taker.taken, false);
        if scoring.any("SQ") { table.pig_taker = taker; }
    }
    if taker.hand.is_empty() { end_stage(); } else { taker.go_next(); }
}
