skill("xuanfeng").on("lost_cards").when(|me, loss| !loss.out_of("equip").is_empty())
    .options(["slash", "xuanfeng_damage"]).others(1)
    .check(|me, picked| {
        let seat = picked.target;
        if picked.option == "xuanfeng_damage" { return me.distance(seat) == 1 || refuse("xuanfeng_far", seat); }
        me.may_use(new_card("slash")) && me.may_target(seat, new_card("slash"))
    })
    .run(|me, loss, picked| {
        me.declare_option(picked);
        if picked.option == "xuanfeng_damage" { return picked.target.damage(1, me); }
        me.use_card(new_card("slash"), picked.target);
    })
    .hint(|me, picked| me.urge_to_hurt(picked.target) * if picked.option == "xuanfeng_damage" { 2 } else { 1 });
