skill("yingzi").on("drawing")
    .run(|me, draw| draw.count += 1)
    .hint(10);

skill("fanjian").action().once_per("phase")
    .when(|me| !me.hand.is_empty())
    .others(1)
    .run(|me, picked| {
        let guesser = picked.target;
        let suits = pick().options(["spade", "heart", "club", "diamond"]).hint(1);
        let guess = guesser.ask(text("fanjian_guess", me), suits).option;
        say("fanjian_named", guesser, guess);
        let taken = guesser.pick_from(me, "hand", "to_be_taken_and_shown");
        guesser.gain(taken);
        guesser.show(taken);
        if !taken.any(guess) { guesser.damage(1, me); }
    })
    .hint(|me, picked| -me.attitude(picked.target) - picked.target.hp / 2);
