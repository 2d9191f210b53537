skill("siege").on("targeting").with_card("slash")
    .when(|me, aim| aim.target.alive)
    .run(|me, aim| {
        let equipped = aim.target.discard_form(1, "equip")
            .hint(|me, picked| 11 - me.cost_of(picked.cards));
        let paid = aim.target.may(text("siege_pay", me), equipped);
        if paid.passed { aim.target.damage(1, me); } else { aim.target.discard(paid.cards); }
    })
    .hint(|me, picked| -me.attitude(picked.event.target));
