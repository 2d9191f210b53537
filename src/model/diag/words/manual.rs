//! The headings and introductions of the reference.

sentences! {
    opening_toml() = "TOML keys\n\nWritten by `paiju reference toml`.", "TOML 的键\n\n由 `paiju reference toml --lang zh` 生成。";
    opening_script() =
        "Script functions\n\nWritten by `paiju reference script`. `?` marks an argument that may be left out. Every script can use\n\
        `table`, `options`, `nobody` and `any_number`, and Rhai's own functions on numbers, strings, arrays and maps. A game's zones,\n\
        variables, verbs and queries add more: see `paiju reference GAME`.",
        "脚本函数\n\n由 `paiju reference script --lang zh` 生成。带 `?` 的参数可以省略。每个脚本都能使用 `table`、`options`、`nobody` 和 `any_number`，\
        以及 Rhai 自带的数字、字符串、数组和映射函数。游戏的区域、变量、动作和查询还会带来更多函数，见 `paiju reference 游戏`。";
    opening_limits() =
        "Limits\n\nWritten by `paiju reference limits`. Past a limit, loading is refused or the game halts at its last question,\n\
        with a message that names the limit. A script reaches no file, clock or network, and `print` goes to the trace.",
        "上限\n\n由 `paiju reference limits --lang zh` 生成。超过上限时，规则不予加载，或对局停在上一次询问处，并说明是哪个上限。\
        脚本接触不到文件、时钟和网络，`print` 的内容写入追踪记录。";
    opening_game(name, id) =
        "{name}: events, effects and functions\n\nWritten by `paiju reference {id}`. A timing is followed by the field that says whose skills hear it.",
        "{name}：事件、效果与函数\n\n由 `paiju reference {id} --lang zh` 生成。时机后面的括号里，是决定由谁的技能响应的字段。id 后面的中文名可以在 TOML 里代替 id。";
    title_any_unit() = "## Every game and pack", "## 游戏和扩展包通用";
    title_pack_only() = "## Only a pack or mod", "## 仅限扩展包或模组";
    title_game_only() = "## Only a game", "## 仅限游戏";
    title_effects() = "## Effects of every game", "## 每个游戏都有的效果";
    title_tests() = "## Test files", "## 测试文件";
    title_functions() = "## Functions", "## 函数";
    title_methods(name, noun) = "## {name}", "## {noun:t}（{name}）";
    title_limits() = "## The most that there may be", "## 各项上限";
    title_verbs() =
        "## Verbs\n\nA verb whose first field is a seat is a TOML effect, `{ type = \"ID\", FIELD = … }`, and a method of that seat, which takes\n\
        the other fields in order and then perhaps a map of them.",
        "## 动作\n\n第一个字段是座位的动作，既是 TOML 效果 `{ type = \"ID\", 字段 = … }`，也是该座位的方法：依次传入其余字段，最后还可以跟一个字段的映射。";
    title_events() = "## Other events", "## 其他事件";
    title_queries() = "## Queries", "## 查询";
    title_terms() = "## Terms on which a card is used", "## 使用牌时的豁免";
    title_own_functions() =
        "## The game's own functions\n\nA pack may call these, and a mod may replace them. One that is \"for a seat\" is a method, as in `me.wounded()`.",
        "## 游戏自带的函数\n\n扩展包可以调用这些函数，模组可以替换它们。注明“用于座位”的是方法，写法如 `me.wounded()`。";
    head_keys() = "Key | Value | Meaning", "键 | 值 | 含义";
    head_effects() = "`type` | Arguments | What it does", "`type` | 参数 | 作用";
    head_functions() = "Write | Meaning", "写法 | 含义";
    head_limits() = "What | Limit", "项目 | 上限";
    head_events() = "Id | Fields | Timings | Meaning", "id | 字段 | 时机 | 含义";
    turn_player() = "turn player", "当前回合角色";
}
