skill("yizhong").on("before_effect").with_card("slash & black").when(|me| !me.equip.any("armor"))
    .run(|me, aim| aim.cancel());
