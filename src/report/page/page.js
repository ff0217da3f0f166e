// Searching, sorting and paging of the dictionary. Without this, the page shows every row.
"use strict";

// Until the rows are paged the style sheet hides them: laying out thousands takes seconds.
document.documentElement.classList.add("loading");

document.addEventListener("DOMContentLoaded", () => {
  const table = document.getElementById("entries");
  if (table) enliven(table);
  document.documentElement.classList.remove("loading");
});

/**
 * The rows of the table and of the noscript after it, as markup. Only rows that are shown
 * become elements: 20,000 of them would take seconds to build.
 * @param {HTMLTableElement} table
 * @returns {{html: string, rank: number, cells: string[], text: string}[]}
 */
function readEntries(table) {
  const rest = document.querySelector("#dictionary noscript")?.textContent.split("\n") ?? [];
  const rows = [...table.tBodies].map((body) => body.outerHTML);
  // A textarea resolves character references and builds no elements.
  const decoder = document.createElement("textarea");
  const plain = (markup) => {
    const text = markup.replace(/<[^>]*>/g, "").trim().toLowerCase();
    if (!text.includes("&")) return text;
    decoder.innerHTML = text;
    return decoder.value;
  };
  return rows.concat(rest.filter((line) => line.startsWith("<tbody>"))).map((html, rank) => {
    const cells = html.split("<tr", 2)[1].split("<td>").slice(1).map(plain);
    return { html, rank, cells, text: `${cells[0]} ${cells[1]} ${cells[3]}` };
  });
}

/** @param {HTMLTableElement} table */
function enliven(table) {
  const FIRST_ROWS = 50;
  const MORE_ROWS = 250;
  const search = document.getElementById("search");
  const count = document.getElementById("count");
  const more = document.getElementById("show-more");
  const head = table.tHead;
  const headers = [...head.rows[0].cells];
  const entries = readEntries(table);
  let matches = entries;
  let shown = 0;

  /** @param {number} rows */
  function showMore(rows) {
    const added = matches.slice(shown, shown + rows).map((entry) => entry.html);
    table.insertAdjacentHTML("beforeend", added.join(""));
    shown += added.length;
    more.hidden = shown === matches.length;
    const total = `${matches.length.toLocaleString("en")} ${matches.length === 1 ? "entry" : "entries"}`;
    count.textContent = more.hidden ? total : `${shown.toLocaleString("en")} of ${total}`;
  }

  function refresh() {
    const terms = search.value.toLowerCase().split(/\s+/);
    matches = entries.filter((entry) => terms.every((term) => entry.text.includes(term)));
    // The head stays in place, since it may hold the focus.
    while (table.lastChild !== head) table.lastChild.remove();
    shown = 0;
    showMore(FIRST_ROWS);
  }

  /** @param {HTMLTableCellElement} header */
  function sortBy(header) {
    const numeric = "numeric" in header.dataset;
    const current = header.getAttribute("aria-sort");
    const descending = current ? current === "ascending" : numeric;
    for (const other of headers) other.removeAttribute("aria-sort");
    header.setAttribute("aria-sort", descending ? "descending" : "ascending");
    for (const entry of entries) {
      const text = entry.cells[header.cellIndex];
      // Counts and dates both sort by their digits.
      entry.key = numeric ? Number(text.replace(/[,-]/g, "")) : text;
    }
    const sign = descending ? -1 : 1;
    entries.sort((a, b) => (a.key === b.key ? a.rank - b.rank : a.key < b.key ? -sign : sign));
    refresh();
  }

  for (const header of headers) {
    const button = document.createElement("button");
    button.type = "button";
    button.append(...header.childNodes);
    button.addEventListener("click", () => sortBy(header));
    header.append(button);
  }
  table.addEventListener("click", ({ target }) => {
    const details = target.closest("tr")?.querySelector("details");
    const selecting = !getSelection().isCollapsed;
    if (details && !details.contains(target) && !selecting) details.open = !details.open;
  });
  more.addEventListener("click", () => {
    const first = shown;
    showMore(MORE_ROWS);
    table.tBodies[first].querySelector("summary")?.focus();
  });
  search.addEventListener("input", refresh);
  search.parentElement.hidden = false;
  refresh();
}
