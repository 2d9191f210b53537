skill("shiyong").on("damaged").with_card("slash")
    .when(|me, hit| hit.card == "red" || current("use_card").exists && current("use_card").is_drunk)
    .run(|me| me.change_max_hp(-1));
