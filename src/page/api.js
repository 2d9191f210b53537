// Talking to the server.

import { lang, t } from "./words.js";

/**
 * Gives the reply, or throws the reason for a refusal.
 * @param {string} path
 * @param {Record<string, string>} query
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function ask(path, query = {}, body = undefined) {
  const post = body && {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  const address = `api/${path}?${new URLSearchParams({ lang, ...query })}`;
  const response = await fetch(address, post).catch(() => Promise.reject(new Error(t("unreachable"))));
  const reply = await response.json().catch(() => ({ reason: response.statusText }));
  if (!response.ok) throw new Error(reply.reason);
  return reply;
}

/**
 * A connection to a room, which is made again whenever it drops.
 * @param {string} room
 * @param {() => string | undefined} token
 * @param {{opened: () => void, heard: (message: import("./types.js").Message) => void, lost: () => void}} on
 */
export function connect(room, token, on) {
  /** @type {WebSocket} */
  let socket;
  let [wanted, failures] = [true, 0];
  const open = () => {
    if (!wanted) return;
    socket = new WebSocket(
      new URL(`api/rooms/${encodeURIComponent(room)}/socket`, location.href).href.replace("http", "ws"),
    );
    socket.onopen = () => {
      on.opened();
      socket.send(JSON.stringify({ type: "join", token: token(), lang, answers: 0, views: true }));
    };
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      if (message.type === "room") failures = 0;
      if (wanted) on.heard(message);
    };
    socket.onclose = () => {
      if (wanted) on.lost();
      setTimeout(open, Math.min(5000, 250 * 2 ** failures++));
    };
  };
  open();
  return {
    /** @param {object} message */
    send(message) {
      if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
    },
    close() {
      wanted = false;
      socket.close();
    },
  };
}
