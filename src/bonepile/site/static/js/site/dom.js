/** Building elements. Strings always become text nodes, so names and chat can never be markup. */

import { isEcho } from "./double-tap.js";

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | EventListener>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes] A function listens for the event of that name.
 * @param {...Child} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(set(element, attributes), ...children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes False, null and undefined remove an attribute.
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value === false || value === null || value === undefined)
      element.removeAttribute(name);
    else if (element.getAttribute(name) !== String(value))
      element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * Replace an element's children. Focus passes to a new child with the same `data-key`.
 * @template {Element} E
 * @param {E} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  element.replaceChildren(
    ...children.flatMap((child) => {
      if (child === null || child === undefined || child === false) return [];
      return typeof child === "number" ? String(child) : child;
    }),
  );
  const key = focused?.getAttribute("data-key");
  const twin = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
  return element;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * `fill`, but only if `data` has changed, so that a button is not replaced under a finger.
 * @param {Element} element
 * @param {unknown} data
 * @param {() => Child[]} children
 */
export function refill(element, data, children) {
  const text = JSON.stringify(data);
  if (drawnFrom.get(element) === text) return false;
  drawnFrom.set(element, text);
  fill(element, ...children());
  return true;
}

/**
 * An element that the template is known to hold.
 * @template {Element} [E=HTMLElement]
 * @param {string} selector
 * @param {new () => E} [kind]
 * @returns {E}
 */
export function find(selector, kind) {
  const element = document.querySelector(selector);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`The page has no ${selector}.`);
  return /** @type {E} */ (element);
}

/**
 * Words for screen readers only.
 * @param {string} text
 */
export function unseen(text) {
  return html("span", { class: "spoken" }, text);
}

/** @param {string} name One of the icons in the page's sprite. */
export function icon(name) {
  return svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `#i-${name}` }));
}

/**
 * @param {string} label
 * @param {() => void} act
 * @param {string} [look] More classes, such as `primary`.
 */
export function button(label, act, look = "") {
  const click = (/** @type {Event} */ event) => isEcho(event) || act();
  return html(
    "button",
    { type: "button", class: `button ${look}`, "data-key": label, click },
    label,
  );
}

/**
 * @param {string} name
 * @param {string} label
 * @param {() => void} click
 */
export function iconButton(name, label, click) {
  const attributes = { type: "button", class: "icon-button", title: label, "data-key": label };
  return html("button", { ...attributes, "aria-label": label, click }, icon(name));
}

/**
 * Data that the template wrote into a JSON script element.
 * @param {string} id
 */
export function pageData(id) {
  return JSON.parse(find(`#${id}`).textContent ?? "");
}
