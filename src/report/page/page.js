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
 * Puts text in the form in which it is compared: `Don’t` becomes `don't`, and `sound-alike` becomes `sound alike`.
 * @param {string} text
 */
const folded = (text) => text.toLowerCase().replace(/[‘’ʼ`´′]/g, "'").replace(/[-\s]+/g, " ").trim();

/** What one row of each kind is called, and what several are. */
const KINDS = {
  entry: ["entry", "entries"],
  "no-entry": ["word that is no entry", "words that are no entries"],
  phrase: ["phrase", "phrases"],
  "real-word": ["pair of real words", "pairs of real words"],
};

/**
 * One row. `words` holds its misspelling and correction, folded. `kind` is one of the keys of
 * `KINDS`. Only entries are shown when nothing is searched for.
 * @typedef {{html: string, rank: number, cells: string[], words: string[], slip: string, kind: string, isOpen: boolean}} Entry
 */

/**
 * Reads the rows of the table and of the noscript after it, as markup. Only rows that are shown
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
    const text = markup.replace(/<[^>]*>/g, " ");
    if (!text.includes("&")) return text;
    decoder.innerHTML = text;
    return decoder.value;
  };
  return rows.concat(rest.filter((line) => line.startsWith("<tbody"))).map((html, rank) => {
    const cells = html.split("<tr", 2)[1].split("<td>").slice(1).map(plain);
    const words = cells.slice(0, 2).map(folded);
    const kind = html.match(/^<tbody class="([^"]*)"/)?.[1] ?? "entry";
    return { html, rank, cells, words, slip: ` ${folded(cells[3])}`, kind, isOpen: false };
  });
}

/**
 * Finds the rows that a search asks for. Unless the reader has chosen an order, those whose word is
 * exactly the query come first. Each term must be part of an entry's words, or start a word of its
 * slip: `doubled` must not find `undoubled`.
 * @param {Entry[]} entries
 * @param {string} typed
 * @param {[string, string][]} slips how the findings describe each slip, and its name
 * @param {boolean} keepsOrder
 * @returns {Entry[]}
 */
function find(entries, typed, slips, keepsOrder) {
  if (!folded(typed)) return entries.filter((entry) => entry.kind === "entry");
  let query = folded(typed).replace("neighboring", "neighbouring");
  for (const [phrase, name] of slips) {
    query = query.replace(new RegExp(`(\\ban? )?${folded(phrase).replace(/^an? /, "")}`), folded(name));
  }
  const NO_ENTRY = /\bno entr(y|ies)\b/;
  const wantsEntries = !NO_ENTRY.test(query);
  // The arrow lets a pair be pasted from a chart.
  const terms = query.replace(NO_ENTRY, "").split(/[ →>()]+/).filter(Boolean);
  if (wantsEntries && terms.length === 0) return [];
  const has = (entry, term) => entry.words.some((word) => word.includes(term)) || entry.slip.includes(` ${term}`);
  const asked = terms.join(" ");
  // A doubled word is looked for as a whole, or `the the` would find all that `the` does.
  const wanted = new Set(terms).size < terms.length && !/[→>]/.test(query) ? [asked] : terms;
  const isWanted = (entry) => wantsEntries || entry.kind === "no-entry";
  const found = entries.filter((entry) => isWanted(entry) && wanted.every((term) => has(entry, term)));
  if (keepsOrder) return found;
  const distance = ({ words: [wrong, right] }) => (asked === wrong || asked === `${wrong} ${right}` ? 0 : asked === right ? 1 : 2);
  return [0, 1, 2].flatMap((tier) => found.filter((entry) => distance(entry) === tier));
}

/**
 * Says how many rows were found, as in `50 of 2,073 entries`.
 * @type {(matches: Entry[], shown: number) => string}
 */
function countOf(matches, shown) {
  const counted = (number, one, many) => `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
  const parts = Object.entries(KINDS).flatMap(([kind, [one, many]]) => {
    const number = matches.filter((entry) => entry.kind === kind).length;
    return number > 0 || (matches.length === 0 && kind === "entry") ? [counted(number, one, many)] : [];
  });
  return (shown < matches.length ? `${shown.toLocaleString("en")} of ` : "") + new Intl.ListFormat("en-GB").format(parts);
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
  const detailsAt = (index) => table.tBodies[index].querySelector("details");
  const asked = new URLSearchParams(location.search);
  const view = { q: asked.get("q"), sort: asked.get("sort"), order: asked.get("order") };
  let matches = [];
  let shown = 0;
  let isOrderChosen = false;

  /** @param {number} rows */
  function showMore(rows) {
    const added = matches.slice(shown, shown + rows);
    table.insertAdjacentHTML("beforeend", added.map((entry) => entry.html).join(""));
    added.forEach((entry, index) => {
      if (entry.isOpen) detailsAt(shown + index).open = true;
    });
    shown += added.length;
    more.hidden = shown === matches.length;
    count.textContent = countOf(matches, shown);
  }

  /** @param {number} rows */
  function refresh(rows) {
    // The rows are built anew, so each entry remembers whether its row was open.
    matches.slice(0, shown).forEach((entry, index) => (entry.isOpen = detailsAt(index)?.open ?? false));
    matches = find(entries, search.value, slips, isOrderChosen);
    // The head stays in place, since it may hold the focus.
    while (table.lastChild !== head) table.lastChild.remove();
    shown = 0;
    showMore(rows);
  }

  /** @type {(header: HTMLTableCellElement, descending: boolean) => void} */
  function sortBy(header, descending) {
    isOrderChosen = true;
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
   * @param {Record<string, string>} changes
   * @param {string} hash
   */
  function remember(changes, hash = "dictionary") {
    const url = new URL(location.href);
    url.hash = hash;
    for (const [name, value] of Object.entries(Object.assign(view, changes))) {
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
  // Back and Forward lead to addresses from before the search, which a reload would then lose.
  addEventListener("popstate", () => remember({}, location.hash));

  const sorted = headers.find((header) => nameOf(header) === view.sort);
  if (sorted) sortBy(sorted, view.order === "descending");
  search.value = view.q ?? "";
  search.parentElement.hidden = false;
  refresh(FIRST_ROWS);
}
