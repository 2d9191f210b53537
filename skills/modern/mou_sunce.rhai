skill("mou_jiang").on(["targeting", "targeted"]).with_card("duel | slash & red").forced().run(|me| me.draw(1));

skill("mou_jiang").on("card_used").with_card("duel")
    .asks(|me, usage| pick().seats(1, usage.further_targets()))
    .run(|me, usage, picked| {
        usage.add_target(picked.target);
        me.lose_hp(1);
    })
    .hint(|me, picked| if me.hp > 2 { me.urge_to_hurt(picked.target) - 8 } else { -1 });

skill("mou_jiang").converts("hand", "duel").once_per("phase")
    .when(|me| me.has_turn && table.phase == "play" && !me.hand.is_empty())
    .asks(|me| pick().cards(me.hand.len(), "hand").only(me.hand));

skill("mou_hunzi").on("left_dying").run(|me| {
    me.change_max_hp(-1);
    me.gain_shield(1);
    me.draw(3);
    me.grant("mou_yingzi");
    me.grant("yinghun");
});

skill("mou_zhiba").on("dying").when(|me| !mou_zhiba_vassals(me).is_empty())
    .run(|me| {
        let vassals = mou_zhiba_vassals(me);
        me.gain_hp(vassals.len(), me);
        me.boost("use_limit", vassals.len(), "game", "mou_jiang");
        for seat in vassals { if seat.alive && seat.damage(1) && !seat.alive && !seat.resting { me.draw(3); } }
    })
    .hint(20);

fn mou_zhiba_vassals(lord) { lord.others.filter(|s| s.kingdom == "wu").in_turn_order() }

skill("mou_yingzi").on("drawing").run(|me, draw| {
    let more = [me.hand.len() >= 2, me.hp >= 2, !me.equip.is_empty()].filter(|holds| holds).len();
    draw.count += more;
    me.boost("hand_limit", more, "turn");
});
