//! What is said of studies and audits.

sentences! {
    write_shard() = "write it as I/N, with I from 1 to N";
    why_interrupted() = "it was interrupted";
    why_limits() = "so many of the first ran into a limit";
    study_stopped(played, wanted, why) = "the study stopped after {played} of {wanted} games, since {why}";
    help_replay(path) = "see it with: paiju replay {path}";
    help_record_lost(error) = "its record could not be saved: {error}";
    that_was_seed(seed) = "that was the game with seed {seed}";
    shard_missing(part, parts) = "part {part}/{parts} is missing";
    audit_place(question, seat, prompt) = "that was at question {question}, to seat {seat}: \"{prompt}\"";
    audit_record_differs() = "audit: the game goes another way when its record is opened";
    audit_pausing_differs() =
        "audit: the same answers give another game when it is paused at each question and keeps a log";
    audit_card_lost() = "audit: some card is not in exactly one zone";
    audit_no_answer() = "audit: a seat is asked that has no legal answer";
    audit_misread(line) = "audit: `{line}` is listed, but is read as another answer";
    audit_refused(line) = "audit: `{line}` is listed, but is refused";
    audit_cannot_pick(line) = "audit: `{line}` is listed, but cannot be built pick by pick";
    audit_view_leaks(viewer) = "audit: the view of {viewer} depends on something that is hidden from it";
    audit_bot_differs(bot) = "audit: the `{bot}` bot gives another answer when the game has been paused";
    audit_bot_peeks(bot, ours, other) =
        "audit: the `{bot}` bot answers `{ours}`, and `{other}` in a world that its seat cannot tell from this one";
    help_captured_secret() = "look for a hint or a bot that has captured a value which the seat cannot see";
    cannot_start_jobs(jobs, error) = "cannot start {jobs} jobs: {error}";
    column_seat() = "Seat", "座位";
    column_role() = "Role", "身份";
    column_team() = "Team", "队伍";
    column_seat_edge() = "Edge for its seats", "同座位下的优势";
    column_card() = "Card", "牌";
    column_drawn() = "Drawn", "摸到";
    column_played() = "Played", "打出";
    column_bot() = "Bot", "机器人";
    column_hero() = "Hero", "武将";
    study_summary(games, draws, errors, length, each) =
        "{games} games, {draws} with no winner, {errors} failed. A game has {length} decisions and takes {each} ms.",
        "共{games}局，{draws}局无人获胜，{errors}局出错。每局平均{length}次决策，用时{each}毫秒。";
    study_seed(seed, digest) = "Seed {seed}, digest {digest}.", "种子{seed}，摘要{digest}。";
    skill_never_used(id) =
        "The bots never used `{id}`, so these figures leave it out. Give it a hint.",
        "机器人从未发动`{id}`，以上数字没有体现它。请为它写hint。";
    stronger() = "stronger", "强";
    weaker() = "weaker", "弱";
    hero_differs(name, word, value, interval, rank, count) =
        "{name} is {word} than the others in the same roles: {value} points of win rate ({interval}), number {rank} of {count}.",
        "{name}比同身份的其他武将更{word}：胜率{value}个百分点（{interval}），在{count}名武将中排第{rank}。";
    hero_unclear(name, value, interval) =
        "These games cannot tell {name} from the others in the same roles: {value} points of win rate ({interval}). Play more.",
        "这些对局还分不出{name}与同身份其他武将的强弱：胜率{value}个百分点（{interval}）。请多跑几局。";
    column_score() = "Score", "得分";
    not_a_shard(path) = "{path} is not the output of `sim --shard`";
    other_study(path) = "{path} is part of another study";
    shard_repeated(path) = "{path} is a part that has already been given";
    shard_interrupted(path) = "{path} was interrupted; run that part again";
    column_games() = "Games", "局数";
    column_wins() = "Wins", "胜率";
    column_interval() = "95% interval", "95%区间";
    column_edge() = "Edge for its roles", "同身份下的优势";
    column_skill() = "Skill", "技能";
    column_offered() = "Offered", "可发动";
    column_used() = "Used", "已发动";
    column_change() = "Change with the pack, in points", "加入后胜率变化（百分点）";
    column_clear() = "Clear", "显著";
    report_title(game) = "{game} balance report", "{game} 平衡性报告";
}
