skill("polu").on("turn_start")
    .when(|me| table.find("polu_catapult").all("box") && me.can_use(new_card("polu_catapult")))
    .run(|me| me.use_card(create_card("polu_catapult")));

skill("polu").on("damaged").times(|me, hit| hit.amount)
    .when(|me| !me.equip.any("polu_catapult"))
    .run(|me| me.draw(1));

skill("polu_catapult").on("dealt_damage")
    .when(|me, hit| hit.target != me && hit.card != "delayed_trick" && !polu_prey(me, hit.target).is_empty())
    .run(|me, hit| me.discard(polu_prey(me, hit.target)))
    .hint(|me, picked| -me.attitude(picked.event.target));

fn polu_prey(me, victim) { me.discardable(victim.equip.filter("armor | defensive_horse")) }

skill("polu_catapult").on("cards_leaving").even_dead()
    .when(|me, leaving| leaving.zone != "box" && leaving.cards.any("polu_catapult"))
    .always(|me, leaving| leaving.cards.filter("polu_catapult").destroy());

skill("choulue").on("play_phase").others(1, |me, other| !other.cards().is_empty())
    .run(|me, phase, picked| {
        let gift = pick().cards(1, "hand | equip").hint(|giver, picked| giver.attitude(me) - me.cost_of(picked.cards));
        let given = picked.target.may(text("choulue_give", me), gift).cards;
        me.gain(given);
        let hits = me.history("damaged", "game", "basic | trick");
        if !given.is_empty() && !hits.is_empty() { me.demand_use(new_card(hits[-1].card.id)); }
    })
    .hint(|me, picked| 11 + me.attitude(picked.target));
