// Analeptic, Fire Attack, Supply Shortage and the equipment.

card("analeptic")
    .usable(|me, card| {
        !me.has_drunk || card.has_term("unlimited") || me.beyond_limit(card, me) || refuse("one_drink")
    })
    .fixed_targets(|me| me)
    .effect(|aim| {
        let drinker = aim.target;
        if drinker.dying { return drinker.gain_hp(1 + aim.bonus, drinker, aim.card); }
        if drinker.drunk { drinker.more_drinks += 1; }
        drinker.drunk = true;
        if drinker == aim.source && !aim.card.has_term("uncounted") { drinker.has_drunk = true; }
    });

rule("drunk").on("using").when(|me, usage| me.drunk && usage.card == "slash").run(|me, usage| {
    usage.bonus += 1 + me.more_drinks;
    usage.is_drunk = true;
    me.drunk = false;
    me.more_drinks = 0;
});

card("fire_attack")
    .usable(|me, card| pick().seats(1, |me, seat| {
        (!(seat.hand - card.cards).is_empty() || refuse("nothing_to_show", seat))
            && me.may_target(seat, card)
    }))
    .affects(|aim| !aim.target.hand.is_empty())
    .effect(|aim| {
        let target = aim.target;
        let any_card = pick().cards(1, "hand").hint(|me, picked| 11 - me.cost_of(picked.cards));
        let shown = target.ask(text("fire_attack_show", aim.source), any_card).card;
        target.show(shown);
        let same_suit = aim.source.discard_form(1, "hand & " + shown.suit)
            .hint(|me, picked| 3 - me.attitude(target) - me.cost_of(picked.cards));
        let paid = aim.source.may(text("fire_attack_pay", target, shown.suit), same_suit);
        if paid.passed { return; }
        aim.source.discard(paid.cards);
        target.damage(1 + aim.bonus, aim.source, "fire", aim.card);
    });

card("supply_shortage")
    .usable(|me, card| pick().others(1, |me, other| {
        me.may_aim(other, card, 1) && me.may_delay(other, card)
    }))
    .verdict(|me| if me.judgment("club", "supply_shortage", #{ logged_as: "escape" }) != "club" {
        skip_phase("draw");
    });

skill("guding_blade").on("dealing_damage")
    .when(|me, hit| hit.by_slash() && hit.target.hand.is_empty())
    .run(|me, hit| hit.amount += 1);

skill("fan").on("using")
    .when(|me, usage| usage.card.id == "slash")
    .run(|me, usage| usage.card = new_card("fire_slash", usage.card))
    .hint(|me, picked| 5 + picked.event.targets.sum(|s| chain_gain(me, s)));

skill("vine").on("before_effect")
    .when(|me, aim| aim.card.id in ["slash", "savage_assault", "archery_attack"])
    .run(|me, aim| aim.cancel());

skill("vine").on("taking_damage")
    .when(|me, hit| hit.nature == "fire")
    .run(|me, hit| hit.amount += 1);

// The cap comes after everything that adds to the damage.
skill("silver_lion").on("taking_damage").priority(-10)
    .when(|me, hit| hit.amount > 1)
    .run(|me, hit| hit.amount = 1);

// The card has gone by now, so every seat has this. Its `armor` tag lets it be switched off.
skill("silver_lion_lost").on("lost_cards")
    .when(|me, loss| me.wounded() && loss.out_of("equip").any("silver_lion"))
    .run(|me| me.gain_hp(1));
