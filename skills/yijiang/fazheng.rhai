skill("enyuan").on("healed").when(|me, heal| heal.source.alive && heal.source != me)
    .run(|me, heal| heal.source.draw(heal.amount));

skill("enyuan").on("damaged").when(|me, hit| hit.source.alive && hit.source != me).run(|me, hit| {
    let amends = pick().cards(1, "hand & heart").hint(|source, picked| 11 - me.cost_of(picked.cards));
    let paid = hit.source.may(text("enyuan_pay", me), amends);
    if paid.passed { hit.source.lose_hp(1); } else { me.gain(paid.cards); }
});

skill("xuanhuo").action().once_per("phase").cards(1, "hand & heart").others(1)
    .run(|me, picked| {
        picked.target.gain(picked.cards);
        let taken = me.pick_from(picked.target, "hand | equip", "to_be_taken");
        me.gain(taken);
        if (taken & me.hand).is_empty() { return; }
        let third = pick().seats(1, me.others - picked.target)
            .hint(|me, gift| if me.hand.len() > me.hp { me.attitude(gift.target) } else { -1 });
        let gift = me.may(text("xuanhuo_pass", taken), third);
        if !gift.passed { gift.target.gain(taken); }
    })
    .hint(|me, picked| {
        if picked.target.equip.is_empty() { -1 } else { -me.attitude(picked.target) - me.cost_of(picked.cards) }
    });
