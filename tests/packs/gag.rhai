skill("gag").denies("may_play").with_card("spade");
