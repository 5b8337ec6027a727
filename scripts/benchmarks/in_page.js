// Measurements that run inside the page. Each time is in seconds.

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

/**
 * @param {string} selector
 * @returns {Promise<number>} When something first matches it, from the start of navigation.
 */
function until(selector) {
  return new Promise((resolve) => {
    const watcher = new MutationObserver(() => {
      if (!find(selector)) return;
      watcher.disconnect();
      resolve(performance.now() / 1000);
    });
    watcher.observe(document, { subtree: true, attributeFilter: ["data-state"] });
  });
}

/** When the reader last did something, and when the page was last painted after Python's answer to it. */
const last = { acted: 0, answered: 0 };
for (const kind of ["click", "paste", "input", "keydown"]) {
  addEventListener(kind, () => Object.assign(last, { acted: performance.now() }), true);
}
const answers = new MutationObserver(() => painted().then(() => Object.assign(last, { answered: performance.now() })));
answers.observe(document, {
  subtree: true,
  attributeFilter: ["data-state", "data-verdict", "data-sheet"],
  childList: true,
});

/** Press on the first point, and return a function that takes it to step k of a loop around the plot. */
function grab() {
  const point = find("[data-point]");
  const { x, y, width, height } = point.getBoundingClientRect();
  const area = find("[data-plot]").getBoundingClientRect();
  const pointer = { bubbles: true, isPrimary: true, pointerId: 1 };
  point.dispatchEvent(new PointerEvent("pointerdown", { ...pointer, clientX: x + width / 2, clientY: y + height / 2 }));
  return (/** @type {number} */ k) => {
    const clientX = area.x + area.width * (0.5 + 0.4 * Math.cos(k / 12));
    const clientY = area.y + area.height * (0.5 + 0.4 * Math.sin(k / 12));
    dispatchEvent(new PointerEvent("pointermove", { ...pointer, clientX, clientY }));
  };
}

/**
 * The share of the display's 60 frames a second that show an RSS other than the frame before.
 * @param {number} seconds
 */
async function dragShare(seconds) {
  answers.disconnect(); // Its timers would be counted against the page.
  const move = grab();
  const rss = () => find("[data-value=rss]").dataset.exact || find("[data-value=rss]").dataset.decimal;
  let [shown, fresh, step] = [rss(), 0, 0];
  const start = await new Promise(requestAnimationFrame);
  let now = start;
  while (now - start < 1000 * seconds) {
    move(step++);
    now = await new Promise(requestAnimationFrame);
    if (rss() !== shown) fresh += 1;
    shown = rss();
  }
  dispatchEvent(new PointerEvent("pointerup", { pointerId: 1 }));
  // Or the next drag would press on a point that has not been put down.
  await until("[data-lab][data-state=ready]");
  await painted();
  return fresh / (((now - start) / 1000) * 60);
}

/** @param {number} count Steps, each of which waits for its fit. */
async function dragSteps(count) {
  const move = grab();
  for (let step = 0; step < count; step++) {
    move(step);
    await until("[data-lab][data-state=ready]");
  }
  dispatchEvent(new PointerEvent("pointerup", { pointerId: 1 }));
}

let shift = 0;
new PerformanceObserver((list) => {
  for (const entry of list.getEntries()) shift += /** @type {any} */ (entry).value;
}).observe({ type: "layout-shift" });

Object.assign(window, {
  bench: { ready: until("[data-state=ready]"), last, dragShare, dragSteps, shift: () => shift },
});
