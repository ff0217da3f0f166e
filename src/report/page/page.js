// Searching, sorting and paging of the dictionary. Without this, the page shows every row.
"use strict";

// Until the rows are paged the style sheet hides them, which saves laying them out twice.
document.documentElement.classList.add("loading");

document.addEventListener("DOMContentLoaded", () => {
  const table = document.getElementById("entries");
  if (table) enliven(table);
  document.documentElement.classList.remove("loading");
});

/**
 * `Don’t` as `don't`, and `sound-alike` as `sound alike`.
 * @param {string} text
 */
const folded = (text) => text.toLowerCase().replace(/[‘’ʼ`´′]/g, "'").replace(/[-\s]+/g, " ").trim();

/** @typedef {{html: string, rank: number, cells: string[], words: string, slip: string, flagOnly: boolean}} Entry */

/**
 * The rows of the table and of the noscript after it, as markup. Only rows that are shown
 * become elements: 30,000 of them would take seconds to build.
 * @param {HTMLTableElement} table
 * @returns {Entry[]}
 */
function readEntries(table) {
  const rest = document.querySelector("#dictionary noscript")?.textContent.split("\n") ?? [];
  const rows = [...table.tBodies].map((body) => body.outerHTML);
  // A textarea resolves character references and builds no elements.
  const decoder = document.createElement("textarea");
  const plain = (markup) => {
    const text = markup.replace(/<small>.*?(?=<i>|$)|<[^>]*>/g, " ");
    if (!text.includes("&")) return text;
    decoder.innerHTML = text;
    return decoder.value;
  };
  return rows.concat(rest.filter((line) => line.startsWith("<tbody>"))).map((html, rank) => {
    const markup = html.split("<tr", 2)[1].split("<td>").slice(1);
    const [cells, flagOnly] = [markup.map(plain), markup[1].includes("<small>")];
    return { html, rank, cells, flagOnly, words: folded(`${cells[0]} ${cells[1]}`), slip: ` ${folded(cells[3])}` };
  });
}

/**
 * Each term must be part of an entry's words, or start a word of its slip: `doubled` must not
 * find `undoubled`.
 * @param {string} typed
 * @param {[string, string][]} slips how the findings describe each slip, and its name
 * @returns {(entry: Entry) => boolean}
 */
function matcher(typed, slips) {
  let query = folded(typed).replace("neighboring", "neighbouring");
  for (const [phrase, name] of slips) {
    query = query.replace(new RegExp(`(\\ban? )?${folded(phrase).replace(/^an? /, "")}`), folded(name));
  }
  const flagOnly = query.includes("flag only");
  // The arrow lets a pair be pasted from a chart.
  const terms = query.replace("flag only", "").split(/[ →>]+/).map((term) => [term, ` ${term}`]);
  return (entry) =>
    (entry.flagOnly || !flagOnly) &&
    terms.every(([term, start]) => entry.words.includes(term) || entry.slip.includes(start));
}

/** @param {HTMLTableElement} table */
function enliven(table) {
  const FIRST_ROWS = 50;
  const MORE_ROWS = 250;
  const search = document.getElementById("search");
  const count = document.getElementById("count");
  const more = document.getElementById("show-more");
  const section = table.parentElement;
  const head = table.tHead;
  const headers = [...head.rows[0].cells];
  const slips = JSON.parse(table.dataset.slips);
  const entries = readEntries(table);
  const nameOf = (header) => folded(header.textContent).replace(" ", "-");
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

  /** @param {number} rows */
  function refresh(rows) {
    matches = entries.filter(matcher(search.value, slips));
    // The head stays in place, since it may hold the focus.
    while (table.lastChild !== head) table.lastChild.remove();
    shown = 0;
    showMore(rows);
  }

  /** @type {(header: HTMLTableCellElement, descending: boolean) => void} */
  function sortBy(header, descending) {
    for (const other of headers) other.removeAttribute("aria-sort");
    header.setAttribute("aria-sort", descending ? "descending" : "ascending");
    const [column, numeric] = [header.cellIndex, "numeric" in header.dataset];
    for (const entry of entries) {
      // Counts and dates both sort by their digits.
      entry.key = numeric ? Number(entry.cells[column].replace(/[,-]/g, "")) : folded(entry.cells[column]);
    }
    const sign = descending ? -1 : 1;
    entries.sort((a, b) => (a.key === b.key ? a.rank - b.rank : a.key < b.key ? -sign : sign));
  }

  /**
   * Keeps the search and the order in the URL, so that they survive a reload and can be sent.
   * @param {Record<string, string>} values
   */
  function remember(values) {
    const url = new URL(location.href);
    url.hash = "dictionary";
    for (const [name, value] of Object.entries(values)) {
      if (value) url.searchParams.set(name, value);
      else url.searchParams.delete(name);
    }
    try {
      history.replaceState(null, "", url);
    } catch {
      // A sandboxed viewer forbids it, and Safari limits how often. The rows are right anyway.
    }
  }

  /**
   * Changes the rows and leaves the view where it is. A page that shrank would pull it up.
   * @param {number} rows
   */
  function refreshInPlace(rows) {
    section.style.minHeight = `${Math.max(0, innerHeight - section.getBoundingClientRect().top)}px`;
    refresh(rows);
  }

  for (const header of headers) {
    const button = document.createElement("button");
    button.type = "button";
    button.append(...header.childNodes);
    button.addEventListener("click", () => {
      const current = header.getAttribute("aria-sort");
      sortBy(header, current ? current === "ascending" : "numeric" in header.dataset);
      refreshInPlace(Math.max(shown, FIRST_ROWS));
      remember({ sort: nameOf(header), order: header.getAttribute("aria-sort") });
    });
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
  search.addEventListener("input", () => {
    refreshInPlace(FIRST_ROWS);
    remember({ q: search.value });
  });

  const asked = new URLSearchParams(location.search);
  const sorted = headers.find((header) => nameOf(header) === asked.get("sort"));
  if (sorted) sortBy(sorted, asked.get("order") === "descending");
  search.value = asked.get("q") ?? "";
  search.parentElement.hidden = false;
  refresh(FIRST_ROWS);
}
