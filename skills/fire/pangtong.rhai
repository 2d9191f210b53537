skill("lianhuan").converts("hand & club", "iron_chain");

skill("niepan").on("rescuing")
    .when(|me, crisis| crisis.seat == me && me.in_danger())
    .run(|me| {
        me.discard(me.cards("hand | equip | judge"));
        me.change_chain(false);
        if me.face_down { me.turn_over(); }
        me.draw(3);
        me.gain_hp(3 - me.hp, me);
    })
    .hint(|me| if me.hp + me.hand.count("cure") > 0 { -1 } else { 30 });
