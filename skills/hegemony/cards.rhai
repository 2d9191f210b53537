// The cards that only Hegemony has.

card("await_exhausted")
    .usable(|me, card| me.has_open_target(card))
    .fixed_targets(|me| [me].to_seats() + me.partners)
    .resolve(|usage| {
        usage.rested = [];
        for aim in take_aim(usage) { take_effect(aim); }
        let why = #{ cause: text("await_discard", usage.card) };
        for seat in usage.rested { seat.discard_cards(2, "hand | equip", why); }
    })
    .effect(|aim| {
        let usage = current("use_card");
        usage.rested += aim.target;
        aim.target.draw(2);
    });

// What there is to see of a seat.
fn secrets_of(seat) {
    let secrets = ["main_hero", "deputy_hero"].filter(|place| seat.hero_at(place) in seat.hidden_heroes());
    if !seat.hand.is_empty() { secrets.push("hand"); }
    secrets
}

card("known_both")
    .usable(|me, card| pick().others(0, 1, |me, other| {
        (!secrets_of(other).is_empty() || refuse("nothing_to_see", other)) && me.may_target(other, card)
    }))
    .affects(|aim| !secrets_of(aim.target).is_empty())
    .effect(|aim| {
        let target = aim.target;
        let choice = pick().options(secrets_of(target)).hint(1);
        let what = aim.source.ask(text("look_at_what", target), choice).option;
        if what == "" { return; }
        say("looks_at_secret", aim.source, target, what);
        aim.source.look(if what == "hand" { target.hand } else { target.hero_at(what).cards });
    });

skill("recast").action().cards(1, "hand & (iron_chain | known_both)")
    .run(|me, picked| me.recast_cards(picked.cards))
    .hint(4);

/// A Known Both with no target is recast, and no skill hears of a use.
fn resolve_use(usage) {
    if !usage.targets.is_empty() || usage.card != "known_both" { return original(usage); }
    usage.user.recast_cards(usage.card.cards);
}

card("befriend_attacking")
    .usable(|me, card| {
        if !me.has_kingdom() { return refuse("has_no_kingdom", me); }
        pick().others(1, |me, other| {
            (other.has_kingdom() || refuse("has_no_kingdom", other))
                && (other in me.rivals || refuse("is_an_ally", other))
                && me.may_target(other, card)
        })
    })
    .effect(|aim| {
        aim.target.draw(1);
        aim.source.draw(3);
    });

// `table.at_stake` says whom a kingdom-wide Nullification would spare, and `table.is_wide` that one has been used.
fn nullified(card, target) {
    let usage = current("use_card");
    if !usage.exists { return original(card, target); }
    if target in usage.spared {
        say("no_effect", card, target);
        return true;
    }
    let outer = [table.at_stake, table.is_wide];
    let waiting = usage.named_targets().filter(|s| turn_order(s) > turn_order(target));
    table.at_stake = target.partners.filter(|s| s in waiting);
    table.is_wide = false;
    let stopped = original(card, target);
    if stopped && table.is_wide { usage.spared += target.partners; }
    table.at_stake = outer[0];
    table.is_wide = outer[1];
    stopped
}

rule("kingdom_wide").on("card_used").priority(100).with_card("heg_nullification")
    .when(|me, usage| usage.answering != "nullification" && !table.at_stake.is_empty())
    .run(|me, usage| {
        let choice = pick().options(["kingdom_wide"]).hint(10);
        table.is_wide = !me.may(text("widen_it", usage.answering, table.at_stake), choice).passed;
        if table.is_wide { say("is_widened", me, table.at_stake); }
    });

skill("six_swords").modify_any("range", |me, q| if q.seat in me.partners { q.value += 1; });

skill("triblade").on("dealt_damage")
    .when(|me, hit| hit.by_slash() && hit.target.alive)
    .discards(1, "hand")
    .others(1, |me, other, picked| picked.event.target.distance(other) == 1)
    .run(|me, hit, picked| picked.target.damage(1, me))
    .hint(|me, picked| me.urge_to_hurt(picked.target) - me.cost_of(picked.cards));
