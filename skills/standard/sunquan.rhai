// The hint counts a fresh card for more than an average one, since it can still be used this turn.
skill("zhiheng").action().once_per("phase")
    .discards(1, any_number)
    .run(|me, picked| me.draw(picked.cards.len()))
    .hint(|me, picked| 7 * picked.cards.len() - picked.cards.sum(|card| me.worth_of(card)));

skill("jiuyuan").on("healing")
    .when(|me, heal| me.dying && heal.card == "peach")
    .when(|me, heal| heal.source != me && heal.source.kingdom == "wu")
    .run(|me, heal| heal.amount += 1);
