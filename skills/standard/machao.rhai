skill("mashu").adds("distance_from", -1);

skill("tieqi").on("targeting")
    .when(|me, aim| aim.card == "slash")
    .run(|me, aim| if me.judgement("red", "tieqi") == "red" { aim.answerable = false; })
    .hint(|me, picked| 1 - me.attitude(picked.event.target));
