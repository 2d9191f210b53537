skill("duodao").on("damaged").with_card("slash")
    .when(|me, hit| hit.source.alive && hit.source.equip.any("weapon"))
    .discards(1)
    .run(|me, hit| me.gain(hit.source.equip.filter("weapon")))
    .hint(|me, picked| 2 - me.attitude(picked.event.source) / 2 - me.cost_of(picked.cards));

skill("anjian").on("dealing_damage").when(|me, hit| hit.by_slash() && !hit.target.reaches(me))
    .run(|me, hit| hit.amount += 1);
