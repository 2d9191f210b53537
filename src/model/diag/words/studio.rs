//! What is said in the studio, and of sharing.

sentences! {
    name_in_use(name) = "there is already something called `{name}` here; choose another name", "这里已经有叫 `{name}` 的东西了，请换一个名字";
    outside_studio(path) = "{path} is not an ordinary file inside the studio's folder", "{path} 不是工作室文件夹里的普通文件";
    wrong_token() = "open the whole address that `paiju studio` printed, with its token", "请打开 `paiju studio` 给出的完整地址（含 token）";
    form_needs_syntax(path) = "{path} has a syntax error; mend it as text before using the form", "{path} 有语法错误，请先在文件里改好，再使用表单";
    form_cannot_set(key) = "the form cannot change `{key}` as it is written; change it as text", "表单无法修改 `{key}` 现在的写法，请直接在文件里修改";
    not_an_archive(name, why) = "{name} cannot be read as a zip ({why}); have it sent again", "{name} 无法作为 zip 读取（{why:t}），请让对方重新发送";
    archive_too_large(name, limit) = "{name} is larger, packed or unpacked, than the limit of {limit} bytes", "{name} 本身或解压后超过了 {limit} 字节的上限";
    archive_leads_out(name, path) = "{name} has a path or a link that leads out of it: {path}", "{name} 里有指向它之外的路径或链接：{path}";
    archive_has_no_rules(name) = "{name} has no game or pack in it", "{name} 里没有游戏或扩展包";
    outside_archive(name) = "`{name}` is neither built in nor inside this zip", "`{name}` 既不是内置的，也不在这个 zip 里";
    share_stands_alone() =
        "this works here, but would not by itself; move what it needs into its own folder",
        "它在这里能用，但单独分享出去就不行了；请把它依赖的文件移进它自己的文件夹";
    already_a_zip(name) = "{name} is a zip already, and can be shared as it is", "{name}已经是 zip，可以直接分享";
    archive_has_several(name) =
        "{name} has more than one game or pack in it; zip each by itself",
        "{name}里有不止一个游戏或扩展包，请分别打包";
    shared_as(name) = "Wrote {name}. It loads wherever a folder does, and opens in the studio.", "已写入 {name}。凡是能用文件夹的地方都能用它，也可以在工作室里打开。";
    why_never_heard(skill) = "Nothing has happened yet that {skill} waits for.", "到目前为止，还没有发生过{skill}所等待的事情。";
    why_on_offer(skill) = "{skill} can be used right now.", "{skill}现在就可以发动。";
    why_not_now(skill, why) = "{skill} cannot be used now: {why}", "{skill}现在不能发动：{why}";
    why_nobody_has(skill) = "No seat at this table has {skill}.", "这张牌桌上没有角色拥有{skill}。";
    why_listens(timings) = "It comes in: {timings}.", "它的时机是：{timings}。";
    editor_gone(error) = "the editor's connection failed: {error}", "与编辑器的连接出错：{error}";
    doc_zone(name) = "The zone {name}.", "区域：{name}。";
    doc_zones(name, count) = "An array of the zones `{name}1` to `{name}{count}`.", "区域 `{name}1` 至 `{name}{count}` 组成的数组。";
    doc_give_rule(name, params) = "Gives these cards their `{name}` rule: `|{params}|`.", "为这些牌写 `{name}` 规则：`|{params}|`。";
    doc_card_rule(name) = "Calls its `{name}` rule, and gives `()` if it has none.", "调用它的 `{name}` 规则；没有则返回 `()`。";
}
