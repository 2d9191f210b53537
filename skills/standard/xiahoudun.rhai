skill("ganglie").on("damaged")
    .when(|me, hit| hit.source.alive)
    .run(|me, hit| if me.judgment("!heart", "ganglie") != "heart" {
        let price = hit.source.discard_form(2, "hand")
            .hint(|me, picked| 22 - 3 * me.hp.min(5) - me.cost_of(picked.cards));
        let paid = hit.source.may(text("ganglie_pay", me), price);
        if paid.passed { hit.source.damage(1, me); } else { hit.source.discard(paid.cards); }
    })
    .hint(|me, picked| 1 - me.attitude(picked.event.source));
