// Redrawing without replacing: a node that is still wanted stays, and with it the reader's
// focus, open details and scrolling. A child with a data-key is matched by that, and any
// other by its order among its kind.

/**
 * Gives an element the children of another, which is used up.
 * @param {Element} element
 * @param {Element} model
 */
export function patchChildren(element, model) {
  const [present, wanted] = [childrenByIdentity(element), childrenByIdentity(model)];
  for (const [identity, node] of present) {
    if (!wanted.has(identity)) node.remove();
  }
  let next = element.firstChild;
  for (const [identity, fresh] of wanted) {
    const node = present.get(identity) ?? fresh;
    if (node === next) next = node.nextSibling;
    else element.insertBefore(node, next);
    if (node !== fresh) patchNode(node, fresh);
  }
}

/** @param {Element} element */
function childrenByIdentity(element) {
  /** @type {Map<string, ChildNode>} */
  const children = new Map();
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const node of element.childNodes) {
    const kind = `${node.nodeName} ${node instanceof Element ? node.getAttribute("data-key") : ""}`;
    const earlier = counts.get(kind) ?? 0;
    counts.set(kind, earlier + 1);
    children.set(`${earlier} ${kind}`, node);
  }
  return children;
}

/**
 * @param {Node} node
 * @param {Node} model
 */
function patchNode(node, model) {
  if (!(node instanceof Element && model instanceof Element)) {
    if (node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue;
    return;
  }
  const value = isField(model) ? model.value : "";
  if (!node.isEqualNode(model)) {
    patchAttributes(node, model);
    patchChildren(node, model);
  }
  if (isField(node) && node.value !== value) node.value = value;
}

/**
 * @param {Element} element
 * @param {Element} model
 */
function patchAttributes(element, model) {
  for (const name of element.getAttributeNames()) {
    if (name !== "open" && !model.hasAttribute(name)) element.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}

/** @param {unknown} node */
export function isField(node) {
  return node instanceof HTMLSelectElement || node instanceof HTMLInputElement;
}
