skill("qianxun").modify("may_be_targeted", |me, q| {
    if q.card == "snatch | indulgence" { q.deny(); }
});

skill("lianying").on("lost_cards")
    .when(|me, loss| me.hand.is_empty() && !loss.out_of("hand").is_empty())
    .run(|me| me.draw(1))
    .hint(|| 10);
