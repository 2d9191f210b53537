skill("qianxi").on("dealing_damage").when(|me, hit| hit.by_slash() && me.distance(hit.target) == 1)
    .run(|me, hit| if me.judgment("!heart", "qianxi") != "heart" {
        hit.cancel();
        hit.target.change_max_hp(-1);
    })
    .hint(|me, picked| {
        let hit = picked.event;
        me.attitude(hit.target) * if hit.target.wounded() || hit.amount > 1 { 1 } else { -1 }
    });
