skill("xingshang").on_any("died")
    .when(|me, death| !death.seat.cards().is_empty())
    .run(|me, death| me.gain(death.seat.cards()))
    .hint(10);

skill("fangzhu").on("damaged").others(1)
    .run(|me, hit, picked| {
        picked.target.turn_over();
        picked.target.draw(me.missing_hp());
    })
    .hint(|me, picked| {
        let turns_won = if picked.target.face_down { 1 } else { -1 };
        me.attitude(picked.target) * (3 * turns_won + me.missing_hp())
    });

// The choice is the other seat's, so the owner is not asked.
skill("songwei").on_any("judged")
    .when(|me, judgment| judgment.seat != me && judgment.seat.kingdom == "wei")
    .with_card("black")
    .always(|lord, judgment| {
        let praise = verb("songwei")
            .hint(|me| me.attitude(lord));
        if judgment.seat.may(text("songwei_offer", lord), praise).passed { return; }
        lord.announce("songwei");
        lord.draw(1);
    });
