skill("luanji").converts("hand", "archery_attack").cards(2).same("suit");

skill("xueyi").modify("hand_limit", |me, q| q.value += 2 * me.others.count(|s| s.kingdom == "qun"));
