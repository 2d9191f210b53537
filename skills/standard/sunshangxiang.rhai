skill("xiaoji").on("lost_cards")
    .times(|me, loss| loss.out_of("equip").len())
    .run(|me| me.draw(2))
    .hint(10);

skill("jieyin").action().once_per("phase")
    .discards(2, "hand")
    .others(1, |me, other| other.gender == "male" && other.wounded())
    .run(|me, picked| for seat in [me, picked.target] { seat.gain_hp(1, me); })
    .hint(|me, picked| {
        let own_good = if me.wounded() { 12 } else { 2 };
        own_good + me.attitude(picked.target) - me.cost_of(picked.cards)
    });
