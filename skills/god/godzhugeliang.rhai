skill("qixing").on("game_start").priority(1).forced().run(|me| me.stars.draw(7));

skill("qixing").on(["game_start", "after_draw_phase"])
    .when(|me| !me.stars.is_empty() && !me.hand.is_empty())
    .asks(|me| pick().cards(1, me.stars.len(), "hand").secret())
    .run(|me, moment, picked| {
        let count = picked.cards.len();
        let stars = pick().cards(count, "stars").secret()
            .hint(|me, picked| picked.cards.sum("worth"));
        let taken = me.ask(text("qixing_take", count), stars).cards;
        move_all([[picked.cards, me.stars], [taken, me.hand]]);
    })
    .hint(|me, picked| {
        let best = me.stars.sorted_by(|star| -star.worth).top(picked.cards.len());
        best.sum("worth") - me.cost_of(picked.cards)
    });

skill("kuangfeng").on("finish_phase")
    .when(|me| !me.stars.is_empty())
    .discards(1, "stars").seats(1)
    .run(|me, phase, picked| {
        me.gale = picked.seats;
        me.grant("kuangfeng_gale", "turn_start");
    })
    .hint(|me, picked| {
        // The gale is over when his next turn starts, so the fire must be a friend's.
        let kindling = me.stars.len() > 5 && me.others.count(|s| me.attitude(s) > 3) > 2;
        if kindling { -me.attitude(picked.target) - me.cost_of(picked.cards) } else { 0 }
    });

lasting("kuangfeng_gale").on_any("taking_damage")
    .when(|me, hit| hit.nature == "fire" && hit.target in me.gale)
    .always(|me, hit| {
        me.announce("kuangfeng");
        hit.amount += 1;
    });

lasting("kuangfeng_gale").on("turn_start").always(|me| me.gale = []);

// For when something else has set `gale`.
skill("kuangfeng").borrows("kuangfeng_gale").when(|me| me.granted("kuangfeng_gale").is_empty());

skill("dawu").on("finish_phase")
    .when(|me| !me.stars.is_empty())
    .asks(|me| pick().cards(1, table.seats.len(), "stars").only(me.discardable(me.stars), "cannot_be_discarded")
        .seats(1, me.stars.len())
        .check(|me, picked| picked.seats.len() == picked.cards.len() || refuse("dawu_one_each")))
    .run(|me, phase, picked| {
        me.discard(picked.cards);
        me.fog = picked.seats;
        me.grant("dawu_fog", "turn_start");
    })
    .hint(|me, picked| {
        picked.seats.sum(|s| 2 * me.attitude(s) - 5 * s.hp) - me.cost_of(picked.cards)
    });

lasting("dawu_fog").on_any("taking_damage")
    .when(|me, hit| hit.nature != "thunder" && hit.target in me.fog)
    .always(|me, hit| {
        me.announce("dawu");
        hit.cancel();
    });

lasting("dawu_fog").on("turn_start").always(|me| me.fog = []);

// For when something else has set `fog`.
skill("dawu").borrows("dawu_fog").when(|me| me.granted("dawu_fog").is_empty());
