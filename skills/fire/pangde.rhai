skill("mengjin").on("dodged")
    .when(|me, aim| aim.dodged && !me.discardable(aim.target.cards()).is_empty())
    .run(|me, aim| me.discard_from(aim.target, "hand | equip"))
    .hint(|me, picked| 1 - me.attitude(picked.event.target));
