// Putting equipment on, and what each piece does.

card("equipment").usable(|me, card| me.can_wear(card)).resolve(|usage| {
    if usage.user.alive && usage.card.cards.on_table() { usage.user.wear(usage.card); }
});

/// For a seat: puts a card in its equipment, in place of any of the same type.
/// 用于座位：把一张牌置入它的装备区，替换同类型的装备。
fn wear(card) {
    if this.is_sealed(card.type) { return card.move_to(table.discard); }
    move_all([[this.equip.filter(card.type), table.discard], [card, this.equip]], "equip");
}

/// For damage: whether a Slash deals it to its own target.
/// 用于伤害：是否为【杀】对其目标直接造成的。
fn by_slash() { this.direct && this.card == "slash" }

skill("offensive_horse").adds("distance_from", -1);

skill("defensive_horse").adds("distance_to", 1);

skill("crossbow").adds("slash_limit", any_number);

skill("qinggang_sword").on("targeting").with_card("slash")
    .run(|me, aim| aim.pierces = true);

skill("double_swords").on("targeting").with_card("slash")
    .when(|me, aim| aim.target.alive && aim.target.gender != me.gender && "" !in [aim.target.gender, me.gender])
    .run(|me, aim| {
        let paid = aim.target.may(text("double_swords_pay", me), aim.target.discard_form(1, "hand"));
        if paid.passed { me.draw(1); } else { aim.target.discard(paid.cards); }
    });

// The follow-up is a question of its own, so that any conversion can supply the Slash.
skill("blade").on("dodged").priority(-1)
    .when(|me, aim| aim.dodged && aim.target.alive)
    .always(|me, aim| {
        let slash = me.ask_slash(aim.target, false);
        if !slash.exists { return; }
        me.announce("blade");
        me.use_card(slash, (me.slash_targets - aim.target) + aim.target);
    });

skill("axe").on("dodged")
    .when(|me, aim| aim.dodged)
    .discards(2, "!(axe & equip) & (hand | equip)")
    .run(|me, aim| aim.dodged = false);

skill("spear").converts("hand", "slash").cards(2);

skill("halberd").modify("extra_targets", |me, q| {
    let last = !me.hand.is_empty() && (me.hand - q.card).is_empty();
    if last && q.card.cards.all("hand") { q.value += 2; }
});

skill("kylin_bow").on("dealing_damage")
    .when(|me, hit| hit.by_slash() && hit.target.equip.any("horse"))
    .run(|me, hit| me.discard_from(hit.target, "equip & horse"));

skill("ice_sword").on("dealing_damage")
    .when(|me, hit| hit.by_slash() && !hit.target.cards().is_empty())
    .run(|me, hit| {
        hit.cancel();
        for count in 0..2 { me.discard_from(hit.target, "hand | equip"); }
    });

skill("eight_diagram").on("card_needed")
    .when(|me, need| need.wanted == "jink")
    .run(|me, need| if me.judgment("red", "eight_diagram") == "red" {
        need.card = new_card("jink");
        need.cancel();
    });

skill("nioh_shield").on("before_effect").with_card("slash & black")
    .run(|me, aim| aim.cancel());
