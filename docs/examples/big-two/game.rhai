fn deal_hands() {
    deal(13);
    table.find("D3").first.owner.go_next();
}

fn play_turn(me) {
    let form = verb("play").combination(table.to_beat);
    if me.hand.any("D3") {
        form = form.check(|me, picked| picked.cards.any("D3") || refuse("needs_three"));
    }
    let answer = if table.to_beat.exists {
        me.act(text("your_play", table.to_beat, table.last_player), [form, "pass"])
    } else {
        me.act("your_lead", form)
    };
    if answer.passed {
        say("seat_passes", me);
        if me.next == table.last_player {
            table.last_play.move_to(table.discard, "");
            table.to_beat = ();
        }
        return;
    }
    table.last_play.move_to(table.discard, "");
    answer.cards.move_to(table.last_play, "play");
    table.to_beat = answer.combination;
    table.last_player = me;
    if me.hand.is_empty() { say("goes_out", me); finish(me); }
}
