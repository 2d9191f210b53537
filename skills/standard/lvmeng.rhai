skill("keji").on(["card_used", "card_played"]).with_card("slash")
    .when(|me| me.has_turn && table.phase == "play")
    .always(|me| me.keji_broken = true);

skill("keji").on("before_discard_phase")
    .when(|me| !me.keji_broken)
    .run(|me, phase| phase.cancel())
    .hint(10);
