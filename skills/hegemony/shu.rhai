skill("heg_rende").action()
    .asks(|me| pick().cards(1, me.hand.len().max(1), "hand").others(1))
    .run(|me, picked| {
        let before = me.heg_rende_given;
        me.heg_rende_given += picked.cards.len();
        picked.target.gain(picked.cards);
        if before < 3 && me.heg_rende_given >= 3 { me.gain_hp(1, me); }
    })
    .hint(|me, picked| {
        let count = picked.cards.len();
        let liking = me.attitude(picked.target);
        if liking <= 0 { return -1; }
        let heals = me.wounded() && me.heg_rende_given < 3 && me.heg_rende_given + count == 3;
        if heals { 16 - me.cost_of(picked.cards) / 2 } else if count <= me.hand.len() - me.hand_limit { 1 } else { -1 }
    });

skill("heg_kongcheng").on("being_targeted").with_card("slash | duel")
    .when(|me| me.hand.is_empty())
    .run(|me| current("use_card").drop_target(me))
    .hint(10);

skill("heg_jizhi").on("card_used").with_card("trick")
    .when(|me, usage| !usage.card.is_made || usage.card.cards.is_empty())
    .run(|me| me.draw(1))
    .hint(10);

skill("shushen").on("healed").times(|me, heal| heal.amount)
    .others(1, |me, other| me.is_ally(other))
    .run(|me, heal, picked| picked.target.draw(1))
    .hint(|me, picked| 10 - picked.target.hand.len().min(9));

skill("shenzhi").on("start_phase")
    .when(|me| !me.hand.is_empty())
    .pays(|me| {
        me.shenzhi_paid = me.hand.len();
        me.discard(me.hand);
    })
    .run(|me| if me.shenzhi_paid >= me.hp { me.gain_hp(1, me); })
    .hint(|me| if me.wounded() && me.hand.len() >= me.hp { 13 - me.hand.sum("worth") } else { -1 });
