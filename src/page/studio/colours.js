// Splitting TOML and Rhai into pieces to colour. Each word is a piece of its own, so that it can be pointed at.

const TOML =
  /(?<comment>#.*)|(?<text>"""[^]*?(?:"""|$(?![^]))|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?)|(?<number>\b(?:\d+|true|false)\b)|(?<key>[\p{L}\p{N}_]+)/gu;
const KEYWORDS = "fn|private|let|const|if|else|for|in|while|loop|return|break|continue|switch|this|throw";
const RHAI = new RegExp(
  String.raw`(?<comment>//.*|/\*[^]*?\*/)|(?<text>"(?:\\.|[^"\\\n])*"?|\x60[^\x60]*\x60)|(?<number>\b(?:\d+|true|false)\b)` +
    String.raw`|(?<keyword>\b(?:${KEYWORDS})\b)|(?<call>[\p{L}_][\p{L}\p{N}_]*(?=\())|(?<name>[\p{L}_][\p{L}\p{N}_]*)`,
  "gu",
);

/** The kind of each UTF-16 unit of a text. @param {string} text @param {string} path */
export function kindsIn(text, path) {
  /** @type {string[]} */
  const kinds = new Array(text.length).fill("");
  const pattern = /\.toml$/i.test(path) ? TOML : /\.rhai$/i.test(path) ? RHAI : null;
  for (const { index, groups = {}, 0: piece } of pattern ? text.matchAll(pattern) : []) {
    kinds.fill(Object.keys(groups).find((kind) => groups[kind]) ?? "", index, index + piece.length);
  }
  return kinds;
}
