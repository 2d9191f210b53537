skill("keji").on(["card_used", "card_played"]).even_hidden().with_card("slash")
    .when(|me| me.has_turn && table.phase == "play")
    .always(|me| me.keji_broken = true);

// It may be gained in the play phase. A history of every card would slow down all games.
skill("keji").on("skill_gained")
    .when(|me, news| news.skill == "keji" && me.slashes_used > 0)
    .always(|me| me.keji_broken = true);

skill("keji").on("before_discard_phase")
    .when(|me| !me.keji_broken)
    .run(|me, phase| phase.cancel())
    .hint(10);
