// Talking to the server.

import { WorkerSocket, askWorker } from "./site/link.js";
import { lang, t } from "./words.js";

/** The engine runs in this browser, and there is no server. */
export const isSite = document.documentElement.dataset.engine === "worker";

/** What `paiju studio` has put in the address. */
const studioToken = new URLSearchParams(location.search).get("token");

export const hasStudio = isSite || studioToken !== null;

/** @param {string} path @param {Record<string, string>} query */
const addressOf = (path, query = {}) =>
  `api/${path}?${new URLSearchParams({ lang, ...query, ...(studioToken && { token: studioToken }) })}`;

/** Gives the server's response, or throws the reason for a refusal. @param {string} address @param {RequestInit} [request] */
async function fetched(address, request) {
  const response = await fetch(address, request).catch(() => null);
  if (!response) throw new Error(t("unreachable"));
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ reason: response.statusText }));
  throw new Error(refusal.reason);
}

/** The record of a finished game. @param {string} path @returns {Promise<string>} */
export const recordAt = async (path) => (isSite ? ask(path) : (await fetched(addressOf(path))).text());

/**
 * Gives the reply, or throws the reason for a refusal.
 * @param {string} path
 * @param {Record<string, string>} query
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function ask(path, query = {}, body = undefined) {
  if (isSite) return askWorker(decodeURIComponent(path), { lang, ...query }, body);
  const post = body && {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  return (await fetched(addressOf(path, query), post)).json();
}

/** After so many milliseconds of silence the server is pinged, and after so many the link is given up. */
const [QUIET, DEAD] = [3000, 9000];

/**
 * A connection to a room, which is made again whenever it drops or falls silent.
 * @param {string} room
 * @param {() => string | undefined} token
 * @param {{opened: () => void, heard: (message: import("./types.js").Message) => void, lost: () => void}} on
 */
export function connect(room, token, on) {
  /** @type {WebSocket | WorkerSocket} */
  let socket;
  let [wanted, failures, silence] = [true, 0, 0];
  // A dead link never finishes closing, so its socket is not waited for.
  const drop = () => {
    [socket.onopen, socket.onmessage, socket.onclose] = [null, null, null];
    socket.close();
    silence = -Infinity;
    if (wanted) on.lost();
    setTimeout(open, Math.min(5000, 250 * 2 ** failures++));
  };
  const open = () => {
    if (!wanted) return;
    silence = 0;
    const address = new URL(addressOf(`rooms/${encodeURIComponent(room)}/socket`), location.href);
    socket = isSite ? new WorkerSocket(room) : new WebSocket(address.href.replace("http", "ws"));
    socket.onopen = () => {
      on.opened();
      socket.send(JSON.stringify({ type: "join", token: token(), lang, answers: 0, views: true }));
    };
    socket.onmessage = (/** @type {{data: string}} */ event) => {
      const message = JSON.parse(event.data);
      silence = 0;
      if (message.type === "room") failures = 0;
      if (wanted && message.type !== "pong") on.heard(message);
    };
    socket.onclose = drop;
  };
  // Beats are counted, not timed, so that a tab which has been asleep first gets the chance to ping.
  const pulse = setInterval(() => {
    silence += 1000;
    if (silence >= DEAD) drop();
    else if (silence === QUIET && socket.readyState === WebSocket.OPEN) socket.send('{"type":"ping"}');
  }, 1000);
  open();
  return {
    /** @param {object} message */
    send(message) {
      if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
    },
    close() {
      clearInterval(pulse);
      wanted = false;
      socket.close();
    },
  };
}
