// Who is on whose side. The rules here keep count of public facts only, so that bots may read them.

/// For a seat: how much it wishes another well, from -10 to 10.
/// 用于座位：它对另一个座位有多友好，从-10到10。
fn attitude(other) {
    if other == this { return 10; }
    if !other.exists { return 0; }
    if other.role_known { return attitude_to_role(this.role, other.role); }
    // A seat gets the benefit of the doubt, until the game drags on.
    let trust = 1 - table.round / 6;
    switch this.role {
        "rebel" => if table.rebels_left > 1 { (trust - loyalty_seen_by(this, other, -9)).max(-5) } else { -6 },
        "loyalist" => if table.loyalists_left > 1 { (trust + loyalty_seen_by(this, other, 9)).max(-10) } else { -7 },
        "lord" => if table.loyalists_left > 0 { (trust + other.loyalty).max(-10) } else { -7 },
        // The renegade leans on whichever side is ahead.
        "renegade" => if table.rebels_left > table.loyalists_left {
            other.loyalty - 1
        } else {
            -4 - other.loyalty / 2
        },
        _ => -5,
    }
}

// A seat knows its own loyalty. What the table has wrong about it, it has wrong the other way about the doubtful.
private fn loyalty_seen_by(me, other, own) {
    let doubt = 90 - other.loyalty * other.loyalty;
    let among = table.doubt - 90 + me.loyalty * me.loyalty;
    if among < doubt { return other.loyalty; }
    (other.loyalty + (me.loyalty - own) * doubt / among).min(9).max(-9)
}

fn attitude_to_role(mine, theirs) {
    switch mine {
        "rebel" => switch theirs { "lord" => -10, "rebel" => 8, _ => -6 },
        "loyalist" => switch theirs { "lord" => 10, "loyalist" => 8, _ => -8 },
        "lord" => if theirs == "loyalist" { 8 } else { -8 },
        // He needs the lord alive until they are the last two.
        "renegade" => if theirs == "lord" && table.seats.len() > 2 { 6 } else { -8 },
        "" => -8,
        _ => if theirs == mine { 8 } else { -8 },
    }
}

// For a seat: it has been seen to harm another, or with a negative `harm` to help it.
fn seen_to_harm(other, harm) {
    if this.loyalty == 10 || other == this || harm == 0 || table.doubt == 0 { return; }
    // A seat that looks neither way is more often a rebel than not.
    let news = if other.loyalty == 10 { 20 } else if other.loyalty > 0 { other.loyalty } else { other.loyalty - 1 };
    this.evidence = (this.evidence - harm * news / 2).min(40).max(-40);
    weigh_evidence();
}

// A seat with a delayed trick may be robbed of it as a rescue, so that is judged by the card that is taken.
rule("loyalty").on("card_used").always(|me, usage| if usage.targets.len() == 1 {
    let target = usage.targets.first;
    if target.judge.is_empty() || usage.card != "snatch | dismantlement" {
        if usage.card.harm > 0 && spares_lord(me, target, usage.card) { me.evidence += 8; }
        me.seen_to_harm(target, usage.card.harm);
    }
});

// Whether a seat has aimed at another with a card that it could have aimed at the lord, as a rebel would.
private fn spares_lord(seat, target, card) {
    if seat.loyalty == 10 || target.loyalty == 10 { return false; }
    for other in seat.others { if other.loyalty == 10 { return card != "slash | snatch" || seat.reaches(other); } }
    false
}

private fn seen_to_take(other, cards, among) {
    if among.any("judge") { this.seen_to_harm(other, if cards.any("judge") { -cards.first.harm } else { 2 }); }
}

rule("loyalty").on("dealt_damage").always(|me, hit| if hit.direct && !hit.card.exists {
    me.seen_to_harm(hit.target, 2);
});

rule("loyalty").on("healed").always(|me, heal| if heal.source.exists && !heal.card.exists {
    heal.source.seen_to_harm(me, -2);
});

rule("loyalty").on("turn_start").always(|me| if me.role == "lord" { take_census(); });

rule("loyalty").on("buried").even_dead().always(|| take_census());

// Counts the living roles, which follow from the deal and the dead.
fn take_census() {
    let rebels = 0;
    let loyalists = 0;
    for seat in table.seats {
        switch seat.role {
            "lord" => seat.loyalty = 10,
            "rebel" => rebels += 1,
            "loyalist" => loyalists += 1,
        }
    }
    table.rebels_left = rebels;
    table.loyalists_left = loyalists;
    for pass in 0..3 { weigh_evidence(); }
}

// Turns each seat's evidence into its loyalty. The bias moves until as many seats look like rebels as there are,
// so each rebel who is found out makes the other seats look better.
private fn weigh_evidence() {
    let surplus = 18 * table.rebels_left.max(1);
    let doubt = 0;
    for seat in table.seats {
        if seat.loyalty == 10 { continue; }
        let lean = seat.evidence + table.bias;
        let loyalty = (11 * lean / (lean.abs() + 6)).min(9).max(-9);
        seat.loyalty = loyalty;
        surplus += loyalty - 9;
        doubt += 90 - loyalty * loyalty;
    }
    table.doubt = doubt;
    table.bias = (table.bias - 60 * surplus / (doubt + 20)).min(40).max(-40);
}
