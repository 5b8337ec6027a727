// Change the page to match new markup in place, so that focus, typing and open details survive.

/**
 * @param {Element} slot
 * @param {import("./types.js").Patch} patch
 */
export function applyPatch(slot, { length, changed }) {
  const range = document.createRange();
  range.selectNodeContents(slot);
  const parsed = [...range.createContextualFragment(changed.map(([, html]) => html).join("")).children];
  const present = slot.children.length;
  const added = document.createDocumentFragment();
  for (const [position, [index]] of changed.entries()) {
    if (index < present) morph(slot.children[index], parsed[position]);
    else added.append(parsed[position]);
  }
  slot.append(added);
  for (let count = present; count > length; count--) slot.lastElementChild?.remove();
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
    if (name !== "open" && !wanted.hasAttribute(name)) element.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (element.getAttribute(name) === value) continue;
    element.setAttribute(name, value);
    if (element instanceof HTMLInputElement && !element.matches("[type=range]:active")) {
      if (name === "value" || name === "data-field") element.value = wanted.getAttribute("value") ?? "";
    }
  }
  const chosen = wanted instanceof HTMLSelectElement ? wanted.value : "";
  const children = [...element.childNodes];
  const wantedChildren = [...wanted.childNodes];
  for (const [index, child] of wantedChildren.entries()) {
    if (index < children.length) morph(children[index], child);
    else element.append(child);
  }
  for (const extra of children.slice(wantedChildren.length)) extra.remove();
  if (element instanceof HTMLSelectElement) element.value = chosen;
}
