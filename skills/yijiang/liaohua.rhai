skill("fuli").on("rescuing").when(|me, crisis| crisis.seat == me && me.in_danger())
    .run(|me| {
        me.gain_hp(kingdom_count() - me.hp, me);
        me.turn_over();
    })
    .hint(|me| if me.hp + me.hand.count("cure") > 0 { -1 } else { 30 });
