skill("jueqing").on_any("before_damage").priority(100).when(|me, hit| hit.source == me).run(|me, hit| {
    hit.cancel();
    hit.target.lose_hp(hit.amount);
});

skill("shangshi").on(["lost_cards", "gained_cards", "hp_dropped", "healed", "max_hp_changed"])
    .when(|me| me.hand.len() < me.missing_hp() && !(me.has_turn && table.phase == "discard"))
    .run(|me| me.draw_up_to(me.missing_hp()))
    .hint(10);

skill("shangshi").on("after_discard_phase").when(|me| me.hand.len() < me.missing_hp())
    .run(|me| me.draw_up_to(me.missing_hp()))
    .hint(10);
