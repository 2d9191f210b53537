skill("danshou").on("dealt_damage")
    .run(|me| {
        me.draw(1);
        abandon_all();
    })
    .hint(|me| {
        if !me.has_turn { return 1 - me.attitude(table.turn); }
        if me.hand.any("equipment | any_trick & !nullification") { -1 } else { 5 }
    });
