// Loads Pyodide and passes messages to it. It imports nothing of ours: each import would delay the downloads.

/** @type {import("./types.js").Manifest} */
const manifest = { ...JSON.parse(self.name), root: new URL("../../", import.meta.url).href };
/** @type {import("pyodide").PyodideAPI} */
let pyodide;
/** @type {((request: string) => string) | undefined} */
let answer;
const installed = new Set();
/** Why a download failed during the request in hand, if one did. */
let lacking = "";
const fetchFromHost = self.fetch.bind(self);

/** @param {import("./types.js").FromWorker} message */
const post = (message) => self.postMessage(message);
/** @param {string} name */
const address = (name) => manifest.root + manifest.files[name].url;

/** The service worker sets this header on what it has kept. The page passes the rest on to it, once seen to work. */
const KEPT = "Lsqsite-Kept";

/** @param {number} status */
function refusal(status) {
  const hint = status === 404 ? ". If the book has been updated, reload the page" : "";
  return status ? `the site answered ${status} for one of its files${hint}` : "one of its files could not be reached";
}

/**
 * Start some downloads together, and report their progress as one.
 * @param {string[]} names
 * @param {string} of What to call them.
 * @param {string} [last] One of them that is needed last, and so waits until the others are nearly in.
 */
function download(names, of, last) {
  const total = names.reduce((sum, name) => sum + manifest.files[name].size, 0);
  let received = 0;
  let reported = 0;
  const headStart = last ? 0.97 * (total - manifest.files[last].size) : 0;
  let releaseLast = () => {};
  const nearlyIn = new Promise((resolve) => {
    releaseLast = () => resolve(undefined);
  });
  /** @type {Map<string, Uint8Array<ArrayBuffer>[]>} */
  const unkept = new Map();

  /** @param {string} name */
  async function start(name) {
    if (name === last) await nearlyIn;
    const response = await fetchFromHost(address(name), { priority: manifest.priority }).catch(() => Response.error());
    if (!response.ok || !response.body) throw new Error(refusal(response.status));
    if (response.headers.has(KEPT)) releaseLast();
    else unkept.set(name, []);
    const counter = new TransformStream({
      transform(chunk, controller) {
        received += chunk.length;
        if (received >= headStart) releaseLast();
        if (received - reported > total / 25) {
          reported = received;
          post({ progress: received / total, of });
        }
        unkept.get(name)?.push(chunk);
        controller.enqueue(chunk);
      },
    });
    // Not every static host knows these types, and browsers insist on them.
    const headers = { "Content-Type": name === "wasm" ? "application/wasm" : "text/javascript" };
    return new Response(response.body.pipeThrough(counter), { headers });
  }

  function keep() {
    for (const [name, chunks] of unkept) post({ fetched: address(name), content: new Blob(chunks) });
    unkept.clear();
  }

  post({ progress: 0, of });
  return { responses: names.map(start), keep };
}

/**
 * Fetch a part in the middle of an `import`, which cannot wait for a promise. Only this thread is held up.
 * @param {string} name
 * @param {string} path Where Python wants it.
 */
function downloadNow(name, path) {
  post({ progress: 0, of: "more of Python" });
  const request = new XMLHttpRequest();
  request.open("GET", address(name), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {} // Its status stays 0.
  const whole = request.status === 200 && request.response.byteLength === manifest.files[name].size;
  if (whole) {
    pyodide.FS.writeFile(path, new Uint8Array(request.response));
    installed.add(name);
    if (!request.getResponseHeader(KEPT)) post({ fetched: address(name), content: new Blob([request.response]) });
  } else lacking = request.status === 200 ? "one of its files arrived damaged" : refusal(request.status);
  post({ progress: 1, of: "" });
  return whole;
}

/** @param {Promise<Response>} response */
const asModule = async (response) => import(URL.createObjectURL(await (await response).blob()));

/** It waits until nobody is waiting for an answer. */
let keepPython = () => {};

async function boot() {
  // Setting up the WebAssembly takes as long as the library takes to arrive, so the two overlap.
  const { responses, keep } = download(["glue", "loader", "wasm", "library"], "Python", "library");
  // Pyodide fetches and compiles by itself, late, and hangs if either fails. So it is handed work already under way.
  const library = responses[3].then(({ body }) =>
    new Response(body?.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer(),
  );
  library.catch(abandon);
  const [glue, { loadPyodide }, module] = await Promise.all([
    asModule(responses[0]),
    asModule(responses[1]),
    WebAssembly.compileStreaming(responses[2]),
  ]);
  self.fetch = async (url) => new Response(String(url) === address("library") ? await library : "");
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports).catch((error) => {
      abandon(error);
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
  Object.assign(self, { fetch: fetchFromHost, pyodide }); // For the browser's console, and the benchmarks.
  pyodide.pyimport("lsqsite.browser.libraries").fetch_on_import(downloadNow);
  keepPython = keep;
}

/**
 * Add the whole standard library or NumPy. They are large, so their progress is shown.
 * @param {string} name
 * @param {string} of
 */
async function install(name, of) {
  if (installed.has(name)) return;
  const { responses, keep } = download([name], of);
  const path = `/lib/${name}.zip`;
  pyodide.FS.writeFile(path, new Uint8Array(await (await responses[0]).arrayBuffer()));
  pyodide.pyimport("lsqsite.browser.libraries").add(name, path);
  installed.add(name);
  keep();
}

/** @param {string} source */
async function run(source) {
  await install("stdlib", "the standard library");
  const program = pyodide.pyimport("lsqsite.browser.program");
  if (program.imports_numpy(source)) await install("numpy", "NumPy");
  post({ progress: 1, of: "" });
  return String(program.run(source, (/** @type {string} */ printed) => post({ printed })));
}

/** @param {Exclude<import("./types.js").ToWorker, {start: unknown}>} message */
function handle(message) {
  if ("run" in message) return run(message.run);
  if ("load" in message) {
    pyodide.pyimport(message.load);
    keepPython();
    return "";
  }
  answer ??= pyodide.pyimport("lsqsite.browser.service").answer;
  return answer?.(message.ask) ?? "";
}

/** @param {unknown} error */
const lastLine = (error) =>
  String(error instanceof Error ? error.message : error)
    .trim()
    .split("\n")
    .at(-1) ?? "";

/** @type {(error: unknown) => void} */
let abandon;
const booted = new Promise((resolve, reject) => {
  abandon = reject;
  boot().then(resolve, reject);
});
booted.catch(() => {}); // The page is told when it asks.

self.onmessage = async (/** @type {MessageEvent<import("./types.js").ToWorker>} */ { data }) => {
  lacking = "";
  try {
    if ("start" in data) {
      await booted;
      post({ id: 0, result: "" });
      return;
    }
    const result = await handle(data);
    post({ id: data.id, result, lacking });
  } catch (error) {
    console.warn(error);
    post("start" in data ? { failed: lastLine(error) } : { id: data.id, error: lastLine(error), lacking });
  }
  keepPython();
};
