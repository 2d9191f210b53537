// The distance is taken before the HP drops, since a death would change it.
skill("kuanggu").on_any("damage_lands").even_hidden()
    .when(|me, hit| hit.source == me)
    .always(|me, hit| hit.point_blank = me.distance(hit.target) <= 1);

skill("kuanggu").on("dealt_damage").times(|me, hit| hit.amount)
    .when(|me, hit| hit.point_blank && me.wounded())
    .run(|me| me.gain_hp(1, me));
