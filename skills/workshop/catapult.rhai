fn defences(seat) { seat.equip.filter("armor | defensive_horse") }

skill("catapult").on("dealt_damage")
    .when(|me, hit| hit.target != me && !me.discardable(defences(hit.target)).is_empty())
    .run(|me, hit| me.discard(defences(hit.target)))
    .hint(|me, picked| -me.attitude(picked.event.target));
