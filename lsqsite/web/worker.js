// Loads Pyodide and passes messages to it. It imports nothing of ours: each import would delay the downloads.

/** @type {import("./types.js").Manifest} */
let manifest;
/** @type {import("pyodide").PyodideAPI} */
let pyodide;
/** @type {((request: string) => string) | undefined} */
let answer;
const installed = new Set();
const fetchFromHost = self.fetch.bind(self);

/** @param {import("./types.js").FromWorker} message */
const post = (message) => self.postMessage(message);
/** @param {string} name */
const address = (name) => manifest.root + manifest.files[name].url;

/** Files are named by version or content, so a kept copy is good whatever the host's headers say. */
async function openStore() {
  try {
    return await caches.open(`lsqsite ${manifest.root}`);
  } catch {
    return undefined;
  }
}

/**
 * Start some downloads together, and report their progress as one.
 * @param {string[]} names
 * @param {string} of What to call them.
 */
async function download(names, of) {
  const store = await openStore();
  const total = names.reduce((sum, name) => sum + manifest.files[name].size, 0);
  let received = 0;
  let reported = 0;
  /** @type {(() => Promise<void> | undefined)[]} */
  const keepers = [];

  /** @param {string} name */
  async function start(name) {
    const kept = await store?.match(address(name));
    const response = kept ?? (await fetchFromHost(address(name)));
    if (!response.ok || !response.body) throw new Error(`the site answered ${response.status} for one of its files`);
    /** @type {Uint8Array<ArrayBuffer>[]} */
    const chunks = [];
    const counter = new TransformStream({
      transform(chunk, controller) {
        received += chunk.length;
        if (received - reported > total / 25) {
          reported = received;
          post({ progress: received / total, of });
        }
        if (!kept) chunks.push(chunk);
        controller.enqueue(chunk);
      },
    });
    if (!kept) keepers.push(() => store?.put(address(name), new Response(new Blob(chunks.splice(0)))));
    // Not every static host knows these types, and browsers insist on them.
    const headers = { "Content-Type": name === "wasm" ? "application/wasm" : "text/javascript" };
    return new Response(response.body.pipeThrough(counter), { headers });
  }

  /** Keep what arrived, once it has been seen to work, and drop what older builds left. */
  async function keep() {
    await Promise.allSettled(keepers.map((put) => put()));
    const current = Object.keys(manifest.files).map(address);
    for (const request of (await store?.keys()) ?? []) if (!current.includes(request.url)) store?.delete(request);
  }

  post({ progress: 0, of });
  return { responses: names.map(start), keep };
}

/** @param {Promise<Response>} response */
const asModule = async (response) => import(URL.createObjectURL(await (await response).blob()));

async function boot() {
  const { responses, keep } = await download(["wasm", "library", "glue", "loader"], "Python");
  // Pyodide fetches and compiles by itself, late, and hangs if either fails. So it is handed work already under way.
  const [module, bytes, glue, { loadPyodide }] = await Promise.all([
    WebAssembly.compileStreaming(responses[0]),
    responses[1].then((response) => response.arrayBuffer()),
    asModule(responses[2]),
    asModule(responses[3]),
  ]);
  self.fetch = async () => new Response(bytes);
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports).catch((error) => {
      post({ failed: String(error) });
      throw error;
    }),
  });
  pyodide = await loadPyodide({
    indexURL: new URL(".", address("wasm")).href,
    packageBaseUrl: manifest.root,
    stdLibURL: address("library"),
    lockFileContents: manifest.lock,
    createPyodideModule: glue.default,
  });
  self.fetch = fetchFromHost;
  setTimeout(keep, 50);
}

/**
 * Add the whole standard library, or wheels, to the running Python.
 * @param {string[]} names
 * @param {string} of
 */
async function install(names, of) {
  const missing = names.filter((name) => !installed.has(name));
  if (!missing.length) return;
  const { responses, keep } = await download(missing, of);
  const contents = await Promise.all(responses.map(async (response) => (await response).arrayBuffer()));
  for (const [index, name] of missing.entries()) {
    const path = `/lib/${name}.zip`;
    pyodide.FS.writeFile(path, new Uint8Array(contents[index]));
    pyodide.pyimport("lsqsite.browser.libraries").add(name, path);
    installed.add(name);
  }
  await keep();
}

/** @param {string} source */
async function run(source) {
  await install(["stdlib"], "the standard library");
  const program = pyodide.pyimport("lsqsite.browser.program");
  if (program.imports_numpy(source)) await install(["numpy"], "NumPy");
  post({ progress: 1, of: "" });
  return String(program.run(source, (/** @type {string} */ printed) => post({ printed })));
}

/** @param {Exclude<import("./types.js").ToWorker, {start: unknown}>} message */
async function handle(message) {
  if ("run" in message) return run(message.run);
  if (message.needs.length) await install(message.needs, "the file reader");
  answer ??= pyodide.pyimport("lsqsite.browser.service").answer;
  return answer?.(message.ask) ?? "";
}

/** @param {unknown} error */
const lastLine = (error) =>
  String(error instanceof Error ? error.message : error)
    .trim()
    .split("\n")
    .at(-1) ?? "";

self.onmessage = async (/** @type {MessageEvent<import("./types.js").ToWorker>} */ { data }) => {
  try {
    if ("start" in data) {
      manifest = data.start;
      await boot();
      post({ id: 0, result: "" });
    } else post({ id: data.id, result: await handle(data) });
  } catch (error) {
    console.warn(error);
    post("start" in data ? { failed: lastLine(error) } : { id: data.id, error: lastLine(error) });
  }
};
