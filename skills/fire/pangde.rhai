skill("mengjin").on("dodged")
    .when(|me, aim| aim.dodged && !aim.target.cards().is_empty())
    .run(|me, aim| me.discard(me.pick_from(aim.target, "hand | equip")))
    .hint(|me, picked| 1 - me.attitude(picked.event.target));
