// Effects that last for a while.

skill("loan").action().run(|me| me.grant("rally", "turn"));

skill("truce").action().others(1)
    .run(|me, picked| picked.target.forbid("may_use", me.next_time("turn_start"), "slash"));

skill("whet").action().run(|me| me.grant("whetted", "turn"));
lasting("whetted").on("dealing_damage").run(|me, hit| { hit.amount += 1; me.revoke("whetted"); });

skill("hush").action().seats(1).run(|me, picked| picked.target.disable("!locked", "turn"));

skill("resolute").action().run(|me| me.draw(1));

skill("gag_order").action().run(|me| me.disable("resolute", "turn"));

skill("hound").action().others(1).run(|me, picked| me.allow("beyond_limit", "turn", picked.target));

skill("carouse").action().run(|me| me.allow("beyond_limit", "turn", "analeptic"));

skill("stalk").action().others(1).run(|me, picked| me.allow("counts_in_range", "turn", picked.target));

skill("far_sight").action().run(|me| me.allow("ignores_distance", "turn", "red"));

skill("stretch").action().run(|me| me.boost("hand_limit", 2, "turn"));

skill("pledge").action().number(1, 3).run(|me, picked| me.grant("pledged", "turn_start", picked.number));
lasting("pledged").on("turn_start").run(|me| for count in me.granted("pledged") { me.draw(count); });

skill("pact").action().run(|me| me.grant("in_pact", "turn"));
lasting("in_pact").on("turn_end").when(|me| !me.history("dealt_damage", "turn").is_empty()).run(|me| me.draw(2));

skill("embargo").action().run(|seat| {
    seat.forbid("may_use", "turn", "hand & red");
    seat.forbid("may_use", "turn", "hand & dismantlement");
});
