fn reward_killer(killer, dead) {
    original(killer, dead);
    if killer.exists { killer.gain_shield(1); }
}
