skill("wushen").treats("hand & heart", "slash");

skill("wushen").adds("reach", any_number).with_card("slash & heart");

// This comes before dying, so that the fatal blow counts.
skill("wuhun").on("damage_lands")
    .when(|me, hit| hit.source.alive && hit.source != me)
    .run(|me, hit| hit.source.nightmares += hit.amount);

skill("wuhun").on("died").even_dead()
    .when(|| table.seats.any(|s| s.nightmares > 0))
    .asks(|| pick().seats(1, table.seats.with_most(|s| s.nightmares)))
    .run(|me, death, picked| {
        for seat in table.seats { seat.nightmares = 0; }
        let mercy = "peach | god_salvation";
        if !picked.target.judgment(mercy, "wuhun", #{ logged_as: "escape" }).matches(mercy) { picked.target.die(); }
    })
    .hint(|me, picked| -me.attitude(picked.target));
