skill("my_name_gift").action().once_per("phase")
    // What the player chooses: one red card, and one other seat that is wounded. ‖ 玩家要选的：一张红色牌，一名已受伤的其他角色。
    .discards(1, "red")
    .others(1, |me, other| other.wounded())
    // What then happens. ‖ 随后发生的事。
    .run(|me, picked| picked.target.gain_hp(1, me))
    // For the bot: above 0 is worth doing. `attitude` is -10 for an enemy and 10 for a friend. ‖ 给机器人看：大于0就值得发动。`attitude` 对敌人是-10，对队友是10。
    .hint(|me, picked| me.attitude(picked.target));
