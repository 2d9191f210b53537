// Iron Chain, recasting it, and damage that passes along the chain.

card("iron_chain")
    .usable(|me, card| pick().seats(0, 2, |me, seat| me.may_target(seat, card)))
    .effect(|aim| set_chained(aim.target, !aim.target.chained));

fn set_chained(seat, chained) {
    seat.chained = chained;
    say(if chained { "is_chained" } else { "is_unchained" }, seat);
}

fn recast(seat, cards) {
    cards.move_to(table.discard, "recast");
    seat.draw(cards.len());
}

skill("recast").action().cards(1, "hand & iron_chain")
    .run(|me, picked| recast(me, picked.cards))
    .hint(4);

/// An Iron Chain with no target is recast, and no skill hears of a use.
fn resolve_use(usage) {
    if usage.targets.is_empty() && usage.card == "iron_chain" {
        recast(usage.user, usage.card.cards);
    } else {
        original(usage);
    }
}

rule("unchain").on("damage_lands")
    .when(|me, hit| me.chained && hit.nature != "normal")
    .run(|me, hit| {
        set_chained(me, false);
        hit.spreads = !hit.by_chain;
    });

rule("spread").on("damage_finished").priority(-10).even_dead()
    .when(|me, hit| hit.spreads)
    .run(|me, hit| for seat in table.turn.around - me {
        let passed_on = #{ cards: hit.cards, direct: false, by_chain: true };
        if seat.chained { seat.damage(hit.amount, hit.source, hit.nature, hit.card, passed_on); }
    });
