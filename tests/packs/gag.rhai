skill("gag").modify("may_play", |me, q| if q.card == "spade" { q.deny(); });
