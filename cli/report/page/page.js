"use strict";

const COPIED_MILLISECONDS = 2000;

function sortBy(heading) {
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const isBlank = (cell) => cell.textContent === "";
  const order = (a, b) => "number" in a.dataset
    ? a.dataset.number - b.dataset.number
    : a.textContent.localeCompare(b.textContent, undefined, { numeric: true });
  // Blank cells come last in both directions.
  const compare = (a, b) => isBlank(a) - isBlank(b) || direction * order(a, b);
  const body = heading.closest("table").tBodies[0];
  const column = heading.cellIndex;
  body.append(...[...body.rows].sort((a, b) => compare(a.cells[column], b.cells[column])));
}

async function copyInput(button) {
  const input = button.parentElement.querySelector("pre");
  getSelection().selectAllChildren(input);
  try {
    await navigator.clipboard.writeText(input.textContent);
    button.textContent = "Copied";
  } catch {
    // A page served without TLS has no clipboard.
    button.textContent = "Selected";
  }
  clearTimeout(button.timer);
  button.timer = setTimeout(() => { button.textContent = "Copy input"; }, COPIED_MILLISECONDS);
}

for (const heading of document.querySelectorAll("#results th")) {
  heading.addEventListener("click", () => sortBy(heading));
}
for (const button of document.querySelectorAll(".copy")) {
  button.addEventListener("click", () => copyInput(button));
}

// Nothing can be unfolded on paper.
let openedForPrint = [];
addEventListener("beforeprint", () => {
  openedForPrint.push(...document.querySelectorAll("details:not([open])"));
  for (const fold of openedForPrint) fold.open = true;
});
addEventListener("afterprint", () => {
  for (const fold of openedForPrint) fold.open = false;
  openedForPrint = [];
});
