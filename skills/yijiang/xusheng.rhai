skill("pojun").on("dealt_damage").with_card("slash").when(|me, hit| hit.target.alive)
    .run(|me, hit| {
        hit.target.draw(hit.target.hp.min(5));
        hit.target.turn_over();
    })
    .hint(|me, picked| {
        let seat = picked.event.target;
        me.attitude(seat) * if seat.face_down { 1 } else { seat.hp - 3 }
    });
