// Building elements. Text always goes in as text, never as markup.

import { once } from "./press.js";

// Builds an element from a spec such as "p.hint". Plain objects among the content are its attributes.
export function h(spec, ...content) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes.filter(Boolean));
  for (const item of content.flat(Infinity)) {
    if (item?.constructor === Object) set(element, item);
    else if (item || item === 0) element.append(item);
  }
  return element;
}

function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
}

export const button = (label, action, style = "") =>
  h(`button.key.${style}`, { type: "button", click: (event) => once(event.currentTarget, action) }, label);

// Redraws a part only when what it shows has changed, so that no tap lands on a removed button.
export function redraw(element, shows, draw) {
  const stamp = JSON.stringify(shows);
  if (element.stamp === stamp) return;
  element.stamp = stamp;
  element.replaceChildren(...h("", draw()).childNodes);
}
