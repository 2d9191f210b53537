// Stages, turns and phases.

skill("table_facts").action().run(|me| {
    same([table.stage, table.phase, table.round], ["playing", "main", 1]);
    same(table.turn, me);
    same([options.decks, options.pace, options.weather], [2, "brisk", "foul"]);
    same(table.find("SA").len(), 2);
    same(random(4, 4), 4);
    sure(random(1, 2) in [1, 2]);
    same(text("cheered", "x", 3).to_string(), "x gains +3.");
    done();
});

skill("fill").action().run(|me| {
    me.per_phase = 1;
    me.per_turn = 1;
    me.per_round = 1;
    me.per_stage = 1;
    me.per_game = 1;
});

skill("watch").on(["after_main_phase", "rest_phase", "turn_end", "after_turn", "turn_start"])
    .always(|me| note(`${me.per_phase}${me.per_turn}${me.per_round}${me.per_stage}`));

skill("again").action().run(|me| me.extra_turn());
skill("jump").action().run(|me| me.previous.go_next());
skill("turn_round").action().run(|| reverse_turns());
skill("skip").on("turn_start").always(|| skip_phase("supply"));
skill("halt").action().run(|| end_turn());
skill("leave").action().run(|| end_stage("detour"));
skill("stop").action().run(|| finish());
skill("tie").action().run(|| finish([]));
