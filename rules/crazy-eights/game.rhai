fn set_up() {
    deal(options.hand_size);
    table.deck.first.move_to(table.discard, "");
    table.to_follow = table.discard.last.suit;
    say("starter", table.discard.last);
}

fn playable() { `${table.to_follow} | ${table.discard.last.rank} | 8` }

/// The deck is never refilled, so every game ends.
fn take_turn(me) {
    let forms = [verb("play").cards(1).only(playable(), "no_match")];
    if !table.deck.is_empty() { forms.push("draw"); }
    let answer = me.act(text("your_move", table.discard.last, table.to_follow), forms);
    if answer.verb == "draw" { return me.draw(1); }
    if answer.passed { say("stuck", me); } else { play_card(me, answer.card); }
    if table.deck.is_empty() && !table.seats.any(|s| s.hand.any(playable())) { settle(); }
    end_turn();
}

fn play_card(me, card) {
    card.move_to(table.discard, "play");
    if me.hand.is_empty() { settle(); }
    let suits = pick().options(["spade", "heart", "club", "diamond"]);
    table.to_follow = if card.rank == 8 { me.ask("name_suit", suits).option } else { card.suit };
    if card.rank == 8 { say("suit_named", me, table.to_follow); }
}

fn penalty(card) { if card.rank == 8 { 50 } else { card.rank.min(10) } }

fn settle() {
    for seat in table.seats {
        seat.hand.reveal();
        seat.score = -seat.hand.sum(|card| penalty(card));
        if seat.hand.is_empty() { say("went_out", seat); continue; }
        say("settled", seat, seat.hand, seat.score, seat.hand.map(|card| penalty(card)));
    }
    finish();
}
