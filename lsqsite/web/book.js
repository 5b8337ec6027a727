// What every page needs: mending the theme for the keyboard and screen readers, and printing.

import { all } from "./dom.js";

document.querySelector(".md-search")?.setAttribute("aria-label", "Search");
for (const [index, nav] of all(document, ".md-code__nav").entries()) nav.ariaLabel = `Code block ${index + 1}`;

// Something that scrolls sideways must be reachable by keyboard, and only then.
const watcher = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth + 1 || target.scrollHeight > target.clientHeight + 1) {
      target.setAttribute("tabindex", "0");
    } else target.removeAttribute("tabindex");
  }
});
const watchScrollers = () => {
  watcher.disconnect();
  for (const element of all(document, ".scrolls, .md-typeset__scrollwrap")) watcher.observe(element);
};
watchScrollers();
document.fonts.ready.then(watchScrollers);
document.addEventListener("keydown", (event) => event.key === "Tab" && watchScrollers());

addEventListener("beforeprint", () => {
  const closed = all(document, ".exercise > details:not([open])");
  for (const solution of closed) solution.setAttribute("open", "");
  const close = () => {
    for (const solution of closed) solution.removeAttribute("open");
  };
  addEventListener("afterprint", close, { once: true });
});
