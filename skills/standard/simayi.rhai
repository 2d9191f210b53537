skill("fankui").on("damaged")
    .when(|me, hit| hit.source.alive && !(hit.source.cards() - me.hand).is_empty())
    .run(|me, hit| {
        let zones = if hit.source == me { "equip" } else { "hand | equip" };
        me.gain(me.pick_from(hit.source, zones, "to_be_taken"));
    })
    .hint(|me, picked| 3 - me.attitude(picked.event.source));

skill("guicai").on_any("judging").cards(1, "hand")
    .check(|me, picked| me.may_play(picked.card))
    .run(|me, judgment, picked| judgment.retry(me, picked.card).move_to(table.discard, ""))
    .hint(|me, picked| {
        let judgment = picked.event;
        let fits = picked.card.matches(judgment.pattern);
        if fits == judgment.card.matches(judgment.pattern) { return -1; }
        let gain = if fits == judgment.good { 2 } else { -2 };
        gain * me.attitude(judgment.seat) - me.cost_of(picked.cards)
    });
