skill("liegong").on("targeting")
    .when(|me, aim| aim.card == "slash" && me.has_turn && table.phase == "play")
    .when(|me, aim| aim.target.hand.len() >= me.hp || aim.target.hand.len() <= me.range)
    .run(|me, aim| aim.answerable = false)
    .hint(|me, picked| 1 - me.attitude(picked.event.target));
