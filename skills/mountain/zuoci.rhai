skill("huashen").on("game_start").forced().when(|| !table.heroes.is_empty()).run(|me| {
    me.guises.draw(2, table.heroes);
    let choice = pick().cards(1, "guises").hint(|me, picked| picked.card.worth);
    take_guise(me, me.ask("huashen_hero", choice).card);
});

skill("huashen").on(["turn_start", "after_turn"]).cards(1, "guises | guise")
    .run(|me, turn, picked| take_guise(me, picked.card))
    .hint(|me, picked| picked.card.worth - me.guise.sum("worth"));

skill("xinsheng").on("damaged").times(|me, hit| hit.amount)
    .when(|| !table.heroes.is_empty())
    .run(|me| me.guises.draw(1, table.heroes))
    .hint(10);

fn take_guise(me, hero) {
    move_all([[me.guise - hero, me.guises], [hero, me.guise]], "");
    say("huashen_shown", me, hero);
    me.kingdom = hero.kingdom;
    me.gender = hero.gender;
    let choice = pick().options(hero.skills.filter(|id| can_be_lent(id))).hint(10);
    let chosen = me.ask(text("huashen_skill", hero), choice).option;
    if chosen == me.guise_skill { return; }
    let old = me.guise_skill;
    me.guise_skill = chosen;
    if chosen != "" {
        me.grant(chosen);
        say("huashen_lent", me, chosen);
    }
    // The old skill goes last: it may be all that keeps him alive, and the new one may save him.
    if old != "" { me.revoke(old); }
    if me.in_danger() { me.enter_dying(); }
}

fn can_be_lent(id) {
    ["lord", "limited", "awaken", "quest", "veiling", "steadfast", "of_clan"].all(|tag| !has_tag(id, tag))
}

rule("guise_lost").on("skill_lost").when(|me, news| news.skill == "huashen").run(|me| {
    let lent = me.guise_skill;
    me.guise_skill = "";
    if me.hero.exists {
        me.kingdom = me.hero.kingdom;
        me.gender = me.hero.gender;
    }
    if lent != "" { me.revoke(lent); }
});
