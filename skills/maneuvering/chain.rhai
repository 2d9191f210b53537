// Iron Chain, recasting it, and damage that passes along the chain.

card("iron_chain")
    .usable(|me, card| pick().seats(0, 2, |me, seat| me.may_target(seat, card)))
    .effect(|aim| aim.target.change_chain(!aim.target.chained));

skill("recast").action().cards(1, "hand & iron_chain")
    .run(|me, picked| me.recast_cards(picked.cards))
    .hint(4);

/// An Iron Chain with no target is recast, and no skill hears of a use.
fn resolve_use(usage) {
    if !usage.targets.is_empty() || usage.card != "iron_chain" { return original(usage); }
    usage.user.recast_cards(usage.card.cards);
}

rule("unchain").on("damage_lands")
    .when(|me, hit| me.chained && hit.nature != "normal")
    .run(|me, hit| {
        me.change_chain(false);
        hit.spreads = !hit.by_chain;
    });

rule("spread").on("damage_finished").priority(-10).even_dead()
    .when(|me, hit| hit.spreads)
    .run(|me, hit| for seat in table.turn.around - me {
        let passed_on = #{ cards: hit.cards, direct: false, by_chain: true };
        if seat.chained { seat.damage(hit.amount, hit.source, hit.nature, hit.card, passed_on); }
    });
