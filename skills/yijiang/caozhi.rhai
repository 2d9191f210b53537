skill("luoying").on_any("cards_moved")
    .when(|me, loss| loss.from.exists && loss.from != me && !luoying_clubs(loss).is_empty())
    .asks(|me, loss| pick().cards(1, loss.cards.len(), luoying_clubs(loss)))
    .run(|me, loss, picked| me.gain(picked.cards))
    .hint(|me, picked| 10 * picked.cards.len());

fn luoying_clubs(loss) { (loss.out_of("judging") + loss.discarded_cards()).filter("discard & club") }

skill("jiushi").conjures("analeptic").when(|me| !me.face_down)
    .run(|me| { me.turn_over(); })
    .hint(|me| if me.dying { 30 } else { -1 });

skill("jiushi").on("damage_lands").always(|me, hit| hit.jiushi_face_down = me.face_down);

skill("jiushi").on("damage_finished").when(|me, hit| hit.jiushi_face_down && me.face_down)
    .run(|me| me.turn_over())
    .hint(10);
