// This goes before the rule that spends the drink.
skill("shiyong").on_any("using").priority(1).with_card("slash")
    .always(|me, usage| usage.shiyong_drunk = usage.user.drunk);

skill("shiyong").on("damaged").with_card("slash")
    .when(|me, hit| hit.card == "red" || current("use_card").exists && current("use_card").shiyong_drunk)
    .run(|me| me.change_max_hp(-1));
