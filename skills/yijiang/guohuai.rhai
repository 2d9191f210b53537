skill("jingce").on("after_play_phase").when(|me| me.history("card_used", "turn").len() >= me.hp)
    .run(|me| me.draw(2))
    .hint(10);
