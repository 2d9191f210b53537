// Every method of `skill(…)`, apart from the modifiers, which are in queries.rhai.

skill("v1_learn").on("damaged").times(|me, hit| hit.amount).run(|me| me.draw(1)).hint(10);

skill("v1_tally").on_any("card_used").with_card("trick").forced().limit(2, "turn")
    .run(|me, usage| v1_note(`tally:${usage.user.number}`));

skill("v1_early").on_any("card_used").priority(1).always(|| v1_note("early"));

skill("v1_bribe").action().once_per("turn").when(|me| me.wounded())
    .discards(1, 2, "red").others(1)
    .run(|me, picked| {
        v1_sure(picked.cards.all("discard"));
        picked.target.draw(picked.cards.len());
    });

skill("v1_forge").converts("jink", "slash | duel");

skill("v1_tint").treats("spade", "heart");
skill("v1_tint").treats("jink", "peach");

skill("v1_copy").borrows("v1_learn").when(|me| me.v1_marks > 0).pays(|me| me.v1_marks -= 1);

skill("v1_stow").on("finish_phase").asks(|me| pick().cards(me.hp, "hand"))
    .run(|me, phase, picked| picked.cards.move_to(me.v1_store));

skill("v1_will").on("died").even_dead().forced().run(|me, death| death.killer.lose_hp(1));

skill("v1_alms").action().lent().cards(1, "hand")
    .run(|me, picked| holders("v1_alms").first.gain(picked.cards));
