// It is still the same damage, so the source adds nothing twice. Only the new target's armour
// counts, which is why this goes first.
skill("tianxiang").on("taking_damage").priority(10).discards(1, "heart & hand").others(1)
    .run(|me, hit, picked| {
        hit.target = picked.target;
        hit.direct = false;
        hit.consoled = true;
        hit.fire("taking_damage");
    })
    .hint(|me, picked| {
        let other = picked.target;
        let cards = if other.hp > picked.event.amount { other.missing_hp() + 1 } else { 0 };
        12 + me.attitude(other) * (cards - 3) / 2 - me.cost_of(picked.cards)
    });

rule("tianxiang_draw").on(["damage_finished", "damage_prevented"])
    .when(|me, hit| hit.consoled)
    .run(|me| me.draw(me.missing_hp()));

skill("hongyan").treats("spade", "heart");

// While hidden, it is offered where a suit of hers is about to count.
skill("hongyan").on("judging").priority(-10).while_hidden().with_card("spade")
    .run(|me, judgment| judgment.card = (me.judging & judgment.card).first);

skill("hongyan").on("taking_damage").priority(20).while_hidden()
    .when(|me| me.hand.any("spade") && !me.hand.any("heart"))
    .hint(5);
