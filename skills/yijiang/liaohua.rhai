skill("fuli").on("rescuing").when(|me, crisis| crisis.seat == me && me.in_danger())
    .run(|me| {
        let kingdoms = table.seats.map(|s| s.kingdom);
        kingdoms.sort();
        kingdoms.dedup();
        me.gain_hp(kingdoms.len() - me.hp, me);
        me.turn_over();
    })
    .hint(|me| if me.hp + me.hand.count("cure") > 0 { -1 } else { 30 });
