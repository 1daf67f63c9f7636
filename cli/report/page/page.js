"use strict";

function sortBy(heading) {
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const compare = (a, b) => "number" in a.dataset
    ? a.dataset.number - b.dataset.number
    : a.textContent.localeCompare(b.textContent, undefined, { numeric: true });
  const body = heading.closest("table").tBodies[0];
  const column = heading.cellIndex;
  body.append(...[...body.rows].sort((a, b) => direction * compare(a.cells[column], b.cells[column])));
}

async function copyInput(button) {
  const input = button.previousElementSibling;
  getSelection().selectAllChildren(input);
  try {
    await navigator.clipboard.writeText(input.textContent);
    button.textContent = "Copied";
  } catch {
    // A page served without TLS has no clipboard.
    button.textContent = "Selected";
  }
}

for (const heading of document.querySelectorAll("#results th")) {
  heading.addEventListener("click", () => sortBy(heading));
}
for (const button of document.querySelectorAll(".copy")) {
  button.addEventListener("click", () => copyInput(button));
}
