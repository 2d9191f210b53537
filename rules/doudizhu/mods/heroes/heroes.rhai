rule("deal_hero").on("game_start").when(|me| !me.hero.exists).run(|me| {
    me.hero = table.heroes.first;
});

skill("haggle").modify("paying", |me, payment| payment.value = (payment.value + 1) / 2);

skill("send_off").on("bombed")
    .when(|me| me.hand.len() > 1)
    .discards(1)
    .hint(|me, picked| riddance(me, picked.card));

skill("barter").action().once_per("stage")
    .when(|| table.stage == "play")
    .cards(1)
    .others(1)
    .run(|me, picked| {
        let other = picked.target;
        move_all([[picked.cards, other.hand], [other.hand.random(1), me.hand]]);
    })
    .hint(|me, picked| if picked.target.role == me.role { 0 } else { riddance(me, picked.card) });

/// For the bot: above 0 for a low card that the hand needs fewer plays without.
fn riddance(me, card) {
    if table.wild != "" && card.matches(table.wild) { return 0; }
    let saved = me.hand.plan().len() - (me.hand - card).plan().len();
    saved.max(0) * (12 - card.level)
}
