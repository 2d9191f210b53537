// The page's end of the worker that stands in for a server on the static site.

import { dialog, button, h, toast } from "../dom.js";
import { t } from "../words.js";

/** @type {Worker | null} */
let worker = null;
/** @type {Map<number, {resolve: (reply: unknown) => void, reject: (error: Error) => void}>} */
const awaited = new Map();
/** @type {Map<number, WorkerSocket>} */
const sockets = new Map();
let numbers = 0;

function start() {
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  started.onmessage = ({ data: { id, reply, reason, mail = [], crashed, unkept } }) => {
    if (unkept) toast(t("unkept", unkept), 20);
    if (crashed || reason) awaited.get(id)?.reject(new Error(reason ?? t("crashed", crashed)));
    else awaited.get(id)?.resolve(reply);
    awaited.delete(id);
    for (const [socket, message] of mail) sockets.get(socket)?.onmessage?.({ data: JSON.stringify(message) });
    if (!crashed) return;
    toast(t("crashed", crashed), 20);
    sockets.forEach((socket) => socket.onclose?.());
  };
  started.onerror = () => {
    worker = null;
    tabs.close();
    awaited.forEach(({ reject }) => reject(new Error(t("crashed", "worker.js"))));
    awaited.clear();
  };
  // Two engines would each write over what the other has kept, so the newest tab has the only one.
  const tabs = new BroadcastChannel(`paiju ${location.pathname}`);
  tabs.postMessage("mine");
  tabs.onmessage = () => {
    started.terminate();
    tabs.close();
    const again = button(t("useHere"), () => location.reload(), { class: "primary" });
    dialog(t("otherTab"), h("div", "row", again)).addEventListener("close", () => location.reload());
  };
  return started;
}

/** @param {object} call @returns {Promise<any>} */
function post(call) {
  const id = ++numbers;
  (worker ??= start()).postMessage({ id, call });
  return new Promise((resolve, reject) => awaited.set(id, { resolve, reject }));
}

/** @param {string} path @param {Record<string, string>} query @param {object} [body] */
export const askWorker = (path, query, body) => post({ type: "ask", path, query, body });

/** As much of a WebSocket as a room needs. */
export class WorkerSocket {
  readyState = WebSocket.OPEN;
  /** @type {(() => void) | null} */
  onopen = null;
  /** @type {((event: {data: string}) => void) | null} */
  onmessage = null;
  /** @type {(() => void) | null} */
  onclose = null;
  #number = ++numbers;

  /** @param {string} room */
  constructor(room) {
    this.room = room;
    sockets.set(this.#number, this);
    setTimeout(() => sockets.has(this.#number) && this.onopen?.());
  }

  /** @param {string} text */
  send(text) {
    const message = JSON.parse(text);
    // A worker that is thinking is not a link that has died.
    if (message.type === "ping") this.onmessage?.({ data: '{"type":"pong"}' });
    else this.#post({ type: "say", message });
  }

  close() {
    if (sockets.delete(this.#number)) this.#post({ type: "close" });
  }

  /** What goes wrong comes back as a message of the room. @param {object} call */
  #post(call) {
    post({ ...call, socket: this.#number, room: this.room }).catch(() => {});
  }
}
