// A venue's own box ticks all its tables.

for (const all of document.querySelectorAll("input[data-all]")) {
  const boxes = [...all.closest("fieldset").querySelectorAll("input")];
  all.addEventListener("change", () => boxes.forEach((box) => (box.checked = boxes[0].checked)));
}
