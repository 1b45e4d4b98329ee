// Shows a chart's values for the place that is touched, pointed at, or reached by the arrow keys.

/** @param {Element} figure */
function follow(figure) {
  const picture = /** @type {SVGSVGElement} */ (figure.querySelector("svg"));
  const cursor = /** @type {SVGLineElement} */ (figure.querySelector(".cursor"));
  const readouts = [.../** @type {NodeListOf<HTMLElement>} */ (figure.querySelectorAll("[data-x]"))];
  const places = readouts.map((readout) => Number(readout.dataset.x));
  let current = readouts.findIndex((readout) => !readout.hidden);

  /** @param {number} index */
  function show(index) {
    if (!readouts[index]) return;
    readouts[current].hidden = true;
    readouts[(current = index)].hidden = false;
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, `${places[index]}%`);
  }

  /** @param {PointerEvent} event */
  function point(event) {
    const box = picture.getBoundingClientRect();
    const distances = places.map((x) => Math.abs(box.left + (box.width * x) / 100 - event.clientX));
    show(distances.indexOf(Math.min(...distances)));
  }

  picture.addEventListener("pointerdown", point);
  picture.addEventListener("pointermove", point);
  picture.addEventListener("keydown", ({ key }) => show(current + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0)));
}

document.querySelectorAll("figure.chart").forEach(follow);
