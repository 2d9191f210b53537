// The turn and the seats.

skill("encore").action().run(|me| me.extra_turn());

skill("favour").action().others(1).run(|me, picked| picked.target.extra_turn());

skill("overtime").action().once_per("turn").run(|| extra_phase("play"));

skill("idle").on("before_discard_phase").run(|me, phase| phase.replace_phase("draw"));
skill("idle").on(["discard_phase", "after_discard_phase"]).run(|me| me.heard += 1);

skill("curfew").on("card_used").run(|| end_phase());
skill("curfew").on("after_play_phase").run(|me| me.heard += 1);

skill("lights_out").action().run(|| end_turn());
skill("lights_out").on("turn_end").always(|me| me.heard += 1);

skill("halt").on("damaged").run(|| abandon_all());

skill("shuffle_seats").action().others(1).run(|me, picked| me.swap_places(picked.target));

skill("slumber").on("about_to_die").run(|me, death| { death.cancel(); me.take_rest(); });

skill("puppet").action().others(1).run(|me, picked| picked.target.hand_control_to(me, "turn_end"));

skill("gamble").action().run(|me| { me.heard = random(1, 3); me.draw(me.heard); });
