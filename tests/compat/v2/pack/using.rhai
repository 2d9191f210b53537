// Using a card, and contests.

skill("phantom").action().run(|me| me.offer_use(new_card("slash")));

skill("conjure").conjures("basic").once_per("turn");

skill("mimic").converts("hand", "basic | trick");

skill("flick").converts("jink", "slash").on_terms("uncounted");

skill("refund").on("card_used").with_card("red").run(|me, usage| usage.uncount());

skill("lance").converts("duel", "slash").on_terms("piercing");

skill("widen").on("choosing_targets").asks(|me, usage| pick().seats(1, usage.further_targets()))
    .run(|me, usage, picked| usage.add_target(picked.target));

skill("enlist").on("targets_named").run(|me, usage| me.heard = usage.named_targets().len());

skill("narrow").on("choosing_targets").asks(|me, usage| pick().seats(1, usage.targets))
    .run(|me, usage, picked| usage.drop_target(picked.target));

skill("dread").on("using").with_card("damage_card").run(|me, usage| usage.unanswering = me.others);

skill("glare").on("targeting").run(|me, aim| aim.barred_cards = "heart");

skill("ward").on("before_effect").with_card("slash").run(|me, aim| aim.cancel());

skill("twice").on("card_used").with_card("slash").run(|me, usage| usage.more_times += 1);

skill("proxy").on("choosing_targets").others(1).run(|me, usage, picked| usage.change_user(picked.target));

skill("deflect").on("taking_damage").others(1).run(|me, hit, picked| hit.pass_to(picked.target));

skill("spell").on("card_used").run(|me, usage| me.heard += usage.card.name_length());

skill("all_in").action().options(["draw", "heal", "both"]).run(|me, picked| {
    if picked.option != "heal" { me.draw(1); }
    if picked.option != "draw" { me.gain_hp(1); }
    if picked.option == "both" { me.change_max_hp(-1); }
});

skill("contest").action().others(1, |me, other| me.can_compare(other))
    .run(|me, picked| if me.pindian(picked.target).winner == me { me.heard += 1; });

skill("bluster").on("ranks_shown").run(|me, contest| contest.raise_rank(me, 5));

skill("debate").action().run(|me| for contest in me.pindian_each(me.others) {
    if contest.winner == me { me.heard += 1; }
});

skill("melee").action().run(|me| {
    let winner = me.pindian_jointly(me.others);
    if winner.exists { winner.draw(1); }
});

skill("moot").action().run(|me| me.hold_council(table.seats));
skill("moot").on("council_held").always(|me, council| if council.carried == "red" { me.heard += 1; });

skill("guess").action().others(1).run(|me, picked| {
    let answers = (picked.seats + me).ask_all("Which side?", pick().options(["left", "right"]).secret());
    if answers[0].option != answers[1].option { me.draw(1); }
});
