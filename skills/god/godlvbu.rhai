skill("kuangbao").on("game_start").run(|me| me.rage += 2);

skill("kuangbao").on(["dealt_damage", "damaged"]).run(|me, hit| me.rage += hit.amount);

skill("wumou").on("card_used").with_card("trick")
    .asks(|me| pick().options(if me.rage > 0 { ["calm", "bleed"] } else { ["bleed"] }))
    .run(|me, usage, picked| if me.declare_option(picked) == "calm" { me.rage -= 1; } else { me.lose_hp(1); })
    .hint(|me, picked| if picked.option == "calm" { 10 } else { 1 });

skill("wuqian").action()
    .when(|me| me.rage >= 2)
    .others(1)
    .run(|me, picked| {
        me.rage -= 2;
        me.grant("wushuang", "turn");
        picked.target.disable("armor", "turn");
    })
    .hint(|me, picked| {
        let target = picked.target;
        let ready = me.slashes_used == 0 && me.hand.any("slash") && !me.has_skill("wushuang");
        if ready && target.hp <= 1 && !target.hand.is_empty() && me.reaches(target) { 2 * me.urge_to_hurt(target) } else { 0 }
    });

skill("shenfen").action().once_per("phase")
    .when(|me| me.rage >= 6)
    .run(|me| {
        me.rage -= 6;
        let victims = me.others;
        for seat in victims { seat.damage(1, me); }
        for seat in victims { seat.discard(seat.equip); }
        for seat in victims { seat.discard_cards(4, #{ cause: text("demanded_by", me) }); }
        me.turn_over();
    })
    .hint(|me| me.urge_to_hurt_all());
