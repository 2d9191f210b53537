skill("luanji").converts("hand", "archery_attack").cards(2).same("suit")
    .hint(|me, picked| me.urge_to_hurt_all() - 8 - 2 * me.cost_of(picked.cards));

skill("xueyi").modify("hand_limit", |me, q| q.value += 2 * me.others.count(|s| s.kingdom == "qun"));
