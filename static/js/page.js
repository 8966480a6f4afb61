/* What the modules share: the page's fixed parts, and a way to hear of each other. */

export const byId = (id) => document.getElementById(id);
export const live = byId("live");
export const dialog = byId("dialog");

export const on = (type, handler) => document.addEventListener(type, handler, true);
export const emit = (type, detail) => document.dispatchEvent(new CustomEvent(type, { detail }));

export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** What a control is, in a form that holds from one drawing of the page to the next. */
export function identity(control) {
  const does = ["id", "href", "hx-get", "hx-post", "data-for", "value"].map((name) => control.getAttribute(name));
  const values = control.getAttribute(control.matches(".switch, .key-e") ? "aria-label" : "hx-vals");
  return `${does.find(Boolean)} ${control.id ? "" : values}`;
}

export const findControl = (wanted, within = live) =>
  [...within.querySelectorAll("button, a")].find((control) => identity(control) === wanted);
