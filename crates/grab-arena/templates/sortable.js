// Turns each heading in the `thead` of a `table.sortable` into a button that sorts the rows of its `tbody`.
// A `th` sorts by its text. A `td` sorts by its `data-value`, or else by the number that its text begins with.

/** @param {HTMLTableCellElement} cell */
function numberIn(cell) {
  return Number.parseFloat(cell.dataset.value ?? cell.textContent.replaceAll(",", ""));
}

/**
 * @param {HTMLTableCellElement} a
 * @param {HTMLTableCellElement} b
 * @param {number} direction 1 for ascending, and -1 for descending.
 */
function compare(a, b, direction) {
  if (a.tagName === "TH" && a.dataset.value === undefined) {
    return direction * a.textContent.localeCompare(b.textContent, undefined, { numeric: true });
  }
  const first = numberIn(a);
  const second = numberIn(b);
  if (!Number.isFinite(first) || !Number.isFinite(second)) {
    // Cells without a number go last, either way.
    return Number(Number.isFinite(second)) - Number(Number.isFinite(first));
  }
  return direction * (first - second);
}

/**
 * @param {HTMLTableElement} table
 * @param {HTMLTableCellElement} heading
 */
function sortBy(table, heading) {
  const column = heading.cellIndex;
  // The first click sorts the first column upwards and any other downwards.
  const isAscending = heading.ariaSort ? heading.ariaSort === "descending" : column === 0;
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  heading.ariaSort = isAscending ? "ascending" : "descending";
  const body = table.tBodies[0];
  const rows = [...body.rows];
  rows.sort((a, b) => compare(a.cells[column], b.cells[column], isAscending ? 1 : -1));
  body.append(...rows);
}

for (const table of document.querySelectorAll("table")) {
  const headings = table.classList.contains("sortable") ? table.tHead?.rows[0].cells : undefined;
  for (const heading of headings ?? []) {
    if (heading.textContent.trim() !== "") {
      const button = document.createElement("button");
      button.append(...heading.childNodes);
      button.addEventListener("click", () => sortBy(table, heading));
      heading.append(button);
    }
  }
}
