// Stepping through a round: the felt shows the moment after the chosen event.

/** @type {(selector: string) => NodeListOf<HTMLElement>} */
const all = (selector) => document.querySelectorAll(selector);
const [frames, events] = [all("[data-frame]"), all("[data-event]")];
/** @type {HTMLInputElement} */
const slider = document.querySelector(".stepper input");
const list = document.querySelector(".events");

function show(number) {
  slider.value = number;
  frames.forEach((frame, index) => (frame.hidden = index + 1 !== slider.valueAsNumber));
  events.forEach((row, index) => (row.ariaCurrent = index + 1 === slider.valueAsNumber ? "step" : null));
  const row = events[slider.valueAsNumber - 1];
  const above = row.offsetTop - list.scrollTop;
  if (above < 0 || above + row.offsetHeight > list.clientHeight) list.scrollTop = row.offsetTop - list.clientHeight / 2;
}

slider.addEventListener("input", () => show(slider.value));
events.forEach((row, index) => row.addEventListener("click", () => show(index + 1)));
for (const button of all("[data-step]")) {
  button.addEventListener("click", () => show(slider.valueAsNumber + Number(button.dataset.step)));
}
addEventListener("keydown", (event) => {
  const onward = document.dir === "rtl" ? -1 : 1; // as the slider runs
  const step = { ArrowLeft: -onward, ArrowRight: onward }[event.key];
  if (step && !event.altKey && !document.activeElement.matches("input, select, textarea")) show(slider.valueAsNumber + step);
});
/** @type {HTMLTextAreaElement | null} */
const notation = document.querySelector("#history");
notation?.addEventListener("focus", () => notation.select());
show(frames.length);
