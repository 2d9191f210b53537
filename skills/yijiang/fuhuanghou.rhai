skill("zhuikong").on_any("turn_start").when(|me, turn| turn.seat != me && me.wounded() && me.can_compare(turn.seat))
    .run(|me, turn| {
        if me.pindian(turn.seat).winner == me { skip_phase("play"); } else { me.grant("zhuikong_lost", "turn"); }
    })
    .hint(|me| if me.hand.any("10-13") { -me.attitude(table.turn) } else { -1 });

// It comes after everything that adds to the distance.
lasting("zhuikong_lost").modify("distance_to", |me, q| if q.from.has_turn { q.value = 1; }).priority(-10);

skill("qiuyuan").on("being_targeted").with_card("slash")
    .others(1, |me, other, picked| other != picked.event.source && !other.hand.is_empty())
    .run(|me, aim, picked| {
        let helper = picked.target;
        let choice = pick().cards(1, "hand")
            .hint(|helper, picked| if picked.card == "jink" { 10 } else { 10 - me.cost_of(picked.cards) });
        let gift = helper.ask(text("qiuyuan_give", me, aim.card), choice).card;
        let drawn_in = gift != "jink" && helper !in current("use_card").targets;
        helper.show(gift);
        me.gain(gift);
        if drawn_in && aim.source.may_target(helper, aim.card) { current("use_card").add_target(helper); }
    })
    .hint(|me, picked| 3 - me.attitude(picked.target));
