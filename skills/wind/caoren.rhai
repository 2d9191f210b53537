skill("jushou").on("finish_phase")
    .run(|me| {
        me.draw(3);
        me.turn_over();
    })
    .hint(|me| if me.face_down || me.hand.len() < 2 { 10 } else { -1 });
