// Change the page to match new markup in place, so that focus, typing and open details survive.

// Elements are cheaper to make in a document that is never shown.
const inert = document.implementation.createHTMLDocument();
// The page sets these, and Python knows nothing of them.
const OURS = ["open", "data-typing"];
/**
 * Each element's last markup, split into texts at the even places and tags at the odd, and the node that each made.
 * @type {WeakMap<Element, {parts: string[], nodes?: (Node | null)[]}>}
 */
const written = new WeakMap();

/**
 * @param {Element} slot
 * @param {import("./types.js").Patch} patch
 */
export function applyPatch(slot, { length, changed }) {
  const present = slot.children.length;
  const split = changed.map(([index, html]) => ({ index, html, parts: html.split(/(<[^>]*>)/) }));
  const rebuilt = split.filter(({ index, parts }) => index >= present || !changeValues(slot.children[index], parts));
  if (rebuilt.length) {
    const scratch = inert.createElementNS(slot.namespaceURI, slot.localName);
    scratch.innerHTML = rebuilt.map(({ html }) => html).join("");
    const parsed = [...scratch.children];
    const added = document.createDocumentFragment();
    for (const [position, { index }] of rebuilt.entries()) {
      if (index < present) morph(slot.children[index], parsed[position]);
      else added.append(parsed[position]);
    }
    slot.append(added);
    for (const { index, parts } of rebuilt) written.set(slot.children[index], { parts });
  }
  for (let count = present; count > length; count--) slot.lastElementChild?.remove();
}

/**
 * In a drag, most markup differs from the last in its numbers alone, and parsing it would cost most of a frame.
 * @param {Element} element
 * @param {string[]} parts
 * @returns {boolean} Whether that was so. If not, the element may be half changed.
 */
function changeValues(element, parts) {
  const before = written.get(element);
  if (before?.parts.length !== parts.length) return false;
  before.nodes ??= nodesOf(element, before.parts);
  for (let at = 0; at < parts.length; at++) {
    const [old, part, node] = [before.parts[at], parts[at], before.nodes[at]];
    if (part === old) continue;
    // A browser's translator puts its own nodes in the place of ours.
    if (!node?.isConnected) return false;
    if (node instanceof Element) {
      if (!changeAttributes(node, old, part)) return false;
    } else if (part && !part.includes("&")) node.nodeValue = part;
    else return false;
  }
  before.parts = parts;
  return true;
}

/**
 * @param {Element} element
 * @param {string[]} parts
 * @returns {(Node | null)[]} Empty if the element is no longer what these parts made.
 */
function nodesOf(element, parts) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  const nodes = [];
  for (const [at, part] of parts.entries()) {
    const makesNode = part && !part.startsWith("</");
    const node = !makesNode ? null : at === 1 ? element : walker.nextNode();
    const name = at % 2 ? /^<([^\s>]+)/.exec(part)?.[1] : "#text";
    if (makesNode && node?.nodeName.toLowerCase() !== name?.toLowerCase()) return [];
    nodes.push(node);
  }
  return nodes;
}

/**
 * @param {Element} element
 * @param {string} old Its opening tag.
 * @param {string} wanted
 * @returns {boolean} Whether the tags differ in their quoted values alone.
 */
function changeAttributes(element, old, wanted) {
  const [before, after] = [old.split('"'), wanted.split('"')];
  if (before.length !== after.length) return false;
  return after.every((piece, at) => {
    if (piece === before[at]) return true;
    if (at % 2 === 0 || piece.includes("&")) return false;
    const name = after[at - 1].slice(after[at - 1].lastIndexOf(" ") + 1, -1);
    element.setAttribute(name, piece);
    if (name === "value" || name === "data-field") showValue(element);
    return true;
  });
}

/**
 * A box shows what its markup says, unless the reader is using it.
 * @param {Element} element
 */
function showValue(element) {
  if (element instanceof HTMLInputElement && !element.matches("[type=range]:active, [data-typing]")) {
    element.value = element.defaultValue;
  }
}

/**
 * @param {ChildNode} node
 * @param {ChildNode} wanted
 */
function morph(node, wanted) {
  if (node.nodeName !== wanted.nodeName) node.replaceWith(wanted);
  else if (node instanceof Element && wanted instanceof Element) {
    if (!node.isEqualNode(wanted)) morphElement(node, wanted);
  } else if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
}

/**
 * @param {Element} element
 * @param {Element} wanted
 */
function morphElement(element, wanted) {
  for (const name of element.getAttributeNames()) {
    if (!OURS.includes(name) && !wanted.hasAttribute(name)) element.removeAttribute(name);
  }
  const changed = wanted.getAttributeNames().filter((name) => element.getAttribute(name) !== wanted.getAttribute(name));
  for (const name of changed) element.setAttribute(name, wanted.getAttribute(name) ?? "");
  if (changed.includes("value") || changed.includes("data-field")) showValue(element);
  if (element instanceof HTMLInputElement) element.checked = wanted.hasAttribute("checked");
  let [child, next] = [element.firstChild, wanted.firstChild];
  while (child || next) {
    const [node, model] = [child, next];
    [child, next] = [node?.nextSibling ?? null, model?.nextSibling ?? null];
    if (node && model) morph(node, model);
    else if (model) element.append(model);
    else node?.remove();
  }
}

/**
 * Menus and sliders show what their markup says, even where a choice was refused and so changed no markup.
 * @param {Element} within
 */
export function resetMenus(within) {
  for (const option of within.querySelectorAll("option")) option.selected = option.defaultSelected;
  for (const slider of within.querySelectorAll("input[type=range]"))
    Object.assign(slider, { value: slider.getAttribute("value") });
}
