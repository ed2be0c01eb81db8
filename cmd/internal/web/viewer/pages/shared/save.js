// Saving an SVG element as a file that needs no page, for a written report.

import { html, svg } from "./dom.js";

/** A child has its parent's value of these, so the file gives one only where it differs. */
const inherited = [
  "fill", "fill-opacity", "stroke", "stroke-width", "stroke-opacity", "stroke-dasharray", "stroke-linecap", "stroke-linejoin",
  "marker-start", "marker-end", "paint-order", "visibility", "font-family", "font-size", "font-style", "font-weight", "text-anchor",
];

/** The file gives one of these where it is not the default. */
const defaults = { opacity: "1", "vector-effect": "none", "dominant-baseline": "auto", "text-decoration": "none" };

/**
 * Makes a small button that saves a picture, in the light theme's colours on white.
 * @param {string} fileName such as "tree.svg"
 * @param {() => SVGElement} picture called at each click. It may return an element of the page, or a new one, which
 *   is styled as a child of the body. Its viewBox, if it has one, gives the picture's size.
 */
export function saveButton(fileName, picture) {
  const label = `Save as ${fileName}`;
  const button = html("button", { type: "button", class: "save", title: label, "aria-label": label }, "Save");
  button.addEventListener("click", () => saveFile(fileName, new Blob([standalone(picture())], { type: "image/svg+xml" })));
  return button;
}

/**
 * @param {string} fileName
 * @param {Blob} content
 */
export function saveFile(fileName, content) {
  const url = URL.createObjectURL(content);
  html("a", { href: url, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/**
 * Makes a file's name of any text, as "think-time-ms.svg" of "Think time (ms)".
 * @param {string} text
 */
export function svgName(text) {
  return `${text.toLowerCase().match(/[\p{L}\p{N}_]+/gu)?.join("-").slice(0, 80) ?? "chart"}.svg`;
}

/**
 * Returns the text of a picture's file.
 * @param {SVGElement} picture
 */
function standalone(picture) {
  const isNew = !picture.isConnected;
  if (isNew) document.body.append(picture);
  const onPage = picture.getBoundingClientRect();
  const [x, y, width, height] = picture.getAttribute("viewBox")?.split(/[\s,]+/) ?? [0, 0, onPage.width, onPage.height];
  const copy = inLightTheme(() => styledCopy(picture));
  if (isNew) picture.remove();

  copy.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
  copy.setAttribute("width", String(width));
  copy.setAttribute("height", String(height));
  copy.prepend(svg("rect", { x, y, width, height, fill: "#fff", stroke: "none" }));
  const notXML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;
  return new XMLSerializer().serializeToString(copy).replace(notXML, "\ufffd");
}

/**
 * Runs a function while the page has the colours of its rules for ":root", without the dark theme's.
 * @template T
 * @param {() => T} run
 */
function inLightTheme(run) {
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  const light = rules.filter((rule) => rule instanceof CSSStyleRule && rule.selectorText === ":root");
  const override = html("style", {}, ...light.map((rule) => rule.cssText));
  document.body.append(override);
  const result = run();
  override.remove();
  return result;
}

/**
 * Copies what is shown of an element, with attributes in place of its styles.
 * @param {Element} element
 * @param {CSSStyleDeclaration} [parentStyle]
 * @returns {Element}
 */
function styledCopy(element, parentStyle) {
  const copy = /** @type {Element} */ (element.cloneNode(false));
  const style = getComputedStyle(element);
  for (const name of ["class", "style", "tabindex"]) copy.removeAttribute(name);
  const implied = { ...Object.fromEntries(inherited.map((name) => [name, parentStyle?.getPropertyValue(name)])), ...defaults };
  for (const [name, usual] of Object.entries(implied)) {
    const value = style.getPropertyValue(name);
    if (value === usual) copy.removeAttribute(name);
    else copy.setAttribute(name, value);
  }
  if (style.whiteSpace.startsWith("pre")) copy.setAttribute("style", "white-space: pre");
  for (const child of element.childNodes) {
    if (!(child instanceof Element)) copy.append(child.cloneNode());
    else if (!(child instanceof SVGGraphicsElement) || getComputedStyle(child).display !== "none") copy.append(styledCopy(child, style));
  }
  return copy;
}
