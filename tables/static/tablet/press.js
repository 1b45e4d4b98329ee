// Telling a press of a key from a finger that came down twice.

const DOUBLE_TAP = 300; // ms

let cover = null;
const uncover = () => cover?.remove();
addEventListener("pointerdown", (event) => event.target !== cover && uncover(), true);

// Runs the action, and then covers the key's area for a moment so that a double tap counts once.
// Disabling the key would not do, since another key may lie there by the second tap.
export function once(key, action) {
  const { left, top, width, height } = key.getBoundingClientRect();
  action();
  if (key.closest("dialog[open]")) return; // such as a digit, which may well come twice
  uncover();
  const element = (cover = document.createElement("div"));
  element.className = key.isConnected ? "resting shaded" : "resting";
  for (const [side, pixels] of Object.entries({ left, top, width, height })) element.style[side] = `${pixels}px`;
  document.body.append(element);
  setTimeout(() => element.remove(), DOUBLE_TAP);
}

// Keys act when the finger lifts. A click would be lost if the next finger were already down.
// A key that `repeats` is never covered, since two equal cards in a row are common.
export function onPress(element, action, { repeats = false } = {}) {
  const down = new Set();
  const press = () => element.ariaDisabled !== "true" && (repeats ? action() : once(element, action));
  element.addEventListener("mousedown", (event) => event.preventDefault());
  element.addEventListener("pointerdown", (event) => down.add(event.pointerId));
  element.addEventListener("pointerup", (event) => down.delete(event.pointerId) && event.button === 0 && press());
  element.addEventListener("pointerleave", (event) => down.delete(event.pointerId));
  element.addEventListener("click", (event) => event.detail === 0 && !event.pointerType && press());
  return element;
}
