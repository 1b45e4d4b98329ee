// The button that prints a page which is to be signed.

document.querySelector("#print").addEventListener("click", () => print());
