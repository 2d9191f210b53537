skill("guanxing").on("start_phase")
    .run(|me| {
        let order = pick().arrange(me.peek(table.seats.len().min(5)), ["top", "bottom"])
            .hint(|me, picked| {
                // A heart escapes both Indulgence and Lightning. The next two cards are drawn.
                let judged = picked.group("top").top(me.judge.len());
                let drawn = (picked.group("top") - judged).top(2);
                30 + 10 * judged.count("heart") + drawn.sum("worth") - 4 * drawn.len()
            });
        let stars = me.ask("guanxing_arrange", order);
        stars.group("top").put_on_top(table.deck, "guanxing_top");
        stars.group("bottom").move_to(table.deck, "guanxing_bottom");
    })
    .hint(10);

skill("kongcheng").denies("may_be_targeted").with_card("slash | duel")
    .when(|me| me.hand.is_empty());
