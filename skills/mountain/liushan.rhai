skill("xiangle").on("targeted").with_card("slash").run(|me, aim| {
    let toll = aim.source.discard_form(1, "hand & basic")
        .hint(|user, picked| 2 - user.attitude(me) - me.cost_of(picked.cards));
    let paid = aim.source.may(text("xiangle_pay", me), toll);
    if paid.passed { aim.cancel(); } else { aim.source.discard(paid.cards); }
});

skill("fangquan").on("before_play_phase")
    .run(|me, phase| {
        phase.cancel();
        me.fangquan_rested = true;
    })
    .hint(|me| {
        let little_to_do = !me.hand.is_empty() && me.hand.count("!jink & !nullification") <= 1;
        if little_to_do && me.others.any(|s| me.attitude(s) > 5) { 10 } else { -1 }
    });

skill("fangquan").on("turn_end").when(|me| me.fangquan_rested).discards(1, "hand").others(1)
    .run(|me, turn, picked| picked.target.extra_turn())
    .hint(|me, picked| 3 * me.attitude(picked.target) - me.cost_of(picked.cards));

skill("ruoyu").on("start_phase").when(|me| me.others.all(|s| s.hp >= me.hp)).run(|me| {
    me.change_max_hp(1);
    me.gain_hp(1, me);
    me.grant("jijiang");
});
