rule("probe_census").on("game_start").always(|me| switch me.role {
    "lord" => table.lords += 1,
    "loyalist" => table.loyalists += 1,
    "rebel" => table.rebels += 1,
    "renegade" => table.renegades += 1,
});

skill("probe_contest").action().others(1).run(|me, picked| {
    let winner = me.pindian(picked.target).winner;
    if winner.exists { winner.gain_hp(1); }
});

skill("probe_retry").on_any("judging").cards(1, "hand")
    .run(|me, judgment, picked| judgment.retry(me, picked.card).move_to(table.discard));
