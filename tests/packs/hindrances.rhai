skill("hoard").modify_any("may_discard", |me, q| if q.card.owner == me && q.card == "axe | jink" { q.deny(); });

skill("aloof").denies("may_be_compared");

skill("shackled").on("chain_changing").run(|me, change| if !change.chained { change.cancel(); });

skill("sweep").adds("more_targets", 1);

skill("study").action().run(|me| me.grant("keji"));

skill("hindsight").on_any("after_discard_phase").priority(10).run(|me| {
    me.grant("qinyin");
    me.grant("guzheng");
});
