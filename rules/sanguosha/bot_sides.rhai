// Who is on whose side. The rules here keep count of public facts only, so that bots may read them.

/// For a seat: how much it wishes another well, from -10 to 10.
/// 用于座位：它对另一个座位有多友好，从-10到10。
fn attitude(other) {
    if other == this { return 10; }
    if !other.exists { return 0; }
    if other.role_known { return attitude_to_role(this.role, other.role); }
    switch this.role {
        "rebel" => if table.rebels_left > 1 { -1 - other.loyalty } else { -6 },
        "loyalist" => if table.loyalists_left > 1 { other.loyalty - 1 } else { -7 },
        "lord" => if table.loyalists_left > 0 { other.loyalty - 1 } else { -7 },
        // The renegade leans on whichever side is ahead.
        "renegade" => if table.rebels_left > table.loyalists_left {
            other.loyalty - 1
        } else {
            -4 - other.loyalty / 2
        },
        _ => -5,
    }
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
    if this.loyalty < 10 && other != this {
        this.loyalty = (this.loyalty - harm * other.loyalty / 4).min(9).max(-9);
    }
}

// Taking a card from a seat with a delayed trick may be a rescue, so it shows nothing.
rule("loyalty").on("card_used").always(|me, usage| if usage.targets.len() == 1 {
    let target = usage.targets.first;
    if target.judge.is_empty() || usage.card != "snatch | dismantlement" {
        me.seen_to_harm(target, usage.card.harm);
    }
});

rule("loyalty").on("dealt_damage").always(|me, hit| if hit.direct && !hit.card.exists {
    me.seen_to_harm(hit.target, 2);
});

rule("loyalty").on("turn_start").always(|me| if me.role == "lord" { take_census(); });

rule("loyalty").on("buried").even_dead().always(|| take_census());

// Counts the living roles, which follow from the deal and the dead. It then shifts the guesses
// to fit, so that each rebel who is found out makes the other seats look better.
fn take_census() {
    let rebels = 0;
    let loyalists = 0;
    let hidden = [];
    let total = 0;
    for seat in table.seats {
        switch seat.role {
            "lord" => { seat.loyalty = 10; continue; }
            "rebel" => rebels += 1,
            "loyalist" => loyalists += 1,
        }
        hidden.push(seat);
        total += seat.loyalty;
    }
    table.rebels_left = rebels;
    table.loyalists_left = loyalists;
    if hidden.is_empty() { return; }
    let shift = (5 * (loyalists - rebels.max(1)) - total) / hidden.len();
    if shift == 0 { return; }
    for seat in hidden { seat.loyalty = (seat.loyalty + shift).min(9).max(-9); }
}
