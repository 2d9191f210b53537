skill("xinzhan").action().once_per("phase").when(|me| me.hand.len() > me.max_hp)
    .run(|me| {
        let seen = me.peek(3);
        let hearts = pick().cards(1, 3, seen.filter("heart")).hint(|me, picked| picked.cards.len());
        let kept = me.may("xinzhan_take", hearts).cards;
        if !kept.is_empty() { me.show(kept); }
        let order = pick().arrange(seen - kept, ["top"]).hint(1);
        if kept.len() < seen.len() { me.ask("xinzhan_arrange", order).group("top").put_on_top(table.deck, ""); }
        me.gain(kept);
    })
    .hint(40);

skill("huilei").on("died").even_dead().when(|me, death| death.killer.alive && death.killer != me)
    .run(|me, death| death.killer.discard(death.killer.cards("hand | equip")));
