skill("leiji").on(["card_used", "card_played"]).seats(1).with_card("jink")
    .run(|me, usage, picked| if picked.target.judgment("spade", "leiji", false) == "spade" {
        picked.target.damage(2, me, "thunder");
    })
    .hint(|me, picked| me.urge_to_hurt(picked.target));

skill("guidao").on_any("judging").cards(1, "black")
    .check(|me, picked| me.may_play(picked.card))
    .run(|me, judgment, picked| me.gain(judgment.retry(me, picked.card)))
    .hint(|me, picked| {
        let judgment = picked.event;
        let trade = judgment.card.worth - me.cost_of(picked.cards) - 3 * picked.cards.count("equip");
        let fits = picked.card.matches(judgment.pattern);
        if fits == judgment.card.matches(judgment.pattern) { return trade; }
        trade + me.attitude(judgment.seat) * if fits == judgment.good { 3 } else { -3 }
    });

skill("huangtian").action().lent().once_per("phase").cards(1, "hand & (jink | lightning)")
    .when(|me| me.kingdom == "qun")
    .run(|me, picked| holders("huangtian").first.gain(picked.cards))
    .hint(|me, picked| {
        let spare = picked.card != "jink" || me.hp > 2 || me.hand.count("jink") > 1;
        if spare { me.attitude(holders("huangtian").first) - 3 } else { -1 }
    });
