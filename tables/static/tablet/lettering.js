// Fitting words to their keys. A tablet brings its own fonts, so only measuring can tell what fits.
// It is always the words that shrink, since a key that grew would move its neighbours.

const SMALLEST = 12; // px. A word that is still too long is broken instead.
const EDGE = 3; // px kept clear on each side, which is the thickest border of a key at rest

const fittedTo = new WeakMap(); // each key's shape when its words were last fitted

function overflows(key) {
  const range = document.createRange();
  range.selectNodeContents(key);
  const words = range.getBoundingClientRect();
  return words.width > key.offsetWidth - 2 * EDGE || words.height > key.offsetHeight - 2 * EDGE;
}

const shapeOf = (key) => [key.textContent, key.offsetWidth, key.offsetHeight, innerWidth, innerHeight].join();

function fit(key) {
  Object.assign(key.style, { fontSize: "", overflowWrap: "" });
  let size = parseFloat(getComputedStyle(key).fontSize);
  while (overflows(key) && size > SMALLEST) {
    size = Math.max(SMALLEST, size * 0.95);
    key.style.fontSize = `${size}px`;
  }
  if (overflows(key)) key.style.overflowWrap = "anywhere";
  fittedTo.set(key, shapeOf(key));
}

function fitAll() {
  const keys = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".key")]);
  keys.filter((key) => key.offsetWidth && fittedTo.get(key) !== shapeOf(key)).forEach(fit);
}

// Watching the whole page means that no new key or sheet can be forgotten.
export function keepWordsOnKeys() {
  new MutationObserver(fitAll).observe(document.body, { childList: true, subtree: true });
  new ResizeObserver(fitAll).observe(document.body);
}
