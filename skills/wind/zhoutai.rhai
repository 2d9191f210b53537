skill("buqu").on("hp_dropped")
    .when(|me| me.hp <= 0)
    .run(|me, fall| {
        me.scars.draw(fall.amount.min(scars_due(me)));
        if endures(me) { fall.cancel(); }
    })
    .hint(30);

skill("buqu").on("healed")
    .when(|me| me.scars.len() > scars_due(me))
    .always(|me| {
        let count = me.scars.len() - scars_due(me);
        let choice = pick().cards(count, "scars")
            .hint(|me, picked| 1 + ranks_in(me.scars - picked.cards));
        me.ask(text("buqu_remove", count), choice).cards.move_to(table.discard);
    });

skill("buqu").on("rescue_failed").when(|me| endures(me)).always(|me, crisis| crisis.cancel());

// The scars go with the skill, and then nothing holds him up. A death that took it is resolved first.
rule("buqu_lost").on("skill_lost")
    .when(|me, news| news.skill == "buqu" && me.in_danger() && !me.dying)
    .run(|me| if current("die").exists { me.grant("buqu_fall", current("die")); } else { me.enter_dying(); });

lasting("buqu_fall").on_any("buried").when(|me| me.in_danger() && !me.dying).run(|me| me.enter_dying());

// Nor do scars hold up a seat whose Buqu does not work.
rule("buqu_lost").on_any("buried")
    .when(|me| me.hp <= 0 && !me.dying && !me.scars.is_empty() && !me.has_skill("buqu"))
    .run(|me| {
        me.scars.move_to(table.discard);
        me.enter_dying();
    });

fn scars_due(me) { (1 - me.hp).max(0) }

fn endures(me) { me.scars.len() >= scars_due(me) && ranks_in(me.scars) == me.scars.len() }

/// How many different ranks there are among some cards.
fn ranks_in(cards) {
    let ranks = cards.map(|card| card.rank);
    ranks.sort();
    ranks.dedup();
    ranks.len()
}
