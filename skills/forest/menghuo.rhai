skill("huoshou").on("before_effect").with_card("savage_assault")
    .run(|me, aim| aim.cancel());

// He claims the card as it is used. The claim outlasts the skill, and if he dies the damage has no source.
skill("huoshou").on_any("card_used").even_dead().with_card("savage_assault")
    .always(|me, usage| {
        me.huoshou_claimed = me.alive && usage.user != me;
        if !me.huoshou_claimed { return; }
        me.announce("huoshou");
        me.grant("huoshou_source", usage);
    });

skill("huoshou").on_any("card_used").priority(1).while_hidden().with_card("savage_assault")
    .when(|me, usage| usage.user != me)
    .hint(5);

lasting("huoshou_source").on_any("before_damage").even_dead()
    .when(|me, hit| me.huoshou_claimed && hit.direct && hit.card == "savage_assault")
    .always(|me, hit| hit.source = me);

skill("zaiqi").on("drawing")
    .when(|me| me.wounded())
    .run(|me, draw| {
        draw.cancel();
        let shown = table.processing.draw(me.missing_hp());
        let hearts = shown.filter("heart");
        me.gain_hp(hearts.len(), me);
        hearts.move_to(table.discard, "");
        me.gain(shown - hearts);
    })
    .hint(|me| me.missing_hp() - 1);
