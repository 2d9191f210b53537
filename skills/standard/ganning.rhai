skill("qixi").converts("black", "dismantlement")
    .hint(|me, picked| me.urge_to_strip(picked.target) - 5 * me.cost_of(picked.cards));
