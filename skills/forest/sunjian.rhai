skill("yinghun").on("start_phase")
    .when(|me| me.wounded())
    .options(["enrich", "strip"]).others(1)
    .run(|me, phase, picked| {
        me.declare_option(picked);
        let counts = [me.missing_hp(), 1];
        if picked.option == "strip" { counts.reverse(); }
        picked.target.draw(counts[0]);
        picked.target.discard_cards(counts[1], "hand | equip", #{ cause: text("demanded_by", me) });
    })
    .hint(|me, picked| {
        let gain = if picked.option == "enrich" { me.missing_hp() } else { 1 - me.missing_hp() };
        gain * me.attitude(picked.target)
    });
