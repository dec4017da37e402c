const table = document.querySelector("table.compared");
const headings = [...table.tHead.rows[0].cells];
for (const [column, heading] of headings.entries()) {
  heading.querySelector("button").addEventListener("click", () => {
    const way = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of headings) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", way > 0 ? "ascending" : "descending");
    const key = (row) => row.cells[column].dataset.key;
    const order = (a, b) => (column ? a - b : a.localeCompare(b, undefined, { numeric: true }));
    // What was not measured stays last, whichever way the rest go.
    const rows = [...table.tBodies[0].rows].sort(
      (a, b) => !key(a) - !key(b) || way * order(key(a), key(b)),
    );
    table.tBodies[0].append(...rows);
  });
}
