skill("zishou").on("drawing").when(|me| me.wounded())
    .run(|me, draw| {
        draw.count += me.missing_hp();
        skip_phase("play");
    })
    .hint(|me| me.missing_hp() - me.hand.len());

skill("zongshi").modify("hand_limit", |me, q| q.value += kingdom_count());
