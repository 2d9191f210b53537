skill("wushuang").on("targeting").with_card("slash")
    .run(|me, aim| aim.needed = aim.needed.max(2));

skill("wushuang").modify("duel_demands", |me, q| q.value = q.value.max(2));
