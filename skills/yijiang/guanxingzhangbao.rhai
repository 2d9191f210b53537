skill("fuhun").on("drawing")
    .run(|me, draw| {
        draw.cancel();
        let shown = table.processing.draw(2);
        let mixed = shown.any("red") && shown.any("black");
        me.gain(shown);
        if mixed { for id in ["wusheng", "paoxiao"] { me.grant(id, "turn"); } }
    })
    .hint(|me, picked| 3 - picked.event.count);
