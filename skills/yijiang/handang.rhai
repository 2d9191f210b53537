skill("jiefan").on("rescuing")
    .when(|me, crisis| !me.has_turn && table.turn.alive && crisis.seat.in_danger())
    .when(|me| me.can_answer(verb("use").playing("slash").aim(|me, card| me.may_target(table.turn, card))))
    .run(|me, crisis| while crisis.seat.in_danger() {
        let slash = me.ask_slash(table.turn, false);
        if !slash.exists { break; }
        me.use_card(slash, (me.slash_targets - table.turn) + table.turn, #{ jiefan_patient: crisis.seat });
    })
    .hint(|me, picked| (me.attitude(picked.event.seat) - 2).min(me.urge_to_hurt(table.turn)));

// It goes first, so that no weapon acts on damage that is never dealt.
skill("jiefan").on("dealing_damage").priority(10)
    .when(|me, hit| hit.by_slash() && current("use_card").exists && current("use_card").jiefan_patient.exists)
    .always(|me, hit| {
        hit.cancel();
        let patient = current("use_card").jiefan_patient;
        let peach = new_card("peach");
        if patient.in_danger() && me.may_use(peach) && me.may_target(patient, peach) { me.use_card(peach, patient); }
    });
