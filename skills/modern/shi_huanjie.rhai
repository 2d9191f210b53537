skill("gongmou").on("start_phase").others(1)
    .run(|me, phase, picked| {
        me.swap_hands(picked.target);
        me.grant("qice", "turn");
        picked.target.grant("kanpo", "turn");
    })
    .hint(|me, picked| {
        if me.attitude(picked.target) > 0 { 1 } else { 2 * (picked.target.hand.len() - me.hand.len()) }
    });

skill("zhengshuo").action()
    .run(|me| {
        for seat in me.around { seat.discard(seat.discardable(seat.hand)); }
        table.discard.move_to(table.deck, "");
        table.deck.shuffle();
        say("zhengshuo_shuffled");
        event("reshuffle", #{ zone: "deck" }).fire("reshuffled");
        for seat in me.around { seat.draw(4); }
    })
    .hint(|me| if table.seats.sum(|s| me.attitude(s) * (4 - s.hand.len())) >= 30 { 2 } else { 0 });
