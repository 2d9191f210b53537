skill("liegong").on("targeting").with_card("slash")
    .when(|me| me.has_turn && table.phase == "play")
    .when(|me, aim| aim.target.hand.len() >= me.hp || aim.target.hand.len() <= me.range)
    .run(|me, aim| aim.answerable = false)
    .hint(|me, picked| 1 - me.attitude(picked.event.target));
