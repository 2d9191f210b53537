skill("rende").action().cards(1, any_number, "hand").others(1)
    .run(|me, picked| {
        let before = me.rende_given;
        me.rende_given += picked.cards.len();
        picked.target.gain(picked.cards);
        if before < 2 && me.rende_given >= 2 { me.gain_hp(1, me); }
    })
    .hint(|me, picked| {
        let count = picked.cards.len();
        let heals = me.wounded() && me.rende_given < 2 && me.rende_given + count == 2;
        let spare = count <= me.hand.len() - me.hand_limit;
        let liking = me.attitude(picked.target);
        if heals { 8 + liking - me.cost_of(picked.cards) / 2 }
        else if spare && liking > 0 { 1 }
        else { -1 }
    });

skill("jijiang").converts("hand", "slash").cards(0)
    .when(|me| !me.jijiang_unanswered && me.others.any(|s| s.kingdom == "shu"))
    .run(|me, picked| {
        let prompt = text("jijiang_help", me, picked.seats);
        for ally in me.others.filter(|s| s.kingdom == "shu") {
            let slash = ally.respond("slash", prompt, false, me);
            if slash.exists { return slash; }
        }
        if picked.target.exists { me.jijiang_unanswered = true; }
        false
    });
