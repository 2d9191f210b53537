skill("heg_lijian").action().once_per("phase")
    .discards(1)
    .others(2, |me, man| man.gender == "male").ordered()
    .check(|me, picked| picked.target.may_target(picked.seats[1], new_card("duel")))
    .run(|me, picked| picked.target.use_card(new_card("duel"), picked.seats[1]))
    .hint(|me, picked| 4 - me.attitude(picked.target) - 2 * me.attitude(picked.seats[1]) - me.cost_of(picked.cards));

skill("heg_weimu").on("being_targeted").with_card("any_trick & black")
    .run(|me, aim| {
        current("use_card").drop_target(me);
        if aim.card == "lightning" { pass_lightning(me, aim.card); }
    })
    .hint(10);

// A card that is used arrives with no reason, and has been dealt with above.
skill("heg_weimu").on("gained_cards")
    .when(|me, arrival| arrival.reason != "" && (me.judge & arrival.cards).any("black"))
    .run(|me, arrival| for card in (me.judge & arrival.cards).filter("black") {
        if card == "lightning" { pass_lightning(me, card); } else { card.move_to(table.discard); }
    })
    .hint(10);

fn pass_lightning(me, card) {
    let next = me.others.filter(|s| me.may_delay(s, card)).first;
    card.move_to(if next.exists { next.judge } else { table.discard });
}

skill("heg_duanchang").on("died").even_dead()
    .when(|me, death| death.killer.alive)
    .run(|me, death| {
        let killer = death.killer;
        let choice = pick().options(["main_hero", "deputy_hero"]).hint(1);
        let place = me.ask(text("duanchang_which", killer), choice).option;
        let hero = killer.hero_at(place);
        say("duanchang_hero", killer, place);
        killer.heartbroken = place;
        if hero.exists { for id in hero.skills { killer.revoke(id, hero); } }
    });

skill("xiongyi").action()
    .run(|me| {
        for seat in [me].to_seats() + me.partners { seat.draw(3); }
        let has_fewer = |s| s.has_kingdom() && s.partners.len() < me.partners.len();
        if !table.seats.any(has_fewer) { me.gain_hp(1, me); }
    })
    .hint(|me| if me.hp <= 2 || me.others.count(|s| me.is_ally(s)) >= 2 || table.round > 3 { 40 } else { -1 });

skill("mingshi").on("taking_damage").priority(5)
    .when(|me, hit| hit.source.exists && !hit.source.hidden_heroes().is_empty())
    .run(|me| me.damage_reduction(1))
    .hint(10);

fn gift_of(cards) {
    pick().cards(1, cards.len(), cards).others(1)
        .hint(|me, picked| me.attitude(picked.target) * picked.cards.len())
}

skill("lirang").on("lost_cards")
    .when(|me, loss| !loss.discarded_cards().is_empty())
    .asks(|me, loss| gift_of(loss.discarded_cards()))
    .run(|me, loss, picked| {
        let gift = picked;
        while !gift.passed {
            gift.target.gain(gift.cards & table.discard);
            if loss.discarded_cards().is_empty() { break; }
            gift = me.may("lirang_more", gift_of(loss.discarded_cards()));
        }
    });

skill("shuangren").on("play_phase")
    .others(1, |me, other| me.can_compare(other))
    .run(|me, phase, picked| {
        let rival = picked.target;
        if me.pindian(rival).winner != me { return phase.cancel(); }
        let slash = new_card("slash");
        let open = (rival.partners + rival).filter(|s| s.alive && s != me && me.may_target(s, slash));
        let choice = pick().seats(1, open).hint(|me, picked| 30 + me.urge_to_hurt(picked.target));
        let target = me.ask("shuangren_whom", choice).target;
        if target.exists { me.use_card(slash, target); }
    })
    .hint(|me, picked| if me.hand.any("11-13") { me.urge_to_hurt(picked.target) } else { -1 });

skill("sijian").on("lost_cards")
    .when(|me, loss| me.hand.is_empty() && !loss.out_of("hand").is_empty())
    .others(1, |me, other| !me.discardable(other.cards()).is_empty() || refuse("has_no_cards", other))
    .run(|me, loss, picked| me.discard_from(picked.target, "hand | equip"))
    .hint(|me, picked| -me.attitude(picked.target));

skill("suishi").on_any("dying")
    .when(|me, crisis| crisis.seat != me && crisis.killer.exists && (crisis.killer == me || me.is_ally(crisis.killer)))
    .run(|me| me.draw(1))
    .hint(10);

skill("suishi").on_any("died")
    .when(|me, death| me.is_ally(death.seat))
    .run(|me| me.lose_hp(1))
    .hint(-1);

skill("kuangfu").on("dealt_damage")
    .when(|me, hit| hit.by_slash() && hit.target.alive)
    .asks(|me, hit| {
        pick().cards(1, hit.target.equip).options(["discard_it", "wear_it"])
            .check(|me, picked| picked.option == "discard_it" || me.has_slot_for(picked.card))
    })
    .run(|me, hit, picked| {
        let cards = picked.cards & hit.target.equip;
        if picked.option == "wear_it" { cards.move_to(me.equip); } else { me.discard(cards); }
    })
    .hint(|me, picked| {
        if me.attitude(picked.event.target) > 0 { return -1; }
        picked.card.worth * if picked.option == "wear_it" { 2 } else { 1 }
    });

skill("huoshui").action().while_hidden().hint(|me| urge_to_reveal(me));

skill("huoshui").modify_any("may_expose", |me, q| if q.seat != me && me.in_own_turn() { q.deny(); });

skill("qingcheng").action()
    .discards(1, "equipment").options(["main_hero", "deputy_hero"])
    .others(1, |me, other| other.revealed_heroes().len() == 2 || refuse("not_both_revealed", other))
    .run(|me, picked| {
        let hero = picked.target.hero_at(picked.option);
        say("hero_is_hidden", picked.target, hero);
        hero.conceal();
        take_sex(picked.target);
    })
    .hint(|me, picked| -me.attitude(picked.target) - me.cost_of(picked.cards) - 3 * picked.cards.count("equip") - 2);
