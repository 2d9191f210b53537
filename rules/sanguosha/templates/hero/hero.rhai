skill("my_name_gift").action().once_per("phase")
    // What the player chooses: one red card, and one other seat that is wounded.
    .discards(1, "red")
    .others(1, |me, other| other.wounded())
    // What then happens.
    .run(|me, picked| picked.target.gain_hp(1, me))
    // For the bot: above 0 is worth doing. `attitude` is -10 for an enemy and 10 for a friend.
    .hint(|me, picked| me.attitude(picked.target));
