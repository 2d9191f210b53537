// The sizes of screen that have layouts of their own. phone.css has the same two.

export const SHORT = matchMedia("(max-height: 520px) and (min-width: 561px)");
export const NARROW = matchMedia("(max-width: 560px), (max-width: 760px) and (min-height: 521px)");
