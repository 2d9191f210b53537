// Runs the engine, and keeps its files in the browser. What has changed is kept before anyone hears of it.

/** @typedef {{memory: WebAssembly.Memory, paiju_buffer: (length: number) => number, paiju_call: () => number}} Engine */

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** The format of what is kept. A release that changes it raises this, and migrates in `onupgradeneeded`. */
const FORMAT = 1;

/** Two copies of the site on one host each have their own. */
async function openShelf() {
  const request = indexedDB.open(`paiju ${new URL("..", location.href).pathname}`, FORMAT);
  request.onupgradeneeded = () => request.result.createObjectStore("files");
  return done(request);
}

const shelf = openShelf();
const code = fetch("paiju.wasm").then(async (reply) => WebAssembly.compile(await reply.arrayBuffer()));

/** By path, in base64. @param {IDBDatabase} database */
async function keptFiles(database) {
  const files = database.transaction("files").objectStore("files");
  const [paths, contents] = await Promise.all([done(files.getAllKeys()), done(files.getAll())]);
  return Object.fromEntries(paths.map((path, index) => [path, contents[index]]));
}

/** What the browser has refused to keep, which goes with the next change. @type {Record<string, string | null>} */
let refused = {};

/** @param {Record<string, string | null>} changes */
async function keep(changes) {
  if (Object.keys(changes).length === 0) return;
  refused = { ...refused, ...changes };
  const writing = (await shelf).transaction("files", "readwrite");
  for (const [path, contents] of Object.entries(refused)) {
    if (contents === null) writing.objectStore("files").delete(path);
    else writing.objectStore("files").put(contents, path);
  }
  await new Promise((resolve, reject) => {
    writing.oncomplete = resolve;
    writing.onabort = () => reject(writing.error);
  });
  refused = {};
}

/** @param {Engine} engine @param {object} call */
function run({ memory, paiju_buffer: buffer, paiju_call: carryOut }, call) {
  const bytesAt = (/** @type {number} */ length) => {
    const start = buffer(length) >>> 0;
    return new Uint8Array(memory.buffer, start, length);
  };
  const bytes = new TextEncoder().encode(JSON.stringify(call));
  bytesAt(bytes.length).set(bytes);
  return JSON.parse(new TextDecoder().decode(bytesAt(carryOut())));
}

async function start() {
  // Two libraries bring in bindings to JavaScript for things that the engine never has them do.
  const unused = new Proxy(
    {},
    {
      get: (_, name) => () => {
        throw new Error(String(name));
      },
    },
  );
  const imports = Object.fromEntries(
    WebAssembly.Module.imports(await code).map(({ module }) => [module, unused]),
  );
  const { exports } = await WebAssembly.instantiate(await code, { ...imports, worker: { now: Date.now } });
  // With no database nothing can be written over. One that opens but cannot be read must not pass for empty.
  const files = await shelf.then(keptFiles, () => ({}));
  const seed = [...crypto.getRandomValues(new Uint8Array(32))];
  run(/** @type {Engine} */ (exports), { type: "start", files, seed });
  return /** @type {Engine} */ (exports);
}

/** @type {Engine | null} */
let engine = null;
let [queue, alarm] = [Promise.resolve(), 0];

/** @param {{id?: number, call: object}} letter */
async function answer({ id, call }) {
  clearTimeout(alarm);
  try {
    const { files, wake, ...outcome } = run((engine ??= await start()), call);
    const unkept = await keep(files).catch(String);
    postMessage({ id, ...outcome, unkept });
    if (typeof wake === "number") alarm = setTimeout(() => take({ call: { type: "tick" } }), wake);
  } catch (error) {
    // The engine cannot be trusted after this, and starts again from what has been kept.
    engine = null;
    refused = {};
    postMessage({ id, crashed: String(error) });
  }
}

/** @param {{id?: number, call: object}} letter */
function take(letter) {
  queue = queue.then(() => answer(letter));
}

onmessage = ({ data }) => take(data);
