//! What is said of the command line, and round any message.

sentences! {
    level_error() = "error", "错误";
    level_warning() = "warning", "警告";
    level_help() = "help", "提示";
    test_ok() = "ok", "通过";
    test_failed() = "FAILED", "失败";
    as_played() = "As played", "按实际对局";
    numbered_case(number) = "case {number}", "用例 {number}";
    usage_unknown_command(word) = "there is no command `{word}`", "没有 `{word}` 这个命令";
    usage_unknown_argument(word) = "`{word}` is not expected here", "这里不能写 `{word}`";
    usage_missing(arguments) = "{arguments} must be given", "缺少 {arguments}";
    usage_needs_value(argument) = "{argument} needs a value", "{argument} 需要一个值";
    usage_bad_value(value, argument) = "`{value}` will not do for {argument}", "{argument} 不能是 `{value}`";
    usage_cause(cause) = "{cause}", "{cause:t}";
    usage_conflict(argument, other) = "{argument} cannot be given with {other}", "{argument} 不能与 {other} 同时使用";
    usage_wrong(argument) = "the command line is wrong at {argument}", "命令行中的 {argument} 写得不对";
    help_usage() = "add `--help` to see how it is written", "加上 `--help` 可以查看写法";
}
