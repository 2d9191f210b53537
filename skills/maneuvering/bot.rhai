// When the `rule` bot uses these cards. The two Slashes and the equipment go by the base rules.

/// What a seat gains from the rest of the chain when fire or thunder hits a target.
fn chain_gain(me, target) {
    if target.chained { target.others.filter(|s| s.chained).sum(|s| -me.attitude(s)) } else { 0 }
}

// Above any Slash, so that the drink comes first.
card("analeptic").appeal(|me| {
    let slash = me.hand.filter("slash").first;
    let ready = slash.exists && me.slashes_used < me.slash_limit(slash);
    let foe_near = me.others.any(|s| me.attitude(s) < 0 && me.reaches(s));
    if ready && foe_near && me.hp > 1 { 28 } else { 0 }
});

card("fire_attack").appeal(|me, picked| {
    let target = picked.target;
    let spare = (me.hand - picked.cards).filter("!peach");
    let suits = ["spade", "heart", "club", "diamond"].filter(|suit| spare.any(suit)).len();
    if suits < 2 || me.attitude(target) >= 0 { return 0; }
    let burns = if target.equip.any("vine") { 8 } else { 0 };
    2 * suits - me.attitude(target) + burns + chain_gain(me, target)
});

// With no good target, the best is to recast it.
card("iron_chain").appeal(|me, picked| {
    if picked.seats.is_empty() { return 6 - me.cost_of(picked.cards); }
    let gain = picked.seats.sum(|s| if s.chained { me.attitude(s) } else { -me.attitude(s) });
    if picked.seats.len() == 2 { gain } else { gain / 3 }
});

card("supply_shortage").appeal(|me, picked| {
    let harm = -me.attitude(picked.target);
    if harm > 0 { 8 + harm - picked.target.hand.len().min(4) } else { 0 }
});
