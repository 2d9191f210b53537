skill("qianxun").denies("may_be_targeted").with_card("snatch | indulgence");

skill("lianying").on("lost_cards")
    .when(|me, loss| me.hand.is_empty() && !loss.out_of("hand").is_empty())
    .run(|me| me.draw(1))
    .hint(10);
