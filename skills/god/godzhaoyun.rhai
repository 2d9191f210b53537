skill("juejing").on("drawing")
    .when(|me| me.wounded())
    .run(|me, draw| draw.count += me.missing_hp());

skill("juejing").adds("hand_limit", 2);

let souls = #{ heart: "peach", diamond: "fire_slash", club: "jink", spade: "nullification" };
for suit in souls.keys() {
    skill("longhun").converts(suit, souls[suit]).asks(|me| pick().cards(me.hp.max(1), suit));
}
