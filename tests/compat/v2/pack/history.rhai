// What has happened so far, and the timings that tell of it.

skill("tally").action().run(|me| me.heard = me.history("card_used", "turn").len());

skill("late_tally").action().run(|me| me.grant("tally"));

skill("phase_tally").action().run(|me| me.heard = me.history("card_used", "phase").len());

skill("opener").on("card_used").with_card("slash")
    .when(|me| me.history("card_used", "turn", "slash").len() == 1)
    .run(|me| me.draw(1));

skill("glean").action().run(|me| {
    let moves = table.history("cards_moved", "turn").filter(|move| move.zone == "discard");
    me.gain(moves.map(|move| move.cards).to_cards() & table.discard);
});

skill("dawn").on("round_start").when(|| !table.turn.exists).run(|me| me.heard += 1);
skill("dawn").on("round_end").run(|me| me.heard += 10);

skill("echo").on("skill_activated").when(|me, news| news.skill == "rally").run(|me| me.heard += 1);
skill("echo").on("skill_gained").when(|me, news| news.skill == "rally").run(|me| me.heard += 10);
skill("echo").on("skill_lost").when(|me, news| news.skill == "rally").run(|me| me.heard += 100);

skill("revival").on("left_dying").run(|me| me.heard += 1);
skill("revival").on("damaged").run(|me| me.heard *= 2);

skill("listener").on(["max_hp_changed", "cards_recast", "damage_prevented", "reshuffled"]).run(|me| me.heard += 1);

skill("wither").action().run(|me| me.change_max_hp(-1));

skill("roll_call").on("targets_named").run(|me| me.heard += 1);

skill("sleeper").on("before_rest").run(|me| me.heard += 1);
skill("sleeper").on("rest_over").run(|me| me.heard += 10);

skill("bleed").action().run(|me| me.lose_hp(1));

skill("stanch").on("losing_hp").run(|me, loss| loss.cancel());

skill("unbound").on("chain_changing").run(|me, change| change.cancel());

skill("rattle").on("chain_changed").run(|me| me.heard += 1);

skill("clutch").on("cards_leaving").when(|me, leaving| leaving.cards.any("equip")).run(|me, leaving| leaving.cancel());
