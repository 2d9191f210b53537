skill("renjie").on("damaged").run(|me, hit| me.patience += hit.amount);

skill("renjie").on("lost_cards")
    .when(|me, loss| loss.shed_in_discard_phase() > 0)
    .run(|me, loss| me.patience += loss.shed_in_discard_phase());

skill("baiyin").on("start_phase")
    .when(|me| me.patience >= 4)
    .run(|me| {
        me.change_max_hp(-1);
        me.grant("jilue");
    });

skill("lianpo").on_any("before_turn").priority(10).always(|me| me.lianpo_earned = false);

skill("lianpo").on_any("died")
    .when(|me, death| death.killer == me)
    .always(|me| me.lianpo_earned = true);

skill("lianpo").on_any("after_turn")
    .when(|me| me.lianpo_earned || table.history("died", "turn").some(|death| death.killer == me))
    .run(|me| me.extra_turn())
    .hint(10);

for borrowed in ["guicai", "fangzhu", "jizhi", "zhiheng"] {
    skill("jilue").borrows(borrowed).when(|me| me.patience > 0).pays(|me| me.patience -= 1);
}

// Wansha is locked, so it is bought for a turn and not for one use.
skill("jilue").action()
    .when(|me| me.patience > 0 && !me.has_skill("wansha"))
    .run(|me| {
        me.patience -= 1;
        me.grant("wansha", "turn");
    })
    .hint(|me| {
        let prey = me.others.any(|s| s.hp <= 1 && me.attitude(s) < 0 && me.reaches(s));
        if prey && me.slashes_used == 0 && me.hand.any("slash") { 25 } else { 0 }
    });
