// Marking, finding, making and moving cards.

skill("brand").action().run(|me| for card in me.draw(1) { card.branded = true; });
skill("brand").on("lost_cards").always(|me, move| me.heard += move.had_mark("branded").len());

skill("seek").action().run(|me| me.fetch_card("peach"));

skill("level").action().run(|me| { me.draw_up_to(2); me.discard_down_to(2); });

skill("smelt").action().cards(1).run(|me, picked| me.recast_cards(picked.cards));

skill("pocket").denies("counts_in_hand").with_card("jink");

skill("miser").denies("may_discard").with_card("jink");

skill("dredge").on("drawing_cards").always(|me, draw| draw.from_bottom = true);

skill("bury").action().cards(1, "hand").run(|me, picked| picked.cards.shuffle_into(table.deck));

skill("wall_up").action().run(|me| { me.seal_slot("weapon"); me.seal_slot("judge"); });

skill("reopen").action().run(|me| me.unseal_slot("weapon"));

skill("forge").action().run(|me| me.gain(create_card("glass_sword")));
rule("shatter").on("cards_leaving").when(|me, leaving| leaving.zone == "discard" && leaving.cards.any("glass_sword"))
    .run(|me, leaving| leaving.cards.filter("glass_sword").destroy());

skill("shunt").action().run(|me| me.offer_shift());

skill("barter").action().others(1).run(|me, picked| {
    me.swap_hands(picked.target);
    me.swap_equipment(picked.target);
});

skill("gild").treats("spade", "heart");
skill("gild").treats("jink", "K");

skill("donate").action().cards(1, 9, "hand").run(|me, picked| {
    picked.cards.move_to(table.store);
    table.store.top(table.store.len() - 6).move_to(table.discard);
});

skill("flaunt").action().cards(1, "hand").run(|me, picked| picked.cards.expose());

skill("candour").action().run(|me| me.open_hand("turn"));
