skill("mashu").adds("distance_from", -1);

skill("tieqi").on("targeting").with_card("slash")
    .run(|me, aim| if me.judgment("red", "tieqi") == "red" { aim.answerable = false; })
    .hint(|me, picked| 1 - me.attitude(picked.event.target));
