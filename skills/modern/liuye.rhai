skill("polu").on("turn_start")
    .when(|me| table.find("catapult").all("box") && me.can_use(new_card("catapult")))
    .run(|me| me.use_card(create_card("catapult")));

skill("polu").on("damaged").times(|me, hit| hit.amount)
    .when(|me| !me.equip.any("catapult"))
    .run(|me| me.draw(1));

skill("catapult").on("dealt_damage")
    .when(|me, hit| hit.target != me && hit.card != "delayed_trick" && !catapult_prey(me, hit.target).is_empty())
    .run(|me, hit| me.discard(catapult_prey(me, hit.target)))
    .hint(|me, picked| -me.attitude(picked.event.target));

fn catapult_prey(me, victim) { me.discardable(victim.equip.filter("armor | defensive_horse")) }

skill("catapult").on("cards_leaving").even_dead()
    .when(|me, leaving| leaving.zone != "box" && leaving.cards.any("catapult"))
    .always(|me, leaving| leaving.cards.filter("catapult").destroy());

skill("choulue").on("play_phase").others(1, |me, other| !other.cards().is_empty())
    .run(|me, phase, picked| {
        let gift = pick().cards(1, "hand | equip").hint(|giver, picked| giver.attitude(me) - picked.card.worth);
        let given = picked.target.may(text("choulue_give", me), gift).cards;
        me.gain(given);
        let hits = me.history("damaged", "game", "basic | trick");
        if !given.is_empty() && !hits.is_empty() { me.demand_use(new_card(hits[-1].card.id)); }
    })
    .hint(|me, picked| 11 + me.attitude(picked.target));
