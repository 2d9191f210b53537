skill("zhilue").action().once_per("phase").options(["zhilue_move", "zhilue_slash"])
    .check(|me, picked| {
        if picked.option == "zhilue_move" { me.can_answer(shift_form()) } else { me.can_use(zhilue_slash()) }
    })
    .run(|me, picked| {
        me.declare_option(picked);
        me.lose_hp(1);
        if picked.option == "zhilue_move" {
            let seats = me.ask("zhilue_between", shift_form()).seats;
            if !seats.is_empty() { me.shift_between(seats[0], seats[1]); }
        } else if me.demand_use(zhilue_slash()) {
            me.draw(1);
        }
        me.boost("hand_limit", 1, "turn");
    })
    .hint(|me, picked| {
        if me.hp <= 2 || me.others.all(|s| me.attitude(s) >= 0) { return 0; }
        if picked.option == "zhilue_slash" { return 8; }
        if me.others.any(|s| me.attitude(s) > 0 && s.judge.any("!lightning")) { 12 } else { 0 }
    });

fn zhilue_slash() { new_card("slash").on_terms(["any_distance", "unlimited", "uncounted"]) }
