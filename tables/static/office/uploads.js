// A file that is too large is refused as it is chosen, so that the rest of its form is not lost.

const LARGEST = 10 * 1024 * 1024; // as `MAX_FILE` on the server
const tooLarge = document.querySelector("script[data-too-large]").getAttribute("data-too-large");

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || target.type !== "file") return;
  target.setCustomValidity([...target.files].some((file) => file.size > LARGEST) ? tooLarge : "");
  target.reportValidity();
});
