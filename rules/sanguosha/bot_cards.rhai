// How much a bot wants to use each card. Above 0 beats passing, and 30 is "do this first".

card("any").appeal(|me, picked| {
    if picked.seats.is_empty() { return 5; }
    let harm = picked.card.harm;
    picked.seats.sum(|seat| -harm * me.attitude(seat))
});

card("equipment").appeal(|me, picked| {
    let card = picked.card;
    let worn = me.equip.filter(card.type).first;
    if !worn.exists { return 30; }
    if card == "crossbow" && worn != "crossbow" && me.hand.count("slash") > 2 { return 30; }
    if worn == "crossbow" && me.hand.count("slash") > 1 { return 0; }
    if card.worth + card.range > worn.worth + worn.range { 20 } else { 0 }
});

/// For a seat: how much it wants to deal another 1 damage, up to about 20. Below 0 for a friend.
/// 用于座位：它有多想对另一个座位造成1点伤害，最高约为20。对友方小于0。
fn urge_to_hurt(other) {
    let enmity = -this.attitude(other);
    if enmity <= 0 { return 2 * enmity - 1; }
    let hp = other.hp;
    // A lord who kills a loyalist loses all his cards.
    if hp <= 1 && enmity < 3 && this.role == "lord" { return 0; }
    enmity + if hp <= 1 { enmity + 3 } else if hp == 2 { enmity / 2 + 2 } else { 1 }
}

card("slash").appeal(|me, picked| {
    let score = 0;
    for seat in picked.seats {
        let blocked = seat.has_skill("nioh_shield") && picked.card == "black";
        if blocked && !me.has_skill("qinggang_sword") { continue; }
        let urge = me.urge_to_hurt(seat);
        // The chance of a hit, in tenths.
        let odds = 10 - seat.hand.len().min(4) - if seat.has_skill("eight_diagram") { 3 } else { 0 };
        score += if urge > 0 { 1 + urge * odds / 10 } else { urge };
    }
    score
});

card("peach").appeal(|| 30);

card("ex_nihilo").appeal(|| 35);

card("duel").appeal(|me, picked| {
    let rival = picked.target;
    let edge = 3 * me.hand.count("slash") + 2 - rival.hand.len();
    if edge < 0 || edge < 2 && me.hp <= 1 { 0 } else { me.urge_to_hurt(rival) }
});

/// For a seat: how much it wants to take a card away from another.
/// 用于座位：它有多想让另一个座位失去一张牌。
fn urge_to_strip(other) {
    let attitude = this.attitude(other);
    if attitude > 0 { return if other.judge.any("!lightning") { 15 + attitude } else { -1 }; }
    if other.equip.any("armor | defensive_horse") { return 18 - attitude; }
    if other.cards().is_empty() { return -1; }
    // Its last card may be the Jink that stands in the way.
    14 - attitude + if other.hand.len() == 1 && this.reaches(other) { 5 } else { 0 }
}

card("dismantlement").appeal(|me, picked| me.urge_to_strip(picked.target));

card("snatch").appeal(|me, picked| me.urge_to_strip(picked.target));

/// For a seat: how much it wants to attack all the others at once.
/// 用于座位：它有多想同时攻击所有其他座位。
fn urge_to_hurt_all() {
    let score = 0;
    for seat in this.others {
        let attitude = this.attitude(seat);
        score -= attitude * if seat.hp > 1 { 1 } else if seat.loyalty == 10 { 5 } else { 2 };
    }
    if score > -8 { (14 + score / 2).min(26) } else { 0 }
}

card("savage_assault").appeal(|me| me.urge_to_hurt_all());

card("archery_attack").appeal(|me| me.urge_to_hurt_all());

card("god_salvation").appeal(|me| table.seats.filter(|s| s.wounded()).sum(|s| me.attitude(s)));

card("amazing_grace").appeal(|| 8);

card("collateral").appeal(|me, picked| {
    let victim = -me.attitude(picked.seats[1]);
    if victim > 0 { 8 + victim - me.attitude(picked.target) } else { 0 }
});

card("indulgence").appeal(|me, picked| {
    let enmity = -me.attitude(picked.target);
    if enmity > 0 { 6 + 2 * enmity + picked.target.hand.len() - picked.target.hp } else { -1 }
});

// It strikes blindly, so it suits the side that is outnumbered.
card("lightning").appeal(|me| if table.seats.sum(|s| me.attitude(s)) < -10 { 2 } else { 0 });
